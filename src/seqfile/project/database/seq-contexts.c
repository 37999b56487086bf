#include "seqfile/project/database/seq-contexts.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/format/own/seq-database-conf-private.h"
#include "seqfile/project/change/seq-change-private.h"
#include "seqfile/project/database/seq-contexts-private.h"
#include "seqfile/project/seq-project-private.h"

#define CONNECTION_PREFIX SEQ_CONF_CONNECTION "."

/**
 * seq_project_dup_context_names:
 * @self: a project
 * @error: return location for an error
 *
 * Returns: (transfer full): its contexts, in the order that they were added
 */
GStrv
seq_project_dup_context_names(SeqProject *self, GError **error)
{
  g_autoptr(SeqLoader) loader = seq_project_new_loader(self, NULL);
  const SeqKeyFile *conf = seq_conf_load(loader, seq_project_get_root(self), error);

  return conf != NULL ? seq_conf_dup_names(conf, SEQ_CONF_CONTEXT) : NULL;
}

static gboolean
has_context(const SeqKeyFile *conf, const char *name)
{
  g_auto(GStrv) names = seq_conf_dup_names(conf, SEQ_CONF_CONTEXT);

  return g_strv_contains((const char *const *)names, name);
}

static gboolean
is_protected(SeqProject *project, const char *name)
{
  g_autoptr(SeqProject) inside = seq_project_new(seq_project_get_root(project));
  g_autofree char *protected_name =
      seq_project_set_context(inside, name, NULL) ? seq_project_dup_protected_context(inside) : NULL;

  return protected_name != NULL;
}

/**
 * seq_project_dup_context_settings:
 * @self: a project
 * @name: one of its contexts
 * @error: return location for an error
 *
 * Returns: (transfer full): the context's settings; %SEQ_CONTEXT_PROTECTED is there only if it is on
 */
SeqFields *
seq_project_dup_context_settings(SeqProject *self, const char *name, GError **error)
{
  g_autoptr(SeqLoader) loader = seq_project_new_loader(self, NULL);
  const SeqKeyFile *conf = seq_conf_load(loader, seq_project_get_root(self), error);
  SeqFields *settings;

  if (conf == NULL)
    return NULL;
  if (!has_context(conf, name)) {
    seq_fail(error, SEQ_ERROR_NOT_FOUND, _("There is no context “%s”."), name);
    return NULL;
  }
  settings = seq_conf_dup_group(conf, SEQ_CONF_CONTEXT, name);
  seq_fields_set(settings, SEQ_CONTEXT_PROTECTED, is_protected(self, name) ? "true" : NULL);
  return settings;
}

gboolean
seq_conf_check_name(const char *name, GError **error)
{
  return (g_utf8_validate(name, -1, NULL) && g_regex_match_simple("^[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_.-]*$",
                                                                  name, G_REGEX_DOLLAR_ENDONLY, 0)) ||
         seq_fail(error, SEQ_ERROR_INVALID, _("Give a name of letters, digits, “_”, “-” and “.”."));
}

static gboolean
check_settings(SeqPlan *plan, const SeqKeyFile *conf, const SeqFields *settings, GError **error)
{
  for (guint i = 0; settings != NULL && i < seq_fields_get_count(settings); i++) {
    const char *key = seq_fields_get_key(settings, i);
    const char *value = seq_fields_get(settings, key);
    g_autoptr(SeqConnection) connection = NULL;

    if (*value == '\0')
      continue;
    if (!g_utf8_validate(key, -1, NULL) || !g_utf8_validate(value, -1, NULL) ||
        !g_regex_match_simple("^(protected$|(connection|schema|parameter)\\.\\S)", key, 0, 0))
      return seq_fail(error, SEQ_ERROR_INVALID,
                      _("A context maps the name of a connection, schema or parameter."));
    if (g_str_has_prefix(key, CONNECTION_PREFIX) &&
        (connection = seq_conf_load_connection(plan->loader, conf, seq_project_get_root(plan->project), value,
                                               error)) == NULL)
      return FALSE;
  }
  return TRUE;
}

static SeqChange *
plan_update(SeqProject *project, const char *name, const SeqFields *settings, gboolean is_new,
            const char *title, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(project, NULL);
  const SeqKeyFile *conf = seq_conf_load(plan->loader, seq_project_get_root(project), error);
  SeqChange *change;

  if (conf == NULL)
    return NULL;
  if (has_context(conf, name) == is_new) {
    seq_fail(error, is_new ? SEQ_ERROR_REFUSED : SEQ_ERROR_NOT_FOUND,
             is_new ? _("There is a context “%s” already.") : _("There is no context “%s”."), name);
    return NULL;
  }
  if (!check_settings(plan, conf, settings, error) ||
      !seq_conf_update(conf, SEQ_CONF_CONTEXT, name, settings, plan->edits, error) ||
      (change = seq_plan_build(plan, title, error)) == NULL)
    return NULL;
  if (!is_new && !seq_change_is_empty(change) && is_protected(project, name))
    change->protected_context = g_strdup(name);
  return change;
}

/**
 * seq_project_plan_add_context:
 * @self: a project
 * @name: the new context's name
 * @settings: its settings
 * @error: return location for an error
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_add_context(SeqProject *self, const char *name, const SeqFields *settings, GError **error)
{
  g_autofree char *title = g_strdup_printf(_("Add Context “%s”"), name);

  return seq_conf_check_name(name, error) ? plan_update(self, name, settings, TRUE, title, error) : NULL;
}

/**
 * seq_project_plan_change_context:
 * @self: a project
 * @name: one of its contexts
 * @changes: (nullable): settings to set or, if empty, to drop; %NULL removes the context
 * @error: return location for an error
 *
 * Changing a protected context needs its name typed, whichever is in use. No position is carried.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_change_context(SeqProject *self, const char *name, const SeqFields *changes, GError **error)
{
  g_autofree char *title =
      g_strdup_printf(changes != NULL ? _("Edit Context “%s”") : _("Remove Context “%s”"), name);

  return plan_update(self, name, changes, FALSE, title, error);
}

static gboolean
maps_to(const SeqKeyFile *conf, const char *context, const char *connection)
{
  g_autoptr(SeqFields) settings = seq_conf_dup_group(conf, SEQ_CONF_CONTEXT, context);

  for (guint i = 0; i < seq_fields_get_count(settings); i++) {
    const char *key = seq_fields_get_key(settings, i);

    if (g_str_has_prefix(key, CONNECTION_PREFIX) && g_str_equal(seq_fields_get(settings, key), connection))
      return TRUE;
  }
  return FALSE;
}

char *
seq_plan_dup_protector(SeqPlan *plan, const char *connection)
{
  const SeqKeyFile *conf = seq_conf_load(plan->loader, seq_project_get_root(plan->project), NULL);
  g_auto(GStrv) names = conf != NULL ? seq_conf_dup_names(conf, SEQ_CONF_CONTEXT) : NULL;
  const char *protector = NULL;

  for (char **name = names; name != NULL && *name != NULL; name++) {
    if (!maps_to(conf, *name, connection))
      continue;
    if (!is_protected(plan->project, *name))
      return NULL;
    protector = protector != NULL ? protector : *name;
  }
  return g_strdup(protector);
}
