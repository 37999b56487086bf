#include "seqfile/rows/seq-places-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-number.h"

gboolean
seq_places_choose_column(SeqPlaces *self, const SeqCsvReader *reader, const char *name, GError **error)
{
  self->name = name;
  self->offset_array = g_array_new(FALSE, FALSE, sizeof(guint32));
  self->missing_array = g_array_new(FALSE, FALSE, sizeof(guint32));
  return seq_csv_find_column(reader, name, &self->column, error);
}

void
seq_places_guard(SeqPlaces *self, const SeqDefinition *definition, gint64 next)
{
  self->guarded = seq_definition_cycles(definition) ? NULL : definition;
  self->next = next;
  self->free_count = G_MAXUINT64;
}

/* How many numbers come before `key`. A sequence whose position is kept goes on after this file, and others may
 * draw from it meanwhile, so it must not be behind any key at all. */
static guint64
count_before(const SeqPlaces *self, gint64 key)
{
  const SeqDefinition *definition = self->guarded;
  gboolean falls = definition->step < 0;
  guint64 distance = falls ? (guint64)self->next - (guint64)key : (guint64)key - (guint64)self->next;
  guint64 stride = falls ? -(guint64)definition->step : MAX((guint64)definition->step, 1);

  if (falls ? key > self->next : key < self->next)
    return G_MAXUINT64;
  if (definition->store_key != NULL)
    return 0;
  return distance % stride == 0 ? distance / stride : G_MAXUINT64;
}

static gboolean
note_key(SeqPlaces *self, const SeqCsvReader *reader, SeqCsvCell cell, SeqCsvCell text, guint32 *clash_at,
         GError **error)
{
  gint64 key;

  /* Words cannot clash with a number, but 1.000 may. */
  if (!seq_csv_cell_get_integer(&reader->batch, text, &key))
    return !seq_csv_cell_looks_numeric(&reader->batch, text) ||
           seq_csv_fail_key(reader, cell, self->name, error);
  seq_csv_key_range_add(&self->keys, key);
  if (self->guarded != NULL && count_before(self, key) < self->free_count) {
    self->free_count = count_before(self, key);
    self->clash = key;
    *clash_at = cell.start;
  }
  return TRUE;
}

static gboolean
find_empty_cells(SeqPlaces *self, const SeqCsvReader *reader, GError **error)
{
  const SeqCsvScan *batch = &reader->batch;
  guint32 *offsets = (void *)g_array_set_size(self->offset_array, batch->row_count)->data;
  guint32 *missing = (void *)g_array_set_size(self->missing_array, batch->row_count)->data;
  guint32 clash_at = G_MAXUINT32;

  self->offsets = offsets;
  self->missing = missing;
  self->count = 0;
  for (guint32 i = 0; i < batch->row_count; i++) {
    SeqCsvCell cell = seq_csv_cell_at(batch, batch->rows[i]);
    guint lacking = seq_csv_cell_skip(batch, &cell, self->column);
    SeqCsvCell text = seq_csv_cell_trim(batch, cell);

    if (text.start == text.end) {
      offsets[self->count] = text.start;
      missing[self->count++] = lacking;
    } else if (!note_key(self, reader, cell, text, &clash_at, error)) {
      return FALSE;
    }
  }
  if (clash_at != G_MAXUINT32)
    self->clash_line = seq_csv_input_get_line(reader->input, clash_at);
  return TRUE;
}

static gboolean
fail_clash(const SeqPlaces *self, const SeqCsvReader *reader, GError **error)
{
  g_autofree char *clash = seq_number_format(self->clash);
  g_autofree char *line = seq_number_format((gint64)self->clash_line);

  if (self->guarded->store_key != NULL)
    return seq_fail(
        error, SEQ_ERROR_REFUSED,
        _("%s:%s: the column “%s” already holds %s, which “%s” has yet to pass; move the sequence "
          "forward past the column’s numbers first"),
        reader->input->label, line, self->name, clash, self->guarded->name);
  return seq_fail(
      error, SEQ_ERROR_REFUSED,
      _("%s:%s: the column “%s” already holds %s, which an empty cell would get too; choose a %s past "
        "the column’s numbers"),
      reader->input->label, line, self->name, clash,
      seq_csv_settings_get_label(reader->settings, SEQ_FIELD_START));
}

gboolean
seq_places_find(SeqPlaces *self, const SeqCsvReader *reader, GError **error)
{
  if (self->name == NULL) {
    self->offsets = reader->batch.rows;
    self->count = reader->batch.row_count;
  } else if (!find_empty_cells(self, reader, error)) {
    return FALSE;
  }
  self->total += self->count;
  return self->guarded == NULL || self->total <= self->free_count || fail_clash(self, reader, error);
}

void
seq_places_clear(SeqPlaces *self)
{
  g_clear_pointer(&self->offset_array, g_array_unref);
  g_clear_pointer(&self->missing_array, g_array_unref);
}
