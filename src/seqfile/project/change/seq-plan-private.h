/* How an operation builds a change: it reads documents, adds splices, steps and messages, and finishes
 * with seq_plan_finish() of project/edit. */
#pragma once

#include "seqfile/format/seq-document-private.h"
#include "seqfile/project/change/seq-change.h"
#include "seqfile/project/change/seq-step-private.h"
#include "seqfile/project/index/seq-index-private.h"

struct _SeqPlan {
  SeqProject *project;
  SeqLoader *loader;
  GCancellable *cancellable;
  SeqEdits *edits;
  GPtrArray *watched; /* paths of jobs for the guard to compare, even if they are not edited */

  GHashTable *grounds; /* beside the files that its documents were read from */
  GHashTable *moves;   /* for project/positions: a store key to its step, both borrowed */

  /* private */
  GHashTable *documents;
  SeqIndex *index;
  GPtrArray *steps;
  GPtrArray *premises;
  GPtrArray *notes;
  GPtrArray *warnings;
  GHashTable *said;
  GHashTable *carried;
};

/* The grounds of a change are the files that it was planned from, each path with its SeqStamp. It is applied
 * only while they are as they were: a position, say, never moves in a store that an edit has just left. */
GHashTable *seq_grounds_new(void);
void seq_grounds_add_sequence(GHashTable *grounds, SeqSequence *sequence);

SeqPlan *seq_plan_new(SeqProject *project, GCancellable *cancellable);
void seq_plan_free(SeqPlan *self);

/* Each file is read once for a plan, which owns the results. */
SeqDocument *seq_plan_load(SeqPlan *self, const char *path, GError **error);
SeqDocument *seq_plan_load_or_blank(SeqPlan *self, const char *path, GError **error);

/* The same sequence in this plan's reading of its file; SEQ_ERROR_CHANGED if it is no longer as it was. */
SeqSequence *seq_plan_refresh(SeqPlan *self, SeqSequence *sequence, SeqDocument **out_document,
                              GError **error);

/* Scans the project on the first call. */
SeqIndex *seq_plan_get_index(SeqPlan *self, GError **error);

/* Makes every file of the index a ground, for a plan that counts on what none of them does, such as linking a
 * file that it deletes. */
void seq_plan_rely_on_index(SeqPlan *self, SeqIndex *index);

/* Takes the reference. */
void seq_plan_add_step(SeqPlan *self, SeqStep *step);

/* Takes the reference to a step that changes nothing and is not shown. Its apply() runs before that of any
 * other, and fails if what the plan counts on no longer holds. */
void seq_plan_add_premise(SeqPlan *self, SeqStep *premise);

/* Says that the plan itself brings the position into that store, so the guard leaves it alone. */
void seq_plan_mark_carried(SeqPlan *self, const char *store_key);

/* A note is told; a warning (it can repeat numbers or lose something) must be confirmed. Each counts once. */
void seq_plan_note(SeqPlan *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
void seq_plan_warn(SeqPlan *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The change exactly as planned. Only for plans that edit no definition: others use seq_plan_finish(). */
SeqChange *seq_plan_build(SeqPlan *self, const char *title, GError **error);

/* Offers a safer way to do the same, such as "Move It Forward". Takes the reference. */
void seq_change_set_alternative(SeqChange *self, const char *label, SeqChange *alternative);

/* "“orders” in graph/load.grf, “id” in graph/b.grf and 3 more", for messages. */
char *seq_plan_describe_sequences(SeqPlan *self, GPtrArray *sequences);
char *seq_sequences_describe(GPtrArray *sequences, const char *root);

/* Puts the name in place of the "%s" of `for_one`, or the count in place of the "%u" of `for_several`. */
char *seq_plan_make_title(const char *for_one, const char *for_several, GPtrArray *sequences);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqPlan, seq_plan_free)
