/* What is wrong with a state file, and with the way that graphs share it. A store's drawers are searched
 * once for a rule, however many of them there are. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/project/check/seq-git-private.h"
#include "seqfile/project/check/seq-rule-private.h"
#include "seqfile/project/index/seq-places-private.h"

/* A state file's store key is its real path. NULL for any other store. */
static const char *
get_real_state_path(SeqSequence *sequence)
{
  return seq_sequence_get_state_path(sequence) != NULL ? seq_sequence_get_store_key(sequence) : NULL;
}

static GPtrArray *
get_drawers(SeqCheck *check, SeqSequence *sequence)
{
  return seq_index_get_drawers(check->index, get_real_state_path(sequence));
}

static const char *
get_state_label(SeqSequence *sequence)
{
  return seq_path_relative(sequence->root, seq_sequence_get_state_path(sequence));
}

static char *
describe_files(GPtrArray *sequences)
{
  return seq_sequences_describe_files(sequences, seq_sequence_get_root(sequences->pdata[0]));
}

static void
check_state(SeqCheck *check, SeqSequence *sequence)
{
  g_autoptr(GError) error = NULL;

  if (seq_sequence_get_state_path(sequence) != NULL && seq_check_peek(check, sequence, &error) == NULL &&
      error != NULL)
    seq_check_report(check, sequence, "%s", error->message);
}

static char *
describe_directions(SeqCheck *check, gconstpointer key)
{
  const GPtrArray *drawers = key;
  g_autoptr(GPtrArray) rising = g_ptr_array_new();
  g_autoptr(GPtrArray) falling = g_ptr_array_new();
  g_autofree char *up = NULL;
  g_autofree char *down = NULL;

  for (guint i = 0; i < drawers->len; i++) {
    const SeqDefinition *definition = seq_sequence_get_definition(drawers->pdata[i], NULL);

    if (definition != NULL)
      g_ptr_array_add(definition->step > 0 ? rising : falling, drawers->pdata[i]);
  }
  if (rising->len == 0 || falling->len == 0)
    return NULL;
  up = describe_files(rising);
  down = describe_files(falling);
  return g_strdup_printf(
      _("%s counts up in %s and down in %s, so numbers repeat. Give each direction its own "
        "state file."),
      get_state_label(rising->pdata[0]), up, down);
}

static void
check_directions(SeqCheck *check, SeqSequence *sequence)
{
  GPtrArray *drawers = get_drawers(check, sequence);
  const char *conflict =
      drawers != NULL && drawers->len > 1 ? seq_check_remember(check, drawers, describe_directions) : NULL;

  if (conflict != NULL && g_hash_table_contains(check->index->drawing, sequence))
    seq_check_report(check, sequence, "%s", conflict);
}

/* One sequence of each job. */
static GPtrArray *
select_jobs(const GPtrArray *sequences)
{
  GPtrArray *jobs = g_ptr_array_new();
  const char *previous = NULL;

  for (guint i = 0; i < sequences->len; i++) {
    SeqSequence *sequence = sequences->pdata[i];

    if (!sequence->shared && g_strcmp0(sequence->path, previous) != 0)
      g_ptr_array_add(jobs, sequence);
    previous = sequence->path;
  }
  return jobs;
}

static char *
describe_sharing(SeqCheck *check, gconstpointer drawers)
{
  g_autoptr(GPtrArray) jobs = select_jobs(drawers);

  return jobs->len > 1 ? describe_files(jobs) : NULL;
}

static void
check_sharing(SeqCheck *check, SeqSequence *sequence)
{
  GPtrArray *drawers = sequence->shared ? NULL : get_drawers(check, sequence);
  const char *graphs =
      drawers != NULL && drawers->len > 1 ? seq_check_remember(check, drawers, describe_sharing) : NULL;

  if (graphs != NULL)
    seq_check_report(check, sequence, _("%s is shared by %s. Run only one of them at a time."),
                     get_state_label(sequence), graphs);
}

static gboolean
may_draw(SeqCheck *check, SeqSequence *sequence)
{
  g_autoptr(GPtrArray) uses = seq_index_list_uses(check->index, sequence);

  for (guint i = 0; i < uses->len; i++) {
    SeqUse *use = uses->pdata[i];

    if (use->state == SEQ_USE_LIVE && use->action != SEQ_USE_RESET && use->action != SEQ_USE_CURRENT)
      return TRUE;
  }
  return FALSE;
}

static GPtrArray *
list_drawing_jobs(SeqCheck *check, GPtrArray *drawers)
{
  g_autoptr(GPtrArray) drawing = g_ptr_array_new();

  for (guint i = 0; i < drawers->len; i++) {
    if (may_draw(check, drawers->pdata[i]))
      g_ptr_array_add(drawing, drawers->pdata[i]);
  }
  return select_jobs(drawing);
}

static gboolean
resets_state_file(SeqUse *use)
{
  return seq_use_is_live(use) && seq_use_resets(use) && use->sequence != NULL &&
         seq_sequence_get_state_path(use->sequence) != NULL;
}

static void
check_shared_reset(SeqCheck *check, SeqUse *use, GHashTable *jobs_by_store)
{
  GPtrArray *drawers = get_drawers(check, use->sequence);
  GPtrArray *jobs = g_hash_table_lookup(jobs_by_store, drawers);
  g_autofree char *graphs = NULL;

  if (drawers == NULL)
    return;
  if (jobs == NULL)
    g_hash_table_insert(jobs_by_store, drawers, jobs = list_drawing_jobs(check, drawers));
  if (jobs->len == 0 || (jobs->len == 1 && strcmp(seq_sequence_get_path(jobs->pdata[0]), use->job_path) == 0))
    return;
  graphs = describe_files(jobs);
  seq_check_report_use(check, use,
                       _("%s resets %s, which is drawn from by %s, so numbers repeat. Remove the reset, or "
                         "give this graph its own state file."),
                       seq_path_relative(use->sequence->root, use->job_path), get_state_label(use->sequence),
                       graphs);
}

static void
check_shared_resets(SeqCheck *check, GPtrArray *files)
{
  g_autoptr(GHashTable) jobs_by_store =
      g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);

  for (guint i = 0; i < files->len; i++) {
    GPtrArray *uses = SEQ_INDEXED_FILE(files->pdata[i])->uses;

    for (guint j = 0; j < uses->len; j++) {
      if (resets_state_file(uses->pdata[j]))
        check_shared_reset(check, uses->pdata[j], jobs_by_store);
    }
  }
}

static void
check_resets(SeqCheck *check, SeqIndexedFile *file)
{
  for (guint i = 0; i < file->uses->len; i++) {
    SeqUse *use = file->uses->pdata[i];

    if (resets_state_file(use))
      seq_check_report_use(check, use,
                           _("“%s” is reset here, so the numbers that %s has counted are given again."),
                           seq_sequence_get_title(use->sequence), get_state_label(use->sequence));
  }
}

static void
check_tracking(SeqCheck *check, GPtrArray *files)
{
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GPtrArray) sequences = g_ptr_array_new();
  g_autoptr(GPtrArray) paths = g_ptr_array_new();
  g_autoptr(GHashTable) tracked = NULL;

  for (guint i = 0; i < files->len; i++) {
    GPtrArray *defined = seq_indexed_file_get_sequences(files->pdata[i]);

    for (guint j = 0; j < defined->len; j++) {
      const char *real = get_real_state_path(defined->pdata[j]);

      if (real != NULL && g_hash_table_add(seen, (gpointer)real)) {
        g_ptr_array_add(sequences, defined->pdata[j]);
        g_ptr_array_add(paths, (gpointer)real);
      }
    }
  }
  tracked = seq_git_select_tracked(paths, check->cancellable);
  for (guint i = 0; i < paths->len; i++) {
    if (g_hash_table_contains(tracked, paths->pdata[i]))
      seq_check_report(
          check, sequences->pdata[i],
          _("git tracks %s, so a checkout or a deployment rewinds it. Keep a copy, untrack it with "
            "“git rm --cached”, and ignore it."),
          get_state_label(sequences->pdata[i]));
  }
}

/* The same for paths that Windows and macOS take for one file. */
static char *
fold_path(const char *path)
{
  g_autofree char *valid = NULL;
  g_autofree char *folded = NULL;

  if (g_str_is_ascii(path))
    return g_ascii_strdown(path, -1);
  valid = g_utf8_make_valid(path, -1);
  folded = g_utf8_casefold(valid, -1);
  return g_utf8_normalize(folded, -1, G_NORMALIZE_DEFAULT);
}

static void
check_spelling(SeqCheck *check, SeqSequence *sequence, GHashTable *present)
{
  const char *path = seq_sequence_get_state_path(sequence);
  g_autofree char *folded = path != NULL ? fold_path(path) : NULL;
  const char *found = folded != NULL ? g_hash_table_lookup(present, folded) : NULL;

  if (found != NULL && strcmp(found, path) != 0 && !g_file_test(path, G_FILE_TEST_EXISTS))
    seq_check_report(
        check, sequence,
        _("%s does not exist, but %s does. On this system they are two files, so the numbers would "
          "begin again. Rename the file."),
        get_state_label(sequence), seq_path_relative(sequence->root, found));
}

static void
check_spellings(SeqCheck *check, GPtrArray *files)
{
  g_autoptr(GHashTable) present = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *states = check->index->walk->states;

  for (guint i = 0; i < states->len; i++)
    g_hash_table_insert(present, fold_path(states->pdata[i]), states->pdata[i]);
  for (guint i = 0; states->len > 0 && i < files->len; i++) {
    GPtrArray *sequences = seq_indexed_file_get_sequences(files->pdata[i]);

    for (guint j = 0; j < sequences->len; j++)
      check_spelling(check, sequences->pdata[j], present);
  }
}

const SeqRule seq_state_rules[] = {
  { "corrupt-state", SEQ_SEVERITY_ERROR, N_("A state file cannot be read"), check_state },
  { "misspelled-state", SEQ_SEVERITY_ERROR, N_("A state file exists only under another spelling"),
    .check_all = check_spellings, .title = N_("state file misspelled") },
  { "conflicting-steps", SEQ_SEVERITY_WARNING, N_("One state file counts in both directions"),
    check_directions, .title = N_("conflicting steps") },
  { "shared-reset", SEQ_SEVERITY_WARNING, N_("Code resets a state file that another graph draws from"),
    .check_all = check_shared_resets, .title = N_("shared and reset") },
  { "tracked-state", SEQ_SEVERITY_WARNING, N_("Git tracks a state file"), .check_all = check_tracking,
    .title = N_("tracked by git") },
  { "reset-in-code", SEQ_SEVERITY_NOTE, N_("Code resets a persistent sequence"), .check_file = check_resets },
  { "shared-state", SEQ_SEVERITY_NOTE, N_("Several graphs share a state file"), check_sharing },
  { NULL },
};
