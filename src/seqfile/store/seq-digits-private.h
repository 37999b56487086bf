/* Prints numbers that lie close together in about a nanosecond each: all but the last four digits are
 * remembered, and those four come from a table. */
#pragma once

#include <string.h>

#include "seqfile/base/seq-api.h"

/* The room that one number needs. Bytes after its end, within this room, are overwritten. */
#define SEQ_DIGITS_ROOM 24

/* Starts as { 0 }. */
typedef struct {
  guint64 flip; /* all ones for negative numbers */
  guint64 origin;
  guint64 span;
  gsize length;
  char prefix[16];
} SeqDigits;

extern const char seq_digit_quads[10000][4] G_GNUC_INTERNAL;

char *seq_digits_write_far(SeqDigits *self, char *out, gint64 value);

/* Writes any number, with no terminator, and returns its end. */
static inline char *
seq_digits_write(SeqDigits *self, char *out, gint64 value)
{
  guint64 low = ((guint64)value ^ self->flip) - self->origin;
  gsize length = self->length;

  if (G_UNLIKELY(low >= self->span))
    return seq_digits_write_far(self, out, value);
  memcpy(out, self->prefix, sizeof self->prefix);
  memcpy(out + length, seq_digit_quads[low], 4);
  return out + length + 4;
}
