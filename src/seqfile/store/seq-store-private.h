/* The store seam: where a position lives. A kind of sequence is a subclass, and a row in a SeqStoreKind table. */
#pragma once

#include "seqfile/store/seq-store.h"

#define SEQ_TYPE_STORE (seq_store_get_type())
G_DECLARE_DERIVABLE_TYPE(SeqStore, seq_store, SEQ, STORE, GObject)

/* Every call may block. `out_before` is the position that a move replaced. */
struct _SeqStoreClass {
  GObjectClass parent_class;

  /* Changes nothing and is never busy. On failure, fills in as much as is known. */
  gboolean (*peek)(SeqStore *self, SeqPosition *out_position, GCancellable *cancellable, GError **error);
  /* Durably takes exactly `count` values, or none, and appends their runs. */
  gboolean (*reserve)(SeqStore *self, guint64 count, GArray *runs, GCancellable *cancellable, GError **error);
  /* Moves to `next` unless the store is there or beyond; creates a missing position. */
  gboolean (*advance)(SeqStore *self, gint64 next, SeqPosition *out_before, GCancellable *cancellable,
                      GError **error);
  /* Moves to `next` in either direction; creates or repairs the position. */
  gboolean (*reset)(SeqStore *self, gint64 next, SeqPosition *out_before, GCancellable *cancellable,
                    GError **error);

  /* The rest are optional. Gives back the unused end of the last reservation, if nobody has reserved since. */
  gboolean (*release)(SeqStore *self, const SeqRun *unused, GCancellable *cancellable, GError **error);
  /* Marks that a generator has unused values, which makes moves busy, or lifts the mark. */
  void (*hold)(SeqStore *self, gboolean held);
  /* Adds owned strings that tell what a move to `next` involves; warnings need confirming. */
  gboolean (*explain)(SeqStore *self, gint64 next, gboolean reset, GPtrArray *notes, GPtrArray *warnings,
                      GCancellable *cancellable, GError **error);
  /* Deletes the position, as if it had never been used. */
  gboolean (*forget)(SeqStore *self, SeqPosition *out_before, GCancellable *cancellable, GError **error);
};

/* One row for each kind of sequence. Making a store opens and connects to nothing. */
typedef struct {
  const char *name; /* SeqDefinition.kind */
  GType (*get_type)(void);
  /* Optional: whether a peek would reach a database that the user must ask for first. */
  gboolean (*needs_connection)(const SeqDefinition *definition);
} SeqStoreKind;

/* The kinds of store/database, ended by an empty row. */
extern const SeqStoreKind seq_database_store_kinds[];

GType seq_file_store_get_type(void);
GType seq_memory_store_get_type(void);

gboolean seq_store_needs_connection(const SeqDefinition *definition);

/* A store may be used from several threads. */
SeqStore *seq_store_new(const SeqDefinition *definition, GError **error);
const SeqDefinition *seq_store_get_definition(SeqStore *self);

gboolean seq_store_peek(SeqStore *self, SeqPosition *out_position, GCancellable *cancellable, GError **error);
gboolean seq_store_reserve(SeqStore *self, guint64 count, GArray *runs, GCancellable *cancellable,
                           GError **error);
gboolean seq_store_release(SeqStore *self, const SeqRun *unused, GCancellable *cancellable, GError **error);
void seq_store_hold(SeqStore *self, gboolean held);
gboolean seq_store_advance(SeqStore *self, gint64 next, SeqPosition *out_before, GCancellable *cancellable,
                           GError **error);
gboolean seq_store_reset(SeqStore *self, gint64 next, SeqPosition *out_before, GCancellable *cancellable,
                         GError **error);
gboolean seq_store_explain(SeqStore *self, gint64 next, gboolean reset, GPtrArray *notes, GPtrArray *warnings,
                           GCancellable *cancellable, GError **error);
gboolean seq_store_forget(SeqStore *self, SeqPosition *out_before, GCancellable *cancellable, GError **error);

/* From now on, a move of a file may leave its sync to the caller, and add the path to `unsynced` (nullable). */
void seq_store_defer_syncs(SeqStore *self, GPtrArray *unsynced);
GPtrArray *seq_store_get_unsynced(SeqStore *self);

/* What messages call the sequence, and its store. */
const char *seq_store_get_name(SeqStore *self);
const char *seq_store_get_label(SeqStore *self);

/* Sets SEQ_ERROR_EXHAUSTED for `count` values asked of a store that has `left`, and returns FALSE. */
gboolean seq_store_fail_exhausted(SeqStore *self, guint64 count, guint64 left, GError **error);

/* Sets SEQ_ERROR_BUSY for a store whose position is in use, and returns FALSE. */
gboolean seq_store_fail_in_use(const char *label, GError **error);
