#include "seqfile/format/own/seq-database-conf-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"

static char *
dup_mapping(const SeqKeyFile *conf, const char *context, const char *type, const char *name)
{
  g_autoptr(SeqFields) settings = seq_conf_dup_group(conf, SEQ_CONF_CONTEXT, context);
  g_autofree char *key = g_strconcat(type, ".", name, NULL);

  return seq_fields_is_filled(settings, key) ? g_strdup(seq_fields_get(settings, key)) : NULL;
}

char *
seq_conf_map_name(SeqLoader *loader, const SeqKeyFile *conf, const char *type, const char *name)
{
  const char *context = seq_loader_get_launch(loader)->context;
  char *mapped = context != NULL ? dup_mapping(conf, context, type, name) : NULL;

  return mapped != NULL ? mapped : g_strdup(name);
}

static SeqConnection *
read_connection(const SeqFields *settings, const char *root, const char *name, GError **error)
{
  const char *odbc = seq_fields_get(settings, "odbc");
  SeqConnection *connection = NULL;
  guint timeout;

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

  for (char **context = contexts; *context != NULL; context++) {
    g_autofree char *mapped = dup_mapping(conf, *context, SEQ_CONF_CONNECTION, name);

    if (mapped != NULL) {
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
  g_autoptr(SeqFields) own = seq_conf_dup_group(conf, SEQ_CONF_CONNECTION, name);
  g_autofree char *folder = seq_dup_global_folder();
  g_autoptr(SeqFields) global = NULL;
  const SeqKeyFile *global_conf;

  if (seq_fields_get_count(own) > 0)
    return read_connection(own, root, name, error);
  if ((global_conf = seq_conf_load(loader, folder, error)) == NULL)
    return NULL;
  global = seq_conf_dup_group(global_conf, SEQ_CONF_CONNECTION, name);
  if (seq_fields_get_count(global) > 0)
    return read_connection(global, folder, name, error);
  fail_missing(conf, name, g_str_equal(root, folder), error);
  return NULL;
}

SeqConnection *
seq_conf_find_connection(SeqLoader *loader, const SeqKeyFile *conf, const char *root, const char *name,
                         GError **error)
{
  g_autofree char *real = seq_conf_map_name(loader, conf, SEQ_CONF_CONNECTION, name);

  return seq_conf_load_connection(loader, conf, root, real, error);
}
