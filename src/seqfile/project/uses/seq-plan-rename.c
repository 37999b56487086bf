#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/project/index/seq-index-private.h"
#include "seqfile/project/uses/seq-plan-uses-private.h"

typedef struct {
  SeqPlan *plan;
  SeqIndex *index;
  const char *name;
  GHashTable *renamed; /* the index's sequences that get the name */
  GHashTable *calls;   /* "OFFSET:REAL PATH" of each call that is rewritten in a code file */
  guint count;
} Rename;

static gboolean
is_renamed(Rename *self, SeqSequence *sequence)
{
  return sequence != NULL && g_hash_table_contains(self->renamed, seq_index_find_twin(self->index, sequence));
}

static char *
dup_call_key(SeqUse *use)
{
  g_autofree char *real = seq_path_real(use->path);

  return g_strdup_printf("%" G_GSIZE_FORMAT ":%s", use->code_start, real);
}

static gboolean
check_clash(Rename *self, SeqDocument *document, SeqSequence *sequence, const char *name, GError **error)
{
  for (guint i = 0; i < document->sequences->len; i++) {
    SeqSequence *other = document->sequences->pdata[i];

    if (other != sequence && g_strcmp0(seq_sequence_get_name(other), name) == 0 && !is_renamed(self, other))
      return seq_sequence_fail(other, error, SEQ_ERROR_REFUSED,
                               _("the sequence %s is already called “%s”, and code could not tell the two "
                                 "apart. Choose another name."),
                               other->id, name);
  }
  return TRUE;
}

static gboolean
rewrite_uses(Rename *self, SeqDocument *document, SeqSequence *sequence, const char *name, GError **error)
{
  g_autoptr(GPtrArray) uses = seq_document_list_uses(document);

  for (guint i = 0; i < uses->len; i++) {
    SeqUse *use = uses->pdata[i];

    if (!use->by_name || !seq_use_is_code(use))
      continue;
    if (use->action == SEQ_USE_UNKNOWN && use->state == SEQ_USE_LIVE)
      seq_plan_warn(self->plan, _("%s:%u: %s, so calls of “%s” in that code cannot be rewritten."),
                    seq_path_relative(document->root, use->path), use->line, seq_use_get_text(use),
                    seq_sequence_get_title(sequence));
    if (use->sequence != sequence)
      continue;
    if (!SEQ_DOCUMENT_GET_CLASS(document)->uses->rename(document, use, name, self->plan->edits, error))
      return FALSE;
    if (strcmp(use->path, use->job_path) == 0 || g_hash_table_add(self->calls, dup_call_key(use)))
      self->count++;
  }
  return TRUE;
}

static gboolean
rename_in_job(Rename *self, SeqSequence *instance, GError **error)
{
  SeqDocument *document;
  SeqSequence *sequence = seq_plan_refresh(self->plan, instance, &document, error);
  const SeqUseOps *ops = sequence != NULL ? SEQ_DOCUMENT_GET_CLASS(document)->uses : NULL;
  g_autofree char *expanded = NULL;
  const char *name;

  if (ops == NULL || ops->rename == NULL)
    return sequence != NULL;
  expanded = seq_document_expand(document, self->name, NULL);
  name = expanded != NULL ? expanded : self->name;
  if (g_strcmp0(seq_sequence_get_name(sequence), name) == 0)
    return TRUE;
  return check_clash(self, document, sequence, name, error) &&
         rewrite_uses(self, document, sequence, name, error);
}

static gboolean
check_other_job(Rename *self, SeqIndexedFile *file, GError **error)
{
  for (guint i = 0; i < file->uses->len; i++) {
    SeqUse *use = file->uses->pdata[i];
    g_autofree char *key = NULL;

    if (!use->by_name || use->is_undefined || strcmp(use->path, use->job_path) == 0 ||
        is_renamed(self, use->sequence))
      continue;
    key = dup_call_key(use);
    if (g_hash_table_contains(self->calls, key))
      return seq_fail(error, SEQ_ERROR_REFUSED,
                      _("%s:%u: %s runs this code too, with another sequence called “%s”. Share one sequence "
                        "between the graphs, or give each its own copy of the code."),
                      seq_path_relative(file->root, use->path), use->line,
                      seq_path_relative(file->root, file->path), use->target);
  }
  return TRUE;
}

gboolean
seq_plan_rename_all_uses(SeqPlan *self, GPtrArray *instances, const char *name, GError **error)
{
  g_autoptr(GHashTable) renamed = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) calls = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  Rename rename = { self, seq_plan_get_index(self, error), name, renamed, calls };

  if (rename.index == NULL)
    return FALSE;
  for (guint i = 0; i < instances->len; i++)
    g_hash_table_add(renamed, seq_index_find_twin(rename.index, instances->pdata[i]));
  g_hash_table_remove(renamed, NULL);
  for (guint i = 0; i < instances->len; i++) {
    if (!rename_in_job(&rename, instances->pdata[i], error))
      return FALSE;
  }
  for (guint i = 0; g_hash_table_size(calls) > 0 && i < rename.index->reach->len; i++) {
    if (!check_other_job(&rename, rename.index->reach->pdata[i], error))
      return FALSE;
  }
  if (rename.count > 0)
    seq_plan_note(
        self,
        ngettext("%u call in code gets the new name.", "%u calls in code get the new name.", rename.count),
        rename.count);
  return TRUE;
}

gboolean
seq_plan_rename_uses(SeqPlan *self, SeqSequence *sequence, const char *name, GError **error)
{
  SeqIndex *index = seq_plan_get_index(self, error);
  g_autoptr(GPtrArray) instances = NULL;

  if (index == NULL)
    return FALSE;
  if (sequence->shared || sequence->config_path != NULL)
    seq_plan_warn_of_hidden_links(self, index, sequence->shared ? sequence->path : sequence->config_path);
  if (sequence->config_path == NULL) {
    instances = seq_index_list_instances(index, sequence);
  } else {
    instances = seq_index_list_links(index, sequence->config_path);
    if (seq_index_find_twin(index, sequence) == NULL)
      g_ptr_array_add(instances, g_object_ref(sequence));
  }
  return seq_plan_rename_all_uses(self, instances, name, error);
}
