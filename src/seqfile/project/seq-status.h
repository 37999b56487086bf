#pragma once

#include "seqfile/format/seq-sequence.h"
#include "seqfile/store/seq-store.h"

G_BEGIN_DECLS

/**
 * SeqStanding:
 * @SEQ_STANDING_STORED: its position is kept, and nothing else is to say
 * @SEQ_STANDING_UNSTARTED: its position will be kept, but nothing is stored yet
 * @SEQ_STANDING_RESTARTS: it begins again on each run
 * @SEQ_STANDING_SHARED: other definitions draw from the same position
 * @SEQ_STANDING_IN_USE: a running program holds it
 * @SEQ_STANDING_NOT_CONNECTED: its position is in a database that was not asked
 * @SEQ_STANDING_WARNING: it has a problem that may be none at launch
 * @SEQ_STANDING_ERROR: it has a problem
 */
typedef enum {
  SEQ_STANDING_STORED,
  SEQ_STANDING_UNSTARTED,
  SEQ_STANDING_RESTARTS,
  SEQ_STANDING_SHARED,
  SEQ_STANDING_IN_USE,
  SEQ_STANDING_NOT_CONNECTED,
  SEQ_STANDING_WARNING,
  SEQ_STANDING_ERROR,
} SeqStanding;

#define SEQ_TYPE_STATUS (seq_status_get_type())

/**
 * SeqStatus:
 * @position: where the sequence stands
 * @standing: the one thing most worth saying
 * @summary: the same in a few words, such as "restarts each run"
 * @problem: (nullable): the whole message of its first problem, or of its store's
 *
 * What a list shows of a sequence at one moment.
 */
typedef struct {
  SeqPosition position;
  SeqStanding standing;
  char *summary;
  char *problem;
} SeqStatus;

SEQ_API GType seq_status_get_type(void);
SEQ_API SeqStatus *seq_status_read(SeqSequence *sequence, guint sharers, gboolean connect,
                                   GCancellable *cancellable);
SEQ_API SeqStatus *seq_status_copy(const SeqStatus *self);
SEQ_API void seq_status_free(SeqStatus *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqStatus, seq_status_free)

G_END_DECLS
