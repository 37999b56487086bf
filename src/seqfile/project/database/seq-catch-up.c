#include "seqfile/project/database/seq-catch-up.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/project/database/seq-connections.h"
#include "seqfile/project/database/seq-key-column-private.h"
#include "seqfile/project/database/seq-manage-private.h"
#include "seqfile/project/positions/seq-move-private.h"
#include "seqfile/project/seq-project-private.h"

/**
 * seq_project_dup_key_column:
 * @self: a project
 * @sequence: a sequence
 * @error: return location for an error
 *
 * Returns: (transfer full): the key column that it remembers; empty if there is none
 */
SeqFields *
seq_project_dup_key_column(SeqProject *self, SeqSequence *sequence, GError **error)
{
  g_autoptr(SeqLoader) loader = seq_project_new_loader(self, NULL);

  return seq_key_column_load(loader, sequence, error);
}

/**
 * seq_project_plan_forget_key_column:
 * @self: a project
 * @sequence: a sequence
 * @error: return location for an error
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_forget_key_column(SeqProject *self, SeqSequence *sequence, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, NULL);

  return seq_key_column_save(plan->loader, sequence, NULL, plan->edits, error)
             ? seq_plan_build(plan, _("Forget Key Column"), error)
             : NULL;
}

/* The sequence's own, or that of its key column so far, or the only one that there is. */
static char *
choose_connection(SeqPlan *plan, SeqSequence *sequence, GError **error)
{
  g_autoptr(SeqFields) old = seq_key_column_load(plan->loader, sequence, error);
  g_auto(GStrv) names = old != NULL ? seq_project_dup_connection_names(plan->project, error) : NULL;

  if (names == NULL)
    return NULL;
  if (seq_fields_is_filled(old, SEQ_FIELD_CONNECTION))
    return g_strdup(seq_fields_get(old, SEQ_FIELD_CONNECTION));
  if (sequence->shared && seq_fields_is_filled(sequence->resolved, SEQ_FIELD_CONNECTION))
    return g_strdup(seq_fields_get(sequence->resolved, SEQ_FIELD_CONNECTION));
  if (g_strv_length(names) == 1)
    return g_strdup(names[0]);
  seq_fail(error, SEQ_ERROR_AMBIGUOUS,
           _("Name the connection that has the key column of “%s” (--connection)."),
           seq_sequence_get_title(sequence));
  return NULL;
}

static SeqFields *
complete_column(SeqPlan *plan, SeqSequence *sequence, const SeqFields *given, GError **error)
{
  g_autoptr(SeqFields) column = seq_fields_copy(given);
  g_autofree char *value = NULL;

  if (seq_fields_is_filled(given, SEQ_FIELD_FILE)) {
    value = g_canonicalize_filename(seq_fields_get(given, SEQ_FIELD_FILE), sequence->root);
    seq_fields_set(column, SEQ_FIELD_FILE, seq_path_relative(sequence->root, value));
  } else if (!seq_fields_is_filled(given, SEQ_FIELD_CONNECTION)) {
    if ((value = choose_connection(plan, sequence, error)) == NULL)
      return NULL;
    seq_fields_set(column, SEQ_FIELD_CONNECTION, value);
  }
  return g_steal_pointer(&column);
}

static gboolean
move_past(SeqPlan *plan, SeqSequence *sequence, const SeqKeyBound *bound, GError **error)
{
  if (bound->found)
    return seq_plan_advance_past(plan, sequence, bound->key, error);
  seq_plan_note(plan, _("The key column of “%s” is empty, so it stays where it is."),
                seq_sequence_get_title(sequence));
  return TRUE;
}

/**
 * seq_project_plan_advance_past_column:
 * @self: a project
 * @sequence: a sequence that keeps its position
 * @column: the key column; a connection that is obvious may be left out
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Plans to move the sequence past the furthest key in the column, and to remember that column.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_advance_past_column(SeqProject *self, SeqSequence *sequence, const SeqFields *column,
                                     GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  g_autofree char *title = g_strdup_printf(_("Catch Up “%s”"), seq_sequence_get_title(sequence));
  g_autoptr(SeqFields) complete = NULL;
  g_auto(SeqKeyBound) bound = { 0 };
  SeqPosition position;

  if ((sequence = seq_plan_refresh(plan, sequence, NULL, error)) == NULL ||
      (complete = complete_column(plan, sequence, column, error)) == NULL ||
      !seq_move_peek(sequence, FALSE, &position, cancellable, error))
    return NULL;
  bound.descending = position.step < 0;
  if (!seq_key_bound_add_column(&bound, plan->loader, sequence->root, complete, cancellable, error) ||
      !move_past(plan, sequence, &bound, error) ||
      !seq_key_column_save(plan->loader, sequence, complete, plan->edits, error))
    return NULL;
  return seq_plan_build(plan, title, error);
}

static gboolean
catch_up_all(SeqPlan *plan, GPtrArray *sequences, GError **error)
{
  g_autoptr(SeqKeyReader) reader = seq_key_reader_new(plan->loader, plan->cancellable);
  g_autoptr(GHashTable) shared = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPtrArray) unknown = g_ptr_array_new();
  g_autofree char *names = NULL;
  guint compared = 0;

  for (guint i = 0; i < sequences->len; i++) {
    SeqSequence *sequence = sequences->pdata[i];
    g_auto(SeqKeyBound) bound = { 0 };

    if (!seq_sequence_can_catch_up(sequence, shared))
      continue;
    if (!seq_key_reader_read(reader, sequence, &bound, error) ||
        (bound.columns > 0 && !move_past(plan, sequence, &bound, error))) {
      g_prefix_error(error, _("“%s” cannot catch up, so nothing was moved: "),
                     seq_sequence_get_title(sequence));
      return FALSE;
    }
    if (bound.columns == 0)
      g_ptr_array_add(unknown, sequence);
    compared += bound.columns;
  }
  if (compared == 0 && unknown->len > 0)
    return seq_fail(
        error, SEQ_ERROR_NOT_FOUND,
        _("Nothing was compared, since no key column is known. Name each sequence’s column once, with "
          "Catch Up… in its menu or with “seqctl advance --past-column”."));
  names = seq_plan_describe_sequences(plan, unknown);
  if (unknown->len > 0)
    seq_plan_note(plan, _("No key column is known for %s."), names);
  return TRUE;
}

/**
 * seq_project_plan_catch_up:
 * @self: a project
 * @sequences: (element-type SeqSequence): the sequences
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Plans to move each sequence past its key columns. None moves back.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_catch_up(SeqProject *self, GPtrArray *sequences, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);

  return catch_up_all(plan, sequences, error) ? seq_plan_build(plan, _("Catch Up All"), error) : NULL;
}

/**
 * seq_project_plan_catch_up_schema:
 * @self: a project
 * @connection: a connection
 * @schema: (nullable): a schema, or %NULL for all
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Plans to move each of the database's own sequences past the columns that take their default from it.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_catch_up_schema(SeqProject *self, SeqConnection *connection, const char *schema,
                                 GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  g_autoptr(GPtrArray) natives = seq_connection_list_sequences(connection, schema, cancellable, error);
  g_autoptr(GPtrArray) sequences = g_ptr_array_new_with_free_func(g_object_unref);

  if (natives == NULL)
    return NULL;
  for (guint i = 0; i < natives->len; i++)
    g_ptr_array_add(sequences, seq_plan_wrap_native(plan, connection, natives->pdata[i]));
  return catch_up_all(plan, sequences, error)
             ? seq_plan_build_for_connection(plan, connection, _("Catch Up All"), error)
             : NULL;
}
