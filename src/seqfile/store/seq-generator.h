#pragma once

#include "seqfile/store/seq-store.h"

G_BEGIN_DECLS

#define SEQ_TYPE_GENERATOR (seq_generator_get_type())

/**
 * SeqGenerator:
 *
 * Draws values from a sequence of any kind. A value is durably marked as used before it is handed out.
 * Any number of threads may share a generator, and then share its syncs. After fork(), the child needs a
 * generator of its own.
 */
SEQ_API
G_DECLARE_FINAL_TYPE(SeqGenerator, seq_generator, SEQ, GENERATOR, GObject)

SEQ_API SeqGenerator *seq_generator_new(const SeqDefinition *definition, GError **error);
SEQ_API const SeqDefinition *seq_generator_get_definition(SeqGenerator *self);
SEQ_API void seq_generator_set_cached(SeqGenerator *self, gint64 cached);

SEQ_API gboolean seq_generator_next(SeqGenerator *self, gint64 *out_value, GCancellable *cancellable,
                                    GError **error);
SEQ_API GArray *seq_generator_draw(SeqGenerator *self, guint64 count, GCancellable *cancellable,
                                   GError **error);
SEQ_API gboolean seq_generator_current(SeqGenerator *self, gint64 *out_value, GCancellable *cancellable,
                                       GError **error);
SEQ_API gboolean seq_generator_reset(SeqGenerator *self, GCancellable *cancellable, GError **error);
SEQ_API gboolean seq_generator_close(SeqGenerator *self, GCancellable *cancellable, GError **error);

G_END_DECLS
