/* What a sequence connects to, and the user's trust in that. */
#include "seqfile/project/database/seq-connections.h"

#include <glib/gi18n-lib.h>

#include "seqfile/project/change/seq-action-private.h"
#include "seqfile/project/change/seq-change-private.h"
#include "seqfile/store/database/seq-connection-private.h"
#include "seqfile/store/database/seq-database-definition-private.h"

/**
 * seq_sequence_dup_connection:
 * @self: a sequence
 *
 * Returns: (transfer full) (nullable): the connection that has its position; %NULL for a state file, a
 *   counter, the embedded repository and a broken definition
 */
SeqConnection *
seq_sequence_dup_connection(SeqSequence *self)
{
  return seq_fields_is_filled(self->definition->settings, SEQ_FIELD_CONNECTION)
             ? seq_connection_new_for_definition(self->definition, NULL)
             : NULL;
}

/**
 * seq_sequence_is_trusted:
 * @self: a sequence
 *
 * Returns: %FALSE if its connection or its filter still needs the user's trust
 */
gboolean
seq_sequence_is_trusted(SeqSequence *self)
{
  g_autoptr(SeqConnection) connection = seq_sequence_dup_connection(self);

  return connection == NULL ||
         (seq_connection_is_trusted(connection) && seq_definition_filter_is_trusted(self->definition));
}

static void
trust_once(SeqPlan *plan, GHashTable *seen, SeqConnection *connection)
{
  if (connection != NULL && !seq_connection_is_trusted(connection) &&
      g_hash_table_add(seen, g_strjoin("\n", connection->root, connection->name, connection->odbc, NULL)))
    seq_plan_trust_connection(plan, connection);
}

/**
 * seq_project_plan_trust:
 * @self: a project
 * @connections: (element-type SeqConnection) (nullable): connections
 * @sequences: (element-type SeqSequence) (nullable): sequences, for their connections and filters
 * @error: return location for an error
 *
 * Returns: (transfer full): a change with one step for each that is not trusted yet. The steps' descriptions
 *   hold all that will be used, and are for the user to read.
 */
SeqChange *
seq_project_plan_trust(SeqProject *self, GPtrArray *connections, GPtrArray *sequences, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, NULL);
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  SeqChange *change;

  for (guint i = 0; connections != NULL && i < connections->len; i++)
    trust_once(plan, seen, connections->pdata[i]);
  for (guint i = 0; sequences != NULL && i < sequences->len; i++) {
    SeqSequence *sequence = sequences->pdata[i];
    g_autoptr(SeqConnection) connection = seq_sequence_dup_connection(sequence);

    trust_once(plan, seen, connection);
    if (!seq_definition_filter_is_trusted(sequence->definition))
      seq_plan_trust_filter(plan, sequence);
  }
  change = seq_plan_build(plan, _("Trust"), error);
  /* Trust touches no position, so the context in use has no say in it. */
  if (change != NULL)
    g_clear_pointer(&change->protected_context, g_free);
  return change;
}
