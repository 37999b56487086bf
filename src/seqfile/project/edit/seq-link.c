#include "seqfile/project/edit/seq-link.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/project/edit/seq-edit-private.h"
#include "seqfile/project/edit/seq-guard-private.h"

/* What a job has linked and named already. */
typedef struct {
  SeqDocument *job;
  GHashTable *files; /* a real path to the sequence that links it */
  GHashTable *names;
} Taken;

static void
take(Taken *taken, const char *path, const char *name, SeqSequence *by)
{
  if (path != NULL)
    g_hash_table_insert(taken->files, seq_path_real(path), by);
  if (name != NULL && *name != '\0')
    g_hash_table_insert(taken->names, g_strdup(name), by);
}

static Taken
taken_in(SeqDocument *job)
{
  Taken taken = { job, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                  g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL) };

  for (guint i = 0; i < job->sequences->len; i++) {
    SeqSequence *sequence = job->sequences->pdata[i];

    take(&taken, sequence->config_path, seq_sequence_get_name(sequence), sequence);
  }
  return taken;
}

static void
taken_clear(Taken *taken)
{
  g_hash_table_unref(taken->files);
  g_hash_table_unref(taken->names);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Taken, taken_clear)

static gboolean
check_and_take(Taken *taken, SeqSequence *shared, GError **error)
{
  SeqDocument *job = taken->job;
  SeqDocumentClass *klass = SEQ_DOCUMENT_GET_CLASS(job);
  const char *label = seq_path_relative(job->root, shared->path);
  const char *written = seq_fields_get(shared->fields, SEQ_FIELD_NAME);
  g_autofree char *real = seq_path_real(shared->path);
  g_autofree char *name = written != NULL ? seq_document_expand(job, written, NULL) : NULL;
  SeqSequence *other;

  if (klass->add_links == NULL)
    return seq_fail(error, SEQ_ERROR_REFUSED, _("%s is not a Clover graph, so it cannot link a sequence"),
                    job->label);
  if (!shared->shared)
    return seq_fail(error, SEQ_ERROR_REFUSED,
                    _("%s is not a shared sequence; externalize or export it first"), label);
  if (!seq_path_has_extension(shared->path, klass->shared_extension))
    return seq_fail(
        error, SEQ_ERROR_REFUSED,
        _("%s cannot be linked into a graph: the Clover engine could not run it, as it reads only "
          "%s files"),
        label, klass->shared_extension);
  if (g_hash_table_contains(taken->files, real))
    return seq_fail(error, SEQ_ERROR_REFUSED, _("%s links %s already"), job->label, label);
  other = name != NULL ? g_hash_table_lookup(taken->names, name) : NULL;
  if (other != NULL)
    return seq_sequence_fail(other, error, SEQ_ERROR_REFUSED,
                             _("the name “%s” is used already, so %s cannot be linked; rename one of them"),
                             name, label);
  take(taken, shared->path, name, shared);
  return TRUE;
}

/**
 * seq_document_check_link:
 * @self: a job
 * @shared: the sequence of a shared file
 * @error: return location for why not
 *
 * Returns: whether the job may link it
 */
gboolean
seq_document_check_link(SeqDocument *self, SeqSequence *shared, GError **error)
{
  g_auto(Taken) taken = taken_in(self);

  return check_and_take(&taken, shared, error);
}

/* A linked file's paths resolve in the job that links it. Returns the state file that the job would get,
 * if that is not the one that the file means in its own project. */
static char *
dup_second_counter(SeqDocument *job, SeqSequence *shared)
{
  const char *url = seq_fields_get(shared->fields, SEQ_FIELD_FILE);
  g_autofree char *path = url != NULL ? seq_document_resolve_url(job, url, NULL) : NULL;
  g_autofree char *real = path != NULL ? seq_path_real(path) : NULL;
  const char *own = shared->definition->store_key;

  return real != NULL && own != NULL && strcmp(real, own) != 0 ? g_steal_pointer(&path) : NULL;
}

static gboolean
make_state_path_absolute(SeqPlan *plan, SeqDocument *job, SeqSequence *shared, GError **error)
{
  SeqDocument *file = seq_plan_load(plan, shared->path, NULL);
  g_autoptr(SeqFields) changes = seq_fields_new();
  g_autofree char *url =
      SEQ_DOCUMENT_GET_CLASS(job)->make_absolute_url(job, shared->root, seq_sequence_get_state_path(shared));

  seq_fields_set(changes, SEQ_FIELD_FILE, url);
  return SEQ_DOCUMENT_GET_CLASS(file)->set(file, shared, changes, plan->edits, error);
}

/* Sets `out_foreign` if a file of another project would start a second counter. */
static gboolean
add_links(SeqPlan *plan, SeqDocument *job, GPtrArray *shared, gboolean absolute, gboolean *out_foreign,
          GError **error)
{
  g_auto(Taken) taken = taken_in(job);

  for (guint i = 0; i < shared->len; i++) {
    SeqSequence *sequence = shared->pdata[i];
    g_autofree char *second = dup_second_counter(job, sequence);
    gboolean foreign = second != NULL && strcmp(sequence->root, job->root) != 0;

    if (!check_and_take(&taken, sequence, error))
      return FALSE;
    *out_foreign |= foreign;
    if (foreign && absolute) {
      if (!make_state_path_absolute(plan, job, sequence, error))
        return FALSE;
    } else if (second != NULL) {
      seq_plan_warn(plan,
                    _("In %s, the relative state path of %s means %s, not %s: that starts a second counter, "
                      "which gives the same numbers."),
                    job->label, seq_path_relative(job->root, sequence->path),
                    seq_path_relative(job->root, second),
                    seq_path_relative(job->root, seq_sequence_get_state_path(sequence)));
    }
  }
  return shared->len == 0 || SEQ_DOCUMENT_GET_CLASS(job)->add_links(job, shared, plan->edits, error);
}

gboolean
seq_plan_add_links(SeqPlan *plan, SeqDocument *job, GPtrArray *shared, GError **error)
{
  gboolean foreign = FALSE;

  return add_links(plan, job, shared, FALSE, &foreign, error);
}

static GPtrArray *
load_shared(SeqPlan *plan, const char *const *paths, GError **error)
{
  g_autoptr(GPtrArray) shared = g_ptr_array_new();

  for (guint i = 0; paths[i] != NULL; i++) {
    SeqDocument *file = seq_plan_load(plan, paths[i], error);

    if (file == NULL)
      return NULL;
    if (file->format->role != SEQ_FILE_SHARED) {
      seq_fail(error, SEQ_ERROR_REFUSED, _("%s is not a shared sequence; externalize or export it first"),
               file->label);
      return NULL;
    }
    g_ptr_array_add(shared, file->sequences->pdata[0]);
  }
  return g_steal_pointer(&shared);
}

static SeqChange *
plan_link(SeqPlan *plan, const char *job_path, const char *const *paths, gboolean absolute,
          gboolean *out_foreign, GError **error)
{
  SeqDocument *job = seq_plan_load(plan, job_path, error);
  g_autoptr(GPtrArray) shared = job != NULL ? load_shared(plan, paths, error) : NULL;
  g_autofree char *title = NULL;

  if (shared == NULL || !add_links(plan, job, shared, absolute, out_foreign, error))
    return NULL;
  title = seq_plan_make_title(
      _("Link “%s”"), g_dngettext(GETTEXT_PACKAGE, "Link %u sequence", "Link %u sequences", shared->len),
      shared);
  return seq_plan_finish(plan, SEQ_GUARD_EDIT, title, error);
}

/**
 * seq_project_plan_link:
 * @self: a project
 * @job_path: (type filename): a graph
 * @shared_paths: (array zero-terminated=1) (element-type filename): the `.cfg` files that it is to link
 * @cancellable: (nullable): cancels the planning
 * @error: return location for an error
 *
 * Where a file of another project would start a second counter in this one, the change warns, and its
 * alternative gives that file an absolute state path.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_link(SeqProject *self, const char *job_path, const char *const *shared_paths,
                      GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  g_autoptr(SeqPlan) other_plan = seq_plan_new(self, cancellable);
  gboolean foreign = FALSE;
  SeqChange *change = plan_link(plan, job_path, shared_paths, FALSE, &foreign, error);
  SeqChange *alternative =
      change != NULL && foreign ? plan_link(other_plan, job_path, shared_paths, TRUE, &foreign, NULL) : NULL;

  if (alternative != NULL)
    seq_change_set_alternative(change, _("Use the Absolute Path"), alternative);
  return change;
}
