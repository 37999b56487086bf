#include "seqfile/project/check/seq-risks.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-number.h"
#include "seqfile/project/index/seq-index-private.h"
#include "seqfile/project/index/seq-places-private.h"

/* The uses of every sequence that moves this one's position. */
static GPtrArray *
list_store_uses(SeqIndex *self, SeqSequence *sequence)
{
  GPtrArray *drawers = seq_index_get_drawers(self, seq_sequence_get_store_key(sequence));
  GPtrArray *uses = drawers != NULL ? g_ptr_array_new_with_free_func(g_object_unref) : NULL;

  for (guint i = 0; drawers != NULL && i < drawers->len; i++)
    g_ptr_array_extend_and_steal(uses, seq_index_list_uses(self, drawers->pdata[i]));
  return uses != NULL ? uses : seq_index_list_uses(self, sequence);
}

static char *
describe_uses(GPtrArray *uses, gboolean (*is_wanted)(SeqUse *use), const char *root)
{
  g_autoptr(GPtrArray) wanted = seq_uses_select(uses, is_wanted);

  return wanted->len > 0 ? seq_uses_describe_places(wanted, root) : NULL;
}

static void
add_code_risks(GPtrArray *risks, SeqIndex *self, SeqSequence *sequence, const SeqPosition *position)
{
  g_autoptr(GPtrArray) uses = list_store_uses(self, sequence);
  g_autofree char *resets = describe_uses(uses, seq_use_resets, sequence->root);
  g_autofree char *narrow = describe_uses(uses, seq_use_is_32_bit, sequence->root);
  g_autofree char *left = position != NULL && position->known
                              ? seq_number_format((gint64)seq_count_left_in_32_bits(sequence, position->next))
                              : NULL;
  gboolean unknown;

  if (resets != NULL)
    g_ptr_array_add(risks, g_strdup_printf(_("Repeats: code resets it at %s."), resets));
  if (narrow != NULL && left != NULL)
    g_ptr_array_add(
        risks,
        g_strdup_printf(
            _("Repeats: it wraps round after 32 bits where it is drawn at %s. Numbers left until then: %s."),
            narrow, left));
  else if (narrow != NULL)
    g_ptr_array_add(
        risks, g_strdup_printf(_("Repeats: it wraps round after 32 bits where it is drawn at %s."), narrow));
  seq_index_count_uses(self, sequence, &unknown);
  if (unknown)
    g_ptr_array_add(risks, g_strdup(_("Unknown: code that cannot be read may draw from it or reset it.")));
}

static void
add_store_risks(GPtrArray *risks, SeqIndex *self, SeqSequence *sequence, const SeqDefinition *definition)
{
  g_autoptr(GPtrArray) sharers = seq_index_list_sharers(self, sequence);
  g_autofree char *files = seq_sequences_describe_files(sharers, sequence->root);
  g_autofree char *lost = seq_number_format(MAX(definition->cached, 1) - 1);
  gboolean has_state_file = seq_sequence_get_state_path(sequence) != NULL;

  if (sharers->len > 0 && has_state_file)
    g_ptr_array_add(risks,
                    g_strdup_printf(_("Repeats and gaps: its state file also serves %s. Graphs that run "
                                      "at the same time can get the same numbers."),
                                    files));
  else if (sharers->len > 0)
    g_ptr_array_add(risks, g_strdup_printf(_("Gaps: %s takes numbers from it too."), files));
  if (definition->cached > 1)
    g_ptr_array_add(
        risks, g_strdup_printf(_("Gaps: a run that is killed loses its cached values, up to %s."), lost));
  if (has_state_file)
    g_ptr_array_add(risks,
                    g_strdup(_("Repeats: in a cluster, each node that has its own copy of the state file "
                               "gives the same numbers.")));
}

/**
 * seq_index_describe_risks:
 * @self: an index
 * @sequence: a sequence, from this index or not
 * @position: (nullable): where it stands
 *
 * Sums up what can make the sequence repeat or skip numbers. It reads no file.
 *
 * Returns: (transfer full): a sentence for each cause
 */
GStrv
seq_index_describe_risks(SeqIndex *self, SeqSequence *sequence, const SeqPosition *position)
{
  const SeqDefinition *definition = seq_sequence_get_definition(sequence, NULL);
  GPtrArray *risks = g_ptr_array_new();

  if (definition != NULL && !sequence->persistent)
    g_ptr_array_add(risks,
                    g_strdup(_("Repeats: it starts again on each run, and on each node of a cluster.")));
  if (definition != NULL && seq_definition_cycles(definition))
    g_ptr_array_add(risks, g_strdup(_("Repeats: it goes back to its start after its maximum.")));
  add_code_risks(risks, self, sequence, position);
  if (definition != NULL && sequence->persistent)
    add_store_risks(risks, self, sequence, definition);
  g_ptr_array_add(risks, NULL);
  return (GStrv)g_ptr_array_free(risks, FALSE);
}
