/* ODBC connection strings. Only keys that say where and how to connect are accepted: the rest can hold a
 * password, load code or write files. */
#pragma once

#include "seqfile/model/seq-fields.h"

/* Keys come out in their usual spelling, whatever their case or synonym. No message repeats a value. */
SeqFields *seq_odbc_string_parse(const char *text, GError **error);

/* As people write it; it parses to the same keys. */
char *seq_odbc_string_format(const SeqFields *keys);

/* Appends "KEY={VALUE}". */
void seq_odbc_string_append_braced(GString *out, const char *key, const char *value);
