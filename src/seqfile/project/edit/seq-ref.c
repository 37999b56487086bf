#include "seqfile/project/edit/seq-ref.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/format/seq-document-private.h"
#include "seqfile/project/change/seq-handover-private.h"
#include "seqfile/project/index/seq-walk-private.h"
#include "seqfile/project/seq-project-private.h"

#define CHOICES_LISTED 10

/* A file, with its sequences by id and by name, since one command may name thousands of them. */
typedef struct {
  SeqDocument *document;
  GHashTable *by_id; /* to a GPtrArray of sequences */
  GHashTable *by_name;
} Directory;

typedef struct {
  SeqProject *project;
  guint generation;
  SeqLoader *loader;
  GCancellable *cancellable;
  GHashTable *files;     /* a path to its Directory */
  GHashTable *shared[2]; /* the project's and the global shared sequences, by name in folded case */
} Finder;

/**
 * seq_ref_dup_path:
 * @ref: (type filename): a REF, such as `graph/load.grf#orders`
 *
 * Returns: (transfer full) (nullable) (type filename): the file that it names, or %NULL for a bare name
 */
char *
seq_ref_dup_path(const char *ref)
{
  const char *last_mark = strrchr(ref, '#');

  /* Folders and names may hold a "#" too, so the file's extension tells where the path ends. */
  for (const char *end = strchrnul(ref, '#');; end = strchrnul(end + 1, '#')) {
    g_autofree char *path = g_strndup(ref, (gsize)(end - ref));

    if (seq_format_for_path(path) != NULL)
      return g_steal_pointer(&path);
    if (*end == '\0')
      break;
  }
  if (last_mark != NULL && last_mark > ref && strchr(ref, '.') != NULL)
    return g_strndup(ref, (gsize)(last_mark - ref));
  return strchr(ref, '/') != NULL ? g_strdup(ref) : NULL;
}

static GHashTable *
new_table(void)
{
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
}

static void
add_under(GHashTable *table, const char *key, SeqSequence *sequence)
{
  GPtrArray *sequences = key != NULL ? g_hash_table_lookup(table, key) : NULL;

  if (key != NULL && sequences == NULL)
    g_hash_table_insert(table, g_strdup(key), sequences = g_ptr_array_new_with_free_func(g_object_unref));
  if (key != NULL)
    g_ptr_array_add(sequences, g_object_ref(sequence));
}

static void
free_directory(gpointer data)
{
  Directory *directory = data;

  g_object_unref(directory->document);
  g_hash_table_unref(directory->by_id);
  g_hash_table_unref(directory->by_name);
  g_free(directory);
}

static void
finder_clear(Finder *finder)
{
  g_clear_pointer(&finder->shared[0], g_hash_table_unref);
  g_clear_pointer(&finder->shared[1], g_hash_table_unref);
  g_hash_table_unref(finder->files);
  seq_loader_unref(finder->loader);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Finder, finder_clear)

static Finder
make_finder(SeqProject *project, GCancellable *cancellable)
{
  guint generation = seq_project_get_generation(project);

  return (Finder){ project, generation, seq_project_new_loader(project, NULL), cancellable,
                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_directory) };
}

static const Directory *
open_directory(Finder *finder, const char *path, GError **error)
{
  Directory *directory = g_hash_table_lookup(finder->files, path);
  g_autofree char *absolute = NULL;
  SeqDocument *document;

  if (directory != NULL)
    return directory;
  absolute = seq_project_locate(finder->project, path);
  if ((document = seq_document_load(finder->loader, absolute, error)) == NULL)
    return NULL;
  if (g_hash_table_size(finder->files) == 0)
    seq_handover_leave(finder->project, finder->generation, document);
  directory = g_new(Directory, 1);
  *directory = (Directory){ document, new_table(), new_table() };
  for (guint i = 0; i < document->sequences->len; i++) {
    SeqSequence *sequence = document->sequences->pdata[i];

    add_under(directory->by_id, sequence->id, sequence);
    add_under(directory->by_name, seq_sequence_get_name(sequence), sequence);
  }
  g_hash_table_insert(finder->files, g_strdup(path), directory);
  return directory;
}

static char *
list_choices(GPtrArray *sequences)
{
  GString *list = g_string_new(NULL);

  for (guint i = 0; i < MIN(sequences->len, CHOICES_LISTED); i++) {
    g_autofree char *ref = seq_sequence_dup_ref(sequences->pdata[i]);

    g_string_append_printf(list, "%s%s (%s)", i > 0 ? ", " : "", ref,
                           seq_sequence_get_title(sequences->pdata[i]));
  }
  if (sequences->len > CHOICES_LISTED)
    g_string_append(list, ", …");
  return g_string_free(list, FALSE);
}

static SeqSequence *
only_one(GPtrArray *matches, const char *ref, GError **error)
{
  g_autofree char *choices = matches->len > 1 ? list_choices(matches) : NULL;

  if (choices == NULL)
    return matches->pdata[0];
  seq_fail(error, SEQ_ERROR_AMBIGUOUS, _("“%s” means several sequences; choose one of %s"), ref, choices);
  return NULL;
}

static SeqSequence *
find_in_file(Finder *finder, const char *ref, const char *path, GError **error)
{
  const Directory *directory = open_directory(finder, path, error);
  const char *selector = ref[strlen(path)] == '#' ? ref + strlen(path) + 1 : "";
  g_autofree char *choices = NULL;
  GPtrArray *matches;
  GPtrArray *all;
  guint64 place;

  if (directory == NULL)
    return NULL;
  all = directory->document->sequences;
  if (all->len == 0) {
    seq_fail(error, SEQ_ERROR_NOT_FOUND, _("%s has no sequences"), directory->document->label);
    return NULL;
  }
  if (*selector == '@' && g_ascii_string_to_unsigned(selector + 1, 10, 1, all->len, &place, NULL))
    return all->pdata[place - 1];
  matches = *selector == '\0' ? all : g_hash_table_lookup(directory->by_id, selector);
  if (matches == NULL)
    matches = g_hash_table_lookup(directory->by_name, selector);
  if (matches != NULL)
    return only_one(matches, ref, error);
  choices = list_choices(all);
  seq_fail(error, SEQ_ERROR_NOT_FOUND, _("%s has no sequence “%s”; it has %s"), directory->document->label,
           selector, choices);
  return NULL;
}

static GHashTable *
read_shared(const Finder *finder, const char *folder)
{
  g_autoptr(SeqWalk) walk = seq_walk_new(folder, NULL, finder->cancellable, NULL);
  GHashTable *by_name = new_table();

  for (guint i = 0; walk != NULL && i < walk->paths->len; i++) {
    const char *path = walk->paths->pdata[i];
    g_autoptr(SeqDocument) document = seq_file_role_for_path(path) == SEQ_FILE_SHARED
                                          ? seq_document_load(finder->loader, path, NULL)
                                          : NULL;
    const char *name = document != NULL ? seq_sequence_get_name(document->sequences->pdata[0]) : NULL;
    g_autofree char *folded = name != NULL ? g_utf8_casefold(name, -1) : NULL;

    if (folded != NULL)
      add_under(by_name, folded, document->sequences->pdata[0]);
  }
  return by_name;
}

static SeqSequence *
find_by_name(Finder *finder, const char *name, GError **error)
{
  g_autofree char *global = seq_project_dup_global_folder();
  const char *folders[] = { seq_project_get_root(finder->project), global };
  g_autofree char *valid = g_utf8_make_valid(name, -1);
  g_autofree char *folded = g_utf8_casefold(valid, -1);

  for (gsize scope = 0; scope < G_N_ELEMENTS(folders); scope++) {
    GPtrArray *matches;

    if (finder->shared[scope] == NULL)
      finder->shared[scope] = read_shared(finder, folders[scope]);
    if (g_cancellable_set_error_if_cancelled(finder->cancellable, error))
      return NULL;
    if ((matches = g_hash_table_lookup(finder->shared[scope], folded)) != NULL)
      return only_one(matches, valid, error);
  }
  seq_fail(error, SEQ_ERROR_NOT_FOUND,
           _("There is no shared sequence “%s” in %s, nor a global one; name one inside a graph as GRAPH#%s"),
           valid, folders[0], valid);
  return NULL;
}

/**
 * seq_project_dup_shared_names:
 * @self: a project
 *
 * Returns: (transfer full): the names of its shared sequences and of the global ones, each a REF
 */
GStrv
seq_project_dup_shared_names(SeqProject *self)
{
  g_auto(Finder) finder = make_finder(self, NULL);
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  g_autofree char *global = seq_project_dup_global_folder();
  GHashTableIter iter;
  gpointer folded;
  gpointer matches;

  finder.shared[0] = read_shared(&finder, seq_project_get_root(self));
  finder.shared[1] = read_shared(&finder, global);
  for (gsize scope = 0; scope < G_N_ELEMENTS(finder.shared); scope++) {
    for (g_hash_table_iter_init(&iter, finder.shared[scope]);
         g_hash_table_iter_next(&iter, &folded, &matches);) {
      if (scope == 0 || !g_hash_table_contains(finder.shared[0], folded))
        g_strv_builder_add(names, seq_sequence_get_name(((GPtrArray *)matches)->pdata[0]));
    }
  }
  return g_strv_builder_end(names);
}

/**
 * seq_project_find_all:
 * @self: a project
 * @refs: (array zero-terminated=1) (element-type filename): REFs, as seq_project_find() takes them
 * @cancellable: (nullable): cancels a search by name
 * @error: return location for an error
 *
 * Returns: (transfer container) (element-type SeqSequence): a sequence for each, reading each file once
 */
GPtrArray *
seq_project_find_all(SeqProject *self, const char *const *refs, GCancellable *cancellable, GError **error)
{
  g_auto(Finder) finder = make_finder(self, cancellable);
  g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_object_unref);

  for (guint i = 0; refs[i] != NULL; i++) {
    g_autofree char *path = seq_ref_dup_path(refs[i]);
    SeqSequence *sequence =
        path != NULL ? find_in_file(&finder, refs[i], path, error) : find_by_name(&finder, refs[i], error);

    if (sequence == NULL)
      return NULL;
    g_ptr_array_add(found, g_object_ref(sequence));
  }
  return g_steal_pointer(&found);
}

/**
 * seq_project_find:
 * @self: a project
 * @ref: (type filename): `FILE#ID`, `FILE#NAME`, `FILE#@N`, a `FILE` with one sequence, or a shared `NAME`
 * @cancellable: (nullable): cancels a search by name
 * @error: return location for an error; %SEQ_ERROR_AMBIGUOUS lists the matches
 *
 * Returns: (transfer full): the sequence
 */
SeqSequence *
seq_project_find(SeqProject *self, const char *ref, GCancellable *cancellable, GError **error)
{
  const char *refs[] = { ref, NULL };
  g_autoptr(GPtrArray) found = seq_project_find_all(self, refs, cancellable, error);

  return found != NULL ? g_object_ref(found->pdata[0]) : NULL;
}
