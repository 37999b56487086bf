/* Results go to standard output and messages to standard error, as UTF-8. Control characters in names are
 * shown as escapes, so that a file cannot drive the terminal. */
#pragma once

#include <json-glib/json-glib.h>

/* Both add the line end. */
void ctl_print(const char *format, ...) G_GNUC_PRINTF(1, 2);
void ctl_tell(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* A question on standard error, with room for the answer. */
void ctl_prompt(const char *question);

/* Text for other programs. Only a terminal gets it with escapes. */
void ctl_print_data(const char *data);

/* Text of several lines, such as a diff, in colour on a terminal. */
void ctl_print_diff(const char *diff);

/* Rows are GStrv, the header first. `alignment` has an 'l' or 'r' for each column. */
void ctl_print_table(GPtrArray *rows, const char *alignment);

/* A member whose value is the text, or null; and one whose value is a 64-bit number as a string. */
void ctl_json_add_text(JsonBuilder *json, const char *name, const char *text);
void ctl_json_add_number(JsonBuilder *json, const char *name, gint64 value);
void ctl_json_add_flag(JsonBuilder *json, const char *name, gboolean value);
void ctl_print_json(JsonBuilder *json);

/* Redraws a line of progress on a terminal; `fraction` below 0 shows no bar. NULL `text` clears it. */
void ctl_progress(const char *text, double fraction);
