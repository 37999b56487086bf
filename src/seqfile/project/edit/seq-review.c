#include "seqfile/project/edit/seq-review-private.h"

#include "seqfile/project/index/seq-walk-private.h"

/* The project's jobs that may name the sequences of `document`. Most files need no parsing for that. */
static GPtrArray *
find_followers(SeqPlan *plan, SeqDocument *document, const SeqWalk *walk)
{
  GPtrArray *followers = g_ptr_array_new();

  for (guint i = 0; i < walk->paths->len; i++) {
    const char *path = walk->paths->pdata[i];
    SeqDocument *other = NULL;

    if (seq_format_for_path(path) == document->format &&
        seq_file_may_hold(path, SEQ_DOCUMENT_GET_CLASS(document)->follower_mark))
      other = seq_plan_load(plan, path, NULL);
    if (other != NULL)
      g_ptr_array_add(followers, other);
  }
  return followers;
}

typedef struct {
  SeqPlan *plan;
  SeqReview review;
  SeqWalk *walk;
  GHashTable *followers; /* by format */
} Reviewer;

static gboolean
follow(Reviewer *self, SeqDocument *document, SeqSequence *sequence, const char *new_id, GError **error)
{
  GPtrArray *followers = g_hash_table_lookup(self->followers, document->format);

  if (self->walk == NULL && (self->walk = seq_walk_new(seq_project_get_root(self->plan->project), NULL,
                                                       self->plan->cancellable, error)) == NULL)
    return FALSE;
  if (followers == NULL) {
    followers = find_followers(self->plan, document, self->walk);
    g_hash_table_insert(self->followers, (gpointer)document->format, followers);
  }
  for (guint i = 0; i < followers->len; i++) {
    if (followers->pdata[i] != document)
      SEQ_DOCUMENT_GET_CLASS(document)->follow(followers->pdata[i], sequence, new_id, &self->review);
  }
  return TRUE;
}

gboolean
seq_plan_review(SeqPlan *plan, SeqSequence *const *sequences, guint count, const SeqFields *changes,
                GError **error)
{
  g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GHashTable) followers =
      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
  Reviewer reviewer = { plan, { plan->edits, notes, warnings }, NULL, followers };
  const char *new_id = changes != NULL ? seq_fields_get(changes, SEQ_FIELD_ID) : NULL;
  gboolean done = TRUE;

  for (guint i = 0; done && i < count; i++) {
    SeqDocument *document = seq_plan_load(plan, sequences[i]->path, NULL);
    SeqDocumentClass *klass = SEQ_DOCUMENT_GET_CLASS(document);

    if (klass->review != NULL)
      klass->review(document, sequences[i], changes, &reviewer.review);
    if (klass->follow != NULL && (changes == NULL || new_id != NULL))
      done = follow(&reviewer, document, sequences[i], new_id, error);
  }
  g_clear_pointer(&reviewer.walk, seq_walk_unref);
  for (guint i = 0; i < notes->len; i++)
    seq_plan_note(plan, "%s", (const char *)notes->pdata[i]);
  for (guint i = 0; i < warnings->len; i++)
    seq_plan_warn(plan, "%s", (const char *)warnings->pdata[i]);
  return done;
}
