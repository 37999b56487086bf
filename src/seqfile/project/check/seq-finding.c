#include <glib/gi18n-lib.h>

#include "seqfile/project/check/seq-rule-private.h"

G_DEFINE_FINAL_TYPE(SeqFinding, seq_finding, G_TYPE_OBJECT)

static void
seq_finding_finalize(GObject *object)
{
  SeqFinding *self = SEQ_FINDING(object);

  g_free(self->path);
  g_free(self->message);
  g_clear_object(&self->sequence);
  g_free(self->root);
  g_free(self->subject);
  g_free(self->accepted_reason);
  G_OBJECT_CLASS(seq_finding_parent_class)->finalize(object);
}

static void
seq_finding_class_init(SeqFindingClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = seq_finding_finalize;
}

static void
seq_finding_init(SeqFinding *self)
{
}

/**
 * seq_severity_get_name:
 * @severity: a severity
 *
 * Returns: "note", "warning" or "error", in every language
 */
const char *
seq_severity_get_name(SeqSeverity severity)
{
  static const char *const names[] = { "note", "warning", "error" };

  g_return_val_if_fail(severity < G_N_ELEMENTS(names), NULL);
  return names[severity];
}

/**
 * seq_finding_get_rule:
 * @self: a finding
 *
 * Returns: the id of its rule, such as "shared-reset"
 */
const char *
seq_finding_get_rule(SeqFinding *self)
{
  return self->rule->id;
}

/**
 * seq_finding_get_rule_summary:
 * @self: a finding
 *
 * Returns: what that rule finds, in one sentence
 */
const char *
seq_finding_get_rule_summary(SeqFinding *self)
{
  return _(self->rule->summary);
}

/**
 * seq_finding_get_severity:
 * @self: a finding
 *
 * Returns: how much it matters
 */
SeqSeverity
seq_finding_get_severity(SeqFinding *self)
{
  return self->severity;
}

/**
 * seq_finding_get_path:
 * @self: a finding
 *
 * Returns: (type filename): the absolute path of the file that it is in
 */
const char *
seq_finding_get_path(SeqFinding *self)
{
  return self->path;
}

/**
 * seq_finding_get_line:
 * @self: a finding
 *
 * Returns: the line in that file, from 1
 */
guint
seq_finding_get_line(SeqFinding *self)
{
  return self->line;
}

/**
 * seq_finding_get_message:
 * @self: a finding
 *
 * Returns: the cause and what to do, without the file and line
 */
const char *
seq_finding_get_message(SeqFinding *self)
{
  return self->message;
}

/**
 * seq_finding_get_sequence:
 * @self: a finding
 *
 * Returns: (transfer none) (nullable): the sequence that it is about
 */
SeqSequence *
seq_finding_get_sequence(SeqFinding *self)
{
  return self->sequence;
}

/**
 * seq_finding_get_subject:
 * @self: a finding
 *
 * Returns: what accepting it names: "FILE#ID" or "FILE", relative to its own project
 */
const char *
seq_finding_get_subject(SeqFinding *self)
{
  return self->subject;
}

/**
 * seq_finding_get_accepted_reason:
 * @self: a finding
 *
 * Returns: (nullable): why it was accepted; %NULL if it was not
 */
const char *
seq_finding_get_accepted_reason(SeqFinding *self)
{
  return self->accepted_reason;
}

/**
 * seq_finding_get_fix_label:
 * @self: a finding
 *
 * Returns: (nullable): what seq_project_plan_fix() would do, if there is a safe fix
 */
const char *
seq_finding_get_fix_label(SeqFinding *self)
{
  return self->fix_label;
}

/**
 * seq_finding_get_title:
 * @self: a finding
 *
 * Returns: its rule in a few words, for a status
 */
const char *
seq_finding_get_title(SeqFinding *self)
{
  return _(self->rule->title != NULL ? self->rule->title : self->rule->summary);
}
