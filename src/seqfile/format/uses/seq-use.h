#pragma once

#include "seqfile/format/seq-document.h"

G_BEGIN_DECLS

/**
 * SeqUseAction:
 * @SEQ_USE_NEXT: draws a value
 * @SEQ_USE_CURRENT: reads the last value drawn
 * @SEQ_USE_RESET: goes back to the start
 * @SEQ_USE_REFERENCE: names the sequence, for a purpose that cannot be told
 * @SEQ_USE_UNKNOWN: code that cannot be read, and so may use any sequence of its job
 */
typedef enum {
  SEQ_USE_NEXT,
  SEQ_USE_CURRENT,
  SEQ_USE_RESET,
  SEQ_USE_REFERENCE,
  SEQ_USE_UNKNOWN,
} SeqUseAction;

/**
 * SeqUseState:
 * @SEQ_USE_LIVE: code that can run
 * @SEQ_USE_DISABLED: in a node that is switched off
 * @SEQ_USE_IN_COMMENT: in a comment
 * @SEQ_USE_IN_STRING: in a string literal
 */
typedef enum {
  SEQ_USE_LIVE,
  SEQ_USE_DISABLED,
  SEQ_USE_IN_COMMENT,
  SEQ_USE_IN_STRING,
} SeqUseState;

#define SEQ_TYPE_USE (seq_use_get_type())

/**
 * SeqUse:
 *
 * One place where a job refers to a sequence. Immutable and thread-safe; it does not keep its document
 * alive.
 */
SEQ_API
G_DECLARE_FINAL_TYPE(SeqUse, seq_use, SEQ, USE, GObject)

SEQ_API SeqUseAction seq_use_get_action(SeqUse *self);
SEQ_API SeqUseState seq_use_get_state(SeqUse *self);
SEQ_API gboolean seq_use_is_live(SeqUse *self);
SEQ_API gboolean seq_use_is_32_bit(SeqUse *self);

SEQ_API const char *seq_use_get_job_path(SeqUse *self);
SEQ_API const char *seq_use_get_path(SeqUse *self);
SEQ_API guint seq_use_get_line(SeqUse *self);
SEQ_API const char *seq_use_get_node(SeqUse *self);
SEQ_API const char *seq_use_get_function(SeqUse *self);
SEQ_API const char *seq_use_get_text(SeqUse *self);
SEQ_API char *seq_use_describe(SeqUse *self);
SEQ_API char *seq_use_describe_origin(SeqUse *self, const char *root);

G_END_DECLS
