/* SQL text that users write: dotted names and filters. */
#pragma once

#include "seqfile/store/database/seq-catalog.h"

/* Accepts only what every database reads as one condition, when it is put in parentheses. */
gboolean seq_sql_check_filter(const char *filter, GError **error);

/* A whole number as databases print it, such as "42" or "42.00". */
gboolean seq_sql_parse_number(const char *text, gint64 *out_value, GError **error);
