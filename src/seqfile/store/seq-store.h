/* What comes out of a store: runs of values, and its position. */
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

G_END_DECLS
