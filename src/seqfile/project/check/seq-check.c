#include "seqfile/project/check/seq-check.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/project/check/seq-rule-private.h"
#include "seqfile/project/index/seq-cores-private.h"
#include "seqfile/project/seq-project-private.h"
#include "seqfile/store/database/seq-survey.h"
#include "seqfile/store/seq-store-private.h"

static const SeqRule *const tables[] = {
  seq_definition_rules, seq_code_rules, seq_state_rules, seq_kettle_rules, seq_database_rules,
};

/**
 * seq_check_dup_rules:
 *
 * Returns: (transfer full): the id of every rule
 */
GStrv
seq_check_dup_rules(void)
{
  g_autoptr(GStrvBuilder) ids = g_strv_builder_new();

  for (guint i = 0; i < G_N_ELEMENTS(tables); i++) {
    for (const SeqRule *rule = tables[i]; rule->id != NULL; rule++)
      g_strv_builder_add(ids, rule->id);
  }
  return g_strv_builder_end(ids);
}

typedef struct {
  SeqPosition position;
  GError *error;
} Peek;

static void
free_peek(gpointer data)
{
  Peek *peek = data;

  g_clear_error(&peek->error);
  g_free(peek);
}

const SeqPosition *
seq_check_peek(SeqCheck *self, SeqSequence *sequence, GError **error)
{
  const SeqDefinition *definition = seq_sequence_get_definition(sequence, NULL);
  g_autofree char *key = NULL;
  Peek *peek;

  if (definition == NULL || (!self->connect && seq_store_needs_connection(definition)))
    return NULL;
  /* A store that does not exist yet stands wherever the one who asks would begin it. */
  key = g_strdup_printf("%" G_GINT64_FORMAT " %s", definition->initial,
                        definition->store_key != NULL ? definition->store_key : "");
  peek = g_hash_table_lookup(self->positions, key);
  if (peek == NULL) {
    peek = g_new0(Peek, 1);
    g_hash_table_insert(self->positions, g_steal_pointer(&key), peek);
    seq_definition_peek(definition, &peek->position, self->cancellable, &peek->error);
  }
  if (peek->error != NULL)
    g_propagate_error(error, g_error_copy(peek->error));
  return peek->error == NULL ? &peek->position : NULL;
}

const char *
seq_check_remember(SeqCheck *self, gconstpointer key, char *(*make)(SeqCheck *self, gconstpointer key))
{
  gpointer text;

  if (!g_hash_table_lookup_extended(self->memo, key, NULL, &text))
    g_hash_table_insert(self->memo, (gpointer)key, text = make(self, key));
  return text;
}

static void
choose_file(SeqCheck *self, GHashTable *chosen, SeqIndexedFile *file)
{
  if (!seq_indexed_file_is_foreign(file) && g_hash_table_add(chosen, file->path))
    g_ptr_array_add(self->files, g_object_ref(file));
}

static void
choose_path(SeqCheck *self, GHashTable *chosen, SeqLoader *loader, const char *path)
{
  SeqIndexedFile *indexed = seq_index_lookup_file(self->index, path);
  g_autoptr(SeqIndexedFile) file =
      indexed != NULL ? g_object_ref(indexed) : seq_indexed_file_read(loader, path);

  choose_file(self, chosen, file);
}

/* For one that the scan has not searched by this path: it is hidden, a symlink, or outside the project. */
static gboolean
choose_folder(SeqCheck *self, GHashTable *chosen, SeqLoader *loader, const char *folder, GError **error)
{
  g_autoptr(SeqWalk) walk = seq_walk_new(folder, NULL, self->cancellable, error);

  for (guint i = 0; walk != NULL && i < walk->paths->len; i++)
    choose_path(self, chosen, loader, walk->paths->pdata[i]);
  return walk != NULL;
}

static gboolean
is_named(SeqIndexedFile *file, GHashTable *named)
{
  g_autofree char *folder = g_strdup(file->path);

  for (char *slash; (slash = strrchr(folder, G_DIR_SEPARATOR)) != NULL;) {
    *slash = '\0';
    if (g_hash_table_contains(named, folder))
      return TRUE;
  }
  for (guint i = 0; i < file->input_count; i++) {
    if (g_hash_table_contains(named, file->inputs[i].path))
      return TRUE;
  }
  return FALSE;
}

/* A folder stands for the files in it, and any file for the jobs that are read with it too. */
static gboolean
choose_files(SeqCheck *self, SeqLoader *loader, const char *const *paths, GError **error)
{
  g_autoptr(GHashTable) chosen = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) named = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (; *paths != NULL; paths++) {
    char *path = g_canonicalize_filename(*paths, NULL);
    SeqFileRole role = seq_file_role_for_path(path);

    g_hash_table_add(named, path);
    if (g_hash_table_contains(self->index->walk->folders, path))
      continue;
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
      return seq_fail(error, SEQ_ERROR_NOT_FOUND, _("%s does not exist"), *paths);
    if (g_file_test(path, G_FILE_TEST_IS_DIR)) {
      if (!choose_folder(self, chosen, loader, path, error))
        return FALSE;
    } else if (role == SEQ_FILE_JOB || role == SEQ_FILE_SHARED) {
      choose_path(self, chosen, loader, path);
    }
  }
  for (guint i = 0; i < self->index->files->len; i++) {
    if (is_named(self->index->files->pdata[i], named))
      choose_file(self, chosen, self->index->files->pdata[i]);
  }
  return TRUE;
}

/* A job is a share of the files, or else the rules that look at all of them together. */
typedef struct {
  SeqCheck *whole;
  guint shares;
  int next_job;
  GMutex findings_lock;
} Jobs;

static void
run_rule(SeqCheck *self, const Jobs *jobs, guint job)
{
  const SeqRule *rule = self->rule;
  guint64 count = self->files->len;

  if (job == jobs->shares) {
    if (rule->check_all != NULL)
      rule->check_all(self, self->files);
    return;
  }
  for (guint64 i = count * job / jobs->shares;
       i < count * (job + 1) / jobs->shares && !g_cancellable_is_cancelled(self->cancellable); i++) {
    SeqIndexedFile *file = self->files->pdata[i];

    if (rule->check_file != NULL)
      rule->check_file(self, file);
    for (guint j = 0; rule->check_sequence != NULL && j < file->sequences->len; j++)
      rule->check_sequence(self, file->sequences->pdata[j]);
  }
}

/* Each thread has a check of its own, and shares only what is read. */
static gpointer
run_jobs(gpointer data)
{
  g_autoptr(GHashTable) positions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_peek);
  g_autoptr(GHashTable) memo = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  Jobs *jobs = data;
  SeqCheck check = *jobs->whole;

  check.findings = g_ptr_array_new();
  check.positions = positions;
  check.memo = memo;
  seq_survey_begin();
  for (guint job; (job = (guint)g_atomic_int_add(&jobs->next_job, 1)) <= jobs->shares;) {
    for (guint i = 0; i < G_N_ELEMENTS(tables); i++) {
      for (check.rule = tables[i]; check.rule->id != NULL; check.rule++) {
        run_rule(&check, jobs, job);
        g_hash_table_remove_all(memo);
      }
    }
  }
  seq_survey_end();
  g_mutex_lock(&jobs->findings_lock);
  g_ptr_array_extend_and_steal(jobs->whole->findings, check.findings);
  g_mutex_unlock(&jobs->findings_lock);
  return NULL;
}

static void
run_rules(SeqCheck *self)
{
  /* A database is asked once, and by one thread. */
  Jobs jobs = { self, self->connect ? 1 : seq_cores_count_for(self->files->len) };

  g_mutex_init(&jobs.findings_lock);
  seq_cores_run(jobs.shares, run_jobs, &jobs);
  g_mutex_clear(&jobs.findings_lock);
}

static int
compare_findings(gconstpointer a, gconstpointer b)
{
  const SeqFinding *first = *(SeqFinding *const *)a;
  const SeqFinding *second = *(SeqFinding *const *)b;
  int order = strcmp(first->path, second->path);

  order = order != 0 ? order : (int)first->line - (int)second->line;
  order = order != 0 ? order : (int)second->severity - (int)first->severity;
  order = order != 0 ? order : strcmp(first->rule->id, second->rule->id);
  order = order != 0 ? order : strcmp(first->subject, second->subject);
  return order != 0 ? order : strcmp(first->message, second->message);
}

/* Code that several nodes of a graph run is found once for each. */
static GPtrArray *
sort_without_repeats(GPtrArray *findings)
{
  GPtrArray *sorted = g_ptr_array_new_full(findings->len, g_object_unref);

  g_ptr_array_sort(findings, compare_findings);
  for (guint i = 0; i < findings->len; i++) {
    if (i == 0 || compare_findings(&findings->pdata[i - 1], &findings->pdata[i]) != 0)
      g_ptr_array_add(sorted, g_object_ref(findings->pdata[i]));
  }
  return sorted;
}

/**
 * seq_project_check:
 * @self: a project
 * @paths: (array zero-terminated=1) (element-type filename) (nullable): the files and folders to report on,
 *   or %NULL for all; the whole project is consulted either way
 * @expected_rows: how many rows a run is expected to number, or 0
 * @connect: whether databases may be asked
 * @cancellable: (nullable): stops the check
 * @error: return location for an error
 *
 * Returns: (transfer container) (element-type SeqFinding): the findings by file and line, accepted ones too
 */
GPtrArray *
seq_project_check(SeqProject *self, const char *const *paths, guint64 expected_rows, gboolean connect,
                  GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqIndex) index = seq_project_scan(self, cancellable, error);
  g_autoptr(SeqLoader) loader = seq_project_new_loader(self, NULL);
  g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_object_unref);
  g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func(g_object_unref);
  SeqCheck check = { self, index, cancellable, expected_rows, connect, NULL, files, findings };
  const char *const everything[] = { seq_project_get_root(self), NULL };

  if (index == NULL || !choose_files(&check, loader, paths != NULL ? paths : everything, error))
    return NULL;
  run_rules(&check);
  seq_check_mark_accepted(&check, loader);
  return g_cancellable_set_error_if_cancelled(cancellable, error) ? NULL : sort_without_repeats(findings);
}

/**
 * seq_project_plan_fix:
 * @self: a project
 * @finding: one that has a fix label
 * @cancellable: (nullable): stops the planning
 * @error: return location for an error
 *
 * Returns: (transfer full): the change that cures it
 */
SeqChange *
seq_project_plan_fix(SeqProject *self, SeqFinding *finding, GCancellable *cancellable, GError **error)
{
  if (finding->fix_label != NULL)
    return finding->rule->plan_fix(self, finding, cancellable, error);
  seq_fail(error, SEQ_ERROR_REFUSED, _("%s:%u: there is no safe automatic fix for this: %s"),
           seq_path_relative(finding->root, finding->path), finding->line, finding->message);
  return NULL;
}
