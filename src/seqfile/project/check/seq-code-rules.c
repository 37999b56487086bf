/* What is wrong with the way that code uses sequences. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-number.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/project/check/seq-rule-private.h"
#include "seqfile/project/edit/seq-edit.h"
#include "seqfile/project/index/seq-leftovers.h"
#include "seqfile/project/index/seq-places-private.h"

#define WARNING_PERCENT 80

static void
check_defined(SeqCheck *check, SeqIndexedFile *file)
{
  const char *job = seq_path_relative(file->root, file->path);

  for (guint i = 0; i < file->uses->len; i++) {
    SeqUse *use = file->uses->pdata[i];

    if (!use->is_undefined || !seq_use_is_live(use))
      continue;
    if (*use->target == '\0')
      seq_check_report_use(check, use, _("%s has no sequence to fill this field. Create or link one."), job);
    else if (use->by_name)
      seq_check_report_use(check, use,
                           _("%s has no sequence named “%s”. Create or link it, or correct the name."), job,
                           use->target);
    else
      seq_check_report_use(check, use,
                           _("%s has no sequence with the id “%s”. Create or link it, or correct the id."),
                           job, use->target);
  }
}

static void
check_lifecycle(SeqCheck *check, SeqIndexedFile *file)
{
  static const char *const functions[] = { "init", "preExecute", "postExecute", NULL };

  for (guint i = 0; i < file->uses->len; i++) {
    SeqUse *use = file->uses->pdata[i];

    if (use->sequence != NULL && seq_use_is_live(use) && use->action != SEQ_USE_REFERENCE &&
        use->function != NULL && g_strv_contains(functions, use->function))
      seq_check_report_use(
          check, use,
          _("“%s” is used in %s(), where the engine does not promise that it is ready. Use it "
            "where records are processed."),
          seq_sequence_get_title(use->sequence), use->function);
  }
}

static void
check_names(SeqCheck *check, SeqIndexedFile *file)
{
  g_autoptr(GHashTable) called = NULL;

  if (file->sequences->len < 2)
    return;
  called = g_hash_table_new(g_str_hash, g_str_equal);
  for (guint i = 0; i < file->uses->len; i++) {
    SeqUse *use = file->uses->pdata[i];

    if (use->by_name && use->sequence != NULL && seq_use_is_live(use))
      g_hash_table_insert(called, use->target, use->sequence);
  }
  for (guint i = 0; i < file->sequences->len; i++) {
    SeqSequence *sequence = file->sequences->pdata[i];
    const char *name = seq_sequence_get_name(sequence);
    SeqSequence *winner = name != NULL ? g_hash_table_lookup(called, name) : NULL;

    if (winner != NULL && g_strcmp0(winner->id, sequence->id) != 0 &&
        (sequence->config_path == NULL || g_strcmp0(winner->config_path, sequence->config_path) != 0))
      seq_check_report(check, sequence,
                       _("%s and %s are both named “%s”, and code that calls the name always gets %s. Rename "
                         "one of them."),
                       sequence->id, winner->id, name, winner->id);
  }
}

static void
report_overflow(SeqCheck *check, SeqSequence *sequence, gint64 next, GPtrArray *narrow)
{
  gint64 limit = sequence->definition->step > 0 ? G_MAXINT32 : G_MININT32;
  guint64 left = seq_count_left_in_32_bits(sequence, next);
  gboolean is_past = left == 0;
  g_autofree char *places = NULL;
  g_autofree char *position = NULL;
  g_autofree char *count = NULL;

  if (!is_past && next * 100 / limit < WARNING_PERCENT && left >= check->expected_rows)
    return;
  places = seq_uses_describe_places(narrow, sequence->root);
  position = seq_number_format(next);
  count = seq_number_format((gint64)left);
  if (is_past)
    seq_check_report(check, sequence,
                     _("“%s” is at %s, past the 32 bits that it is drawn with at %s, so rows get wrapped "
                       "numbers. Draw it as long, into a long field."),
                     seq_sequence_get_title(sequence), position, places)
        ->severity = SEQ_SEVERITY_ERROR;
  else
    seq_check_report(check, sequence,
                     limit > 0
                         ? _("“%s” is at %s and is drawn as a 32-bit integer at %s. Numbers left: %s; then "
                             "they turn negative. Draw it as long, into a long field.")
                         : _("“%s” is at %s and is drawn as a 32-bit integer at %s. Numbers left: %s; then "
                             "they turn positive. Draw it as long, into a long field."),
                     seq_sequence_get_title(sequence), position, places, count);
}

static void
check_room(SeqCheck *check, SeqSequence *sequence)
{
  const SeqPosition *position = check->expected_rows > 0 ? seq_check_peek(check, sequence, NULL) : NULL;
  g_autofree char *next = NULL;
  g_autofree char *count = NULL;
  guint64 left;

  if (position == NULL || !position->known || seq_definition_cycles(sequence->definition) ||
      (left = seq_definition_count_left(sequence->definition, position->next)) >= check->expected_rows)
    return;
  next = seq_number_format(position->next);
  count = seq_number_format((gint64)left);
  seq_check_report(
      check, sequence,
      _("“%s” is at %s and runs out before the expected rows. Numbers left: %s. Use a smaller step, "
        "or another sequence."),
      seq_sequence_get_title(sequence), next, count);
}

static void
check_overflow(SeqCheck *check, SeqSequence *sequence)
{
  g_autoptr(GPtrArray) uses = sequence->shared ? NULL : seq_index_list_uses(check->index, sequence);
  g_autoptr(GPtrArray) narrow = uses != NULL ? seq_uses_select(uses, seq_use_is_32_bit) : NULL;
  const SeqPosition *position =
      narrow != NULL && narrow->len > 0 ? seq_check_peek(check, sequence, NULL) : NULL;

  if (position != NULL && position->known)
    report_overflow(check, sequence, position->next, narrow);
}

static gboolean
is_used_when_enabled(SeqCheck *check, SeqSequence *sequence)
{
  g_autoptr(GPtrArray) uses = seq_index_list_uses(check->index, sequence);

  for (guint i = 0; i < uses->len; i++) {
    SeqUse *use = uses->pdata[i];

    if (use->state == SEQ_USE_DISABLED && use->sequence != NULL)
      return TRUE;
  }
  return FALSE;
}

static void
check_used(SeqCheck *check, SeqSequence *sequence)
{
  const char *title = seq_sequence_get_title(sequence);
  gboolean unknown;

  if (sequence->shared) {
    if (seq_index_is_unlinked(check->index, sequence))
      seq_check_report(check, sequence, _("“%s” is linked by no graph of this project."), title);
  } else if (seq_sequence_get_name(sequence) == NULL && sequence->problems->len > 0) {
    return;
  } else if (seq_index_count_uses(check->index, sequence, &unknown) == 0 && !unknown) {
    if (is_used_when_enabled(check, sequence))
      seq_check_report(check, sequence, _("“%s” is used only by disabled nodes."), title);
    else
      seq_check_report(check, sequence, _("“%s” is used by nothing in this graph."), title)->fix_label =
          sequence->config_url != NULL ? _("Remove the Link") : _("Remove It");
  }
}

static SeqChange *
plan_removal(SeqProject *project, SeqFinding *finding, GCancellable *cancellable, GError **error)
{
  g_autoptr(GPtrArray) sequences = g_ptr_array_new();

  g_ptr_array_add(sequences, finding->sequence);
  return seq_project_plan_remove(project, sequences, cancellable, error);
}

const SeqRule seq_code_rules[] = {
  { "undefined-sequence", SEQ_SEVERITY_ERROR, N_("Code uses a sequence that its graph lacks"),
    .check_file = check_defined, .title = N_("undefined sequence") },
  { "integer-overflow", SEQ_SEVERITY_WARNING, N_("A sequence is outgrowing 32 bits"), check_overflow,
    .title = N_("outgrowing 32 bits") },
  { "running-out", SEQ_SEVERITY_WARNING, N_("A sequence has fewer numbers left than the expected rows"),
    check_room, .title = N_("running out") },
  { "duplicate-name", SEQ_SEVERITY_WARNING, N_("Code calls a name that two sequences have"),
    .check_file = check_names, .title = N_("duplicate name") },
  { "lifecycle-use", SEQ_SEVERITY_WARNING, N_("A sequence is used while a node starts or ends"),
    .check_file = check_lifecycle, .title = N_("used at start or end") },
  { "unused", SEQ_SEVERITY_NOTE, N_("Nothing uses a sequence"), check_used, .plan_fix = plan_removal },
  { NULL },
};
