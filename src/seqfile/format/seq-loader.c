#include "seqfile/format/seq-loader-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/format/seq-expansion-private.h"

struct _SeqLoader {
  SeqLaunch launch;
  SeqEdits *planned;
  char *global_folder;
  int budget;

  GMutex lock;
  GHashTable *roots;  /* by folder */
  GHashTable *parsed; /* a set of Parsed */
};

typedef struct {
  const SeqParser *parser;
  char *path;
  gsize ready;
  gpointer value;
  GError *error;
  SeqStamp stamp;
} Parsed;

static guint
hash_parsed(gconstpointer data)
{
  return g_str_hash(((const Parsed *)data)->path);
}

static gboolean
equal_parsed(gconstpointer first, gconstpointer second)
{
  const Parsed *a = first;
  const Parsed *b = second;

  return a->parser == b->parser && strcmp(a->path, b->path) == 0;
}

static void
free_parsed(gpointer data)
{
  Parsed *parsed = data;

  g_clear_pointer(&parsed->value, parsed->parser->free);
  g_clear_error(&parsed->error);
  g_free(parsed->path);
  g_free(parsed);
}

static SeqFields *
copy_or_empty(const SeqFields *fields)
{
  return fields != NULL ? seq_fields_copy(fields) : seq_fields_new();
}

SeqLoader *
seq_loader_new(const SeqLaunch *launch, SeqEdits *planned)
{
  SeqLoader *self = g_atomic_rc_box_new0(SeqLoader);

  self->launch = (SeqLaunch){ g_strdup(launch->root), g_strdup(launch->context),
                              copy_or_empty(launch->parameters), copy_or_empty(launch->sandboxes) };
  self->planned = planned != NULL ? seq_edits_ref(planned) : NULL;
  self->global_folder = seq_dup_global_folder();
  self->budget = SEQ_EXPANSION_BUDGET;
  g_mutex_init(&self->lock);
  self->roots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  self->parsed = g_hash_table_new_full(hash_parsed, equal_parsed, free_parsed, NULL);
  return self;
}

SeqLoader *
seq_loader_ref(SeqLoader *self)
{
  return g_atomic_rc_box_acquire(self);
}

void
seq_launch_clear(SeqLaunch *self)
{
  g_clear_pointer(&self->root, g_free);
  g_clear_pointer(&self->context, g_free);
  g_clear_pointer(&self->parameters, seq_fields_free);
  g_clear_pointer(&self->sandboxes, seq_fields_free);
}

static void
clear_loader(gpointer data)
{
  SeqLoader *self = data;

  seq_launch_clear(&self->launch);
  g_clear_pointer(&self->planned, seq_edits_unref);
  g_free(self->global_folder);
  g_mutex_clear(&self->lock);
  g_hash_table_unref(self->roots);
  g_hash_table_unref(self->parsed);
}

void
seq_loader_unref(SeqLoader *self)
{
  g_atomic_rc_box_release_full(self, clear_loader);
}

const SeqLaunch *
seq_loader_get_launch(const SeqLoader *self)
{
  return &self->launch;
}

int *
seq_loader_get_budget(SeqLoader *self)
{
  return &self->budget;
}

char *
seq_dup_global_folder(void)
{
  return g_build_filename(g_get_user_data_dir(), "seqedit", "sequences", NULL);
}

gboolean
seq_folder_is_project(const char *folder)
{
  static const char *const markers[] = { "workspace.prm", ".project", "project-config.json", "seqedit.conf" };

  for (gsize i = 0; i < G_N_ELEMENTS(markers); i++) {
    g_autofree char *path = g_build_filename(folder, markers[i], NULL);

    if (g_file_test(path, G_FILE_TEST_EXISTS))
      return TRUE;
  }
  return FALSE;
}

static char *
search_root(const char *folder)
{
  g_autofree char *above_graphs = NULL;
  g_autofree char *current = g_strdup(folder);

  while (!seq_folder_is_project(current)) {
    char *parent = g_path_get_dirname(current);
    gboolean at_top = strcmp(parent, current) == 0;

    if (above_graphs == NULL && g_str_has_suffix(current, "/graph"))
      above_graphs = g_strdup(parent);
    g_free(current);
    current = parent;
    if (at_top)
      return above_graphs != NULL ? g_steal_pointer(&above_graphs) : NULL;
  }
  return g_steal_pointer(&current);
}

static char *
dup_root(const char *folder)
{
  char *root = search_root(folder);
  g_autofree char *graphs = NULL;

  if (root != NULL)
    return root;
  /* The seq folder beside a graph folder belongs to the same project, or its files would name other state
   * files than the graphs that link them. */
  graphs = g_canonicalize_filename("../graph", folder);
  if (g_str_has_suffix(folder, "/seq") && g_file_test(graphs, G_FILE_TEST_IS_DIR))
    return g_path_get_dirname(folder);
  return g_strdup(folder);
}

static const char *
find_own_root(SeqLoader *self, const char *folder)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
  char *answer = g_hash_table_lookup(self->roots, folder);

  if (answer == NULL) {
    answer = dup_root(folder);
    g_hash_table_insert(self->roots, g_strdup(folder), answer);
  }
  return answer;
}

const char *
seq_loader_find_root(SeqLoader *self, const char *folder)
{
  const char *given = self->launch.root;
  const char *own;

  if (!g_path_is_absolute(seq_path_relative(self->global_folder, folder)))
    return self->global_folder;
  if (given != NULL && !g_path_is_absolute(seq_path_relative(given, folder)))
    return given;
  /* A file outside the given project keeps its own, if it has one: a link may reach it there. */
  own = find_own_root(self, folder);
  return given != NULL && (!seq_folder_is_project(own) || !g_path_is_absolute(seq_path_relative(own, given)))
             ? given
             : own;
}

const char *
seq_loader_find_root_of_file(SeqLoader *self, const char *path)
{
  g_autofree char *folder = g_path_get_dirname(path);
  const char *root = seq_loader_find_root(self, folder);
  g_autofree char *real = NULL;
  g_autofree char *real_folder = NULL;

  if (strcmp(root, folder) != 0 || root == self->launch.root || seq_folder_is_project(root))
    return root;
  /* A symlink that lies in no project belongs to that of its target. */
  real = seq_path_real(path);
  real_folder = g_path_get_dirname(real);
  return seq_loader_find_root(self, real_folder);
}

GBytes *
seq_loader_read(SeqLoader *self, const char *path, const char *label, gsize limit, SeqStamp *out_stamp,
                GError **error)
{
  const SeqFileEdit *edit = self->planned != NULL ? seq_edits_lookup(self->planned, path) : NULL;

  if (edit == NULL)
    return seq_file_read(path, label, limit, out_stamp, error);
  if (out_stamp != NULL)
    *out_stamp = (SeqStamp){ 0 };
  if (edit->after->bytes == NULL) {
    seq_fail(error, SEQ_ERROR_NOT_FOUND, _("%s does not exist"), label);
    return NULL;
  }
  return g_bytes_ref(edit->after->bytes);
}

gconstpointer
seq_loader_parse(SeqLoader *self, const SeqParser *parser, const char *path, const char *label,
                 SeqStamp *out_stamp, GError **error)
{
  Parsed *parsed;

  g_mutex_lock(&self->lock);
  parsed = g_hash_table_lookup(self->parsed, &(Parsed){ parser, (char *)path });
  if (parsed == NULL) {
    parsed = g_new0(Parsed, 1);
    parsed->parser = parser;
    parsed->path = g_strdup(path);
    g_hash_table_add(self->parsed, parsed);
  }
  g_mutex_unlock(&self->lock);

  if (g_once_init_enter(&parsed->ready)) {
    g_autoptr(GBytes) bytes =
        seq_loader_read(self, path, label, parser->limit, &parsed->stamp, &parsed->error);

    if (parser->optional && g_error_matches(parsed->error, SEQ_ERROR, SEQ_ERROR_NOT_FOUND))
      g_clear_error(&parsed->error);
    if (parsed->error == NULL)
      parsed->value = parser->parse(path, label, bytes, &parsed->error);
    g_once_init_leave(&parsed->ready, 1);
  }
  if (out_stamp != NULL)
    *out_stamp = parsed->stamp;
  if (parsed->error != NULL)
    g_propagate_error(error, g_error_copy(parsed->error));
  return parsed->value;
}
