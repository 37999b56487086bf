#pragma once

#include "seqfile/model/seq-definition.h"

G_BEGIN_DECLS

/**
 * SeqProblemKind:
 * @SEQ_PROBLEM_INVALID_DEFINITION: its own tool refuses or misreads it, or it would repeat one value
 * @SEQ_PROBLEM_MISSING_CONFIG: the linked file cannot be read
 * @SEQ_PROBLEM_LINK_TYPE_MISMATCH: a link and its file disagree on whether the position is kept
 * @SEQ_PROBLEM_DUPLICATE_ID: a later sequence with the same id hides this one
 * @SEQ_PROBLEM_UNRESOLVED_PARAMETER: a value needs a parameter that may only be given at launch
 * @SEQ_PROBLEM_MISSING_CONNECTION: it names a database connection that is not defined
 */
typedef enum {
  SEQ_PROBLEM_INVALID_DEFINITION,
  SEQ_PROBLEM_MISSING_CONFIG,
  SEQ_PROBLEM_LINK_TYPE_MISMATCH,
  SEQ_PROBLEM_DUPLICATE_ID,
  SEQ_PROBLEM_UNRESOLVED_PARAMETER,
  SEQ_PROBLEM_MISSING_CONNECTION,
} SeqProblemKind;

#define SEQ_TYPE_SEQUENCE (seq_sequence_get_type())

/**
 * SeqSequence:
 *
 * One sequence as a file defined or linked it when the file was read. Immutable and thread-safe; it does
 * not keep its document alive.
 */
SEQ_API
G_DECLARE_FINAL_TYPE(SeqSequence, seq_sequence, SEQ, SEQUENCE, GObject)

SEQ_API const char *seq_sequence_get_path(SeqSequence *self);
SEQ_API const char *seq_sequence_get_root(SeqSequence *self);
SEQ_API const char *seq_sequence_get_format(SeqSequence *self);
SEQ_API guint seq_sequence_get_line(SeqSequence *self);
SEQ_API guint seq_sequence_get_ordinal(SeqSequence *self);
SEQ_API const char *seq_sequence_get_id(SeqSequence *self);
SEQ_API const char *seq_sequence_get_name(SeqSequence *self);
SEQ_API const char *seq_sequence_get_title(SeqSequence *self);
SEQ_API const char *seq_sequence_get_kind(SeqSequence *self);
SEQ_API char *seq_sequence_dup_ref(SeqSequence *self);

SEQ_API gboolean seq_sequence_is_linked(SeqSequence *self);
SEQ_API gboolean seq_sequence_is_shared(SeqSequence *self);
SEQ_API gboolean seq_sequence_is_persistent(SeqSequence *self);
SEQ_API const char *seq_sequence_get_config_url(SeqSequence *self);
SEQ_API const char *seq_sequence_get_config_path(SeqSequence *self);
SEQ_API const char *seq_sequence_get_state_path(SeqSequence *self);
SEQ_API const char *seq_sequence_get_store_key(SeqSequence *self);

SEQ_API const SeqFields *seq_sequence_get_fields(SeqSequence *self);
SEQ_API const SeqFields *seq_sequence_get_resolved(SeqSequence *self);
SEQ_API const SeqDefinition *seq_sequence_get_definition(SeqSequence *self, GError **error);

SEQ_API guint seq_sequence_get_problem_count(SeqSequence *self);
SEQ_API const char *seq_sequence_get_problem(SeqSequence *self, guint position, SeqProblemKind *out_kind);

/**
 * SeqLanguage:
 * @SEQ_LANGUAGE_DEFAULT: the usual one for the sequence's format: CTL2 in Clover
 * @SEQ_LANGUAGE_JAVA: a Java transform in Clover
 */
typedef enum {
  SEQ_LANGUAGE_DEFAULT,
  SEQ_LANGUAGE_JAVA,
} SeqLanguage;

SEQ_API gboolean seq_sequence_has_expression(SeqSequence *self);
SEQ_API char *seq_sequence_dup_expression(SeqSequence *self, SeqLanguage language, GError **error);

G_END_DECLS
