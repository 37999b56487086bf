#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-path.h"
#include "seqfile/project/index/seq-index-private.h"
#include "seqfile/project/index/seq-places-private.h"
#include "seqfile/project/uses/seq-plan-uses-private.h"

/* A step that is the sequence goes with it. */
static gboolean
is_own_step(SeqUse *use)
{
  return use->setting == NULL && g_strcmp0(use->node, use->sequence->id) == 0;
}

/* Files each use under its sequence, and those that cannot be read under the document. */
static void
sort_uses(GHashTable *table, SeqDocument *document)
{
  g_autoptr(GPtrArray) uses = seq_document_list_uses(document);

  g_hash_table_insert(table, document, g_ptr_array_new_with_free_func(g_object_unref));
  for (guint i = 0; i < document->sequences->len; i++)
    g_hash_table_insert(table, document->sequences->pdata[i], g_ptr_array_new_with_free_func(g_object_unref));
  for (guint i = 0; i < uses->len; i++) {
    SeqUse *use = uses->pdata[i];
    GPtrArray *known = g_hash_table_lookup(table, use->sequence);

    if (known != NULL && seq_use_is_code(use) && !is_own_step(use))
      g_ptr_array_add(known, g_object_ref(use));
    if (use->action == SEQ_USE_UNKNOWN && use->state == SEQ_USE_LIVE)
      g_ptr_array_add(g_hash_table_lookup(table, document), g_object_ref(use));
  }
}

static void
warn_of_uses(SeqPlan *self, SeqSequence *sequence, GPtrArray *known, GPtrArray *unknown)
{
  if (known->len > 0) {
    g_autofree char *places = seq_uses_describe_places(known, sequence->root);

    seq_plan_warn(self, _("“%s” is still used at %s. That code will fail, or count from 0."),
                  seq_sequence_get_title(sequence), places);
  } else if (unknown->len > 0) {
    SeqUse *use = unknown->pdata[0];

    seq_plan_warn(self, _("%s:%u: %s, so it is not known whether that code uses “%s”."),
                  seq_path_relative(sequence->root, use->path), use->line, seq_use_get_text(use),
                  seq_sequence_get_title(sequence));
  }
}

gboolean
seq_plan_warn_of_removal(SeqPlan *self, GPtrArray *sequences, GError **error)
{
  g_autoptr(GHashTable) uses = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);

  for (guint i = 0; i < sequences->len; i++) {
    SeqDocument *document;
    SeqSequence *sequence = seq_plan_refresh(self, sequences->pdata[i], &document, error);

    if (sequence == NULL)
      return FALSE;
    if (!g_hash_table_contains(uses, document))
      sort_uses(uses, document);
    warn_of_uses(self, sequence, g_hash_table_lookup(uses, sequence), g_hash_table_lookup(uses, document));
  }
  return TRUE;
}

gboolean
seq_plan_note_affected(SeqPlan *self, SeqSequence *sequence, GError **error)
{
  const char *shared_path = sequence->shared ? sequence->path : sequence->config_path;
  g_autoptr(GPtrArray) links = NULL;
  g_autofree char *places = NULL;
  SeqIndex *index;

  if (shared_path == NULL)
    return TRUE;
  if ((index = seq_plan_get_index(self, error)) == NULL)
    return FALSE;
  links = seq_index_list_definition_links(index, sequence);
  if (links->len > (sequence->shared ? 0 : 1)) {
    places = seq_sequences_describe_files(links, sequence->root);
    seq_plan_note(self, _("The change reaches every graph that links %s: %s."),
                  seq_path_relative(sequence->root, shared_path), places);
  }
  return TRUE;
}
