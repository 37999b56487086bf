#include "seqfile/project/edit/seq-share.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-limits-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/format/own/seq-key-column-conf-private.h"
#include "seqfile/project/edit/seq-edit-private.h"
#include "seqfile/project/edit/seq-guard-private.h"
#include "seqfile/project/seq-project-private.h"
#include "seqfile/project/uses/seq-plan-uses-private.h"

static const SeqDocumentClass *
class_of(SeqSequence *sequence)
{
  return g_type_class_peek(seq_format_for_path(sequence->path)->get_type());
}

/**
 * seq_sequence_can_export:
 * @self: a sequence
 *
 * Returns: whether it is one of a job's own, in a format that has shared files
 */
gboolean
seq_sequence_can_export(SeqSequence *self)
{
  return !self->shared && !seq_sequence_is_linked(self) && class_of(self)->shared_extension != NULL;
}

/**
 * seq_sequence_can_externalize:
 * @self: a sequence
 *
 * Returns: whether it is one of a job's own, in a format that has links
 */
gboolean
seq_sequence_can_externalize(SeqSequence *self)
{
  return seq_sequence_can_export(self) && class_of(self)->set_link != NULL;
}

/**
 * seq_sequence_can_internalize:
 * @self: a sequence
 *
 * Returns: whether it is a link
 */
gboolean
seq_sequence_can_internalize(SeqSequence *self)
{
  return seq_sequence_is_linked(self);
}

/* `counts` holds, by path in lower case, the next number to try: a project may be checked out on a system
 * that ignores case. */
static char *
find_free_path(const char *folder, const char *name, const char *extension, GHashTable *counts)
{
  g_autofree char *file_name = seq_make_file_name(name);
  g_autofree char *stem = g_build_filename(folder, file_name, NULL);
  g_autofree char *first = g_strconcat(stem, extension, NULL);
  g_autofree char *first_key = g_utf8_casefold(first, -1);

  for (guint number = MAX(GPOINTER_TO_UINT(g_hash_table_lookup(counts, first_key)), 1);; number++) {
    g_autofree char *path =
        number == 1 ? g_strdup(first) : g_strdup_printf("%s_%u%s", stem, number, extension);
    g_autofree char *key = g_utf8_casefold(path, -1);

    if (g_hash_table_contains(counts, key) || g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
      continue;
    g_hash_table_insert(counts, g_steal_pointer(&key), GUINT_TO_POINTER(1));
    g_hash_table_insert(counts, g_steal_pointer(&first_key), GUINT_TO_POINTER(number + 1));
    return g_steal_pointer(&path);
  }
}

/**
 * seq_project_suggest_shared_path:
 * @self: a project
 * @folder: (nullable) (type filename): where the file is to be; the default is the sequence folder
 * @name: a sequence's name
 * @extension: ".cfg" or ".sequence"
 *
 * Returns: (transfer full) (type filename): an absolute path that no file has
 */
char *
seq_project_suggest_shared_path(SeqProject *self, const char *folder, const char *name, const char *extension)
{
  g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *absolute = folder != NULL
                                  ? g_canonicalize_filename(folder, NULL)
                                  : seq_project_dup_sequence_folder_in(self, seq_project_get_root(self));

  return find_free_path(absolute, name, extension, counts);
}

/* In a folder of several projects, each sequence stays in its own. */
static const char *
find_sequence_folder(SeqProject *self, const char *root, GHashTable *by_root)
{
  if (!g_hash_table_contains(by_root, root))
    g_hash_table_insert(by_root, (gpointer)root, seq_project_dup_sequence_folder_in(self, root));
  return g_hash_table_lookup(by_root, root);
}

/**
 * seq_project_suggest_shared_paths:
 * @self: a project
 * @sequences: (element-type SeqSequence): sequences to externalize or export
 * @folder: (nullable) (type filename): where the files are to be; the default is the sequence folder
 *
 * Returns: (transfer full) (array zero-terminated=1) (element-type filename): for each an absolute path that
 *   no file has, all different
 */
GStrv
seq_project_suggest_shared_paths(SeqProject *self, GPtrArray *sequences, const char *folder)
{
  g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr(GHashTable) by_root = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  g_autofree char *absolute = folder != NULL ? g_canonicalize_filename(folder, NULL) : NULL;
  GStrv paths = g_new0(char *, sequences->len + 1);

  for (guint i = 0; i < sequences->len; i++) {
    SeqSequence *sequence = sequences->pdata[i];
    const char *extension = class_of(sequence)->shared_extension;

    paths[i] =
        find_free_path(absolute != NULL ? absolute : find_sequence_folder(self, sequence->root, by_root),
                       seq_sequence_get_title(sequence), extension != NULL ? extension : ".sequence", counts);
  }
  return paths;
}

/* An unknown parameter stops it too: in a graph that fails loudly, while a .cfg would count from 0. */
static gboolean
check_movable(SeqSequence *sequence, GError **error)
{
  const SeqProblem *problem = seq_sequence_find_blocker(sequence);

  return problem == NULL || seq_sequence_fail(sequence, error, SEQ_ERROR_INVALID, _("mend “%s” first: %s"),
                                              seq_sequence_get_title(sequence), problem->message);
}

static gboolean
check_target(SeqSequence *sequence, const char *path, GHashTable *targets, GError **error)
{
  const char *extension = class_of(sequence)->shared_extension;
  const char *label = seq_path_relative(sequence->root, path);

  if (!seq_path_has_extension(path, extension))
    return seq_fail(error, SEQ_ERROR_INVALID, _("%s needs the extension %s to hold “%s”"), label, extension,
                    seq_sequence_get_title(sequence));
  if (!g_hash_table_add(targets, seq_path_real(path)))
    return seq_fail(error, SEQ_ERROR_INVALID, _("%s can hold only one sequence; give each its own file"),
                    label);
  return TRUE;
}

/* The fields as the shared file must have them: what the job's format supplies by default, written out. */
static SeqFields *
dup_shared_fields(SeqSequence *sequence)
{
  static const char *const required[] = { SEQ_FIELD_START, SEQ_FIELD_STEP };
  SeqFields *fields = seq_fields_copy(sequence->fields);

  for (gsize i = 0; i < G_N_ELEMENTS(required); i++) {
    if (!seq_fields_is_filled(fields, required[i]))
      seq_fields_set(fields, required[i], seq_fields_get(sequence->resolved, required[i]));
  }
  return fields;
}

/* Puts the text of a new file over the whole of an existing one. */
static gboolean
replace_file(SeqPlan *plan, SeqDocument *blank, const SeqFields *fields, GError **error)
{
  g_autoptr(SeqEdits) fresh = seq_edits_new();
  g_autoptr(GBytes) bytes =
      seq_loader_read(plan->loader, blank->path, blank->label, SEQ_LIMIT_SMALL_FILE_BYTES, NULL, error);
  g_autoptr(SeqSource) old =
      bytes != NULL ? seq_source_new(blank->path, blank->label, bytes, blank->source->encoding, error) : NULL;
  SeqIndex *index = old != NULL ? seq_plan_get_index(plan, error) : NULL;
  g_autoptr(GPtrArray) links = NULL;
  g_autofree char *names = NULL;

  if (index == NULL || !SEQ_DOCUMENT_GET_CLASS(blank)->add(blank, fields, fresh, error) ||
      !seq_edits_seal(fresh, error))
    return FALSE;
  seq_edits_splice(plan->edits, old, 0, old->length, seq_edits_lookup(fresh, blank->path)->after->text);
  links = seq_index_list_links(index, blank->path);
  names = seq_plan_describe_sequences(plan, links);
  if (links->len > 0)
    seq_plan_warn(plan, _("%s exists already, and will be replaced. It is linked as %s."), blank->label,
                  names);
  else
    seq_plan_warn(plan, _("%s exists already, and will be replaced."), blank->label);
  return TRUE;
}

static void
note_local_parameters(SeqPlan *plan, SeqDocument *job, SeqSequence *sequence, SeqDocument *shared)
{
  for (guint i = 0; i < seq_fields_get_count(sequence->fields); i++) {
    const char *text = seq_fields_get(sequence->fields, seq_fields_get_key(sequence->fields, i));
    g_autofree char *here = strstr(text, "${") != NULL ? seq_document_expand(job, text, NULL) : NULL;
    g_autofree char *there = here != NULL ? seq_document_expand(shared, text, NULL) : NULL;

    if (here != NULL && g_strcmp0(here, there) != 0)
      seq_plan_note(plan,
                    _("%s keeps “%s” as written. Only %s defines that as “%s”, so another graph must define "
                      "the parameter before it links the file."),
                    shared->label, text, job->label, here);
  }
}

static gboolean
write_shared(SeqPlan *plan, SeqDocument *job, SeqSequence *sequence, const char *path, GError **error)
{
  SeqDocumentClass *job_class = SEQ_DOCUMENT_GET_CLASS(job);
  g_autoptr(SeqDocument) blank = seq_document_new_blank(plan->loader, path, error);
  g_autoptr(SeqFields) fields = NULL;

  if (blank == NULL)
    return FALSE;
  fields = job_class->dup_shared_fields != NULL ? job_class->dup_shared_fields(job, sequence, error)
                                                : dup_shared_fields(sequence);
  if (fields == NULL)
    return FALSE;
  if (job_class->dup_shared_fields == NULL)
    note_local_parameters(plan, job, sequence, blank);
  seq_plan_warn_of_second_counter(plan, sequence, blank, fields);
  if (g_file_test(path, G_FILE_TEST_EXISTS))
    return replace_file(plan, blank, fields, error);
  return SEQ_DOCUMENT_GET_CLASS(blank)->add(blank, fields, plan->edits, error);
}

static gboolean
move_out(SeqPlan *plan, SeqSequence *sequence, const char *path, gboolean link, GHashTable *targets,
         GError **error)
{
  SeqDocument *job;

  if ((sequence = seq_plan_refresh(plan, sequence, &job, error)) == NULL)
    return FALSE;
  if (sequence->shared || seq_sequence_is_linked(sequence))
    return seq_sequence_fail(sequence, error, SEQ_ERROR_REFUSED, _("“%s” is in a shared file already"),
                             seq_sequence_get_title(sequence));
  if (link ? !seq_sequence_can_externalize(sequence) : !seq_sequence_can_export(sequence))
    return seq_sequence_fail(sequence, error, SEQ_ERROR_REFUSED,
                             _("this kind of file cannot link “%s”; it can only be exported"),
                             seq_sequence_get_title(sequence));
  return check_movable(sequence, error) && check_target(sequence, path, targets, error) &&
         write_shared(plan, job, sequence, path, error) &&
         (!link || seq_key_column_move(plan->loader, sequence, path, plan->edits, error)) &&
         (!link || SEQ_DOCUMENT_GET_CLASS(job)->set_link(job, sequence, path, sequence->persistent,
                                                         plan->edits, error));
}

static SeqChange *
plan_move_out(SeqProject *self, GPtrArray *sequences, const char *const *paths, gboolean link,
              const char *title, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  g_autoptr(GHashTable) targets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  if (g_strv_length((GStrv)paths) != sequences->len) {
    seq_fail(error, SEQ_ERROR_INVALID, _("Each sequence needs one file"));
    return NULL;
  }
  for (guint i = 0; i < sequences->len; i++) {
    g_autofree char *path = g_canonicalize_filename(paths[i], NULL);

    if (!move_out(plan, sequences->pdata[i], path, link, targets, error))
      return NULL;
  }
  return seq_plan_finish(plan, SEQ_GUARD_PRESERVE, title, error);
}

/**
 * seq_project_plan_externalize:
 * @self: a project
 * @sequences: (element-type SeqSequence): internal sequences
 * @paths: (array zero-terminated=1) (element-type filename): a file for each. Replacing one needs confirming.
 * @cancellable: (nullable): cancels the planning
 * @error: return location for an error
 *
 * Moves each definition to its file, and leaves a link with the same id in its place.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_externalize(SeqProject *self, GPtrArray *sequences, const char *const *paths,
                             GCancellable *cancellable, GError **error)
{
  g_autofree char *title = seq_plan_make_title(
      _("Externalize “%s”"),
      g_dngettext(GETTEXT_PACKAGE, "Externalize %u sequence", "Externalize %u sequences", sequences->len),
      sequences);

  return plan_move_out(self, sequences, paths, TRUE, title, cancellable, error);
}

/**
 * seq_project_plan_export:
 * @self: a project
 * @sequences: (element-type SeqSequence): internal sequences
 * @paths: (array zero-terminated=1) (element-type filename): a file for each. Replacing one needs confirming.
 * @cancellable: (nullable): cancels the planning
 * @error: return location for an error
 *
 * Writes the same files as seq_project_plan_externalize(), and leaves the jobs untouched.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_export(SeqProject *self, GPtrArray *sequences, const char *const *paths,
                        GCancellable *cancellable, GError **error)
{
  g_autofree char *title = seq_plan_make_title(
      _("Export “%s”"),
      g_dngettext(GETTEXT_PACKAGE, "Export %u sequence", "Export %u sequences", sequences->len), sequences);

  return plan_move_out(self, sequences, paths, FALSE, title, cancellable, error);
}

/**
 * seq_project_plan_internalize:
 * @self: a project
 * @sequences: (element-type SeqSequence): links
 * @cancellable: (nullable): cancels the planning
 * @error: return location for an error
 *
 * Copies each linked definition into its job, in the link's place and with its id. The linked file stays.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_internalize(SeqProject *self, GPtrArray *sequences, GCancellable *cancellable,
                             GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  g_autoptr(GPtrArray) fresh = seq_plan_refresh_all(plan, sequences, error);
  g_autofree char *title = NULL;

  if (fresh == NULL)
    return NULL;
  for (guint i = 0; i < fresh->len; i++) {
    SeqSequence *link = fresh->pdata[i];
    SeqDocument *job = seq_plan_load(plan, link->path, NULL);

    if (!seq_sequence_can_internalize(link)) {
      seq_sequence_fail(link, error, SEQ_ERROR_REFUSED,
                        _("“%s” is not a link, so there is nothing to internalize"),
                        seq_sequence_get_title(link));
      return NULL;
    }
    if (!check_movable(link, error) || !seq_key_column_embed(plan->loader, link, plan->edits, error) ||
        !SEQ_DOCUMENT_GET_CLASS(job)->embed(job, link, plan->edits, error))
      return NULL;
  }
  title = seq_plan_make_title(
      _("Internalize “%s”"),
      g_dngettext(GETTEXT_PACKAGE, "Internalize %u sequence", "Internalize %u sequences", fresh->len), fresh);
  return seq_plan_finish(plan, SEQ_GUARD_PRESERVE, title, error);
}
