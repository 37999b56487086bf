#include "seqfile/format/own/seq-database-conf-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"

char *
seq_conf_map_name(SeqLoader *loader, const SeqKeyFile *conf, const char *type, const char *name,
                  GError **error)
{
  const char *context = seq_loader_get_launch(loader)->context;
  g_autoptr(SeqFields) settings =
      context != NULL ? seq_conf_dup_context(conf, context, error) : seq_fields_new();
  g_autofree char *key = g_strconcat(type, ".", name, NULL);

  if (settings == NULL)
    return NULL;
  if (seq_fields_is_filled(settings, key))
    return g_strdup(seq_fields_get(settings, key));
  /* Unmapped, it would quietly lead to the positions of no context. */
  for (guint i = 0; i < seq_fields_get_count(settings); i++) {
    const char *near = seq_fields_get_key(settings, i);

    if (g_ascii_strcasecmp(near, key) == 0 && seq_fields_is_filled(settings, near)) {
      seq_fail(error, SEQ_ERROR_AMBIGUOUS,
               _("The context “%s” maps “%s”, but not “%s”. Use the same letter case, or map both."), context,
               near + strlen(type) + 1, name);
      return NULL;
    }
  }
  return g_strdup(name);
}

gboolean
seq_conf_maps_connection(const SeqKeyFile *conf, const char *context, const char *logical, const char *real)
{
  g_autoptr(SeqFields) settings = seq_conf_dup_group(conf, SEQ_CONF_CONTEXT, context);

  for (guint i = 0; i < seq_fields_get_count(settings); i++) {
    const char *key = seq_fields_get_key(settings, i);

    if (g_str_has_prefix(key, SEQ_CONF_CONNECTION ".") && g_str_equal(seq_fields_get(settings, key), real) &&
        (logical == NULL || g_str_equal(strchr(key, '.') + 1, logical)))
      return TRUE;
  }
  return FALSE;
}

char *
seq_conf_dup_protector(const SeqKeyFile *conf, const char *real)
{
  g_auto(GStrv) contexts = seq_conf_dup_names(conf, SEQ_CONF_CONTEXT);
  const char *protector = NULL;

  for (char **context = contexts; *context != NULL; context++) {
    if (!seq_conf_maps_connection(conf, *context, NULL, real))
      continue;
    if (!seq_conf_is_protected(conf, *context))
      return NULL;
    protector = protector != NULL ? protector : *context;
  }
  return g_strdup(protector);
}

gboolean
seq_conf_check_reach(SeqLoader *loader, const SeqKeyFile *conf, const char *real, GError **error)
{
  const char *context = seq_loader_get_launch(loader)->context;
  g_autofree char *protector =
      context == NULL || !seq_conf_is_protected(conf, context) ? seq_conf_dup_protector(conf, real) : NULL;

  /* A name that is mapped to itself is the one that definitions have everywhere. */
  return protector == NULL || seq_conf_maps_connection(conf, protector, real, real) ||
         seq_fail(error, SEQ_ERROR_UNRESOLVED,
                  _("The connection “%s” belongs to the protected context “%s”. Choose that context."), real,
                  protector);
}

static SeqConnection *
read_connection(const SeqKeyFile *conf, const char *root, const char *name, GError **error)
{
  g_autoptr(SeqFields) settings = seq_conf_dup_group(conf, SEQ_CONF_CONNECTION, name);
  const char *odbc = seq_fields_get(settings, "odbc");
  SeqConnection *connection = NULL;
  guint timeout;

  for (guint i = 0; i < seq_fields_get_count(settings); i++) {
    const char *key = seq_fields_get_key(settings, i);

    if (!g_str_equal(key, "odbc") && !g_str_equal(key, "timeout")) {
      seq_conf_fail_key(conf, SEQ_CONF_CONNECTION, name, key, "odbc, timeout", error);
      return NULL;
    }
  }
  if (seq_connection_parse_timeout(seq_fields_get(settings, "timeout"), &timeout, error))
    connection = seq_connection_new(name, root, odbc != NULL ? odbc : "", timeout, error);
  if (connection == NULL)
    g_prefix_error(error, "%s, [%s %s]: ", SEQ_CONF_NAME, SEQ_CONF_CONNECTION, name);
  return connection;
}

static void
fail_missing(const SeqKeyFile *conf, const char *name, gboolean is_global, GError **error)
{
  g_auto(GStrv) contexts = seq_conf_dup_names(conf, SEQ_CONF_CONTEXT);
  g_autofree char *key = g_strconcat(SEQ_CONF_CONNECTION ".", name, NULL);

  for (char **context = contexts; *context != NULL; context++) {
    g_autoptr(SeqFields) settings = seq_conf_dup_group(conf, SEQ_CONF_CONTEXT, *context);

    if (seq_fields_is_filled(settings, key)) {
      seq_fail(error, SEQ_ERROR_UNRESOLVED,
               _("The connection “%s” is a logical one. Choose a context that maps it, such as “%s”."), name,
               *context);
      return;
    }
  }
  seq_fail(
      error, SEQ_ERROR_NOT_FOUND,
      is_global
          ? _("There is no global connection “%s”. Add it in the editor, or with “seqctl db add --global”.")
          : _("There is no connection “%s”. Add it in the editor, or with “seqctl db add”."),
      name);
}

SeqConnection *
seq_conf_load_connection(SeqLoader *loader, const SeqKeyFile *conf, const char *root, const char *name,
                         GError **error)
{
  g_autofree char *folder = seq_dup_global_folder();
  const SeqKeyFile *global;

  if (seq_conf_has(conf, SEQ_CONF_CONNECTION, name))
    return read_connection(conf, root, name, error);
  if ((global = seq_conf_load(loader, folder, error)) == NULL)
    return NULL;
  if (seq_conf_has(global, SEQ_CONF_CONNECTION, name))
    return read_connection(global, folder, name, error);
  fail_missing(conf, name, g_str_equal(root, folder), error);
  return NULL;
}

SeqConnection *
seq_conf_find_connection(SeqLoader *loader, const SeqKeyFile *conf, const char *root, const char *name,
                         GError **error)
{
  g_autofree char *real = seq_conf_map_name(loader, conf, SEQ_CONF_CONNECTION, name, error);

  return real != NULL ? seq_conf_load_connection(loader, conf, root, real, error) : NULL;
}
