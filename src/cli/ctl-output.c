#include "cli/ctl-output.h"

#include <seqfile.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define BAR_WIDTH 24
#define CLEAR_LINE "\r\033[K"

static gboolean progress_shown;

/* `kept` are the control characters that may pass. */
static void
append_safely(GString *out, const char *text, const char *kept)
{
  while (*text != '\0') {
    gunichar character = (guchar)*text < 0x80 ? (gunichar)*text : g_utf8_get_char_validated(text, -1);

    if ((character >= ' ' && character < 0x7f) || (character < ' ' && strchr(kept, *text) != NULL)) {
      g_string_append_c(out, *text++);
    } else if (character < 0xa0 || character > 0x10ffff) {
      g_string_append_printf(out, "\\x%02x", (guchar)*text++);
    } else {
      g_string_append_unichar(out, character);
      text = g_utf8_next_char(text);
    }
  }
}

static void
write_safely(FILE *stream, const char *text, const char *kept, char ending)
{
  g_autoptr(GString) line = g_string_new(NULL);

  ctl_progress(NULL, 0);
  append_safely(line, text, kept);
  if (ending != '\0')
    g_string_append_c(line, ending);
  fwrite(line->str, 1, line->len, stream);
}

void
ctl_print(const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start(arguments, format);
  text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  write_safely(stdout, text, "\t", '\n');
}

void
ctl_tell(const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start(arguments, format);
  text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  fflush(stdout);
  write_safely(stderr, text, "\t", '\n');
}

void
ctl_prompt(const char *question)
{
  write_safely(stderr, question, "", ' ');
}

void
ctl_print_data(const char *data)
{
  if (isatty(STDOUT_FILENO))
    write_safely(stdout, data, "\t\n", '\0');
  else
    fputs(data, stdout);
}

static gboolean
takes_escapes(int fd)
{
  return isatty(fd) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

static gboolean
wants_colour(void)
{
  const char *refusal = g_getenv("NO_COLOR");

  return takes_escapes(STDOUT_FILENO) && (refusal == NULL || *refusal == '\0');
}

void
ctl_print_diff(const char *diff)
{
  gboolean terminal = isatty(STDOUT_FILENO);
  gboolean coloured = wants_colour();

  for (const char *end; (end = strchr(diff, '\n')) != NULL; diff = end + 1) {
    const char *colour = !coloured      ? NULL
                         : *diff == '+' ? "32"
                         : *diff == '-' ? "31"
                         : *diff == '@' ? "36"
                                        : NULL;
    /* A pipe gets the carriage returns, which patch needs. */
    g_autofree char *text =
        g_strndup(diff, (gsize)(end - diff) - (terminal && end > diff && end[-1] == '\r'));
    g_autoptr(GString) line = g_string_new(NULL);

    append_safely(line, text, terminal ? "\t" : "\t\r\f");
    if (colour != NULL)
      printf("\033[%sm%s\033[m\n", colour, line->str);
    else
      puts(line->str);
  }
}

static gsize
count_columns(const char *text)
{
  gsize columns = 0;

  for (; *text != '\0'; text = g_utf8_next_char(text)) {
    gunichar character = g_utf8_get_char(text);

    columns += character < 0x80                   ? 1
               : g_unichar_iszerowidth(character) ? 0
               : g_unichar_iswide(character)      ? 2
                                                  : 1;
  }
  return columns;
}

static gsize
make_cell(GString *cell, const char *text)
{
  g_string_truncate(cell, 0);
  append_safely(cell, text, "");
  return count_columns(cell->str);
}

static void
pad(GString *line, gsize count)
{
  while (count-- > 0)
    g_string_append_c(line, ' ');
}

void
ctl_print_table(GPtrArray *rows, const char *alignment)
{
  gsize columns = strlen(alignment);
  g_autofree gsize *widths = g_new0(gsize, columns);
  g_autoptr(GString) line = g_string_new(NULL);
  g_autoptr(GString) cell = g_string_new(NULL);

  for (guint row = 0; row < rows->len; row++) {
    for (gsize column = 0; column < columns; column++) {
      gsize width = make_cell(cell, ((GStrv)rows->pdata[row])[column]);

      widths[column] = MAX(widths[column], width);
    }
  }
  for (guint row = 0; row < rows->len; row++) {
    g_string_truncate(line, 0);
    for (gsize column = 0; column < columns; column++) {
      gsize spare = widths[column] - make_cell(cell, ((GStrv)rows->pdata[row])[column]);

      pad(line, alignment[column] == 'r' ? spare : 0);
      g_string_append(line, cell->str);
      pad(line, (alignment[column] == 'r' ? 0 : spare) + 2);
    }
    printf(row == 0 && wants_colour() ? "\033[1m%s\033[m\n" : "%s\n", g_strchomp(line->str));
  }
}

void
ctl_json_add_text(JsonBuilder *json, const char *name, const char *text)
{
  g_autofree char *valid = text != NULL ? g_utf8_make_valid(text, -1) : NULL;

  json_builder_set_member_name(json, name);
  if (valid != NULL)
    json_builder_add_string_value(json, valid);
  else
    json_builder_add_null_value(json);
}

void
ctl_json_add_number(JsonBuilder *json, const char *name, gint64 value)
{
  g_autofree char *text = seq_number_format(value);

  ctl_json_add_text(json, name, text);
}

void
ctl_json_add_flag(JsonBuilder *json, const char *name, gboolean value)
{
  json_builder_add_boolean_value(json_builder_set_member_name(json, name), value);
}

void
ctl_print_json(JsonBuilder *json)
{
  g_autoptr(JsonNode) root = json_builder_get_root(json);
  g_autofree char *text = json_to_string(root, isatty(STDOUT_FILENO));
  g_autoptr(GString) safe = g_string_new(text);

  /* json-glib 1.6 leaves this one control character unescaped, which no JSON reader accepts. */
  g_string_replace(safe, "\x1f", "\\u001f", 0);
  ctl_print_data(g_string_append_c(safe, '\n')->str);
}

void
ctl_progress(const char *text, double fraction)
{
  g_autoptr(GString) line = NULL;

  if (text == NULL ? !progress_shown : !takes_escapes(STDERR_FILENO))
    return;
  line = g_string_new(CLEAR_LINE);
  if (text != NULL && fraction >= 0) {
    g_string_append_c(line, '[');
    for (int i = 0; i < BAR_WIDTH; i++)
      g_string_append_c(line, i < (int)(fraction * BAR_WIDTH) ? '#' : '.');
    g_string_append_printf(line, "] %3d%% ", (int)(MIN(fraction, 1.0) * 100));
  }
  if (text != NULL)
    append_safely(line, text, "");
  fputs(line->str, stderr);
  progress_shown = text != NULL;
}
