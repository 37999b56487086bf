#include "seqfile/project/database/seq-contexts.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/base/seq-secrets.h"
#include "seqfile/format/own/seq-database-conf-private.h"
#include "seqfile/project/change/seq-change-private.h"
#include "seqfile/project/database/seq-contexts-private.h"
#include "seqfile/project/database/seq-value-private.h"
#include "seqfile/project/edit/seq-carry-private.h"
#include "seqfile/project/seq-project-private.h"

/**
 * seq_project_dup_settings_path:
 * @self: a project
 *
 * Returns: (transfer full) (type filename): the file that has its contexts and connections, if it has any
 */
char *
seq_project_dup_settings_path(SeqProject *self)
{
  return g_build_filename(seq_project_get_root(self), SEQ_CONF_NAME, NULL);
}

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
  if (!seq_conf_has(conf, SEQ_CONF_CONTEXT, name)) {
    seq_fail(error, SEQ_ERROR_NOT_FOUND, _("There is no context “%s”."), name);
    return NULL;
  }
  settings = seq_conf_dup_group(conf, SEQ_CONF_CONTEXT, name);
  seq_fields_set(settings, SEQ_CONTEXT_PROTECTED, seq_conf_is_protected(conf, name) ? "true" : NULL);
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
is_secret(const char *key, const char *value)
{
  g_autofree char *line = g_strjoin("=", key, value, NULL);
  g_autofree char *masked = seq_secrets_mask(line);

  return !g_str_equal(line, masked);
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
    if (!seq_conf_is_context_key(key))
      return seq_fail(error, SEQ_ERROR_INVALID,
                      _("A context maps the name of a connection, schema or parameter."));
    if (g_str_has_prefix(key, SEQ_CONF_PARAMETER_PREFIX) && is_secret(key, value))
      return seq_fail(
          error, SEQ_ERROR_INVALID,
          _("%s looks like a password, and %s is no place for one. Leave it out: sequences need only "
            "their connection’s."),
          key + strlen(SEQ_CONF_PARAMETER_PREFIX), SEQ_CONF_NAME);
    if (g_str_has_prefix(key, SEQ_CONF_CONNECTION ".") &&
        (connection = seq_conf_load_connection(plan->loader, conf, seq_project_get_root(plan->project), value,
                                               error)) == NULL)
      return FALSE;
  }
  return TRUE;
}

/* One that is not there, or not the context's own, leaves no used numbers behind. */
static gboolean
loses_position(const SeqValue *outside, const SeqValue *before, const SeqValue *after)
{
  return (before->status->position.exists || before->status->standing == SEQ_STANDING_NOT_CONNECTED) &&
         before->store != NULL && !seq_value_shares_store(before, outside) &&
         !seq_value_shares_store(before, after);
}

/* A folder outside the project may be another machine's, or one that is not mounted. */
static void
make_state_folder(SeqPlan *plan, SeqSequence *there)
{
  const char *path = there != NULL ? seq_sequence_get_state_path(there) : NULL;

  if (path != NULL && !g_path_is_absolute(seq_path_relative(there->root, path)))
    seq_plan_make_state_folder(plan, there);
}

/* Tells which positions the context gives up, and which it shares with no context. */
static gboolean
review_positions(SeqPlan *plan, const char *context, GError **error)
{
  SeqIndex *index = seq_edits_seal(plan->edits, error) ? seq_plan_get_index(plan, error) : NULL;
  g_autoptr(GPtrArray) kept = index != NULL ? seq_index_list_kept(index) : g_ptr_array_new();
  g_autoptr(GPtrArray) outside = seq_values_read(plan->loader, NULL, NULL, kept, FALSE, NULL);
  g_autoptr(GPtrArray) before = seq_values_read(plan->loader, context, NULL, kept, FALSE, NULL);
  g_autoptr(GPtrArray) after = seq_values_read(plan->loader, context, plan->edits, kept, FALSE, NULL);
  g_autoptr(GPtrArray) lost = g_ptr_array_new();
  g_autoptr(GPtrArray) shared = g_ptr_array_new();
  g_autofree char *lost_names = NULL;
  g_autofree char *shared_names = NULL;

  for (guint i = 0; i < kept->len; i++) {
    if (loses_position(outside->pdata[i], before->pdata[i], after->pdata[i]))
      g_ptr_array_add(lost, kept->pdata[i]);
    if (seq_value_shares_store(after->pdata[i], outside->pdata[i]))
      g_ptr_array_add(shared, kept->pdata[i]);
    else if (!seq_value_shares_store(after->pdata[i], before->pdata[i]))
      make_state_folder(plan, ((SeqValue *)after->pdata[i])->sequence);
  }
  lost_names = seq_plan_describe_sequences(plan, lost);
  shared_names = seq_plan_describe_sequences(plan, shared);
  if (lost->len > 0)
    seq_plan_warn(
        plan,
        _("In the context “%s”, %s will use other positions. If those are behind, numbers will repeat."),
        context, lost_names);
  if (shared->len > 0)
    seq_plan_note(plan,
                  _("“%s” has no position of its own for %s, so work without a context moves the same one, "
                    "unprotected. Map the connection, or use Separate State Files… (“seqctl separate”)."),
                  context, shared_names);
  return index != NULL;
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
  if (seq_conf_has(conf, SEQ_CONF_CONTEXT, name) == is_new) {
    seq_fail(error, is_new ? SEQ_ERROR_REFUSED : SEQ_ERROR_NOT_FOUND,
             is_new ? _("There is a context “%s” already.") : _("There is no context “%s”."), name);
    return NULL;
  }
  if (!check_settings(plan, conf, settings, error) ||
      !seq_conf_update(conf, SEQ_CONF_CONTEXT, name, settings, plan->edits, error) ||
      (settings != NULL && !review_positions(plan, name, error)) ||
      (change = seq_plan_build(plan, title, error)) == NULL)
    return NULL;
  if (!is_new && !seq_change_is_empty(change) && seq_conf_is_protected(conf, name))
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

char *
seq_plan_dup_protector(SeqPlan *plan, const char *connection)
{
  const SeqKeyFile *conf = seq_conf_load(plan->loader, seq_project_get_root(plan->project), NULL);

  return conf != NULL ? seq_conf_dup_protector(conf, connection) : NULL;
}
