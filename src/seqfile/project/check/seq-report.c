#include "seqfile/base/seq-path.h"
#include "seqfile/project/check/seq-rule-private.h"

static SeqFinding *add_finding(SeqCheck *self, const char *path, guint line, const char *format,
                               va_list arguments) G_GNUC_PRINTF(4, 0);

static SeqFinding *
add_finding(SeqCheck *self, const char *path, guint line, const char *format, va_list arguments)
{
  SeqFinding *finding = g_object_new(SEQ_TYPE_FINDING, NULL);

  finding->rule = self->rule;
  finding->severity = self->rule->severity;
  finding->path = g_strdup(path);
  finding->line = MAX(line, 1);
  finding->message = g_strdup_vprintf(format, arguments);
  g_ptr_array_add(self->findings, finding);
  return finding;
}

/* No line is part of it, so that an acceptance outlasts edits. */
static SeqFinding *
set_subject(SeqFinding *finding, const char *root, const char *path, const char *member)
{
  finding->root = g_strdup(root);
  finding->subject = g_strconcat(seq_path_relative(root, path), member != NULL ? "#" : NULL, member, NULL);
  return finding;
}

SeqFinding *
seq_check_report(SeqCheck *self, SeqSequence *sequence, const char *format, ...)
{
  SeqFinding *finding;
  va_list arguments;

  va_start(arguments, format);
  finding = add_finding(self, sequence->path, sequence->line, format, arguments);
  va_end(arguments);
  finding->sequence = g_object_ref(sequence);
  return set_subject(finding, sequence->root, sequence->path, sequence->id);
}

SeqFinding *
seq_check_report_use(SeqCheck *self, SeqUse *use, const char *format, ...)
{
  SeqIndexedFile *job = seq_index_lookup_file(self->index, use->job_path);
  SeqFinding *finding;
  va_list arguments;

  va_start(arguments, format);
  finding = add_finding(self, use->path, use->line, format, arguments);
  va_end(arguments);
  g_set_object(&finding->sequence, use->sequence);
  return set_subject(finding, job != NULL ? job->root : seq_project_get_root(self->project), use->job_path,
                     use->sequence != NULL ? use->sequence->id : use->target);
}

SeqFinding *
seq_check_report_file(SeqCheck *self, const char *root, const char *path, guint line, const char *format, ...)
{
  SeqFinding *finding;
  va_list arguments;

  va_start(arguments, format);
  finding = add_finding(self, path, line, format, arguments);
  va_end(arguments);
  return set_subject(finding, root, path, NULL);
}
