/* Where in a batch the numbers go: before each row, or in the empty cells of a column. */
#pragma once

#include "seqfile/csv/seq-csv-column-private.h"
#include "seqfile/model/seq-definition.h"

typedef struct {
  guint column; /* that gets the numbers */

  /* For the current batch */
  const guint32 *offsets;
  const guint32 *missing; /* when filling: how many delimiters a row that is too short needs first */
  guint32 count;

  /* For all batches so far */
  guint64 total;
  SeqCsvKeyRange keys; /* that the column holds already */

  /* private */
  const char *name; /* of the column to fill, or NULL */
  GArray *offset_array;
  GArray *missing_array;
  const SeqDefinition *guarded;
  gint64 next;
  guint64 free_count; /* how many numbers can be given before `clash` */
  gint64 clash;
  guint64 clash_line;
} SeqPlaces;

/* Without this call, numbers go before each row. `name` must outlive the places. */
gboolean seq_places_choose_column(SeqPlaces *self, const SeqCsvReader *reader, const char *name,
                                  GError **error);

/* Has seq_places_find() fail rather than let `definition`, going on from `next`, repeat a number that the column
 * holds. */
void seq_places_guard(SeqPlaces *self, const SeqDefinition *definition, gint64 next);

gboolean seq_places_find(SeqPlaces *self, const SeqCsvReader *reader, GError **error);
void seq_places_clear(SeqPlaces *self);
