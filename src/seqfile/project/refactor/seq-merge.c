/* "Share one sequence": duplicates become links to one new shared file. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-number.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/format/own/seq-key-column-conf-private.h"
#include "seqfile/format/uses/seq-use-ops-private.h"
#include "seqfile/project/edit/seq-edit-private.h"
#include "seqfile/project/edit/seq-guard-private.h"
#include "seqfile/project/edit/seq-share.h"
#include "seqfile/project/index/seq-places-private.h"
#include "seqfile/project/positions/seq-move-private.h"
#include "seqfile/project/refactor/seq-refactor.h"
#include "seqfile/project/uses/seq-plan-uses-private.h"

typedef struct {
  SeqPlan *plan;
  GPtrArray *members;
  SeqSequence *model; /* the furthest: its settings and its state file become everyone's */
  SeqPosition position;
  GPtrArray *started;   /* a member for each state file that exists */
  GPtrArray *unstarted; /* and for each that does not */
} Merge;

static gboolean
can_link(SeqSequence *sequence)
{
  return seq_sequence_can_externalize(sequence) || seq_sequence_is_linked(sequence);
}

/**
 * seq_sequences_can_merge:
 * @sequences: (element-type SeqSequence): a selection
 *
 * Returns: whether they are several, and each can be replaced with a link
 */
gboolean
seq_sequences_can_merge(GPtrArray *sequences)
{
  for (guint i = 0; i < sequences->len; i++) {
    if (!can_link(sequences->pdata[i]))
      return FALSE;
  }
  return sequences->len > 1;
}

static gboolean
check_member(SeqSequence *member, SeqSequence *first, GError **error)
{
  const char *title = seq_sequence_get_title(member);

  if (!can_link(member))
    return seq_sequence_fail(member, error, SEQ_ERROR_REFUSED,
                             _("“%s” cannot become a link. Choose sequences in Clover graphs."), title);
  if (seq_sequence_get_definition(member, error) == NULL)
    return FALSE;
  if (strcmp(member->root, first->root) != 0)
    return seq_sequence_fail(member, error, SEQ_ERROR_REFUSED,
                             _("“%s” belongs to another project. Share within one, and then link the file."),
                             title);
  if ((member->definition->step > 0) != (first->definition->step > 0))
    return seq_sequence_fail(
        member, error, SEQ_ERROR_REFUSED,
        _("“%s” counts the other way than “%s”, so one sequence would repeat the numbers "
          "of one of them."),
        title, seq_sequence_get_title(first));
  return TRUE;
}

static gboolean
is_further(const Merge *self, SeqSequence *member, const SeqPosition *position)
{
  if (self->model == NULL || member->persistent != self->model->persistent)
    return self->model == NULL || member->persistent;
  if (position->next == self->position.next)
    return position->exists && !self->position.exists;
  return seq_definition_is_ahead(member->definition, position->next, self->position.next);
}

static gboolean
choose_model(Merge *self, GError **error)
{
  g_autoptr(GHashTable) stores = g_hash_table_new(g_str_hash, g_str_equal);

  for (guint i = 0; i < self->members->len; i++) {
    SeqSequence *member = self->members->pdata[i];
    SeqPosition position;

    if (!check_member(member, self->members->pdata[0], error) ||
        !seq_move_peek(member, FALSE, &position, self->plan->cancellable, error))
      return FALSE;
    if (member->persistent && g_hash_table_add(stores, member->definition->store_key))
      g_ptr_array_add(position.exists ? self->started : self->unstarted, member);
    if (is_further(self, member, &position)) {
      self->model = member;
      self->position = position;
    }
  }
  return TRUE;
}

/* The carries refuse the change while a graph runs, and follow one that has run since it was planned. */
static gboolean
gather_positions(Merge *self, GError **error)
{
  const char *store_key = seq_sequence_get_store_key(self->model);
  SeqMove begin = { self->model, SEQ_ACTION_CARRY, SEQ_MOVE_FORWARD, .before = self->position,
                    .next = self->position.next };

  if (self->started->len == 0)
    return TRUE;
  if (!self->position.exists && !seq_plan_add_move(self->plan, &begin, error))
    return FALSE;
  for (guint i = 0; i < self->started->len; i++) {
    SeqStep *carry;

    if (strcmp(seq_sequence_get_store_key(self->started->pdata[i]), store_key) == 0)
      continue;
    if ((carry = seq_move_new_carry(self->started->pdata[i], self->model, self->plan->cancellable, error)) ==
        NULL)
      return FALSE;
    seq_plan_add_step(self->plan, carry);
  }
  for (guint i = 0; i < self->unstarted->len; i++)
    seq_plan_assume_no_carry(self->plan, self->unstarted->pdata[i], self->model);
  seq_plan_mark_carried(self->plan, store_key);
  return TRUE;
}

static gboolean
reads_as(SeqDocument *document, const char *field, const char *text, const char *wanted)
{
  g_autofree char *value = strcmp(field, SEQ_FIELD_FILE) == 0 ? seq_document_resolve_url(document, text, NULL)
                                                              : seq_document_expand(document, text, NULL);

  return g_strcmp0(value, wanted) == 0;
}

static gboolean
all_read_as(Merge *self, SeqDocument *shared, const char *field, const char *text, const char *wanted)
{
  for (guint i = 0; text != NULL && i < self->members->len; i++) {
    if (!reads_as(seq_plan_load(self->plan, seq_sequence_get_path(self->members->pdata[i]), NULL), field,
                  text, wanted))
      return FALSE;
  }
  return text != NULL && reads_as(shared, field, text, wanted);
}

/* A setting keeps its parameters only if every graph resolves them alike. */
static SeqFields *
dup_fields(Merge *self, SeqDocument *shared, const char *name)
{
  SeqFields *fields = seq_fields_copy(self->model->resolved);

  for (guint i = 0; i < seq_fields_get_count(self->model->resolved); i++) {
    const char *field = seq_fields_get_key(self->model->resolved, i);
    const char *written = seq_fields_get(self->model->fields, field);
    const char *value = seq_fields_get(self->model->resolved, field);
    g_autofree char *url = NULL;

    if (all_read_as(self, shared, field, written, value)) {
      seq_fields_set(fields, field, written);
    } else if (strcmp(field, SEQ_FIELD_FILE) == 0) {
      url = g_uri_escape_string(seq_path_relative(self->model->root, value), "/ ", TRUE);
      seq_fields_set(fields, field, url);
    }
  }
  seq_fields_set(fields, SEQ_FIELD_NAME, name);
  return fields;
}

static gboolean
write_shared_file(Merge *self, const char *name, const char *path, GError **error)
{
  SeqDocument *job = seq_plan_load(self->plan, self->model->path, NULL);
  const char *extension = SEQ_DOCUMENT_GET_CLASS(job)->shared_extension;
  const char *label = seq_path_relative(job->root, path);
  g_autoptr(SeqFields) fields = NULL;
  SeqDocument *shared;

  if (!seq_path_has_extension(path, extension))
    return seq_fail(error, SEQ_ERROR_INVALID, _("%s needs the extension %s to hold “%s”"), label, extension,
                    name);
  if (g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
    return seq_fail(error, SEQ_ERROR_REFUSED, _("%s exists already. Choose another file."), label);
  if ((shared = seq_plan_load_or_blank(self->plan, path, error)) == NULL)
    return FALSE;
  fields = dup_fields(self, shared, name);
  seq_plan_warn_of_second_counter(self->plan, self->model, shared, fields);
  return SEQ_DOCUMENT_GET_CLASS(shared)->add(shared, fields, self->plan->edits, error);
}

/* What was harmless in a sequence of its own may not be in a shared one. */
static void
warn_of_code(Merge *self, SeqIndex *index, SeqSequence *member)
{
  g_autoptr(GPtrArray) uses = seq_index_list_uses(index, member);
  g_autoptr(GPtrArray) resets = seq_uses_select(uses, seq_use_resets);
  g_autoptr(GPtrArray) narrow = seq_uses_select(uses, seq_use_is_32_bit);

  if (resets->len > 0 && self->model->persistent) {
    g_autofree char *places = seq_uses_describe_places(resets, member->root);

    seq_plan_warn(self->plan, _("The reset at %s will make every graph repeat its numbers."), places);
  }
  if (narrow->len > 0 && seq_count_left_in_32_bits(self->model, self->position.next) == 0) {
    g_autofree char *places = seq_uses_describe_places(narrow, member->root);

    seq_plan_warn(self->plan, _("The next value does not fit the 32 bits that it is drawn with at %s."),
                  places);
  }
}

static gboolean
link_member(Merge *self, SeqSequence *member, const char *path, GError **error)
{
  SeqDocument *job = seq_plan_load(self->plan, member->path, NULL);
  g_autofree char *place = seq_sequence_dup_place(member);
  g_autofree char *step = seq_number_format(self->model->definition->step);

  if (member->persistent != self->model->persistent)
    seq_plan_note(self->plan, _("%s: “%s” no longer restarts on each run."), place,
                  seq_sequence_get_title(member));
  if (member->definition->step != self->model->definition->step)
    seq_plan_note(self->plan, _("%s: the step of “%s” becomes %s."), place, seq_sequence_get_title(member),
                  step);
  return SEQ_DOCUMENT_GET_CLASS(job)->set_link(job, member, path, self->model->persistent, self->plan->edits,
                                               error);
}

/* The shared file can remember only one. */
static gboolean
keep_key_column(Merge *self, const char *path, GError **error)
{
  g_autoptr(SeqFields) kept = NULL;

  for (guint i = 0; i < self->members->len; i++) {
    SeqSequence *member = self->members->pdata[i];
    g_autoptr(SeqFields) column = seq_key_column_load(self->plan->loader, member, NULL);
    g_autoptr(SeqFields) other = kept != NULL && column != NULL ? seq_fields_diff(kept, column) : NULL;

    if (other != NULL && seq_fields_get_count(other) > 0)
      seq_plan_warn(
          self->plan,
          _("Catching up will no longer look at the key column of “%s”, since a sequence has only one."),
          seq_sequence_get_title(member));
    if (kept != NULL || column == NULL || seq_fields_get_count(column) == 0)
      continue;
    if (!seq_key_column_move(self->plan->loader, member, path, self->plan->edits, error))
      return FALSE;
    kept = g_steal_pointer(&column);
  }
  return TRUE;
}

static gboolean
merge_into(Merge *self, const char *name, const char *path, GError **error)
{
  g_autofree char *next = seq_number_format(self->position.next);
  SeqIndex *index = seq_plan_get_index(self->plan, error);

  if (index == NULL)
    return FALSE;
  if (self->model->persistent)
    seq_plan_note(self->plan, _("“%s” goes on from %s, the furthest next value, and keeps it in %s."), name,
                  next, self->model->definition->store_label);
  else
    seq_plan_note(self->plan, _("None of them is persistent, so “%s” starts at %s on each run."), name, next);
  for (guint i = 0; i < self->members->len; i++) {
    warn_of_code(self, index, self->members->pdata[i]);
    if (!link_member(self, self->members->pdata[i], path, error))
      return FALSE;
  }
  return write_shared_file(self, name, path, error) && keep_key_column(self, path, error) &&
         seq_plan_rename_all_uses(self->plan, self->members, name, error) && gather_positions(self, error);
}

static char *
dup_target(SeqProject *project, SeqPlan *plan, SeqSequence *model, const char *name, const char *path)
{
  SeqDocument *job = seq_plan_load(plan, model->path, NULL);
  g_autofree char *folder = seq_document_dup_sequence_folder(job);

  if (path != NULL)
    return g_canonicalize_filename(path, NULL);
  return seq_project_suggest_shared_path(project, folder, name,
                                         SEQ_DOCUMENT_GET_CLASS(job)->shared_extension);
}

/**
 * seq_project_plan_merge:
 * @self: a project
 * @sequences: (element-type SeqSequence): sequences of graphs, internal or linked
 * @name: what all of them are to be called
 * @path: (nullable) (type filename): the new shared file; by default a free one in the sequence folder
 * @cancellable: (nullable): stops the planning
 * @error: return location for an error
 *
 * Replaces each with a link that keeps its id, and rewrites their uses by name. The shared file takes the
 * settings and the state file of the one that is furthest on.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_merge(SeqProject *self, GPtrArray *sequences, const char *name, const char *path,
                       GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  g_autoptr(GPtrArray) members = seq_plan_refresh_all(plan, sequences, error);
  g_autoptr(GPtrArray) started = g_ptr_array_new();
  g_autoptr(GPtrArray) unstarted = g_ptr_array_new();
  g_autofree char *trimmed = g_strstrip(g_strdup(name));
  g_autofree char *title = g_strdup_printf(_("Share “%s”"), trimmed);
  g_autofree char *target = NULL;
  Merge merge = { plan, members, .started = started, .unstarted = unstarted };

  if (members == NULL)
    return NULL;
  if (members->len == 0 || *trimmed == '\0') {
    seq_fail(error, SEQ_ERROR_INVALID, _("Sharing needs some sequences, and a name for them"));
    return NULL;
  }
  if (!choose_model(&merge, error))
    return NULL;
  target = dup_target(self, plan, merge.model, trimmed, path);
  return merge_into(&merge, trimmed, target, error) ? seq_plan_finish(plan, SEQ_GUARD_EDIT, title, error)
                                                    : NULL;
}
