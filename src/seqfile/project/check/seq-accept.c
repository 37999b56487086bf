/* Accepted findings, each a group "[accept RULE SUBJECT]" in the seqedit.conf of its own project. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/format/seq-conf-private.h"
#include "seqfile/project/change/seq-plan-private.h"
#include "seqfile/project/check/seq-check.h"
#include "seqfile/project/check/seq-rule-private.h"

#define GROUP_TYPE "accept"
#define KEY_REASON "reason"
#define KEY_SEVERITY "severity"

static char *
dup_group_name(SeqFinding *finding)
{
  g_autofree char *subject = g_uri_escape_string(finding->subject, "/#@ ()", TRUE);

  return g_strconcat(finding->rule->id, " ", subject, NULL);
}

/* One that has grown worse since it was accepted is reported again. */
static gboolean
covers(const SeqFields *acceptance, SeqFinding *finding)
{
  const char *accepted = seq_fields_get(acceptance, KEY_SEVERITY);

  for (SeqSeverity severity = SEQ_SEVERITY_NOTE; severity < finding->severity; severity++) {
    if (g_strcmp0(accepted, seq_severity_get_name(severity)) == 0)
      return FALSE;
  }
  return seq_fields_is_filled(acceptance, KEY_REASON);
}

void
seq_check_mark_accepted(SeqCheck *self, SeqLoader *loader)
{
  const SeqKeyFile *conf = NULL;
  const char *root = NULL;

  for (guint i = 0; i < self->findings->len; i++) {
    SeqFinding *finding = self->findings->pdata[i];
    g_autoptr(SeqFields) acceptance = NULL;
    g_autofree char *name = NULL;

    if (g_strcmp0(root, finding->root) != 0)
      conf = seq_conf_load(loader, root = finding->root, NULL);
    if (conf == NULL || conf->source->length == 0)
      continue;
    name = dup_group_name(finding);
    acceptance = seq_conf_dup_group(conf, GROUP_TYPE, name);
    if (covers(acceptance, finding))
      finding->accepted_reason = g_strdup(seq_fields_get(acceptance, KEY_REASON));
  }
}

static gboolean
update_acceptance(SeqPlan *plan, SeqFinding *finding, const char *reason, GError **error)
{
  const SeqKeyFile *conf = seq_conf_load(plan->loader, finding->root, error);
  g_autofree char *name = dup_group_name(finding);
  g_autoptr(SeqFields) fields = NULL;

  if (reason != NULL) {
    fields = seq_fields_new();
    seq_fields_set(fields, KEY_SEVERITY, seq_severity_get_name(finding->severity));
    seq_fields_set(fields, KEY_REASON, reason);
  }
  return conf != NULL && seq_conf_update(conf, GROUP_TYPE, name, fields, plan->edits, error);
}

/**
 * seq_project_plan_accept:
 * @self: a project
 * @finding: a finding
 * @reason: (nullable): why it is deliberate; %NULL takes an acceptance back
 * @cancellable: (nullable): stops the planning
 * @error: return location for an error
 *
 * Plans to keep the reason in the project. It then covers every finding of that rule about that subject.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_accept(SeqProject *self, SeqFinding *finding, const char *reason, GCancellable *cancellable,
                        GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  g_autofree char *trimmed =
      reason != NULL ? g_strstrip(g_strdelimit(g_strdup(reason), "\r\n\t", ' ')) : NULL;

  if (trimmed != NULL && *trimmed == '\0') {
    seq_fail(error, SEQ_ERROR_INVALID, _("Say why the finding is acceptable, for those who meet it later"));
    return NULL;
  }
  if (!update_acceptance(plan, finding, trimmed, error))
    return NULL;
  return seq_plan_build(plan, reason != NULL ? _("Accept Finding") : _("Report Finding Again"), error);
}
