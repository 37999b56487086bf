#include "seqfile/store/seq-digits-private.h"

#include "seqfile/store/seq-store.h"

#define QUAD 10000

/* clang-format off */
#define TEN(more, ...) \
  more(__VA_ARGS__, '0'), more(__VA_ARGS__, '1'), more(__VA_ARGS__, '2'), more(__VA_ARGS__, '3'), \
  more(__VA_ARGS__, '4'), more(__VA_ARGS__, '5'), more(__VA_ARGS__, '6'), more(__VA_ARGS__, '7'), \
  more(__VA_ARGS__, '8'), more(__VA_ARGS__, '9')
#define ONE(a, b, c, d) { a, b, c, d }
#define TENS(a, b, c) TEN(ONE, a, b, c)
#define HUNDREDS(a, b) \
  TENS(a, b, '0'), TENS(a, b, '1'), TENS(a, b, '2'), TENS(a, b, '3'), TENS(a, b, '4'), \
  TENS(a, b, '5'), TENS(a, b, '6'), TENS(a, b, '7'), TENS(a, b, '8'), TENS(a, b, '9')
#define THOUSANDS(a) \
  HUNDREDS(a, '0'), HUNDREDS(a, '1'), HUNDREDS(a, '2'), HUNDREDS(a, '3'), HUNDREDS(a, '4'), \
  HUNDREDS(a, '5'), HUNDREDS(a, '6'), HUNDREDS(a, '7'), HUNDREDS(a, '8'), HUNDREDS(a, '9')

const char seq_digit_quads[QUAD][4] = {
  THOUSANDS('0'), THOUSANDS('1'), THOUSANDS('2'), THOUSANDS('3'), THOUSANDS('4'),
  THOUSANDS('5'), THOUSANDS('6'), THOUSANDS('7'), THOUSANDS('8'), THOUSANDS('9'),
};
/* clang-format on */

static char *
write_magnitude(char *out, guint64 magnitude)
{
  guint quads[4];
  guint count = 0;
  guint zeros;

  for (; magnitude >= QUAD; magnitude /= QUAD)
    quads[count++] = (guint)(magnitude % QUAD);
  zeros = (magnitude < 10) + (magnitude < 100) + (magnitude < 1000);
  /* Where zeros are skipped, this reads on into the table's next row. */
  memcpy(out, (const char *)seq_digit_quads + magnitude * 4 + zeros, 4);
  for (out += 4 - zeros; count > 0; out += 4)
    memcpy(out, seq_digit_quads[quads[--count]], 4);
  return out;
}

char *
seq_digits_write_far(SeqDigits *self, char *out, gint64 value)
{
  guint64 negative = value < 0;
  guint64 magnitude = negative ? -(guint64)value : (guint64)value;
  char *end;

  *out = '-';
  end = write_magnitude(out + negative, magnitude);
  /* At the very end of the range, the span would reach into the other sign. */
  if (magnitude >= QUAD && magnitude <= G_MAXINT64 - QUAD) {
    self->flip = -negative;
    self->origin = magnitude - magnitude % QUAD - negative;
    self->span = QUAD;
    self->length = (gsize)(end - out) - 4;
    memcpy(self->prefix, out, sizeof self->prefix);
  }
  return end;
}

/**
 * seq_run_print: (skip)
 * @self: a run; loses the values that were printed
 * @buffer: where to print, with no terminator
 * @size: the size of @buffer; at least 32
 *
 * Prints as many values as fit, one a line.
 *
 * Returns: the number of bytes printed
 */
gsize
seq_run_print(SeqRun *self, char *buffer, gsize size)
{
  SeqDigits digits = { 0 };
  SeqRun run = *self;
  char *out = buffer;

  g_return_val_if_fail(size > SEQ_DIGITS_ROOM, 0);

  for (const char *last = buffer + size - SEQ_DIGITS_ROOM; run.count > 0 && out < last; run.count--) {
    out = seq_digits_write(&digits, out, run.first);
    *out++ = '\n';
    run.first = (gint64)((guint64)run.first + (guint64)run.step);
  }
  *self = run;
  return (gsize)(out - buffer);
}
