/* The rules for Pentaho and Hop. docs/pentaho-hop.md explains them to users. */
#include <glib/gi18n-lib.h>

#include "seqfile/format/kettle/seq-kettle-counter-private.h"
#include "seqfile/format/kettle/seq-kettle-step-private.h"
#include "seqfile/project/check/seq-rule-private.h"

static void
check_wrap(SeqCheck *check, SeqSequence *sequence)
{
  const SeqDefinition *definition = seq_sequence_get_definition(sequence, NULL);
  g_autofree char *range = NULL;
  g_autofree char *rows = NULL;

  if (definition == NULL || seq_definition_count_left(definition, definition->start) >= check->expected_rows)
    return;
  range = seq_kettle_describe_range(sequence);
  rows = g_strdup_printf("%" G_GUINT64_FORMAT, check->expected_rows);
  if (range != NULL)
    seq_check_report(check, sequence,
                     _("“%s” has too few numbers for %s rows. %s Raise the maximum, or widen the range."),
                     sequence->id != NULL ? sequence->id : seq_sequence_get_title(sequence), rows, range);
}

static void
report_counter(SeqCheck *check, GPtrArray *users)
{
  SeqSequence *first = g_ptr_array_index(users, 0);
  g_autofree char *sharing = seq_kettle_describe_sharing(first, users, first);
  SeqFinding *finding = seq_check_report(check, first, _("Step “%s”, counter “%s”: %s"), first->id,
                                         seq_fields_get(first->resolved, SEQ_RESOLVED_COUNTER_KEY), sharing);

  finding->severity = SEQ_SEVERITY_NOTE;
  for (guint i = 0; i < users->len; i++) {
    SeqSequence *user = g_ptr_array_index(users, i);

    if (seq_kettle_settings_differ(first, user))
      finding->severity = SEQ_SEVERITY_ERROR;
    else if (!seq_fields_is_filled(user->resolved, SEQ_FIELD_COUNTER))
      finding->severity = MAX(finding->severity, SEQ_SEVERITY_WARNING);
  }
}

static void
check_sharing(SeqCheck *check, SeqIndexedFile *file)
{
  g_autoptr(GHashTable) counters = NULL;

  if (file->sequences->len < 2 || !seq_kettle_is_format(seq_sequence_get_format(file->sequences->pdata[0])))
    return;
  counters = seq_kettle_group_by_counter(file->sequences);
  for (guint i = 0; i < file->sequences->len; i++) {
    GPtrArray *users = seq_kettle_lookup_counter(counters, g_ptr_array_index(file->sequences, i));

    if (users != NULL && users->len > 1 && users->pdata[0] == file->sequences->pdata[i])
      report_counter(check, users);
  }
}

static void
check_connection(SeqCheck *check, SeqSequence *sequence)
{
  for (guint i = 0; i < sequence->problems->len; i++) {
    const SeqProblem *problem = &g_array_index(sequence->problems, SeqProblem, i);

    if (problem->kind == SEQ_PROBLEM_MISSING_CONNECTION)
      seq_check_report(check, sequence, _("“%s”: %s"), seq_sequence_get_title(sequence), problem->message);
  }
}

const SeqRule seq_kettle_rules[] = {
  { "silent-wrap", SEQ_SEVERITY_WARNING, N_("A counter would repeat its numbers within the expected rows."),
    .check_sequence = check_wrap },
  { "shared-counter", SEQ_SEVERITY_WARNING, N_("Several steps draw from one counter, through their names."),
    .check_file = check_sharing },
  { "missing-connection", SEQ_SEVERITY_ERROR, N_("A sequence names a connection that is not defined."),
    .check_sequence = check_connection },
  { NULL },
};
