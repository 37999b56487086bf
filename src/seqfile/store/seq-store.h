#pragma once

#include "seqfile/model/seq-definition.h"

G_BEGIN_DECLS

/**
 * SeqRun:
 * @first: the first value
 * @step: the difference between neighbours
 * @count: how many values
 *
 * Evenly spaced values. A database's batch may take several runs.
 */
typedef struct {
  gint64 first;
  gint64 step;
  guint64 count;
} SeqRun;

/**
 * SeqPosition:
 * @next: the number that the next row gets
 * @known: whether @next is set
 * @exists: whether a position is stored; if not, @next is where the store will begin
 * @exact: %FALSE where caches may hold values before @next
 * @in_use: whether a running program holds the sequence
 * @start: the definition's start, unless the store has its own, as a database's sequence object does
 * @step: the same for the step
 */
typedef struct {
  gint64 next;
  gboolean known;
  gboolean exists;
  gboolean exact;
  gboolean in_use;
  gint64 start;
  gint64 step;
} SeqPosition;

#define SEQ_TYPE_RUN (seq_run_get_type())
#define SEQ_TYPE_POSITION (seq_position_get_type())
SEQ_API GType seq_run_get_type(void);
SEQ_API GType seq_position_get_type(void);

SEQ_API gsize seq_run_print(SeqRun *self, char *buffer, gsize size);

SEQ_API gboolean seq_definition_peek(const SeqDefinition *self, SeqPosition *out_position,
                                     GCancellable *cancellable, GError **error);

#define SEQ_TYPE_STORE (seq_store_get_type())
SEQ_API
G_DECLARE_DERIVABLE_TYPE(SeqStore, seq_store, SEQ, STORE, GObject)

/**
 * SeqStoreClass:
 * @parent_class: the parent class
 * @peek: reads the position and changes nothing; on failure, fills in as much as is known
 * @reserve: durably takes exactly `count` values, or none, and appends their runs
 * @release: optional; gives back the unused end of the last reservation, if nobody has reserved since
 * @hold: optional; marks that a generator has unused values, which makes moves busy, or lifts the mark
 * @advance: moves to `next` unless the store is there or beyond; creates a missing position
 * @reset: moves to `next` in either direction; creates or repairs the position
 * @explain: optional; adds owned strings that tell what a move to `next` involves; warnings need confirming
 * @forget: optional; deletes the position, as if it had never been used
 *
 * Where a position lives. Every call may block. `out_before` is the position that a move replaced.
 */
struct _SeqStoreClass {
  GObjectClass parent_class;

  gboolean (*peek)(SeqStore *self, SeqPosition *out_position, GCancellable *cancellable, GError **error);
  gboolean (*reserve)(SeqStore *self, guint64 count, GArray *runs, GCancellable *cancellable, GError **error);
  gboolean (*release)(SeqStore *self, const SeqRun *unused, GCancellable *cancellable, GError **error);
  void (*hold)(SeqStore *self, gboolean held);
  gboolean (*advance)(SeqStore *self, gint64 next, SeqPosition *out_before, GCancellable *cancellable,
                      GError **error);
  gboolean (*reset)(SeqStore *self, gint64 next, SeqPosition *out_before, GCancellable *cancellable,
                    GError **error);
  gboolean (*explain)(SeqStore *self, gint64 next, gboolean reset, GPtrArray *notes, GPtrArray *warnings,
                      GCancellable *cancellable, GError **error);
  gboolean (*forget)(SeqStore *self, SeqPosition *out_before, GCancellable *cancellable, GError **error);
};

SEQ_API SeqStore *seq_store_new(const SeqDefinition *definition, GError **error);
SEQ_API const SeqDefinition *seq_store_get_definition(SeqStore *self);
SEQ_API gboolean seq_store_peek(SeqStore *self, SeqPosition *out_position, GCancellable *cancellable,
                                GError **error);

G_END_DECLS
