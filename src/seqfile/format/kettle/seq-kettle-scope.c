#include "seqfile/format/kettle/seq-kettle-scope-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-secrets.h"
#include "seqfile/format/seq-conf-private.h"
#include "seqfile/format/seq-expansion-private.h"

#define ORIGINS_AT_MOST 200

typedef struct {
  GHashTable *values;
  char *origin;
  gboolean is_own;
} Layer;

static void
clear_layer(gpointer data)
{
  Layer *layer = data;

  g_hash_table_unref(layer->values);
  g_free(layer->origin);
}

void
seq_kettle_scope_add_table(SeqKettleScope *self, GHashTable *values, const char *origin)
{
  Layer layer = { g_hash_table_ref(values), g_strdup(origin) };

  g_array_append_val(self->layers, layer);
}

void
seq_kettle_scope_set(SeqKettleScope *self, const char *name, const char *value, const char *origin)
{
  Layer *last = self->layers->len > 0 ? &g_array_index(self->layers, Layer, self->layers->len - 1) : NULL;

  if (last == NULL || !last->is_own || !g_str_equal(last->origin, origin)) {
    Layer layer = { g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free), g_strdup(origin), TRUE };

    g_array_append_val(self->layers, layer);
    last = &g_array_index(self->layers, Layer, self->layers->len - 1);
  }
  g_hash_table_insert(last->values, g_strdup(name), g_strdup(value));
}

static const char *
find_value(SeqKettleScope *self, const char *name, const char **out_origin)
{
  for (guint i = self->layers->len; i-- > 0;) {
    const Layer *layer = &g_array_index(self->layers, Layer, i);
    const char *value = g_hash_table_lookup(layer->values, name);

    *out_origin = layer->origin;
    if (value != NULL)
      return value;
  }
  return NULL;
}

static void
note_trouble(SeqKettleScope *self, const GError *error)
{
  if (error == NULL || g_error_matches(error, SEQ_ERROR, SEQ_ERROR_NOT_FOUND))
    return;
  if (self->trouble == NULL)
    self->trouble = g_strdup(error->message);
  g_array_set_size(self->layers, 0);
}

gconstpointer
seq_kettle_scope_read(SeqKettleScope *self, const SeqParser *parser, const char *path)
{
  g_autoptr(GError) error = NULL;
  gconstpointer parsed = seq_document_parse_input(&self->document->parent_instance, parser, path, &error);

  note_trouble(self, error);
  return parsed;
}

/* A declared parameter hides an outer variable of its name, even if it has no default. */
static void
add_parameters(SeqKettleScope *self)
{
  const SeqXml *xml = self->document->xml;
  const SeqElement *element = seq_kettle_find(seq_xml_get_root(xml), "info/parameters/parameter");

  for (; element != NULL; element = seq_element_next(element, "parameter")) {
    g_autofree char *name = seq_kettle_dup_text(xml, element, "name");
    g_autofree char *value = seq_kettle_dup_text(xml, element, "default_value");

    seq_kettle_scope_set(self, name, value, _("its default in this file"));
  }
}

static void
add_overrides(SeqKettleScope *self)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(SeqFields) overrides = seq_conf_dup_overrides(&self->document->parent_instance, &error);

  note_trouble(self, error);
  for (guint i = 0; overrides != NULL && i < seq_fields_get_count(overrides); i++) {
    const char *name = seq_fields_get_key(overrides, i);
    const char *origin;

    /* The tools take an empty value as none, and fall back on the default. */
    if (seq_fields_is_filled(overrides, name) || find_value(self, name, &origin) == NULL)
      seq_kettle_scope_set(self, name, seq_fields_get(overrides, name), _("the launch settings"));
  }
}

SeqKettleScope *
seq_kettle_get_scope(SeqKettleDocument *document)
{
  if (g_once_init_enter(&document->scope)) {
    SeqKettleScope *self = g_new0(SeqKettleScope, 1);

    self->document = document;
    self->layers = g_array_new(FALSE, FALSE, sizeof(Layer));
    g_array_set_clear_func(self->layers, clear_layer);
    g_mutex_init(&self->lock);
    self->secrecy = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->metadata_folders = g_ptr_array_new_with_free_func(g_free);
    document->tool->add_variables(self);
    add_parameters(self);
    add_overrides(self);
    g_hash_table_remove_all(self->secrecy); /* some values have been replaced */
    g_once_init_leave(&document->scope, self);
  }
  return document->scope;
}

void
seq_kettle_scope_free(SeqKettleScope *self)
{
  g_array_unref(self->layers);
  g_mutex_clear(&self->lock);
  g_hash_table_unref(self->secrecy);
  g_ptr_array_unref(self->metadata_folders);
  g_free(self->trouble);
  g_free(self);
}

typedef struct {
  SeqKettleScope *scope;
  SeqKettleValue *value;
  GString *origins;
  SeqExpansion expansion;
} Substitution;

/* Passwords often live among the variables, and a substituted value gets shown. */
static gboolean
is_secret(SeqKettleScope *self, const char *name, const char *value)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  gpointer answer;

  if (!g_hash_table_lookup_extended(self->secrecy, name, NULL, &answer)) {
    g_autofree char *line = g_strconcat(name, "=", value, NULL);
    g_autofree char *masked = seq_secrets_mask(line);

    answer = GINT_TO_POINTER(!g_str_equal(line, masked));
    g_hash_table_insert(self->secrecy, g_strdup(name), answer);
  }
  return GPOINTER_TO_INT(answer);
}

/* Enters the variable's value, or notes why it has none. */
static const char *
enter(Substitution *self, const char *name)
{
  const char *origin;
  const char *value = find_value(self->scope, name, &origin);

  if (value != NULL && !seq_expansion_enter(&self->expansion, name, value, &self->value->failure))
    return NULL;
  if (value != NULL && is_secret(self->scope, name, value)) {
    seq_expansion_leave(&self->expansion);
    value = NULL;
  }
  if (value == NULL) {
    if (self->value->unknown == NULL)
      self->value->unknown = g_strdup(name);
    return NULL;
  }
  if (value[0] == '\0' && self->value->empty == NULL)
    self->value->empty = g_strdup(name);
  if (self->expansion.depth == 1 && self->origins->len < ORIGINS_AT_MOST) {
    g_string_append(self->origins, self->origins->len > 0 ? ", " : "");
    /* Translators: a variable's name, and where its value comes from */
    g_string_append_printf(self->origins, _("%s from %s"), name, origin);
  }
  return value;
}

/* A value is searched again for the same marks only. */
static void
replace_marked(Substitution *self, const char *text, const char *open, const char *close, GString *out)
{
  const char *start;
  const char *end;

  while (self->value->failure == NULL && (start = strstr(text, open)) != NULL &&
         (end = strstr(start + 2, close)) != NULL) {
    g_autofree char *name = g_strndup(start + 2, (gsize)(end - start - 2));
    const char *value = enter(self, name);

    g_string_append_len(out, text, start - text);
    text = end + strlen(close);
    if (value == NULL) {
      g_string_append_len(out, start, text - start);
    } else {
      replace_marked(self, value, open, close, out);
      seq_expansion_leave(&self->expansion);
    }
  }
  g_string_append(out, text);
}

/* $[41,42] stands for the bytes with those codes. */
static char *
replace_hex(const char *text)
{
  g_autoptr(GString) out = g_string_new(NULL);
  const char *start;
  const char *end;

  while ((start = strstr(text, "$[")) != NULL && (end = strchr(start, ']')) != NULL) {
    g_string_append_len(out, text, start - text);
    for (const char *code = start + 2; code < end; code += strcspn(code, ",]") + 1)
      g_string_append_c(out, (char)g_ascii_strtoull(code, NULL, 16));
    text = end + 1;
  }
  g_string_append(out, text);
  return g_utf8_make_valid(out->str, (gssize)out->len);
}

SeqKettleValue *
seq_kettle_scope_substitute(SeqKettleScope *self, const char *text)
{
  g_autoptr(GString) origins = g_string_new(NULL);
  g_autoptr(GString) first = g_string_new(NULL);
  g_autoptr(GString) second = g_string_new(NULL);
  SeqKettleValue *value = g_new0(SeqKettleValue, 1);
  Substitution substitution = { self, value, origins, { &self->document->parent_instance } };
  const char *resolver;

  replace_marked(&substitution, text, "%%", "%%", first);
  replace_marked(&substitution, first->str, "${", "}", second);
  value->text = replace_hex(second->str);
  value->origins = origins->len > 0 ? g_strdup(origins->str) : NULL;

  /* Hop's #{resolver:key} asks a vault or a pipeline. */
  resolver = self->document->tool->is_hop ? strstr(value->text, "#{") : NULL;
  if (value->unknown == NULL && resolver != NULL && strchr(resolver, '}') != NULL)
    value->unknown = g_strndup(resolver + 2, strcspn(resolver + 2, "}"));
  return value;
}

SeqKettleValue *
seq_kettle_substitute(SeqKettleDocument *document, const char *text)
{
  SeqKettleValue *value;

  if (strpbrk(text, "$%#") != NULL)
    return seq_kettle_scope_substitute(seq_kettle_get_scope(document), text);
  value = g_new0(SeqKettleValue, 1);
  value->text = g_strdup(text);
  return value;
}

void
seq_kettle_value_free(SeqKettleValue *self)
{
  g_free(self->text);
  g_free(self->unknown);
  g_free(self->empty);
  g_free(self->origins);
  g_clear_error(&self->failure);
  g_free(self);
}

gboolean
seq_kettle_value_check(SeqKettleDocument *document, const SeqKettleValue *value, gboolean required,
                       GError **error)
{
  const char *trouble;

  if (value->failure != NULL)
    return seq_fail(error, SEQ_ERROR_LIMIT, "%s", value->failure->message);
  if (value->unknown == NULL && required && value->text[0] == '\0' && value->empty != NULL)
    return seq_fail(
        error, SEQ_ERROR_UNRESOLVED,
        _("the parameter %s is unresolved: it has no default; give it a value, as in -P %s=VALUE"),
        value->empty, value->empty);
  if (value->unknown == NULL)
    return TRUE;
  trouble = seq_kettle_get_scope(document)->trouble;
  if (trouble != NULL)
    return seq_fail(error, SEQ_ERROR_UNRESOLVED,
                    _("the variable %s is unresolved, perhaps because of this: %s"), value->unknown, trouble);
  return seq_fail(error, SEQ_ERROR_UNRESOLVED,
                  _("the variable %s is unresolved; it may be given at launch, as in -P %s=VALUE"),
                  value->unknown, value->unknown);
}

char *
seq_kettle_expand(SeqDocument *document, const char *text, GError **error)
{
  g_autoptr(SeqKettleValue) value = seq_kettle_substitute(SEQ_KETTLE_DOCUMENT(document), text);

  if (!seq_kettle_value_check(SEQ_KETTLE_DOCUMENT(document), value, FALSE, error))
    return NULL;
  return g_steal_pointer(&value->text);
}
