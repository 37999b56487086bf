#include "seqfile/project/database/seq-connections.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-number.h"
#include "seqfile/format/own/seq-database-conf-private.h"
#include "seqfile/project/change/seq-action-private.h"
#include "seqfile/project/change/seq-change-private.h"
#include "seqfile/project/database/seq-contexts-private.h"
#include "seqfile/project/database/seq-jdbc-private.h"
#include "seqfile/project/database/seq-scope.h"
#include "seqfile/project/seq-project-private.h"
#include "seqfile/store/database/seq-connection-private.h"

/* The keys of `names` are the set, in the order that it grew. */
static void
add_once(SeqFields *names, const char *name)
{
  seq_fields_set(names, name, "");
}

static void
add_logical_names(SeqFields *names, const SeqKeyFile *conf)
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
  g_autoptr(SeqFields) names = seq_fields_new();
  g_autoptr(GStrvBuilder) list = g_strv_builder_new();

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
  for (guint i = 0; i < seq_fields_get_count(names); i++)
    g_strv_builder_add(list, seq_fields_get_key(names, i));
  return g_strv_builder_end(list);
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
 * @error: return location for an error
 *
 * Returns: (transfer full): the schema that the name stands for in the project's context; "" for none
 */
char *
seq_project_map_schema(SeqProject *self, const char *schema, GError **error)
{
  g_autoptr(SeqLoader) loader = seq_project_new_loader(self, NULL);
  const SeqKeyFile *conf = seq_conf_load(loader, seq_project_get_root(self), error);

  return conf != NULL ? seq_conf_map_name(loader, conf, SEQ_FIELD_SCHEMA, schema != NULL ? schema : "", error)
                      : NULL;
}

static gboolean
may_use(SeqSequence *sequence, const SeqKeyFile *conf, GStrv contexts, const char *name)
{
  const char *logical = sequence->shared ? seq_fields_get(sequence->resolved, SEQ_FIELD_CONNECTION) : NULL;

  for (; logical != NULL && *contexts != NULL; contexts++) {
    if (seq_conf_maps_connection(conf, *contexts, logical, name))
      return TRUE;
  }
  return g_strcmp0(logical, name) == 0;
}

/* Names the sequences that use the connection of `root` in any context; "" if there are none. */
static char *
describe_users(SeqPlan *plan, const char *root, const char *name, GError **error)
{
  const char *own_root = seq_project_get_root(plan->project);
  const SeqKeyFile *conf = seq_conf_load(plan->loader, own_root, error);
  SeqIndex *index = conf != NULL ? seq_plan_get_index(plan, error) : NULL;
  g_autoptr(GPtrArray) global = NULL;
  g_autoptr(GPtrArray) users = g_ptr_array_new();
  g_auto(GStrv) contexts = NULL;

  if (index == NULL)
    return NULL;
  global = g_str_equal(root, own_root) ? g_ptr_array_new()
                                       : seq_project_list_global(plan->project, plan->cancellable, error);
  if (global == NULL)
    return NULL;
  contexts = seq_conf_dup_names(conf, SEQ_CONF_CONTEXT);
  for (GPtrArray **scope = (GPtrArray *[]){ seq_index_get_sequences(index), global, NULL }; *scope != NULL;
       scope++) {
    for (guint i = 0; i < (*scope)->len; i++) {
      if (may_use((*scope)->pdata[i], conf, contexts, name))
        g_ptr_array_add(users, (*scope)->pdata[i]);
    }
  }
  return users->len > 0 ? seq_plan_describe_sequences(plan, users) : g_strdup("");
}

static gboolean
warn_of_other_database(SeqPlan *plan, SeqConnection *connection, GError **error)
{
  g_autofree char *users = describe_users(plan, connection->root, connection->name, error);

  if (users != NULL && *users != '\0')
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
  seq_fields_set(settings, "timeout", connection->timeout != SEQ_TIMEOUT_DEFAULT ? timeout : NULL);
  return seq_conf_replace(conf, SEQ_CONF_CONNECTION, connection->name, settings, plan->edits, error);
}

/* It is no work in the context in use, but it is a change to the protected ones that `redirected` (nullable)
 * is the connection of. */
static SeqChange *
build(SeqPlan *plan, const char *redirected, const char *title, GError **error)
{
  SeqChange *change = seq_plan_build(plan, title, error);

  if (change != NULL) {
    g_free(change->protected_context);
    change->protected_context = redirected != NULL ? seq_plan_dup_protector(plan, redirected) : NULL;
  }
  return change;
}

/**
 * seq_project_plan_add_connection:
 * @self: a project
 * @connection: a connection that the user typed; its root is the project's or the global folder
 * @error: return location for an error
 *
 * Plans to write the connection to seqedit.conf, and to trust it.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_add_connection(SeqProject *self, SeqConnection *connection, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, NULL);
  const SeqKeyFile *conf = seq_conf_load(plan->loader, connection->root, error);
  g_autofree char *title = g_strdup_printf(_("Add Connection “%s”"), connection->name);
  g_autoptr(SeqConnection) hidden = NULL;
  gboolean redirects;

  if (conf == NULL || !seq_conf_check_name(connection->name, error))
    return NULL;
  if (seq_conf_has(conf, SEQ_CONF_CONNECTION, connection->name)) {
    seq_fail(error, SEQ_ERROR_REFUSED, _("There is a connection “%s” already."), connection->name);
    return NULL;
  }
  hidden = seq_conf_load_connection(plan->loader, conf, connection->root, connection->name, NULL);
  redirects = hidden != NULL && seq_connection_leads_elsewhere(hidden, connection);
  if ((redirects && !warn_of_other_database(plan, connection, error)) ||
      !write_connection(plan, conf, connection, error))
    return NULL;
  if (!seq_connection_is_trusted(connection))
    seq_plan_trust_connection(plan, connection);
  return build(plan, redirects ? connection->name : NULL, title, error);
}

/**
 * seq_project_plan_change_connection:
 * @self: a project
 * @connection: what the connection of that name and root is to be
 * @seen: whether the user typed or was shown all of it; if not, it is trusted only if it was before
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Returns: (transfer full): the change, which warns if sequences get other positions by it
 */
SeqChange *
seq_project_plan_change_connection(SeqProject *self, SeqConnection *connection, gboolean seen,
                                   GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  const SeqKeyFile *conf = seq_conf_load(plan->loader, connection->root, error);
  g_autofree char *title = g_strdup_printf(_("Edit Connection “%s”"), connection->name);
  g_autoptr(SeqConnection) old =
      conf != NULL ? seq_conf_load_connection(plan->loader, conf, connection->root, connection->name, NULL)
                   : NULL;
  gboolean redirects = old != NULL && seq_connection_leads_elsewhere(old, connection);
  g_autoptr(GError) distrust = NULL;

  if (conf == NULL || (redirects && !warn_of_other_database(plan, connection, error)) ||
      !write_connection(plan, conf, connection, error))
    return NULL;
  if (!seq_connection_check_trust(connection, &distrust)) {
    if (seen || (old != NULL && seq_connection_is_trusted(old)))
      seq_plan_trust_connection(plan, connection);
    else
      seq_plan_note(plan, "%s", distrust->message);
  }
  return build(plan, redirects ? connection->name : NULL, title, error);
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
  const char *root = seq_project_get_root(self);
  const SeqKeyFile *conf = seq_conf_load(plan->loader, root, error);
  g_autofree char *users = NULL;

  if (conf != NULL && !seq_conf_has(conf, SEQ_CONF_CONNECTION, name))
    conf = seq_conf_load(plan->loader, root = global, error);
  if (conf == NULL || (users = describe_users(plan, root, name, error)) == NULL)
    return NULL;
  if (!seq_conf_has(conf, SEQ_CONF_CONNECTION, name)) {
    seq_fail(error, SEQ_ERROR_NOT_FOUND, _("There is no connection “%s”."), name);
    return NULL;
  }
  if (*users != '\0')
    seq_plan_warn(plan, _("Without this connection, %s cannot be used."), users);
  seq_conf_update(conf, SEQ_CONF_CONNECTION, name, NULL, plan->edits, NULL);
  return build(plan, name, title, error);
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
    g_autoptr(SeqConnection) global =
        seq_conf_load_connection(plan->loader, conf, connection->root, connection->name, NULL);

    if (global != NULL || seq_conf_has(conf, SEQ_CONF_CONNECTION, connection->name))
      seq_plan_note(plan, _("There is a connection “%s” already."), connection->name);
    else if (write_connection(plan, conf, connection, error))
      seq_plan_note(plan, _("“%s” is %s. It has no password, and is used once you trust it."),
                    connection->name, connection->odbc);
    else
      return NULL;
  }
  return seq_plan_build(plan, _("Import Connections"), error);
}
