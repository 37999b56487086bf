#pragma once

#include "seqfile/format/seq-sequence.h"

G_BEGIN_DECLS

/**
 * SeqSeverity:
 * @SEQ_SEVERITY_NOTE: worth knowing
 * @SEQ_SEVERITY_WARNING: can repeat numbers or fail a run
 * @SEQ_SEVERITY_ERROR: fails a run, or gives wrong numbers
 */
typedef enum {
  SEQ_SEVERITY_NOTE,
  SEQ_SEVERITY_WARNING,
  SEQ_SEVERITY_ERROR,
} SeqSeverity;

SEQ_API const char *seq_severity_get_name(SeqSeverity severity);

#define SEQ_TYPE_FINDING (seq_finding_get_type())

/**
 * SeqFinding:
 *
 * One thing that a check found. Immutable and thread-safe.
 */
SEQ_API
G_DECLARE_FINAL_TYPE(SeqFinding, seq_finding, SEQ, FINDING, GObject)

SEQ_API const char *seq_finding_get_rule(SeqFinding *self);
SEQ_API const char *seq_finding_get_rule_summary(SeqFinding *self);
SEQ_API const char *seq_finding_get_title(SeqFinding *self);
SEQ_API SeqSeverity seq_finding_get_severity(SeqFinding *self);
SEQ_API const char *seq_finding_get_path(SeqFinding *self);
SEQ_API guint seq_finding_get_line(SeqFinding *self);
SEQ_API const char *seq_finding_get_message(SeqFinding *self);
SEQ_API SeqSequence *seq_finding_get_sequence(SeqFinding *self);
SEQ_API const char *seq_finding_get_subject(SeqFinding *self);
SEQ_API const char *seq_finding_get_accepted_reason(SeqFinding *self);
SEQ_API const char *seq_finding_get_fix_label(SeqFinding *self);

G_END_DECLS
