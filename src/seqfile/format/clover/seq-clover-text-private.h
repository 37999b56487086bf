/* How the engine reads the text of a setting: its backslash escapes, and its numbers. */
#pragma once

#include <glib.h>

char *seq_clover_unescape(const char *text);

/* The fewest escapes with which seq_clover_unescape() gives the text back. */
char *seq_clover_escape(const char *text);

/* Reads "\uXXXX" at `at`, or two that make one character. Returns its length, or 0 if it is malformed. */
gsize seq_clover_read_unicode_escape(const char *at, gunichar *out_character);

typedef enum {
  SEQ_CLOVER_INT32,
  SEQ_CLOVER_INT64,
} SeqCloverWidth;

typedef enum {
  SEQ_CLOVER_NUMBER_OK,
  SEQ_CLOVER_NUMBER_KEYWORD, /* MAX_LONG and the like, which only XML may hold */
  SEQ_CLOVER_NUMBER_TOO_WIDE,
  SEQ_CLOVER_NUMBER_MALFORMED,
} SeqCloverNumber;

SeqCloverNumber seq_clover_parse_number(const char *text, SeqCloverWidth width, gint64 *out_value);
