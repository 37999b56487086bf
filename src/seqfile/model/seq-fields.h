#pragma once

#include "seqfile/base/seq-api.h"

G_BEGIN_DECLS

/* The keys that every format shares. A format or kind may add its own. */
#define SEQ_FIELD_NAME "name"
#define SEQ_FIELD_ID "id"
#define SEQ_FIELD_KIND "kind"
#define SEQ_FIELD_START "start"
#define SEQ_FIELD_STEP "step"
#define SEQ_FIELD_CACHED "cached"
#define SEQ_FIELD_MAX "max"
#define SEQ_FIELD_FILE "file"

#define SEQ_TYPE_FIELDS (seq_fields_get_type())

/**
 * SeqFields:
 *
 * Settings as text, by key, as a user types them: parameters are not resolved. In an edit, a missing key
 * keeps its value and an empty one drops it.
 */
typedef struct _SeqFields SeqFields;

SEQ_API GType seq_fields_get_type(void);
SEQ_API SeqFields *seq_fields_new(void);
SEQ_API SeqFields *seq_fields_copy(const SeqFields *self);
SEQ_API void seq_fields_free(SeqFields *self);
SEQ_API void seq_fields_set(SeqFields *self, const char *key, const char *value);
SEQ_API const char *seq_fields_get(const SeqFields *self, const char *key);
SEQ_API gboolean seq_fields_is_filled(const SeqFields *self, const char *key);
SEQ_API guint seq_fields_get_count(const SeqFields *self);
SEQ_API const char *seq_fields_get_key(const SeqFields *self, guint position);
SEQ_API void seq_fields_update(SeqFields *self, const SeqFields *changes);
SEQ_API SeqFields *seq_fields_diff(const SeqFields *self, const SeqFields *wanted);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqFields, seq_fields_free)

G_END_DECLS
