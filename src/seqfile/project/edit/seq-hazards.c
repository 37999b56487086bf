#include "seqfile/project/edit/seq-hazards-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-path.h"
#include "seqfile/format/seq-conf-private.h"

struct _SeqHazards {
  SeqPlan *plan;
  gboolean undoing;
  GHashTable *changers;     /* "path#ordinal" of each sequence that leaves its store or turns round */
  GHashTable *vacated;      /* a store that is left, to a sequence that leaves it */
  GHashTable *destinations; /* the same store, to that sequence as it will be */
  GHashTable *entered;      /* a state file that is newly named, to a sequence that names it */
};

static GHashTable *
new_sequence_table(void)
{
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
}

SeqHazards *
seq_hazards_new(SeqPlan *plan, gboolean undoing)
{
  SeqHazards *self = g_new(SeqHazards, 1);

  *self = (SeqHazards){ plan,
                        undoing,
                        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                        new_sequence_table(),
                        new_sequence_table(),
                        new_sequence_table() };
  return self;
}

void
seq_hazards_free(SeqHazards *self)
{
  g_hash_table_unref(self->changers);
  g_hash_table_unref(self->vacated);
  g_hash_table_unref(self->destinations);
  g_hash_table_unref(self->entered);
  g_free(self);
}

static char *
dup_identity(SeqSequence *sequence)
{
  g_autofree char *path = seq_path_real(sequence->path);

  return g_strdup_printf("%s#%u", path, sequence->ordinal);
}

static gboolean
is_unstarted(SeqSequence *sequence)
{
  const char *path = seq_sequence_get_state_path(sequence);

  return path != NULL && sequence->definition->store_key != NULL && !g_file_test(path, G_FILE_TEST_EXISTS);
}

/* On this machine there may be no position yet, but the edit is deployed to machines that have one. Only
 * the undo of an edit that nothing has drawn from since goes unquestioned. */
static gboolean
may_have_given_values(SeqHazards *self, SeqSequence *before)
{
  return !self->undoing || !is_unstarted(before);
}

static gboolean
field_differs(SeqSequence *before, SeqSequence *after, const char *field)
{
  return g_strcmp0(seq_fields_get(before->fields, field), seq_fields_get(after->fields, field)) != 0;
}

/* 1 or -1; 0 if it is unknown, or the sequence stands still. */
static int
direction_of(SeqSequence *sequence)
{
  gint64 step = seq_fields_is_filled(sequence->resolved, SEQ_FIELD_STEP) ? sequence->definition->step : 0;

  return (step > 0) - (step < 0);
}

static void
check_direction(SeqHazards *self, SeqSequence *before, SeqSequence *after)
{
  const char *title = seq_sequence_get_title(after);

  if (direction_of(before) * direction_of(after) < 0 && may_have_given_values(self, before))
    seq_plan_warn(self->plan, _("Reversing the step of “%s” repeats the numbers that it has given."), title);
  else if (direction_of(before) == 0 && field_differs(before, after, SEQ_FIELD_STEP) &&
           seq_fields_is_filled(before->fields, SEQ_FIELD_FILE) && !is_unstarted(before))
    seq_plan_warn(self->plan,
                  _("Which way “%s” has counted is not known here, so its new step may repeat numbers."),
                  title);
}

static SeqSequence *
read_under(SeqSequence *sequence, const SeqLaunch *launch, SeqEdits *planned)
{
  g_autoptr(SeqLoader) loader = seq_loader_new(launch, planned);
  g_autoptr(SeqDocument) document = seq_document_load(loader, sequence->path, NULL);
  SeqSequence *found = document != NULL ? seq_document_find_counterpart(document, sequence) : NULL;

  return found != NULL ? g_object_ref(found) : NULL;
}

static gboolean
same_store(SeqSequence *a, SeqSequence *b)
{
  return a != NULL && b != NULL && g_strcmp0(a->definition->store_key, b->definition->store_key) == 0;
}

static void
check_launch(SeqHazards *self, SeqSequence *before, SeqSequence *after, const SeqLaunch *launch)
{
  g_autoptr(SeqSequence) old = read_under(before, launch, NULL);
  g_autoptr(SeqSequence) new = read_under(after, launch, self->plan->edits);

  if (old == NULL || old->definition->store_key == NULL || same_store(old, new) ||
      (same_store(old, before) && same_store(new, after)))
    return;
  seq_plan_warn(
      self->plan,
      _("With other parameter values, “%s” keeps its position in %s. That one is not carried over."),
      seq_sequence_get_title(before), old->definition->store_label);
}

/* A new path reaches every context and launch, while only the position in this one can follow it. */
static void
check_other_launches(SeqHazards *self, SeqSequence *before, SeqSequence *after)
{
  const SeqLaunch *launch = seq_loader_get_launch(self->plan->loader);
  const SeqKeyFile *conf = seq_conf_load(self->plan->loader, before->root, NULL);
  g_auto(GStrv) contexts = conf != NULL ? seq_conf_dup_names(conf, "context") : NULL;

  if (launch->context != NULL || seq_fields_get_count(launch->parameters) > 0)
    check_launch(self, before, after, &(SeqLaunch){ launch->root, NULL, NULL, launch->sandboxes });
  for (guint i = 0; contexts != NULL && contexts[i] != NULL; i++)
    check_launch(self, before, after, &(SeqLaunch){ launch->root, contexts[i], NULL, launch->sandboxes });
}

static void
check_departure(SeqHazards *self, SeqSequence *before, SeqSequence *after)
{
  const char *old_key = before->definition->store_key;
  const char *new_key = after->definition->store_key;
  const char *title = seq_sequence_get_title(after);
  SeqSequence *companion = g_hash_table_lookup(self->destinations, old_key);

  if (new_key == NULL) {
    seq_plan_warn(
        self->plan,
        _("Where “%s” will keep its position is not known here, so it cannot be carried over from %s."),
        title, before->definition->store_label);
  } else if (companion == NULL) {
    g_hash_table_insert(self->vacated, g_strdup(old_key), g_object_ref(before));
    g_hash_table_insert(self->destinations, g_strdup(old_key), g_object_ref(after));
  } else if (strcmp(companion->definition->store_key, new_key) != 0) {
    seq_plan_warn(self->plan, _("“%s” would go on in both %s and %s, which then give the same numbers."),
                  title, companion->definition->store_key, new_key);
  }
}

static void
compare_persistent(SeqHazards *self, SeqSequence *before, SeqSequence *after)
{
  const char *old_key = before->definition->store_key;
  gboolean path_changes =
      seq_fields_is_filled(before->fields, SEQ_FIELD_FILE) && field_differs(before, after, SEQ_FIELD_FILE);

  check_direction(self, before, after);
  if (old_key == NULL && path_changes)
    seq_plan_warn(self->plan,
                  _("Where “%s” has kept its position is not known here, so it cannot be carried over."),
                  seq_sequence_get_title(before));
  else if (path_changes)
    check_other_launches(self, before, after);
  if (old_key != NULL && g_strcmp0(old_key, after->definition->store_key) != 0)
    check_departure(self, before, after);
}

void
seq_hazards_compare(SeqHazards *self, SeqSequence *before, SeqSequence *after)
{
  const char *new_key = after->definition->store_key;
  gboolean moves = before == NULL || g_strcmp0(before->definition->store_key, new_key) != 0;

  if (before != NULL && (moves || direction_of(before) != direction_of(after)))
    g_hash_table_add(self->changers, dup_identity(before));
  if (moves && new_key != NULL && seq_sequence_get_state_path(after) != NULL)
    g_hash_table_insert(self->entered, g_strdup(new_key), g_object_ref(after));
  if (before == NULL || !before->persistent)
    return;
  if (after->persistent)
    compare_persistent(self, before, after);
  else if (may_have_given_values(self, before))
    seq_plan_warn(self->plan,
                  _("Without its state file, “%s” begins again on every run and repeats its numbers."),
                  seq_sequence_get_title(after));
}

/* The sequences that the change leaves as they are on a store. */
static GPtrArray *
list_bystanders(SeqHazards *self, SeqIndex *index, const char *key)
{
  g_autoptr(GPtrArray) users = seq_index_list_store_users(index, key);
  GPtrArray *bystanders = g_ptr_array_new();

  for (guint i = 0; i < users->len; i++) {
    g_autofree char *identity = dup_identity(users->pdata[i]);
    const SeqFileEdit *edit = seq_edits_lookup(self->plan->edits, seq_sequence_get_path(users->pdata[i]));

    if (!g_hash_table_contains(self->changers, identity) && (edit == NULL || !edit->deletes))
      g_ptr_array_add(bystanders, users->pdata[i]);
  }
  return bystanders;
}

static void
warn_of_unreadable(SeqHazards *self, SeqIndex *index, SeqSequence *leaver)
{
  g_autofree char *name = g_path_get_basename(leaver->definition->store_key);
  GPtrArray *files = seq_index_get_files(index);

  for (guint i = 0; i < files->len; i++) {
    const char *path = seq_indexed_file_get_path(files->pdata[i]);

    if (seq_indexed_file_get_error(files->pdata[i]) != NULL && seq_file_may_hold(path, name))
      seq_plan_warn(self->plan, _("%s cannot be read, and may go on drawing from %s."),
                    seq_path_relative(seq_project_get_root(self->plan->project), path),
                    leaver->definition->store_label);
  }
}

/* They would go on from the same position as the sequence that left. */
static void
warn_of_stayers(SeqHazards *self, SeqIndex *index, SeqSequence *leaver)
{
  g_autoptr(GPtrArray) stayers = list_bystanders(self, index, leaver->definition->store_key);
  g_autofree char *names = seq_plan_describe_sequences(self->plan, stayers);

  if (stayers->len > 0)
    seq_plan_warn(self->plan, _("%s stays with %s, which will then give the same numbers as “%s”."),
                  leaver->definition->store_label, names, seq_sequence_get_title(leaver));
  if (seq_sequence_get_state_path(leaver) != NULL)
    warn_of_unreadable(self, index, leaver);
}

static void
warn_of_opponents(SeqHazards *self, SeqIndex *index, SeqSequence *newcomer)
{
  g_autoptr(GPtrArray) opponents = list_bystanders(self, index, newcomer->definition->store_key);
  g_autofree char *names = NULL;

  for (guint i = opponents->len; i-- > 0;) {
    if (direction_of(opponents->pdata[i]) * direction_of(newcomer) >= 0)
      g_ptr_array_remove_index(opponents, i);
  }
  names = seq_plan_describe_sequences(self->plan, opponents);
  if (opponents->len > 0)
    seq_plan_warn(self->plan, _("%s counts the other way for %s, so “%s” would repeat those numbers."),
                  newcomer->definition->store_label, names, seq_sequence_get_title(newcomer));
}

gboolean
seq_hazards_finish(SeqHazards *self, GError **error)
{
  GHashTableIter iter;
  gpointer sequence;
  SeqIndex *index;

  if (g_hash_table_size(self->vacated) == 0 && g_hash_table_size(self->entered) == 0)
    return TRUE;
  if ((index = seq_plan_get_index(self->plan, error)) == NULL)
    return FALSE;
  if (g_hash_table_size(self->vacated) > 0)
    seq_plan_rely_on_index(self->plan, index);
  for (g_hash_table_iter_init(&iter, self->vacated); g_hash_table_iter_next(&iter, NULL, &sequence);)
    warn_of_stayers(self, index, sequence);
  for (g_hash_table_iter_init(&iter, self->entered); g_hash_table_iter_next(&iter, NULL, &sequence);)
    warn_of_opponents(self, index, sequence);
  return TRUE;
}
