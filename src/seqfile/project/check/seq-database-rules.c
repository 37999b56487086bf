#include "seqfile/project/check/seq-rule-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-number.h"
#include "seqfile/project/database/seq-catch-up.h"
#include "seqfile/project/database/seq-key-column-private.h"
#include "seqfile/project/seq-project-private.h"

static void
compare_with_keys(SeqCheck *check, SeqKeyReader *reader, SeqSequence *sequence)
{
  g_auto(SeqKeyBound) bound = { 0 };
  g_autoptr(GError) error = NULL;
  g_autofree char *next = NULL;
  g_autofree char *key = NULL;
  const SeqPosition *position;

  if (!seq_key_reader_read(reader, sequence, &bound, &error)) {
    seq_check_report(check, sequence, _("“%s” cannot be compared with its key column: %s"),
                     seq_sequence_get_title(sequence), error->message);
    return;
  }
  position = bound.found ? seq_check_peek(check, sequence, NULL) : NULL;
  if (position == NULL || !position->known ||
      (bound.descending ? position->next < bound.key : position->next > bound.key))
    return;
  next = seq_number_format(position->next);
  key = seq_number_format(bound.key);
  seq_check_report(check, sequence,
                   _("The next value of “%s” is %s, but %s already holds %s, so keys will repeat. Catch up."),
                   seq_sequence_get_title(sequence), next, bound.column, key)
      ->fix_label = _("Catch Up");
}

static void
check_behind(SeqCheck *check, GPtrArray *files)
{
  g_autoptr(SeqLoader) loader = seq_project_new_loader(check->project, NULL);
  g_autoptr(SeqKeyReader) reader = seq_key_reader_new(loader, check->cancellable);
  g_autoptr(GHashTable) shared = g_hash_table_new(g_str_hash, g_str_equal);

  for (guint i = 0; check->connect && i < files->len; i++) {
    GPtrArray *sequences = seq_indexed_file_get_sequences(files->pdata[i]);

    for (guint j = 0; j < sequences->len; j++) {
      if (seq_sequence_can_catch_up(sequences->pdata[j], shared) &&
          seq_sequence_find_blocker(sequences->pdata[j]) == NULL)
        compare_with_keys(check, reader, sequences->pdata[j]);
    }
  }
}

static SeqChange *
plan_catch_up(SeqProject *project, SeqFinding *finding, GCancellable *cancellable, GError **error)
{
  g_autoptr(GPtrArray) one = g_ptr_array_new();

  g_ptr_array_add(one, finding->sequence);
  return seq_project_plan_catch_up(project, one, cancellable, error);
}

const SeqRule seq_database_rules[] = {
  { "behind-column", SEQ_SEVERITY_ERROR,
    N_("The next value is not beyond the keys in the sequence’s key column."), .check_all = check_behind,
    .plan_fix = plan_catch_up },
  { NULL },
};
