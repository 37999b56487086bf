#pragma once

#include "seqfile/project/seq-project.h"

G_BEGIN_DECLS

#define SEQ_TYPE_CHANGE (seq_change_get_type())

/**
 * SeqChange:
 *
 * What an operation plans to do: file edits, position moves and SQL statements. Planning changes nothing.
 * A change can be shown, applied once, and then inverted.
 */
SEQ_API
G_DECLARE_FINAL_TYPE(SeqChange, seq_change, SEQ, CHANGE, GObject)

SEQ_API const char *seq_change_get_title(SeqChange *self);
SEQ_API gboolean seq_change_is_empty(SeqChange *self);
SEQ_API GStrv seq_change_dup_paths(SeqChange *self);
SEQ_API GStrv seq_change_dup_steps(SeqChange *self);
SEQ_API GStrv seq_change_dup_notes(SeqChange *self);
SEQ_API GStrv seq_change_dup_warnings(SeqChange *self);
SEQ_API char *seq_change_dup_diff(SeqChange *self);
SEQ_API char *seq_change_dup_summary(SeqChange *self);

SEQ_API SeqChange *seq_change_get_alternative(SeqChange *self, const char **out_label);

SEQ_API gboolean seq_change_needs_confirmation(SeqChange *self);
SEQ_API const char *seq_change_get_protected_context(SeqChange *self);
SEQ_API void seq_change_confirm(SeqChange *self, const char *typed_context);
SEQ_API gboolean seq_change_apply(SeqChange *self, GCancellable *cancellable, GError **error);

SEQ_API gboolean seq_change_can_invert(SeqChange *self);

G_END_DECLS
