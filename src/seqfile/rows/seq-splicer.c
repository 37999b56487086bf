#include "seqfile/rows/seq-splicer-private.h"

#include "seqfile/store/seq-digits-private.h"

#define CAPACITY ((gsize)256 * 1024)
/* Text up to this long is copied in whole strides, which is faster than stopping at its exact end. */
#define STRIDE 32
#define SHORT_TEXT 256
#define ROW_ROOM (SEQ_DIGITS_ROOM + 1 + SHORT_TEXT)

G_STATIC_ASSERT(STRIDE <= SEQ_CSV_PADDING && SHORT_TEXT % STRIDE == 0);

struct _SeqSplicer {
  SeqOutput *output;
  SeqDigits digits;
  char *end;
  char buffer[CAPACITY];
};

SeqSplicer *
seq_splicer_new(SeqOutput *output)
{
  SeqSplicer *self = g_new(SeqSplicer, 1);

  self->output = output;
  self->digits = (SeqDigits){ 0 };
  self->end = self->buffer;
  return self;
}

void
seq_splicer_free(SeqSplicer *self)
{
  g_free(self);
}

gboolean
seq_splicer_flush(SeqSplicer *self, GError **error)
{
  gsize length = (gsize)(self->end - self->buffer);

  self->end = self->buffer;
  return seq_output_write(self->output, self->buffer, length, error);
}

static gboolean
make_room(SeqSplicer *self, gsize length, GError **error)
{
  return length <= (gsize)(self->buffer + CAPACITY - self->end) || seq_splicer_flush(self, error);
}

gboolean
seq_splicer_copy(SeqSplicer *self, const char *data, gsize length, GError **error)
{
  if (!make_room(self, length, error))
    return FALSE;
  if (length > CAPACITY)
    return seq_output_write(self->output, data, length, error);
  if (length > 0)
    memcpy(self->end, data, length);
  self->end += length;
  return TRUE;
}

/* The usual work: a new first cell for short rows, while the buffer lasts. Returns how many it did. */
static guint32
insert_before_short_rows(SeqSplicer *self, const SeqCsvScan *batch, const guint32 *offsets,
                         const gint64 *values, guint32 count)
{
  const char *const data = batch->data;
  const char *const last = self->buffer + CAPACITY - ROW_ROOM;
  const char delimiter = batch->delimiter;
  char *out = self->end;
  guint32 done = 0;

  for (; done < count && out <= last; done++) {
    const char *text = data + offsets[done];
    gsize length = offsets[done + 1] - offsets[done];

    if (length > SHORT_TEXT)
      break;
    out = seq_digits_write(&self->digits, out, values[done]);
    *out++ = delimiter;
    memcpy(out, text, STRIDE);
    for (gsize at = STRIDE; at < length; at += STRIDE)
      memcpy(out + at, text + at, STRIDE);
    out += length;
  }
  self->end = out;
  return done;
}

static gboolean
insert_one(SeqSplicer *self, const SeqCsvScan *batch, const SeqPlaces *places, guint32 position, gint64 value,
           GError **error)
{
  guint32 start = places->offsets[position];
  guint32 end = position + 1 < places->count ? places->offsets[position + 1] : batch->length;

  for (guint32 i = 0; places->missing != NULL && i < places->missing[position]; i++) {
    if (!seq_splicer_copy(self, &batch->delimiter, 1, error))
      return FALSE;
  }
  if (!make_room(self, SEQ_DIGITS_ROOM + 1, error))
    return FALSE;
  self->end = seq_digits_write(&self->digits, self->end, value);
  if (places->missing == NULL)
    *self->end++ = batch->delimiter;
  return seq_splicer_copy(self, batch->data + start, end - start, error);
}

gboolean
seq_splicer_insert(SeqSplicer *self, const SeqCsvScan *batch, const SeqPlaces *places, guint32 first,
                   const gint64 *values, guint32 count, GError **error)
{
  /* The batch's last place has no next one to tell where its text ends. */
  guint32 bounded = MIN(count, places->count - 1 - first);

  for (guint32 done = 0; done < count; done++) {
    if (places->missing == NULL)
      done += insert_before_short_rows(self, batch, places->offsets + first + done, values + done,
                                       bounded - done);
    if (done < count && !insert_one(self, batch, places, first + done, values[done], error))
      return FALSE;
  }
  return TRUE;
}
