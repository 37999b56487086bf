#include "seqfile/format/seq-document-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-memory-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/format/seq-expansion-private.h"

#define FILE_NAME_BYTES 120

/* What a sequence takes, with its status and its part of a report. */
#define SEQUENCE_BYTES 7000

G_DEFINE_ABSTRACT_TYPE(SeqDocument, seq_document, G_TYPE_OBJECT)

static void
seq_document_finalize(GObject *object)
{
  SeqDocument *self = SEQ_DOCUMENT(object);

  g_clear_pointer(&self->source, seq_source_unref);
  g_clear_pointer(&self->loader, seq_loader_unref);
  g_ptr_array_unref(self->sequences);
  g_hash_table_unref(self->inputs);
  g_clear_pointer(&self->by_id, g_hash_table_unref);
  g_mutex_clear(&self->inputs_lock);
  g_free(self->problem);
  g_free(self->path);
  G_OBJECT_CLASS(seq_document_parent_class)->finalize(object);
}

static void
seq_document_class_init(SeqDocumentClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = seq_document_finalize;
}

static GHashTable *
new_stamp_table(void)
{
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static void
seq_document_init(SeqDocument *self)
{
  self->sequences = g_ptr_array_new_with_free_func(g_object_unref);
  self->inputs = new_stamp_table();
  g_mutex_init(&self->inputs_lock);
}

static void
add_stamp(gpointer path, gpointer stamp, gpointer table)
{
  if (!g_hash_table_contains(table, path))
    g_hash_table_insert(table, g_strdup(path), g_memdup2(stamp, sizeof(SeqStamp)));
}

static SeqDocument *
document_new(SeqLoader *loader, const char *path, GError **error)
{
  const SeqFormat *format = seq_format_for_path(path);
  const char *root = seq_loader_find_root_of_file(loader, path);
  SeqDocument *self;

  if (format == NULL) {
    g_auto(GStrv) jobs = seq_file_role_dup_extensions(SEQ_FILE_JOB);
    g_auto(GStrv) shared = seq_file_role_dup_extensions(SEQ_FILE_SHARED);
    g_autofree char *job_list = g_strjoinv(", ", jobs);
    g_autofree char *shared_list = g_strjoinv(", ", shared);

    seq_fail(error, SEQ_ERROR_WRONG_FORMAT,
             _("%s is not a graph or transformation (%s), nor a shared sequence (%s)"),
             seq_path_relative(root, path), job_list, shared_list);
    return NULL;
  }
  self = g_object_new(format->get_type(), NULL);
  self->format = format;
  self->budget = &self->own_budget;
  self->own_budget = SEQ_EXPANSION_BUDGET;
  self->loader = seq_loader_ref(loader);
  self->path = g_strdup(path);
  self->root = root;
  self->label = seq_path_relative(root, self->path);
  return self;
}

static void
stamp_sequences(SeqDocument *self, SeqStamp own)
{
  for (guint i = 0; i < self->sequences->len; i++) {
    SeqSequence *sequence = self->sequences->pdata[i];
    const SeqStamp *linked =
        sequence->config_path != NULL ? g_hash_table_lookup(self->inputs, sequence->config_path) : NULL;

    sequence->stamp = own;
    if (linked != NULL)
      sequence->config_stamp = *linked;
  }
}

SeqDocument *
seq_document_load(SeqLoader *loader, const char *path, GError **error)
{
  g_autoptr(SeqDocument) self = document_new(loader, path, error);
  g_autoptr(GBytes) bytes = NULL;
  SeqStamp stamp;

  if (self == NULL)
    return NULL;
  bytes = seq_loader_read(loader, path, self->label, self->format->limit, &stamp, error);
  if (bytes == NULL)
    return NULL;
  add_stamp(self->path, &stamp, self->inputs);
  self->budget = seq_loader_get_budget(loader);
  if (!SEQ_DOCUMENT_GET_CLASS(self)->load(self, bytes, error))
    return NULL;
  self->budget = &self->own_budget;
  stamp_sequences(self, stamp);
  return g_steal_pointer(&self);
}

SeqDocument *
seq_document_new_blank(SeqLoader *loader, const char *path, GError **error)
{
  g_autoptr(SeqDocument) self = document_new(loader, path, error);

  if (self == NULL)
    return NULL;
  if (self->format->role != SEQ_FILE_SHARED) {
    seq_fail(error, SEQ_ERROR_NOT_FOUND, _("%s does not exist"), self->label);
    return NULL;
  }
  return SEQ_DOCUMENT_GET_CLASS(self)->load(self, NULL, error) ? g_steal_pointer(&self) : NULL;
}

gboolean
seq_document_check_room(SeqDocument *self, gsize sequences, GError **error)
{
  return seq_memory_check(sequences * SEQUENCE_BYTES, self->label, error);
}

SeqSequence *
seq_document_new_sequence(SeqDocument *self)
{
  SeqSequence *sequence = seq_sequence_new();

  sequence->path = g_strdup(self->path);
  sequence->root = g_strdup(self->root);
  sequence->format = SEQ_DOCUMENT_GET_CLASS(self)->format_name;
  sequence->shared = self->format->role == SEQ_FILE_SHARED;
  sequence->ordinal = self->sequences->len;
  return sequence;
}

SeqSequence *
seq_document_add_sequence(SeqDocument *self, gsize offset)
{
  SeqSequence *sequence = seq_document_new_sequence(self);

  sequence->line = seq_source_line_at(self->source, offset);
  g_ptr_array_add(self->sequences, sequence);
  return sequence;
}

/* An id to the first sequence that has it. */
static GHashTable *
map_ids(GPtrArray *sequences)
{
  GHashTable *by_id = g_hash_table_new(g_str_hash, g_str_equal);

  for (guint i = sequences->len; i-- > 0;) {
    SeqSequence *sequence = sequences->pdata[i];

    if (sequence->id != NULL)
      g_hash_table_insert(by_id, sequence->id, sequence);
  }
  return by_id;
}

/* Outwards from its old place, since an edit moves it by few places if at all. */
static SeqSequence *
find_nearest(GPtrArray *sequences, SeqSequence *earlier)
{
  for (guint distance = 0; distance <= MAX(sequences->len, earlier->ordinal); distance++) {
    guint places[] = { earlier->ordinal - distance, earlier->ordinal + distance };

    for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
      SeqSequence *sequence = places[i] < sequences->len ? sequences->pdata[places[i]] : NULL;

      if (sequence != NULL && g_strcmp0(sequence->id, earlier->id) == 0)
        return sequence;
    }
  }
  return NULL;
}

SeqSequence *
seq_document_find_counterpart(SeqDocument *self, SeqSequence *earlier)
{
  SeqSequence *first;

  if (earlier->id == NULL)
    return find_nearest(self->sequences, earlier);
  if (g_once_init_enter(&self->by_id))
    g_once_init_leave(&self->by_id, map_ids(self->sequences));
  first = g_hash_table_lookup(self->by_id, earlier->id);
  return first != NULL && first->id_repeats ? find_nearest(self->sequences, earlier) : first;
}

gboolean
seq_document_fail(SeqDocument *self, guint line, GError **error, int code, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start(arguments, format);
  message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return seq_fail(error, code, "%s:%u: %s", self->label, line, message);
}

gconstpointer
seq_document_parse_input(SeqDocument *self, const SeqParser *parser, const char *path, GError **error)
{
  SeqStamp stamp;
  gconstpointer value =
      seq_loader_parse(self->loader, parser, path, seq_path_relative(self->root, path), &stamp, error);

  g_mutex_lock(&self->inputs_lock);
  add_stamp((gpointer)path, &stamp, self->inputs);
  g_mutex_unlock(&self->inputs_lock);
  return value;
}

GHashTable *
seq_document_dup_inputs(SeqDocument *self)
{
  GHashTable *copy = new_stamp_table();

  g_mutex_lock(&self->inputs_lock);
  g_hash_table_foreach(self->inputs, add_stamp, copy);
  g_mutex_unlock(&self->inputs_lock);
  return copy;
}

/**
 * seq_document_get_path:
 * @self: a document
 *
 * Returns: (type filename): its absolute path
 */
const char *
seq_document_get_path(SeqDocument *self)
{
  return self->path;
}

/**
 * seq_document_get_root:
 * @self: a document
 *
 * Returns: (type filename): the root of its project, where its relative paths start
 */
const char *
seq_document_get_root(SeqDocument *self)
{
  return self->root;
}

/**
 * seq_document_get_format:
 * @self: a document
 *
 * Returns: its format, such as "clover-graph" or "clover-config"
 */
const char *
seq_document_get_format(SeqDocument *self)
{
  return SEQ_DOCUMENT_GET_CLASS(self)->format_name;
}

SeqFileRole
seq_document_get_role(SeqDocument *self)
{
  return self->format->role;
}

/**
 * seq_document_get_sequences:
 * @self: a document
 *
 * Returns: (transfer none) (element-type SeqSequence): its sequences in file order, broken ones included
 */
GPtrArray *
seq_document_get_sequences(SeqDocument *self)
{
  return self->sequences;
}

/**
 * seq_document_get_problem:
 * @self: a document
 *
 * Returns: (nullable): what keeps its own tool from loading it, if that is no sequence's fault
 */
const char *
seq_document_get_problem(SeqDocument *self)
{
  return self->problem;
}

/**
 * seq_document_can_link:
 * @self: a document
 *
 * Returns: whether its format has links to shared files
 */
gboolean
seq_document_can_link(SeqDocument *self)
{
  return SEQ_DOCUMENT_GET_CLASS(self)->add_links != NULL;
}

const char *
seq_document_get_parameter(SeqDocument *self, const char *name)
{
  SeqDocumentClass *klass = SEQ_DOCUMENT_GET_CLASS(self);

  return klass->get_parameter != NULL ? klass->get_parameter(self, name) : NULL;
}

/**
 * seq_document_expand:
 * @self: a document
 * @text: text that may hold parameters
 * @error: return location for an error; %SEQ_ERROR_UNRESOLVED if a parameter has no known value
 *
 * Returns: (transfer full): the text with the parameters' values
 */
char *
seq_document_expand(SeqDocument *self, const char *text, GError **error)
{
  SeqDocumentClass *klass = SEQ_DOCUMENT_GET_CLASS(self);

  return klass->expand != NULL ? klass->expand(self, text, error) : g_strdup(text);
}

/**
 * seq_document_resolve_url:
 * @self: a document
 * @url: a path as the document would write it
 * @error: return location for an error
 *
 * Returns: (transfer full) (type filename): the absolute path that it means there
 */
char *
seq_document_resolve_url(SeqDocument *self, const char *url, GError **error)
{
  SeqDocumentClass *klass = SEQ_DOCUMENT_GET_CLASS(self);
  g_autofree char *expanded = NULL;

  if (klass->resolve_url != NULL)
    return klass->resolve_url(self, url, error);
  expanded = seq_document_expand(self, url, error);
  return expanded != NULL ? g_canonicalize_filename(expanded, self->root) : NULL;
}

/**
 * seq_document_make_url:
 * @self: a document
 * @path: (type filename): an absolute path
 *
 * Returns: (transfer full): the most portable way to write @path in the document
 */
char *
seq_document_make_url(SeqDocument *self, const char *path)
{
  SeqDocumentClass *klass = SEQ_DOCUMENT_GET_CLASS(self);

  return klass->make_url != NULL ? klass->make_url(self, path)
                                 : g_strdup(seq_path_relative(self->root, path));
}

/**
 * seq_document_dup_sequence_folder:
 * @self: a document
 *
 * Returns: (transfer full) (type filename): where its `${SEQ_DIR}` points, or else its project's `seq`
 */
char *
seq_document_dup_sequence_folder(SeqDocument *self)
{
  char *folder = NULL;

  if (seq_document_get_parameter(self, "SEQ_DIR") != NULL)
    folder = seq_document_resolve_url(self, "${SEQ_DIR}", NULL);
  return folder != NULL ? folder : g_build_filename(self->root, "seq", NULL);
}

char *
seq_make_file_name(const char *name)
{
  g_autofree char *valid = g_utf8_make_valid(name, -1);
  GString *safe = g_string_new(NULL);

  for (const char *at = valid; *at != '\0' && safe->len < FILE_NAME_BYTES; at = g_utf8_next_char(at)) {
    gunichar c = g_utf8_get_char(at);

    if (g_unichar_isalnum(c) || g_unichar_ismark(c) || c == '_' || (c == '-' && safe->len > 0))
      g_string_append_unichar(safe, c);
    else if (safe->len > 0 && safe->str[safe->len - 1] != '_' && at[1] != '\0')
      g_string_append_c(safe, '_');
  }
  if (safe->len == 0)
    g_string_append(safe, "sequence");
  return g_string_free(safe, FALSE);
}

/**
 * seq_document_suggest_state_url:
 * @self: a document
 * @name: a sequence's name
 *
 * Returns: (transfer full): a state file for it, such as `${SEQ_DIR}/orders.seq`
 */
char *
seq_document_suggest_state_url(SeqDocument *self, const char *name)
{
  g_autofree char *folder = seq_document_dup_sequence_folder(self);
  g_autofree char *stem = seq_make_file_name(name);
  g_autofree char *path = g_strconcat(folder, "/", stem, ".seq", NULL);

  if (seq_document_get_parameter(self, SEQ_STATE_PARAMETER) != NULL)
    return g_strconcat("${" SEQ_STATE_PARAMETER "}/", stem, ".seq", NULL);
  return seq_document_make_url(self, path);
}
