/* What the uses of a sequence add to a plan that edits it. */
#pragma once

#include "seqfile/project/change/seq-plan-private.h"

/* Rewrites every use by name, in each job that defines or links the sequence, or refuses. The caller
 * edits the definition. `name` is as it will be written. */
gboolean seq_plan_rename_uses(SeqPlan *self, SeqSequence *sequence, const char *name, GError **error);

/* Warns of each sequence that is used, or may be used by code that cannot be read. */
gboolean seq_plan_warn_of_removal(SeqPlan *self, GPtrArray *sequences, GError **error);

/* Notes the other jobs that an edit of a shared definition reaches. */
gboolean seq_plan_note_affected(SeqPlan *self, SeqSequence *sequence, GError **error);

/* As seq_plan_rename_uses(), for exactly these sequences of jobs: a link does not stand for other links. */
gboolean seq_plan_rename_all_uses(SeqPlan *self, GPtrArray *instances, const char *name, GError **error);

/* Warns of the jobs that may link a shared file although the index cannot tell, and so are not updated. */
void seq_plan_warn_of_hidden_links(SeqPlan *self, SeqIndex *index, const char *shared_path);

/* Warns if `fields`, read in `shared` by itself, name another store than that of `sequence`: their paths resolve in
 * the project that the file lies in, with that project's parameters. */
void seq_plan_warn_of_second_counter(SeqPlan *self, SeqSequence *sequence, SeqDocument *shared,
                                     const SeqFields *fields);
