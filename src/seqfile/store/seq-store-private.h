#pragma once

#include "seqfile/store/seq-store.h"

/* One row for each kind of sequence. Making a store opens and connects to nothing. */
typedef struct {
  const char *name; /* SeqDefinition.kind */
  GType (*get_type)(void);
  /* Optional: whether a peek would reach a database that the user must ask for first. */
  gboolean (*needs_connection)(const SeqDefinition *definition);
} SeqStoreKind;

/* The kinds of store/database, ended by an empty row. */
extern const SeqStoreKind seq_database_store_kinds[];

gboolean seq_store_needs_connection(const SeqDefinition *definition);

gboolean seq_store_reserve(SeqStore *self, guint64 count, GArray *runs, GCancellable *cancellable,
                           GError **error);
gboolean seq_store_release(SeqStore *self, const SeqRun *unused, GCancellable *cancellable, GError **error);
gboolean seq_store_advance(SeqStore *self, gint64 next, SeqPosition *out_before, GCancellable *cancellable,
                           GError **error);
gboolean seq_store_reset(SeqStore *self, gint64 next, SeqPosition *out_before, GCancellable *cancellable,
                         GError **error);
gboolean seq_store_forget(SeqStore *self, SeqPosition *out_before, GCancellable *cancellable, GError **error);
