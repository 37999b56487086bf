/* "Separate state files": they get a folder parameter of their own, so that a launch can keep its positions
 * elsewhere and still find the shared definitions. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/project/edit/seq-guard-private.h"
#include "seqfile/project/refactor/seq-refactor.h"
#include "seqfile/project/refactor/seq-state-parameter-private.h"
#include "seqfile/project/uses/seq-plan-uses-private.h"

typedef struct {
  SeqPlan *plan;
  SeqIndex *index;
  SeqStateParameter *parameter;
  GHashTable *seen;     /* the plan's sequences */
  GHashTable *followed; /* store keys, and the paths of shared files */
  GPtrArray *changed;
  GPtrArray *respelled; /* those of `changed` that named the folder otherwise than the parameter does */
  GPtrArray *blind;     /* left alone, for a job that does not get the parameter */
  GPtrArray *outside;   /* left alone, for a state file that is not in the folder */
} Separation;

static gboolean
join(Separation *self, GPtrArray *family, GPtrArray *sequences, GError **error)
{
  for (guint i = 0; i < sequences->len; i++) {
    SeqSequence *member = seq_plan_refresh(self->plan, sequences->pdata[i], NULL, error);

    if (member == NULL)
      return FALSE;
    if (g_hash_table_add(self->seen, member))
      g_ptr_array_add(family, member);
  }
  return TRUE;
}

/* Adds all that share a definition or a state file with a member. They change together or not at all: where
 * the parameter is set, one that stayed behind would count the same numbers in a file of its own. */
static gboolean
complete_family(Separation *self, GPtrArray *family, GError **error)
{
  for (guint i = 0; i < family->len; i++) {
    SeqSequence *member = family->pdata[i];
    const char *key = seq_sequence_get_store_key(member);
    const char *path = member->shared ? member->path : member->config_path;
    g_autoptr(GPtrArray) users = NULL;
    g_autoptr(GPtrArray) links = NULL;
    SeqDocument *shared;

    if (key != NULL && g_hash_table_add(self->followed, (gpointer)key) &&
        !join(self, family, users = seq_index_list_store_users(self->index, key), error))
      return FALSE;
    if (path != NULL && g_hash_table_add(self->followed, (gpointer)path) &&
        ((shared = seq_plan_load(self->plan, path, error)) == NULL ||
         !join(self, family, shared->sequences, error) ||
         !join(self, family, links = seq_index_list_links(self->index, path), error)))
      return FALSE;
  }
  return TRUE;
}

/* The list that the member keeps its family out on, or NULL. */
static GPtrArray *
find_obstacle(Separation *self, SeqSequence *member)
{
  SeqDocument *document = seq_plan_load(self->plan, member->path, NULL);
  SeqDocument *holder =
      seq_sequence_is_linked(member) ? seq_plan_load(self->plan, member->config_path, NULL) : document;
  const char *url = seq_fields_get(member->fields, SEQ_FIELD_FILE);
  g_autofree char *here = NULL;
  g_autofree char *there = NULL;

  if (seq_state_parameter_begins(self->parameter, url))
    return NULL;
  if (!seq_state_parameter_reaches(self->parameter, document))
    return self->blind;
  here = seq_state_parameter_rewrite(self->parameter, document, url, NULL);
  there = seq_state_parameter_rewrite(self->parameter, holder, url, NULL);
  return here == NULL || g_strcmp0(here, there) != 0 ? self->outside : NULL;
}

static gboolean
rewrite(Separation *self, SeqSequence *member, GError **error)
{
  SeqDocument *document = seq_plan_load(self->plan, member->path, NULL);
  const char *written = seq_fields_get(member->fields, SEQ_FIELD_FILE);
  g_autoptr(SeqFields) changes = seq_fields_new();
  g_autofree char *url = NULL;
  gboolean respelled;

  if (seq_sequence_is_linked(member) || seq_state_parameter_begins(self->parameter, written))
    return TRUE;
  url = seq_state_parameter_rewrite(self->parameter, document, written, &respelled);
  seq_fields_set(changes, SEQ_FIELD_FILE, url);
  g_ptr_array_add(self->changed, member);
  if (respelled)
    g_ptr_array_add(self->respelled, member);
  if (member->shared)
    seq_plan_warn_of_hidden_links(self->plan, self->index, member->path);
  return SEQ_DOCUMENT_GET_CLASS(document)->set(document, member, changes, self->plan->edits, error);
}

static gboolean
separate_family_of(Separation *self, SeqSequence *sequence, GError **error)
{
  g_autoptr(GPtrArray) family = g_ptr_array_new();

  if (!join(self, family, &(GPtrArray){ (gpointer *)&sequence, 1 }, error) ||
      !complete_family(self, family, error))
    return FALSE;
  for (guint i = 0; i < family->len; i++) {
    GPtrArray *left = find_obstacle(self, family->pdata[i]);

    if (left != NULL) {
      g_ptr_array_add(left, family->pdata[i]);
      return TRUE;
    }
  }
  for (guint i = 0; i < family->len; i++) {
    if (!rewrite(self, family->pdata[i], error))
      return FALSE;
  }
  return TRUE;
}

static void
tell_outcome(Separation *self)
{
  const SeqStateParameter *parameter = self->parameter;
  g_autofree char *respelled = seq_plan_describe_sequences(self->plan, self->respelled);
  g_autofree char *blind = seq_plan_describe_sequences(self->plan, self->blind);
  g_autofree char *outside = seq_plan_describe_sequences(self->plan, self->outside);

  if (self->respelled->len > 0)
    seq_plan_warn(
        self->plan,
        _("The folder of %s is written differently from “%s”. It is the same one here, but a launch with "
          "other parameters may find another state file than before, and repeat numbers."),
        respelled, parameter->folder);
  if (self->blind->len > 0)
    seq_plan_note(self->plan,
                  _("Left as it is, with all that shares its state file, because its file does not read this "
                    "project’s workspace.prm: %s."),
                  blind);
  if (self->outside->len > 0)
    seq_plan_note(self->plan,
                  _("Left as it is, with all that shares its state file, because that is not in “%s”: %s. "
                    "Separate it by itself, with another parameter."),
                  parameter->folder, outside);
}

static gboolean
separate(SeqPlan *plan, SeqIndex *index, SeqStateParameter *parameter, GPtrArray *sequences, GError **error)
{
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) followed = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPtrArray) changed = g_ptr_array_new();
  g_autoptr(GPtrArray) respelled = g_ptr_array_new();
  g_autoptr(GPtrArray) blind = g_ptr_array_new();
  g_autoptr(GPtrArray) outside = g_ptr_array_new();
  Separation self = { plan, index, parameter, seen, followed, changed, respelled, blind, outside };

  for (guint i = 0; i < sequences->len; i++) {
    if (!separate_family_of(&self, sequences->pdata[i], error))
      return FALSE;
  }
  tell_outcome(&self);
  return changed->len == 0 || seq_state_parameter_define(parameter, changed, error);
}

/**
 * seq_sequence_can_separate:
 * @self: a sequence
 *
 * Returns: whether its definition names a state file
 */
gboolean
seq_sequence_can_separate(SeqSequence *self)
{
  return self->persistent && seq_fields_is_filled(self->fields, SEQ_FIELD_FILE);
}

/**
 * seq_project_plan_separate:
 * @self: a project with a `workspace.prm`
 * @sequences: (nullable) (element-type SeqSequence): the sequences; by default all of the project's
 * @name: (nullable): the parameter; by default %SEQ_STATE_PARAMETER
 * @cancellable: (nullable): stops the planning
 * @error: return location for an error
 *
 * Writes their state files, and those of all that share them, as `${NAME}/…`. A new parameter is defined in
 * `workspace.prm` as the folder that they were written with, so no path and no position changes.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_separate(SeqProject *self, GPtrArray *sequences, const char *name, GCancellable *cancellable,
                          GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  g_autoptr(GPtrArray) chosen = g_ptr_array_new();
  g_autoptr(SeqStateParameter) parameter = NULL;
  SeqIndex *index = seq_plan_get_index(plan, error);

  if (index == NULL)
    return NULL;
  if (sequences == NULL)
    sequences = seq_index_get_sequences(index);
  for (guint i = 0; i < sequences->len; i++) {
    if (seq_sequence_can_separate(sequences->pdata[i]))
      g_ptr_array_add(chosen, sequences->pdata[i]);
  }
  if (chosen->len == 0) {
    seq_fail(error, SEQ_ERROR_REFUSED, _("None of the sequences has a state file"));
    return NULL;
  }
  parameter = seq_state_parameter_new(plan, name != NULL ? name : SEQ_STATE_PARAMETER, chosen, error);
  if (parameter == NULL || !separate(plan, index, parameter, chosen, error))
    return NULL;
  return seq_plan_finish(plan, SEQ_GUARD_PRESERVE, _("Separate State Files"), error);
}
