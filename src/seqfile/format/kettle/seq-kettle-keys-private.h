/* The fields that a counting step watches. */
#pragma once

#include <glib.h>

/* In the settings of a SEQ_KIND_GROUP definition: their names, one a line; and "true" if it watches every
 * field. With neither, all rows are one group. */
#define SEQ_SETTING_RESTART_ON "restart-on"
#define SEQ_SETTING_RESTART_ON_ALL "restart-on-all"

/* As one line for people: commas between the names, and a backslash before a comma or an outer blank that is
 * part of a name. */
GStrv seq_kettle_split_keys(const char *text);
char *seq_kettle_join_keys(const char *const *names);
