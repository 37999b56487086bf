#pragma once

#include "seqfile/project/change/seq-change.h"
#include "seqfile/store/seq-store.h"

G_BEGIN_DECLS

#define SEQ_TYPE_DIFFERENCE (seq_difference_get_type())

/**
 * SeqDifference:
 * @name: the sequence
 * @store: its store, as the snapshot calls it
 * @saved: the position in the snapshot
 * @now: the position now
 * @problem: (nullable): why @now could not be read
 *
 * A position that is not as a snapshot has it.
 */
typedef struct {
  char *name;
  char *store;
  SeqPosition saved;
  SeqPosition now;
  char *problem;
} SeqDifference;

SEQ_API GType seq_difference_get_type(void);
SEQ_API SeqDifference *seq_difference_copy(const SeqDifference *self);
SEQ_API void seq_difference_free(SeqDifference *self);

SEQ_API SeqChange *seq_project_plan_save_snapshot(SeqProject *self, const char *path, GPtrArray *sequences,
                                                  GCancellable *cancellable, GError **error);
SEQ_API GPtrArray *seq_project_compare_snapshot(SeqProject *self, const char *path, GPtrArray *sequences,
                                                GCancellable *cancellable, GError **error);
SEQ_API SeqChange *seq_project_plan_restore_snapshot(SeqProject *self, const char *path, GPtrArray *sequences,
                                                     GCancellable *cancellable, GError **error);

G_END_DECLS
