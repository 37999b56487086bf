#include "seqfile/project/database/seq-connections.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-number.h"
#include "seqfile/format/own/seq-database-conf-private.h"
#include "seqfile/project/change/seq-change-private.h"
#include "seqfile/project/database/seq-action-private.h"
#include "seqfile/project/database/seq-contexts-private.h"
#include "seqfile/project/seq-project-private.h"
#include "seqfile/store/database/seq-connection-private.h"
#include "seqfile/store/database/seq-database-definition-private.h"

static void
add_once(GPtrArray *names, const char *name)
{
  if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
    g_ptr_array_add(names, g_strdup(name));
}

static void
add_logical_names(GPtrArray *names, const SeqKeyFile *conf)
{
  g_auto(GStrv) contexts = seq_conf_dup_names(conf, SEQ_CONF_CONTEXT);

  for (char **context = contexts; *context != NULL; context++) {
    g_autoptr(SeqFields) settings = seq_conf_dup_group(conf, SEQ_CONF_CONTEXT, *context);

    for (guint i = 0; i < seq_fields_get_count(settings); i++) {
      if (g_str_has_prefix(seq_fields_get_key(settings, i), SEQ_CONF_CONNECTION "."))
        add_once(names, seq_fields_get_key(settings, i) + strlen(SEQ_CONF_CONNECTION "."));
    }
  }
}

static GStrv
dup_names(SeqProject *project, gboolean logical, GError **error)
{
  g_autoptr(SeqLoader) loader = seq_project_new_loader(project, NULL);
  g_autofree char *global = seq_dup_global_folder();
  const char *roots[] = { seq_project_get_root(project), global };
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, g_free, TRUE);

  for (gsize i = 0; i < G_N_ELEMENTS(roots); i++) {
    const SeqKeyFile *conf = seq_conf_load(loader, roots[i], error);
    g_auto(GStrv) own = conf != NULL ? seq_conf_dup_names(conf, SEQ_CONF_CONNECTION) : NULL;

    if (own == NULL)
      return NULL;
    if (logical && i == 0)
      add_logical_names(names, conf);
    for (char **name = own; *name != NULL; name++)
      add_once(names, *name);
  }
  return g_strdupv((char **)names->pdata);
}

/**
 * seq_project_dup_connection_names:
 * @self: a project
 * @error: return location for an error
 *
 * Returns: (transfer full): the project's connections, then the global ones that these do not hide
 */
GStrv
seq_project_dup_connection_names(SeqProject *self, GError **error)
{
  return dup_names(self, FALSE, error);
}

/**
 * seq_project_dup_logical_connection_names:
 * @self: a project
 * @error: return location for an error
 *
 * Returns: (transfer full): what a definition can name: the names that contexts map, then the connections
 */
GStrv
seq_project_dup_logical_connection_names(SeqProject *self, GError **error)
{
  return dup_names(self, TRUE, error);
}

/**
 * seq_project_load_connection:
 * @self: a project
 * @name: a connection's own name
 * @error: return location for an error
 *
 * Returns: (transfer full): that connection, whatever the context
 */
SeqConnection *
seq_project_load_connection(SeqProject *self, const char *name, GError **error)
{
  g_autoptr(SeqLoader) loader = seq_project_new_loader(self, NULL);
  const SeqKeyFile *conf = seq_conf_load(loader, seq_project_get_root(self), error);

  return conf != NULL ? seq_conf_load_connection(loader, conf, seq_project_get_root(self), name, error)
                      : NULL;
}

/**
 * seq_project_find_connection:
 * @self: a project
 * @name: a logical name
 * @error: return location for an error
 *
 * Returns: (transfer full): the connection that the name stands for in the project's context
 */
SeqConnection *
seq_project_find_connection(SeqProject *self, const char *name, GError **error)
{
  g_autoptr(SeqLoader) loader = seq_project_new_loader(self, NULL);
  const SeqKeyFile *conf = seq_conf_load(loader, seq_project_get_root(self), error);

  return conf != NULL ? seq_conf_find_connection(loader, conf, seq_project_get_root(self), name, error)
                      : NULL;
}

/**
 * seq_project_map_schema:
 * @self: a project
 * @schema: (nullable): a logical name
 *
 * Returns: (transfer full) (nullable): the schema that the name stands for in the project's context
 */
char *
seq_project_map_schema(SeqProject *self, const char *schema)
{
  g_autoptr(SeqLoader) loader = seq_project_new_loader(self, NULL);
  const SeqKeyFile *conf = seq_conf_load(loader, seq_project_get_root(self), NULL);

  return conf != NULL && schema != NULL ? seq_conf_map_name(loader, conf, SEQ_FIELD_SCHEMA, schema)
                                        : g_strdup(schema);
}

/* Names the sequences that use the connection; "" if there are none. */
static char *
describe_users(SeqPlan *plan, const char *name, GError **error)
{
  SeqIndex *index = seq_plan_get_index(plan, error);
  GPtrArray *all = index != NULL ? seq_index_get_sequences(index) : NULL;
  g_autoptr(GPtrArray) users = g_ptr_array_new();

  if (all == NULL)
    return NULL;
  for (guint i = 0; i < all->len; i++) {
    SeqSequence *sequence = all->pdata[i];

    if (sequence->shared &&
        g_strcmp0(seq_fields_get(sequence->definition->settings, SEQ_FIELD_CONNECTION), name) == 0)
      g_ptr_array_add(users, sequence);
  }
  return users->len > 0 ? seq_plan_describe_sequences(plan, users) : g_strdup("");
}

static gboolean
warn_of_other_database(SeqPlan *plan, const SeqKeyFile *conf, SeqConnection *connection, GError **error)
{
  g_autoptr(SeqConnection) old =
      seq_conf_load_connection(plan->loader, conf, connection->root, connection->name, NULL);
  g_autofree char *old_place = old != NULL ? seq_connection_dup_place(old) : NULL;
  g_autofree char *new_place = seq_connection_dup_place(connection);
  g_autofree char *users = NULL;

  if (old == NULL || g_str_equal(old_place, new_place))
    return TRUE;
  if ((users = describe_users(plan, connection->name, error)) != NULL && *users != '\0')
    seq_plan_warn(plan,
                  _("The connection gets another address, and %s will use the positions there. If those are "
                    "behind, numbers will repeat."),
                  users);
  return users != NULL;
}

static gboolean
write_connection(SeqPlan *plan, const SeqKeyFile *conf, SeqConnection *connection, GError **error)
{
  g_autoptr(SeqFields) settings = seq_fields_new();
  g_autofree char *timeout = seq_number_format(connection->timeout);

  seq_fields_set(settings, "odbc", connection->odbc);
  seq_fields_set(settings, "timeout", connection->timeout != SEQ_TIMEOUT_DEFAULT ? timeout : "");
  return seq_conf_update(conf, SEQ_CONF_CONNECTION, connection->name, settings, plan->edits, error);
}

static gboolean
has_connection(const SeqKeyFile *conf, const char *name)
{
  g_auto(GStrv) names = seq_conf_dup_names(conf, SEQ_CONF_CONNECTION);

  return g_strv_contains((const char *const *)names, name);
}

/* Trust and settings touch no position, so the context in use has no say in them. */
static SeqChange *
build_unprotected(SeqPlan *plan, const char *title, GError **error)
{
  SeqChange *change = seq_plan_build(plan, title, error);

  if (change != NULL)
    g_clear_pointer(&change->protected_context, g_free);
  return change;
}

/**
 * seq_project_plan_save_connection:
 * @self: a project
 * @connection: a connection that the user typed; its root is the project's or the global folder
 * @is_new: whether to refuse a name that is in use there
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Plans to write the connection to seqedit.conf, and to trust it.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_save_connection(SeqProject *self, SeqConnection *connection, gboolean is_new,
                                 GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  const SeqKeyFile *conf = seq_conf_load(plan->loader, connection->root, error);
  g_autofree char *title =
      g_strdup_printf(is_new ? _("Add Connection “%s”") : _("Edit Connection “%s”"), connection->name);

  if (conf == NULL || (is_new && !seq_conf_check_name(connection->name, error)))
    return NULL;
  if (is_new && has_connection(conf, connection->name)) {
    seq_fail(error, SEQ_ERROR_REFUSED, _("There is a connection “%s” already."), connection->name);
    return NULL;
  }
  if (!warn_of_other_database(plan, conf, connection, error) ||
      !write_connection(plan, conf, connection, error))
    return NULL;
  if (!seq_connection_is_trusted(connection))
    seq_plan_trust_connection(plan, connection);
  return build_unprotected(plan, title, error);
}

/**
 * seq_project_plan_remove_connection:
 * @self: a project
 * @name: a connection's own name
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Returns: (transfer full): the change, which warns if sequences use the connection
 */
SeqChange *
seq_project_plan_remove_connection(SeqProject *self, const char *name, GCancellable *cancellable,
                                   GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  g_autofree char *global = seq_dup_global_folder();
  g_autofree char *title = g_strdup_printf(_("Remove Connection “%s”"), name);
  const SeqKeyFile *conf = seq_conf_load(plan->loader, seq_project_get_root(self), error);
  g_autofree char *users = NULL;

  if (conf != NULL && !has_connection(conf, name))
    conf = seq_conf_load(plan->loader, global, error);
  if (conf == NULL || (users = describe_users(plan, name, error)) == NULL)
    return NULL;
  if (!has_connection(conf, name)) {
    seq_fail(error, SEQ_ERROR_NOT_FOUND, _("There is no connection “%s”."), name);
    return NULL;
  }
  if (*users != '\0')
    seq_plan_warn(plan, _("Without this connection, %s cannot be used."), users);
  seq_conf_update(conf, SEQ_CONF_CONNECTION, name, NULL, plan->edits, NULL);
  return seq_plan_build(plan, title, error);
}

/**
 * seq_project_plan_import_connections:
 * @self: a project
 * @path: (type filename): a Clover graph
 * @error: return location for an error
 *
 * Plans to add the graph's JDBC connections. They come from a file, so they are not trusted yet.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_import_connections(SeqProject *self, const char *path, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, NULL);
  g_auto(GStrv) skipped = NULL;
  g_autoptr(GPtrArray) connections = seq_project_read_jdbc_connections(self, path, &skipped, error);
  const SeqKeyFile *conf =
      connections != NULL ? seq_conf_load(plan->loader, seq_project_get_root(self), error) : NULL;

  if (conf == NULL)
    return NULL;
  for (char **reason = skipped; *reason != NULL; reason++)
    seq_plan_note(plan, "%s", *reason);
  for (guint i = 0; i < connections->len; i++) {
    SeqConnection *connection = connections->pdata[i];

    if (has_connection(conf, connection->name))
      seq_plan_note(plan, _("There is a connection “%s” already."), connection->name);
    else if (write_connection(plan, conf, connection, error))
      seq_plan_note(plan, _("“%s” is %s. It has no password, and is used once you trust it."),
                    connection->name, connection->odbc);
    else
      return NULL;
  }
  return seq_plan_build(plan, _("Import Connections"), error);
}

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

  for (guint i = 0; connections != NULL && i < connections->len; i++)
    trust_once(plan, seen, connections->pdata[i]);
  for (guint i = 0; sequences != NULL && i < sequences->len; i++) {
    SeqSequence *sequence = sequences->pdata[i];
    g_autoptr(SeqConnection) connection = seq_sequence_dup_connection(sequence);

    trust_once(plan, seen, connection);
    if (!seq_definition_filter_is_trusted(sequence->definition))
      seq_plan_trust_filter(plan, sequence);
  }
  return build_unprotected(plan, _("Trust"), error);
}
