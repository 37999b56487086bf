#include "seqfile/format/clover/seq-parameters-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-limits-private.h"
#include "seqfile/format/clover/seq-clover-url-private.h"
#include "seqfile/format/seq-conf-private.h"
#include "seqfile/format/seq-expansion-private.h"

/* Further layers are copied into one, to keep a look-up quick. */
#define SHARED_LAYERS_AT_MOST 16

struct _SeqParameters {
  SeqDocument *document; /* which owns this */
  SeqFields *overrides;
  SeqParameterList *own;
  GPtrArray *layers; /* the `values` of lists, the strongest first; shared with other documents */
  GHashTable *rest;  /* the last layer, once there are too many */
  char *gap; /* what is wrong with the first list that could not be read whole; the layers end there */
};

typedef struct {
  const SeqParameterList *list;
  const SeqParameterPart *part;
} NamedFile;

typedef struct {
  GHashTable *seen; /* lists */
  GArray *waiting;  /* NamedFile, whose path needs a parameter that is not known yet */
} Loading;

static void
set_problem(SeqParameters *self, const char *message)
{
  if (self->gap == NULL)
    self->gap = g_strdup(message);
  if (self->document->problem == NULL)
    self->document->problem = g_strdup(message);
}

static void
add_if_new(gpointer name, gpointer parameter, gpointer layer)
{
  if (!g_hash_table_contains(layer, name))
    g_hash_table_insert(layer, name, parameter);
}

static void
add_layer(SeqParameters *self, GHashTable *values)
{
  if (self->gap != NULL)
    return;
  if (self->layers->len < SHARED_LAYERS_AT_MOST) {
    g_ptr_array_add(self->layers, values);
    return;
  }
  if (self->rest == NULL) {
    self->rest = g_hash_table_new(g_str_hash, g_str_equal);
    g_ptr_array_add(self->layers, self->rest);
  }
  g_hash_table_foreach(values, add_if_new, self->rest);
}

static void add_list(SeqParameters *self, const SeqParameterList *list, Loading *loading, guint depth);

/* Returns FALSE if the path must wait; on the `last_try` that is a problem. */
static gboolean
add_file(SeqParameters *self, const NamedFile *file, Loading *loading, guint depth, gboolean last_try)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *url = seq_parameters_expand(self, file->part->file_url, &error);
  g_autofree char *path = url != NULL ? seq_clover_url_to_path(self->document, url, &error) : NULL;
  const SeqParameterList *list =
      path != NULL ? seq_document_parse_input(self->document, &seq_parameter_file_parser, path, &error)
                   : NULL;
  g_autofree char *message = NULL;

  if (list != NULL)
    add_list(self, list, loading, depth + 1);
  if (error == NULL)
    return TRUE;
  if (!last_try && g_error_matches(error, SEQ_ERROR, SEQ_ERROR_UNRESOLVED))
    return FALSE;
  message = g_strdup_printf(_("%s:%u: the engine stops at this parameter file: %s"), file->list->label,
                            file->part->line, error->message);
  set_problem(self, message);
  return TRUE;
}

static void
add_list(SeqParameters *self, const SeqParameterList *list, Loading *loading, guint depth)
{
  if (depth > SEQ_LIMIT_PARAMETER_DEPTH) {
    set_problem(self, _("parameter files are nested deeper than the limit of 64"));
    return;
  }
  if (!g_hash_table_add(loading->seen, (gpointer)list))
    return;
  if (list->problem != NULL)
    set_problem(self, list->problem);
  for (guint i = 0; i < list->parts->len; i++) {
    NamedFile file = { list, &g_array_index(list->parts, SeqParameterPart, i) };

    if (file.part->values != NULL)
      add_layer(self, file.part->values);
    else if (!add_file(self, &file, loading, depth, FALSE))
      g_array_append_val(loading->waiting, file);
  }
}

static void
add_all(SeqParameters *self, const SeqParameterList *list)
{
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  Loading loading = { seen, g_array_new(FALSE, FALSE, sizeof(NamedFile)) };
  gboolean progress = TRUE;

  add_list(self, list, &loading, 0);
  /* A file that waits for another counts as nested in it. */
  for (guint depth = 0; loading.waiting->len > 0; depth++) {
    g_autoptr(GArray) files = loading.waiting;
    gboolean last_try = !progress;

    loading.waiting = g_array_new(FALSE, FALSE, sizeof(NamedFile));
    progress = FALSE;
    for (guint i = 0; i < files->len; i++) {
      if (add_file(self, &g_array_index(files, NamedFile, i), &loading, depth, last_try))
        progress = TRUE;
      else
        g_array_append_val(loading.waiting, g_array_index(files, NamedFile, i));
    }
  }
  g_array_unref(loading.waiting);
}

SeqParameters *
seq_parameters_new(SeqDocument *document, SeqParameterList *own, GError **error)
{
  SeqParameters *self = g_new0(SeqParameters, 1);
  const SeqParameterList *list = own;

  self->document = document;
  self->own = own;
  self->layers = g_ptr_array_new();
  if ((self->overrides = seq_conf_dup_overrides(document, error)) == NULL) {
    seq_parameters_free(self);
    return NULL;
  }
  if (list == NULL) {
    g_autofree char *path = g_build_filename(document->root, "workspace.prm", NULL);
    g_autoptr(GError) cause = NULL;

    list = seq_document_parse_input(document, &seq_parameter_file_parser, path, &cause);
    if (list == NULL && !g_error_matches(cause, SEQ_ERROR, SEQ_ERROR_NOT_FOUND))
      set_problem(self, cause->message);
  }
  if (list != NULL)
    add_all(self, list);
  return self;
}

void
seq_parameters_free(SeqParameters *self)
{
  g_clear_pointer(&self->overrides, seq_fields_free);
  g_clear_pointer(&self->own, seq_parameter_list_free);
  g_clear_pointer(&self->rest, g_hash_table_unref);
  g_ptr_array_unref(self->layers);
  g_free(self->gap);
  g_free(self);
}

static const char *
look_up_outside(const char *name)
{
  const char *value = g_str_has_prefix(name, "SEQEDIT_PASSWORD_") ? NULL : g_getenv(name);

  if (value != NULL)
    return g_utf8_validate(value, -1, NULL) ? value : NULL;
  /* The Java system properties that can be known without Java. */
  if (strcmp(name, "file_separator") == 0)
    return G_DIR_SEPARATOR_S;
  if (strcmp(name, "user_home") == 0)
    return g_get_home_dir();
  if (strcmp(name, "user_name") == 0)
    return g_get_user_name();
  return strcmp(name, "java_io_tmpdir") == 0 ? "/tmp" : NULL;
}

static const SeqParameter *
find_defined(const SeqParameters *self, const char *name)
{
  const SeqParameter *parameter = NULL;

  for (guint i = 0; parameter == NULL && i < self->layers->len; i++)
    parameter = g_hash_table_lookup(self->layers->pdata[i], name);
  return parameter;
}

const char *
seq_parameters_get_written(const SeqParameters *self, const char *name)
{
  const SeqParameter *parameter = find_defined(self, name);

  return parameter != NULL && parameter->value != NULL && *parameter->value != '\0' ? parameter->value : NULL;
}

typedef struct {
  const SeqParameters *parameters;
  GString *out;
  const char **out_flaw;
  GError **out_unknown;
  SeqExpansion expansion;
} Substitution;

static const char *
look_up(Substitution *state, const char *name)
{
  const SeqParameters *self = state->parameters;
  const char *value = seq_fields_get(self->overrides, name);
  const SeqParameter *parameter = value == NULL ? find_defined(self, name) : NULL;

  if (parameter != NULL && parameter->flaw != NULL)
    *state->out_flaw = parameter->flaw;
  /* The first definition wins, and after a gap that may be the one that was lost. */
  if (parameter != NULL)
    value = parameter->value;
  else if (value == NULL && self->gap == NULL)
    value = look_up_outside(name);
  if (value != NULL || *state->out_unknown != NULL)
    return value;

  if (parameter != NULL)
    seq_fail(state->out_unknown, SEQ_ERROR_UNRESOLVED,
             _("the parameter ${%s} is secure or computed by code, so only the engine knows its value"),
             name);
  else if (self->gap != NULL)
    seq_fail(state->out_unknown, SEQ_ERROR_UNRESOLVED, _("the value of ${%s} is unknown, because of %s"),
             name, self->gap);
  else
    seq_fail(state->out_unknown, SEQ_ERROR_UNRESOLVED,
             _("the parameter ${%s} is not defined; define it, or give it at launch"), name);
  return NULL;
}

/* Where the "${NAME" that the output ends with begins, or -1. */
static gssize
find_open_reference(const GString *out)
{
  gsize name = out->len;

  while (name > 0 && (g_ascii_isalnum(out->str[name - 1]) || out->str[name - 1] == '_'))
    name--;
  if (name < 2 || name == out->len || g_ascii_isdigit(out->str[name]) ||
      memcmp(out->str + name - 2, "${", 2) != 0)
    return -1;
  return (gssize)name - 2;
}

/* Each "}" that closes a known reference swaps it for its value, which is read in turn. That equals the
 * engine's "replace the leftmost, and start again", in one pass. */
static gboolean
substitute(Substitution *state, const char *text, GError **error)
{
  for (const char *close; (close = strchr(text, '}')) != NULL; text = close + 1) {
    g_autofree char *name = NULL;
    const char *value = NULL;
    gssize open;

    g_string_append_len(state->out, text, close - text);
    if ((open = find_open_reference(state->out)) >= 0) {
      name = g_strdup(state->out->str + open + 2);
      value = look_up(state, name);
    }
    if (value == NULL) {
      g_string_append_c(state->out, '}');
      continue;
    }
    if (!seq_expansion_enter(&state->expansion, name, value, error))
      return FALSE;
    g_string_truncate(state->out, (gsize)open);
    if (!substitute(state, value, error))
      return FALSE;
    seq_expansion_leave(&state->expansion);
  }
  g_string_append(state->out, text);
  return TRUE;
}

char *
seq_parameters_substitute(const SeqParameters *self, const char *text, const char **out_flaw,
                          GError **out_unknown, GError **error)
{
  g_autoptr(GString) out = NULL;

  if (strstr(text, "${") == NULL)
    return g_strdup(text);
  out = g_string_new(NULL);
  if (!substitute(&(Substitution){ self, out, out_flaw, out_unknown, { self->document } }, text, error))
    return NULL;
  return g_string_free(g_steal_pointer(&out), FALSE);
}

char *
seq_parameters_expand(const SeqParameters *self, const char *text, GError **error)
{
  g_autoptr(GError) unknown = NULL;
  const char *flaw;
  g_autofree char *expanded = seq_parameters_substitute(self, text, &flaw, &unknown, error);

  if (expanded != NULL && unknown != NULL) {
    g_propagate_error(error, g_steal_pointer(&unknown));
    return NULL;
  }
  return g_steal_pointer(&expanded);
}
