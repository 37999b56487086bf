/* The last stage of every plan that edits definitions, and of every undo. It reads the edited files, and
 * the jobs that link them, as they will be, and compares each sequence with what it was:
 *
 * - an edit that gives a sequence a new problem is refused;
 * - a position follows its sequence to a new store, and a missing state folder is created;
 * - what can repeat numbers (a reversed step, a dropped store, one that is behind, sharers left behind)
 *   becomes a warning.
 */
#pragma once

#include "seqfile/project/change/seq-plan-private.h"

typedef enum {
  SEQ_GUARD_EDIT,
  SEQ_GUARD_PRESERVE, /* also refuses if any sequence would give other numbers than before */
  SEQ_GUARD_UNDO,     /* refuses only to break a link that was made since */
} SeqGuardMode;

SeqChange *seq_plan_finish(SeqPlan *self, SeqGuardMode mode, const char *title, GError **error);
