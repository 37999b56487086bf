#pragma once

#include "seqfile/format/seq-sequence.h"
#include "seqfile/store/seq-store.h"

G_BEGIN_DECLS

#define SEQ_TYPE_RECORD (seq_record_get_type())

/**
 * SeqRecord:
 * @time: when the position was moved
 * @user: the login name of who moved it
 * @action: a word that is never translated, such as "reset", "advance", "restore" or "repair"
 * @name: the sequence that it was moved through
 * @before: the position before; not `known` if it was damaged or absent
 * @after: the position after
 * @unfinished: the move was begun, but its program was killed or is still at it; it may or may not be made
 *
 * One move in a project's history.
 */
typedef struct {
  GDateTime *time;
  char *user;
  char *action;
  char *name;
  SeqPosition before;
  SeqPosition after;
  gboolean unfinished;
} SeqRecord;

SEQ_API GType seq_record_get_type(void);
SEQ_API SeqRecord *seq_record_copy(const SeqRecord *self);
SEQ_API void seq_record_free(SeqRecord *self);
SEQ_API const char *seq_record_get_title(const SeqRecord *self);

SEQ_API GPtrArray *seq_sequence_read_history(SeqSequence *self, GError **error);
SEQ_API const SeqRecord *seq_history_find_undoable(GPtrArray *history, const SeqPosition *now);

SEQ_API char *seq_position_describe(const SeqPosition *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqRecord, seq_record_free)

G_END_DECLS
