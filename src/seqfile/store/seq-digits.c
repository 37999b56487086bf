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

/* Prints those of the run's next values that share the remembered digits, as far as `room` lasts. */
static char *
print_near(const SeqDigits *digits, SeqRun *run, char *out, gsize room)
{
  const SeqDigits near = *digits; /* a copy, which stays in registers */
  guint64 low = ((guint64)run->first ^ near.flip) - near.origin;
  guint64 stride = ((guint64)run->step ^ near.flip) - near.flip;
  guint64 most = MIN(run->count, room / SEQ_DIGITS_ROOM);
  guint64 printed = 0;

  for (; printed < most && low < near.span; printed++, low += stride) {
    guint32 quad;
    guint64 tail;

    memcpy(&quad, seq_digit_quads[low], sizeof quad);
    tail = GUINT64_TO_LE(GUINT32_FROM_LE(quad) | (guint64)'\n' << 32);
    memcpy(out, near.prefix, sizeof near.prefix);
    memcpy(out + near.length, &tail, sizeof tail);
    out += near.length + 5;
  }
  run->first = (gint64)((guint64)run->first + printed * (guint64)run->step);
  run->count -= printed;
  return out;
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
  const char *end = buffer + size;
  char *out = buffer;

  g_return_val_if_fail(size > SEQ_DIGITS_ROOM, 0);

  while (self->count > 0 && end - out > SEQ_DIGITS_ROOM) {
    out = seq_digits_write(&digits, out, self->first);
    *out++ = '\n';
    self->first = (gint64)((guint64)self->first + (guint64)self->step);
    self->count--;
    out = print_near(&digits, self, out, (gsize)(end - out));
  }
  return (gsize)(out - buffer);
}
