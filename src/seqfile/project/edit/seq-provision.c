#include "seqfile/project/edit/seq-provision-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/format/seq-conf-private.h"
#include "seqfile/project/change/seq-action-private.h"
#include "seqfile/project/positions/seq-follow-private.h"
#include "seqfile/store/database/seq-database-definition-private.h"

/* A filter is the user's if they typed it, or had trusted it and now change only what it applies to. */
static void
trust_own_filter(SeqPlan *plan, SeqSequence *before, SeqSequence *drafted)
{
  const char *filter = seq_fields_get(drafted->fields, SEQ_FIELD_FILTER);
  gboolean typed = before == NULL || g_strcmp0(seq_fields_get(before->fields, SEQ_FIELD_FILTER), filter) != 0;

  if (filter == NULL || !seq_definition_is_in_database(drafted->definition))
    return;
  if (typed || (seq_definition_is_in_database(before->definition) &&
                seq_definition_filter_is_trusted(before->definition) &&
                g_strcmp0(before->definition->store_key, drafted->definition->store_key) != 0)) {
    seq_definition_trust_filter_for_now(drafted->definition);
    seq_plan_trust_filter(plan, drafted);
  }
}

/* The guard carries a position between two stores of one kind, unless a repository row is to be made. */
gboolean
seq_provision_carries(SeqSequence *before, SeqSequence *drafted)
{
  const SeqDefinition *new = drafted->definition;
  gboolean is_repository = g_str_equal(new->kind, SEQ_KIND_REPOSITORY);

  if (new->store_key == NULL || seq_sequence_find_blocker(drafted) != NULL)
    return FALSE;
  if (before == NULL)
    return is_repository;
  /* A job's counter has no position to bring, and its file is edited without asking any database. */
  if (!before->shared && !before->persistent)
    return FALSE;
  if (!g_str_equal(before->definition->kind, new->kind))
    return seq_definition_is_in_database(before->definition) || seq_definition_is_in_database(new);
  return is_repository && before->definition->store_key != NULL &&
         !g_str_equal(before->definition->store_key, new->store_key);
}

/* Only the position of the context in use is carried. */
static void
warn_of_contexts(SeqPlan *plan, SeqSequence *before)
{
  const SeqKeyFile *conf = seq_conf_load(plan->loader, seq_project_get_root(plan->project), NULL);
  g_auto(GStrv) contexts = conf != NULL ? seq_conf_dup_names(conf, SEQ_CONF_CONTEXT) : NULL;
  guint count = contexts != NULL ? g_strv_length(contexts) : 0;
  const SeqLaunch *usual = seq_loader_get_launch(plan->loader);

  /* The NULL that ends the list stands for no context. */
  for (guint i = 0; count > 0 && i <= count; i++) {
    g_autoptr(SeqLoader) loader =
        seq_loader_new(&(SeqLaunch){ usual->root, contexts[i], usual->parameters, usual->sandboxes }, NULL);
    g_autoptr(SeqDocument) document = seq_document_load(loader, before->path, NULL);
    SeqSequence *there = document != NULL ? seq_document_find_counterpart(document, before) : NULL;
    const char *key = there != NULL ? seq_sequence_get_store_key(there) : NULL;

    if (key != NULL && g_strcmp0(key, before->definition->store_key) != 0)
      seq_plan_warn(plan,
                    _("In the context “%s”, “%s” has another position (%s), which is not carried over. Set "
                      "the next value there before you draw, or numbers may repeat."),
                    contexts[i] != NULL ? contexts[i] : _("No context"), seq_sequence_get_title(before),
                    there->definition->store_label);
  }
}

gboolean
seq_plan_provision(SeqPlan *plan, SeqSequence *before, SeqSequence *drafted, GError **error)
{
  trust_own_filter(plan, before, drafted);
  if (!seq_provision_carries(before, drafted))
    return TRUE;
  if (before != NULL)
    warn_of_contexts(plan, before);
  return seq_plan_follow(plan, before, drafted, error);
}
