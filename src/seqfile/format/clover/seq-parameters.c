#include "seqfile/format/clover/seq-parameters-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-limits-private.h"
#include "seqfile/format/clover/seq-clover-url-private.h"
#include "seqfile/format/seq-conf-private.h"

/* The engine gives up on a value at about this many. */
#define REFERENCES_AT_MOST 1000

struct _SeqParameters {
  SeqDocument *document; /* which owns this */
  SeqFields *overrides;
  SeqParameterList *own;
  GPtrArray *layers; /* the `values` of lists, the strongest first; shared with other documents */
  SeqFields *defined;
  char *gap; /* what is wrong with the first list that could not be read whole */
  guint layers_before_gap;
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
  if (self->gap == NULL) {
    self->gap = g_strdup(message);
    self->layers_before_gap = self->layers->len;
  }
  if (self->document->problem == NULL)
    self->document->problem = g_strdup(message);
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
      g_ptr_array_add(self->layers, file.part->values);
    else if (!add_file(self, &file, loading, depth, FALSE))
      g_array_append_val(loading->waiting, file);
  }
}

static void
add_all(SeqParameters *self, const SeqParameterList *list)
{
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(NamedFile));
  Loading loading = { seen, waiting };
  gboolean progress = TRUE;

  add_list(self, list, &loading, 0);
  while (waiting->len > 0) {
    gboolean last_try = !progress;

    progress = FALSE;
    for (guint i = 0; i < waiting->len; i++) {
      NamedFile file = g_array_index(waiting, NamedFile, i);

      if (add_file(self, &file, &loading, 0, last_try)) {
        g_array_remove_index(waiting, i--);
        progress = TRUE;
      }
    }
  }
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

    list = seq_document_parse_input(document, &seq_parameter_file_parser, path, NULL);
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
  g_clear_pointer(&self->defined, seq_fields_free);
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

static const char *
look_up(const SeqParameters *self, const char *name, GError **out_unknown)
{
  const char *value = seq_fields_get(self->overrides, name);
  gboolean defined = value != NULL;
  guint trusted = self->gap != NULL ? self->layers_before_gap : self->layers->len;

  for (guint i = 0; !defined && i < trusted; i++)
    defined = g_hash_table_lookup_extended(self->layers->pdata[i], name, NULL, (gpointer *)&value);
  /* The first definition wins, and that may be the one that was lost. */
  if (!defined && self->gap != NULL) {
    if (*out_unknown == NULL)
      seq_fail(out_unknown, SEQ_ERROR_UNRESOLVED, _("the value of ${%s} is unknown, because of %s"), name,
               self->gap);
    return NULL;
  }
  if (!defined)
    value = look_up_outside(name);
  if (value != NULL || *out_unknown != NULL)
    return value;
  if (defined)
    seq_fail(out_unknown, SEQ_ERROR_UNRESOLVED,
             _("the parameter ${%s} is secure or computed by code, so only the engine knows its value"),
             name);
  else
    seq_fail(out_unknown, SEQ_ERROR_UNRESOLVED,
             _("the parameter ${%s} is not defined; define it, or give it at launch"), name);
  return NULL;
}

typedef struct {
  const SeqParameters *parameters;
  GString *out;
  const char *active[SEQ_LIMIT_PARAMETER_DEPTH]; /* the names whose values are being read */
  guint depth;
  guint references;
  GError **out_unknown;
} Substitution;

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

static gboolean
check_reference(Substitution *state, const char *name, GError **error)
{
  for (guint i = 0; i < state->depth; i++) {
    if (strcmp(state->active[i], name) != 0)
      continue;
    if (i == state->depth - 1)
      return seq_fail(error, SEQ_ERROR_INVALID, _("the parameter ${%s} refers to itself; give it a value"),
                      name);
    return seq_fail(error, SEQ_ERROR_INVALID,
                    _("the parameters ${%s} and ${%s} refer to each other in a cycle; give one a value"),
                    name, state->active[state->depth - 1]);
  }
  if (state->depth == SEQ_LIMIT_PARAMETER_DEPTH)
    return seq_fail(error, SEQ_ERROR_LIMIT, _("${%s} nests parameters deeper than the limit of 64"),
                    state->active[0]);
  if (++state->references > REFERENCES_AT_MOST)
    return seq_fail(error, SEQ_ERROR_LIMIT, _("it takes more than the limit of 1,000 parameter references"));
  return TRUE;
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
      value = look_up(state->parameters, name, state->out_unknown);
    }
    if (value == NULL) {
      g_string_append_c(state->out, '}');
      continue;
    }
    if (!check_reference(state, name, error))
      return FALSE;
    g_string_truncate(state->out, (gsize)open);
    state->active[state->depth++] = name;
    if (!substitute(state, value, error))
      return FALSE;
    state->depth--;
  }
  g_string_append(state->out, text);
  if (state->depth > 0 && state->out->len > SEQ_LIMIT_PARAMETER_BYTES)
    return seq_fail(error, SEQ_ERROR_LIMIT, _("${%s} expands to more than the limit of 1 MiB"),
                    state->active[0]);
  return TRUE;
}

char *
seq_parameters_substitute(const SeqParameters *self, const char *text, GError **out_unknown, GError **error)
{
  g_autoptr(GString) out = NULL;

  if (strstr(text, "${") == NULL)
    return g_strdup(text);
  out = g_string_new(NULL);
  if (!substitute(&(Substitution){ self, out, .out_unknown = out_unknown }, text, error))
    return NULL;
  return g_string_free(g_steal_pointer(&out), FALSE);
}

char *
seq_parameters_expand(const SeqParameters *self, const char *text, GError **error)
{
  g_autoptr(GError) unknown = NULL;
  g_autofree char *expanded = seq_parameters_substitute(self, text, &unknown, error);

  if (expanded != NULL && unknown != NULL) {
    g_propagate_error(error, g_steal_pointer(&unknown));
    return NULL;
  }
  return g_steal_pointer(&expanded);
}

static void
add_defined(gpointer name, gpointer value, gpointer defined)
{
  if (seq_fields_get(defined, name) == NULL)
    seq_fields_set(defined, name, value != NULL ? value : "");
}

const SeqFields *
seq_parameters_get_defined(SeqParameters *self)
{
  if (g_once_init_enter(&self->defined)) {
    SeqFields *defined = seq_fields_new();

    for (guint i = 0; i < self->layers->len; i++)
      g_hash_table_foreach(self->layers->pdata[i], add_defined, defined);
    g_once_init_leave(&self->defined, defined);
  }
  return self->defined;
}
