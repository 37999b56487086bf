#include "seqfile/format/seq-conf-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-limits-private.h"

#define MAIN_GROUP "seqedit"
#define VERSION 1

static gpointer
parse_conf(const char *path, const char *label, GBytes *bytes, GError **error)
{
  g_autoptr(SeqKeyFile) conf = seq_key_file_parse(path, label, bytes, error);

  return conf != NULL && seq_key_file_check_version(conf, MAIN_GROUP, VERSION, error) ? g_steal_pointer(&conf)
                                                                                      : NULL;
}

static const SeqParser PARSER = { SEQ_LIMIT_SMALL_FILE_BYTES, parse_conf, (GDestroyNotify)seq_key_file_free,
                                  .optional = TRUE };

const SeqKeyFile *
seq_conf_load(SeqLoader *loader, const char *root, GError **error)
{
  g_autofree char *path = g_build_filename(root, SEQ_CONF_NAME, NULL);

  return seq_loader_parse(loader, &PARSER, path, SEQ_CONF_NAME, NULL, error);
}

const SeqKeyFile *
seq_conf_load_for(SeqDocument *document, GError **error)
{
  g_autofree char *path = g_build_filename(document->root, SEQ_CONF_NAME, NULL);

  return seq_document_parse_input(document, &PARSER, path, error);
}

GStrv
seq_conf_dup_names(const SeqKeyFile *conf, const char *type)
{
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();

  for (guint i = 0; i < conf->names->len; i++) {
    const char *group = conf->names->pdata[i];

    if (g_str_has_prefix(group, type) && group[strlen(type)] == ' ')
      g_strv_builder_add(names, group + strlen(type) + 1);
  }
  return g_strv_builder_end(names);
}

gboolean
seq_conf_has(const SeqKeyFile *conf, const char *type, const char *name)
{
  g_autofree char *group = g_strconcat(type, " ", name, NULL);

  return seq_key_file_has_group(conf, group);
}

gboolean
seq_conf_fail_key(const SeqKeyFile *conf, const char *type, const char *name, const char *key,
                  const char *known, GError **error)
{
  g_autofree char *group = g_strconcat(type, " ", name, NULL);

  return seq_fail(error, SEQ_ERROR_INVALID, _("%s:%u: [%s] cannot have “%s”. Its settings are %s."),
                  SEQ_CONF_NAME, seq_source_line_at(conf->source, seq_key_file_locate(conf, group, key)),
                  group, key, known);
}

SeqFields *
seq_conf_dup_group(const SeqKeyFile *conf, const char *type, const char *name)
{
  g_autofree char *group = g_strconcat(type, " ", name, NULL);

  return seq_key_file_dup_group(conf, group);
}

gboolean
seq_conf_update(const SeqKeyFile *conf, const char *type, const char *name, const SeqFields *changes,
                SeqEdits *edits, GError **error)
{
  g_autofree char *group = g_strconcat(type, " ", name, NULL);

  if (changes == NULL) {
    seq_key_file_remove_group(conf, group, edits);
    return TRUE;
  }
  if (conf->source->length == 0 && seq_edits_lookup(edits, conf->source->path) == NULL)
    seq_edits_splice(edits, conf->source, 0, 0, "[" MAIN_GROUP "]\nversion=" G_STRINGIFY(VERSION) "\n");
  return seq_key_file_update(conf, group, changes, edits, error);
}

gboolean
seq_conf_replace(const SeqKeyFile *conf, const char *type, const char *name, const SeqFields *settings,
                 SeqEdits *edits, GError **error)
{
  g_autoptr(SeqFields) changes = settings != NULL ? seq_conf_dup_group(conf, type, name) : NULL;

  for (guint i = 0; changes != NULL && i < seq_fields_get_count(changes); i++)
    seq_fields_set(changes, seq_fields_get_key(changes, i), "");
  if (changes != NULL)
    seq_fields_update(changes, settings);
  return seq_conf_update(conf, type, name, changes, edits, error);
}

gboolean
seq_conf_is_context_key(const char *key)
{
  const char *dot = strchr(key, '.');

  if (dot == NULL)
    return g_str_equal(key, "protected");
  return dot[1] != '\0' && !g_ascii_isspace(dot[1]) &&
         (g_str_has_prefix(key, "connection.") || g_str_has_prefix(key, "schema.") ||
          g_str_has_prefix(key, SEQ_CONF_PARAMETER_PREFIX));
}

/* A mistyped key would leave the context with another one's positions, or without its protection. */
SeqFields *
seq_conf_dup_context(const SeqKeyFile *conf, const char *name, GError **error)
{
  g_autoptr(SeqFields) settings = seq_conf_dup_group(conf, SEQ_CONF_CONTEXT, name);

  for (guint i = 0; i < seq_fields_get_count(settings); i++) {
    if (!seq_conf_is_context_key(seq_fields_get_key(settings, i))) {
      seq_conf_fail_key(conf, SEQ_CONF_CONTEXT, name, seq_fields_get_key(settings, i),
                        "protected, connection.NAME, schema.NAME, parameter.NAME", error);
      return NULL;
    }
  }
  return g_steal_pointer(&settings);
}

gboolean
seq_conf_is_protected(const SeqKeyFile *conf, const char *context)
{
  static const char *const off[] = { "false", "no", "off", "0", "", NULL };
  g_autoptr(SeqFields) settings = seq_conf_dup_group(conf, SEQ_CONF_CONTEXT, context);
  const char *written = seq_fields_get(settings, "protected");
  g_autofree char *flag = g_ascii_strdown(written != NULL ? written : "", -1);

  return !g_strv_contains(off, flag);
}

SeqFields *
seq_conf_dup_overrides(SeqDocument *document, GError **error)
{
  const SeqLaunch *launch = seq_loader_get_launch(document->loader);
  g_autoptr(SeqFields) overrides = seq_fields_new();

  if (launch->context != NULL) {
    const SeqKeyFile *conf = seq_conf_load_for(document, error);
    g_autoptr(SeqFields) context = conf != NULL ? seq_conf_dup_context(conf, launch->context, error) : NULL;

    if (context == NULL)
      return NULL;
    for (guint i = 0; i < seq_fields_get_count(context); i++) {
      const char *key = seq_fields_get_key(context, i);

      if (g_str_has_prefix(key, SEQ_CONF_PARAMETER_PREFIX))
        seq_fields_set(overrides, key + strlen(SEQ_CONF_PARAMETER_PREFIX), seq_fields_get(context, key));
    }
  }
  seq_fields_update(overrides, launch->parameters);
  return g_steal_pointer(&overrides);
}
