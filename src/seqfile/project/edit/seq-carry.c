#include "seqfile/project/edit/seq-carry-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-number.h"
#include "seqfile/project/change/seq-change-private.h"
#include "seqfile/project/positions/seq-move-private.h"
#include "seqfile/store/seq-store-private.h"

struct _SeqCarry {
  SeqPlan *plan;
  gboolean undoing;
  GHashTable *moves;    /* "new key\nold key", each looked at once */
  GPtrArray *catch_ups; /* SeqStep, for new stores that are behind */
  GPtrArray *behind;    /* what to say if they stay behind */
};

SeqCarry *
seq_carry_new(SeqPlan *plan, gboolean undoing)
{
  SeqCarry *self = g_new(SeqCarry, 1);

  *self = (SeqCarry){
    plan,
    undoing,
    g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    g_ptr_array_new_with_free_func(g_object_unref),
    g_ptr_array_new_with_free_func(g_free),
  };
  return self;
}

void
seq_carry_free(SeqCarry *self)
{
  g_hash_table_unref(self->moves);
  g_ptr_array_unref(self->catch_ups);
  g_ptr_array_unref(self->behind);
  g_free(self);
}

void
seq_plan_make_state_folder(SeqPlan *plan, SeqSequence *sequence)
{
  const char *path = seq_sequence_get_state_path(sequence);
  g_autofree char *folder = path != NULL && sequence->definition->store_key ? g_path_get_dirname(path) : NULL;

  if (folder != NULL && !g_file_test(folder, G_FILE_TEST_IS_DIR))
    seq_edits_add_folder(plan->edits, folder);
}

static gboolean
check_new_store(SeqCarry *self, SeqSequence *after, SeqPosition *out_position, GError **error)
{
  const char *path = seq_sequence_get_state_path(after);

  if (path != NULL && !self->undoing && seq_file_role_for_path(path) != SEQ_FILE_OTHER)
    return seq_fail(
        error, SEQ_ERROR_REFUSED,
        _("%s cannot be a state file: that name belongs to a graph, definition or parameter file"),
        after->definition->store_label);
  return seq_move_peek_store(after->definition, FALSE, out_position, self->plan->cancellable,
                             self->undoing ? NULL : error) ||
         self->undoing;
}

static gboolean
enter_store(SeqCarry *self, SeqSequence *after, GError **error)
{
  g_autofree char *next = NULL;
  SeqPosition position;

  if (seq_sequence_get_state_path(after) == NULL)
    return TRUE;
  if (!check_new_store(self, after, &position, error))
    return FALSE;
  next = seq_number_format(position.next);
  if (position.exists && position.known && !self->undoing)
    seq_plan_note(self->plan, _("%s exists already, so “%s” goes on from its next value, %s."),
                  after->definition->store_label, seq_sequence_get_title(after), next);
  return TRUE;
}

static gboolean
is_at_or_beyond(const SeqPosition *position, gint64 value)
{
  return (position->exists && position->known && position->next == value) ||
         seq_position_is_beyond(position, value, position->step);
}

static gboolean
move_to_store(SeqCarry *self, SeqSequence *before, SeqSequence *after, GError **error)
{
  g_autoptr(GError) unreadable = NULL;
  g_autofree char *old_next = NULL;
  g_autofree char *new_next = NULL;
  SeqPosition old;
  SeqPosition new;
  SeqStep *step;

  /* A database that cannot be asked from here must not keep a job from naming it. */
  if (!check_new_store(self, after, &new,
                       seq_store_needs_connection(after->definition) && !after->shared ? &unreadable
                                                                                       : error) &&
      unreadable == NULL)
    return FALSE;
  if (unreadable != NULL ||
      !seq_move_peek_store(before->definition, FALSE, &old, self->plan->cancellable, &unreadable)) {
    seq_plan_warn(self->plan, _("The position of “%s” cannot be carried over, so its numbers may repeat: %s"),
                  seq_sequence_get_title(before), unreadable->message);
    return TRUE;
  }
  if (!old.exists || is_at_or_beyond(&new, old.next)) {
    seq_plan_assume_no_carry(self->plan, before, after);
    return enter_store(self, after, error);
  }
  if ((step = seq_move_new_carry(before, after, self->plan->cancellable, error)) == NULL)
    return FALSE;
  if (!new.exists) {
    seq_plan_add_step(self->plan, step);
    return TRUE;
  }
  old_next = seq_number_format(old.next);
  new_next = seq_number_format(new.next);
  g_ptr_array_add(self->catch_ups, step);
  g_ptr_array_add(
      self->behind,
      g_strdup_printf(_("The next value in %s is %s, behind the %s in %s, so “%s” would repeat numbers."),
                      after->definition->store_label, new_next, old_next, before->definition->store_label,
                      seq_sequence_get_title(after)));
  return TRUE;
}

gboolean
seq_carry_compare(SeqCarry *self, SeqSequence *before, SeqSequence *after, GError **error)
{
  const char *old_key = before != NULL ? before->definition->store_key : NULL;
  const char *new_key = after->definition->store_key;

  if (new_key == NULL || g_strcmp0(old_key, new_key) == 0)
    return TRUE;
  seq_plan_make_state_folder(self->plan, after);
  if (!g_hash_table_add(self->moves, g_strconcat(new_key, "\n", old_key, NULL)) ||
      g_hash_table_contains(self->plan->carried, new_key))
    return TRUE;
  return old_key != NULL ? move_to_store(self, before, after, error) : enter_store(self, after, error);
}

SeqChange *
seq_carry_build(SeqCarry *self, const char *title, GError **error)
{
  g_autoptr(SeqChange) change = seq_plan_build(self->plan, title, error);
  SeqChange *alternative;

  if (change == NULL || self->catch_ups->len == 0)
    return g_steal_pointer(&change);

  for (guint i = 0; i < self->catch_ups->len; i++) {
    g_ptr_array_add(change->warnings, g_strdup(self->behind->pdata[i]));
    seq_plan_add_step(self->plan, g_object_ref(self->catch_ups->pdata[i]));
  }
  if ((alternative = seq_plan_build(self->plan, title, error)) == NULL)
    return NULL;
  seq_change_set_alternative(change, _("Move It Forward"), alternative);
  return g_steal_pointer(&change);
}
