#pragma once

#include "seqfile/model/seq-fields.h"

G_BEGIN_DECLS

/* A position in a state file, and one that lives in memory for a run. */
#define SEQ_KIND_FILE "file"
#define SEQ_KIND_COUNTER "counter"

#define SEQ_TYPE_DEFINITION (seq_definition_get_type())

/**
 * SeqDefinition:
 * @kind: names the store; a string that is never freed
 * @name: (nullable): what messages call the sequence
 * @start: the first value, and where a reset goes
 * @initial: where a store that does not exist yet begins; @start, unless an earlier sequence creates it
 * @step: the difference between neighbours
 * @cached: how many values a generator reserves at a time; 0 or less acts as 1
 * @has_max: whether @max is set
 * @max: after this the values cycle back to @start, provided that it lies ahead of @start
 * @store_key: (nullable): equal for definitions that share a position; %NULL if the position is not kept
 * @store_label: (nullable): what messages call the store
 * @settings: what the store needs, resolved; for a state file, its absolute path as %SEQ_FIELD_FILE
 *
 * A sequence with every parameter resolved: all that a store or a generator needs.
 */
typedef struct {
  const char *kind;
  char *name;
  gint64 start;
  gint64 initial;
  gint64 step;
  gint64 cached;
  gboolean has_max;
  gint64 max;
  char *store_key;
  char *store_label;
  SeqFields *settings;
} SeqDefinition;

SEQ_API GType seq_definition_get_type(void);
SEQ_API SeqDefinition *seq_definition_new(const char *name, gint64 start, gint64 step);
SEQ_API SeqDefinition *seq_definition_copy(const SeqDefinition *self);
SEQ_API void seq_definition_free(SeqDefinition *self);
SEQ_API void seq_definition_set_state_file(SeqDefinition *self, const char *path, const char *label);

SEQ_API gboolean seq_definition_cycles(const SeqDefinition *self);
SEQ_API gboolean seq_definition_is_ahead(const SeqDefinition *self, gint64 value, gint64 other);
SEQ_API guint64 seq_definition_count_until(const SeqDefinition *self, gint64 next, gint64 bound);
SEQ_API guint64 seq_definition_count_left(const SeqDefinition *self, gint64 next);
SEQ_API gboolean seq_definition_skip(const SeqDefinition *self, gint64 next, guint64 count,
                                     gint64 *out_value);
SEQ_API gboolean seq_definition_first_past(const SeqDefinition *self, gint64 next, gint64 bound,
                                           gint64 *out_value);
SEQ_API char *seq_definition_describe_following(const SeqDefinition *self, gint64 next, guint count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqDefinition, seq_definition_free)

G_END_DECLS
