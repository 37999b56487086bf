#include "seqfile/project/change/seq-change-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-diff-private.h"
#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/base/seq-transaction-private.h"
#include "seqfile/project/change/seq-plan-private.h"

G_DEFINE_FINAL_TYPE(SeqChange, seq_change, G_TYPE_OBJECT)

static void
seq_change_finalize(GObject *object)
{
  SeqChange *self = SEQ_CHANGE(object);

  g_clear_object(&self->project);
  g_clear_object(&self->alternative);
  g_clear_pointer(&self->edits, seq_edits_unref);
  g_clear_pointer(&self->grounds, g_hash_table_unref);
  g_ptr_array_unref(self->steps);
  g_ptr_array_unref(self->premises);
  g_ptr_array_unref(self->notes);
  g_ptr_array_unref(self->warnings);
  g_free(self->title);
  g_free(self->record_folder);
  g_free(self->protected_context);
  g_free(self->alternative_label);
  G_OBJECT_CLASS(seq_change_parent_class)->finalize(object);
}

static void
seq_change_class_init(SeqChangeClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = seq_change_finalize;
}

static void
seq_change_init(SeqChange *self)
{
  self->steps = g_ptr_array_new_with_free_func(g_object_unref);
  self->premises = g_ptr_array_new_with_free_func(g_object_unref);
  self->notes = g_ptr_array_new_with_free_func(g_free);
  self->warnings = g_ptr_array_new_with_free_func(g_free);
}

/**
 * seq_change_get_title:
 * @self: a change
 *
 * Returns: what it does, such as "Externalize “orders”"
 */
const char *
seq_change_get_title(SeqChange *self)
{
  return self->title;
}

/**
 * seq_change_is_empty:
 * @self: a change
 *
 * Returns: whether everything is as wanted already
 */
gboolean
seq_change_is_empty(SeqChange *self)
{
  return self->edits->files->len == 0 && self->edits->folders->len == 0 && self->steps->len == 0;
}

/**
 * seq_change_dup_paths:
 * @self: a change
 *
 * Returns: (transfer full) (array zero-terminated=1) (element-type filename): the files that it creates,
 *   edits or deletes, as absolute paths
 */
GStrv
seq_change_dup_paths(SeqChange *self)
{
  GStrv paths = g_new0(char *, self->edits->files->len + 1);

  for (guint i = 0; i < self->edits->files->len; i++)
    paths[i] = g_strdup(((SeqFileEdit *)self->edits->files->pdata[i])->before->path);
  return paths;
}

/**
 * seq_change_dup_steps:
 * @self: a change
 *
 * Returns: (transfer full): a line for each position that it moves, and each SQL statement
 */
GStrv
seq_change_dup_steps(SeqChange *self)
{
  GStrv lines = g_new0(char *, self->steps->len + 1);

  for (guint i = 0; i < self->steps->len; i++)
    lines[i] = SEQ_STEP_GET_CLASS(self->steps->pdata[i])->describe(self->steps->pdata[i]);
  return lines;
}

static GStrv
dup_lines(const GPtrArray *texts)
{
  GStrv lines = g_new0(char *, texts->len + 1);

  for (guint i = 0; i < texts->len; i++)
    lines[i] = g_strdup(texts->pdata[i]);
  return lines;
}

/**
 * seq_change_dup_notes:
 * @self: a change
 *
 * Returns: (transfer full): what the user should be told, but need not confirm
 */
GStrv
seq_change_dup_notes(SeqChange *self)
{
  return dup_lines(self->notes);
}

/**
 * seq_change_dup_warnings:
 * @self: a change
 *
 * Returns: (transfer full): how it can repeat numbers or lose something; each must be confirmed
 */
GStrv
seq_change_dup_warnings(SeqChange *self)
{
  return dup_lines(self->warnings);
}

/**
 * seq_change_dup_diff:
 * @self: a change
 *
 * Returns: (transfer full): its file edits as a unified diff from the project's root, passwords masked
 */
char *
seq_change_dup_diff(SeqChange *self)
{
  GString *diff = g_string_new(NULL);

  for (guint i = 0; i < self->edits->files->len; i++) {
    const SeqFileEdit *edit = self->edits->files->pdata[i];

    seq_diff_append(diff, edit, seq_path_relative(seq_project_get_root(self->project), edit->before->path));
  }
  return g_string_free(diff, FALSE);
}

/**
 * seq_change_dup_summary:
 * @self: a change
 *
 * Returns: (transfer full): what to say once it is applied, such as "Changed 2 files"
 */
char *
seq_change_dup_summary(SeqChange *self)
{
  const char *root = seq_project_get_root(self->project);
  guint files = self->edits->files->len;
  guint steps = self->steps->len;

  if (files == 1) {
    const SeqFileEdit *edit = self->edits->files->pdata[0];

    return g_strdup_printf(edit->before->bytes == NULL ? _("Created %s")
                           : edit->deletes             ? _("Deleted %s")
                                                       : _("Changed %s"),
                           seq_path_relative(root, edit->before->path));
  }
  if (files > 0)
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Changed %u file", "Changed %u files", files), files);
  if (steps == 1)
    return SEQ_STEP_GET_CLASS(self->steps->pdata[0])->describe(self->steps->pdata[0]);
  if (steps > 0)
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "Made %u change", "Made %u changes", steps), steps);
  if (self->edits->folders->len > 0)
    return g_strdup_printf(_("Created %s"), seq_path_relative(root, self->edits->folders->pdata[0]));
  return g_strdup(_("Nothing to change"));
}

/**
 * seq_change_get_alternative:
 * @self: a change
 * @out_label: (out) (optional) (transfer none): a button's label for it
 *
 * Returns: (transfer none) (nullable): a safer change to offer in place of this one
 */
SeqChange *
seq_change_get_alternative(SeqChange *self, const char **out_label)
{
  if (out_label != NULL)
    *out_label = self->alternative_label;
  return self->alternative;
}

void
seq_change_set_alternative(SeqChange *self, const char *label, SeqChange *alternative)
{
  g_clear_object(&self->alternative);
  g_free(self->alternative_label);
  self->alternative = alternative;
  self->alternative_label = g_strdup(label);
}

/**
 * seq_change_needs_confirmation:
 * @self: a change
 *
 * Returns: whether it has warnings, or works in a protected context
 */
gboolean
seq_change_needs_confirmation(SeqChange *self)
{
  return self->warnings->len > 0 || self->protected_context != NULL;
}

/**
 * seq_change_get_protected_context:
 * @self: a change
 *
 * Returns: (nullable): the name that the user must type to confirm it
 */
const char *
seq_change_get_protected_context(SeqChange *self)
{
  return self->protected_context;
}

/**
 * seq_change_confirm:
 * @self: a change
 * @typed_context: (nullable): what the user typed as the protected context's name
 *
 * Records that the user has seen the warnings and agrees.
 */
void
seq_change_confirm(SeqChange *self, const char *typed_context)
{
  self->confirmed = TRUE;
  self->context_confirmed = g_strcmp0(typed_context, self->protected_context) == 0;
}

static gboolean
check_steps(SeqChange *self, GCancellable *cancellable, GError **error)
{
  for (guint i = 0; i < self->steps->len; i++) {
    SeqStepClass *klass = SEQ_STEP_GET_CLASS(self->steps->pdata[i]);

    if (klass->check != NULL && !klass->check(self->steps->pdata[i], cancellable, error))
      return FALSE;
  }
  return TRUE;
}

/* Applies the step at `*done`, with those that can go with it, and counts them. */
static gboolean
apply_next(GPtrArray *steps, guint *done, GCancellable *cancellable, GError **error)
{
  SeqStep **rest = (SeqStep **)steps->pdata + *done;
  SeqStepClass *klass = SEQ_STEP_GET_CLASS(rest[0]);
  gboolean applied;
  guint count = 1;

  if (klass->apply_all == NULL) {
    applied = klass->apply(rest[0], cancellable, error);
    *done += applied ? 1 : 0;
    return applied;
  }
  while (*done + count < steps->len && SEQ_STEP_GET_CLASS(rest[count]) == klass)
    count++;
  return klass->apply_all(rest, count, done, cancellable, error);
}

static gboolean
apply_steps(SeqChange *self, GCancellable *cancellable, GError **error)
{
  for (guint done = 0; done < self->premises->len;) {
    if (!apply_next(self->premises, &done, cancellable, error))
      return FALSE;
  }
  for (guint done = 0; done < self->steps->len;) {
    if (apply_next(self->steps, &done, cancellable, error))
      continue;
    if (done > 0)
      g_prefix_error(error, _("Stopped after %u of %u steps: "), done, self->steps->len);
    return FALSE;
  }
  return TRUE;
}

/**
 * seq_change_apply:
 * @self: a change that has not been applied
 * @cancellable: (nullable): cancels waits; once files are being replaced, it runs to the end
 * @error: return location for an error
 *
 * Writes all its files or none. It fails with %SEQ_ERROR_CHANGED if a file that it was planned
 * from has changed since, and with %SEQ_ERROR_UNCONFIRMED without a needed seq_change_confirm().
 *
 * Returns: whether it is on disk
 */
gboolean
seq_change_apply(SeqChange *self, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqTransaction) transaction = NULL;

  if (self->applied)
    return seq_fail(error, SEQ_ERROR_REFUSED, _("This change has been applied already"));
  if (self->warnings->len > 0 && !self->confirmed)
    return seq_fail(error, SEQ_ERROR_UNCONFIRMED, "%s", (const char *)self->warnings->pdata[0]);
  if (self->protected_context != NULL && !self->context_confirmed)
    return seq_fail(error, SEQ_ERROR_PROTECTED, _("The context “%s” is protected; confirm with its name"),
                    self->protected_context);
  if (!check_steps(self, cancellable, error))
    return FALSE;

  transaction = seq_transaction_prepare(self->record_folder, self->edits, self->grounds, cancellable, error);
  self->applied = transaction != NULL && apply_steps(self, cancellable, error) &&
                  seq_transaction_commit(transaction, error);
  return self->applied;
}

/**
 * seq_change_can_invert:
 * @self: a change
 *
 * Returns: whether it is applied, and seq_change_invert() has something to undo
 */
gboolean
seq_change_can_invert(SeqChange *self)
{
  gboolean invertible = self->edits->files->len > 0;

  for (guint i = 0; i < self->steps->len && self->applied && !invertible; i++) {
    SeqStepClass *klass = SEQ_STEP_GET_CLASS(self->steps->pdata[i]);

    invertible = klass->can_invert != NULL && klass->can_invert(self->steps->pdata[i]);
  }
  return self->applied && invertible;
}
