#include "seqfile/format/kettle/seq-kettle-counter-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error.h"
#include "seqfile/format/kettle/seq-kettle-step-private.h"

struct _SeqKettleRun {
  GHashTable *counters; /* by key */
};

typedef struct {
  SeqSequence *first;
  guint64 drawn;
} Counter;

static void
free_counter(gpointer data)
{
  Counter *counter = data;

  g_object_unref(counter->first);
  g_free(counter);
}

SeqKettleRun *
seq_kettle_run_new(void)
{
  SeqKettleRun *self = g_new0(SeqKettleRun, 1);

  self->counters = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_counter);
  return self;
}

void
seq_kettle_run_free(SeqKettleRun *self)
{
  g_hash_table_unref(self->counters);
  g_free(self);
}

gboolean
seq_kettle_run_next(SeqKettleRun *self, SeqSequence *step, gint64 *out_value, GError **error)
{
  const char *key = seq_fields_get(step->resolved, SEQ_RESOLVED_COUNTER_KEY);
  Counter *counter;

  if (seq_sequence_get_definition(step, error) == NULL)
    return FALSE;
  g_return_val_if_fail(key != NULL, FALSE);
  counter = g_hash_table_lookup(self->counters, key);
  if (counter == NULL) {
    counter = g_new0(Counter, 1);
    counter->first = g_object_ref(step);
    g_hash_table_insert(self->counters, (gpointer)key, counter);
  }
  if (g_str_equal(step->format, SEQ_FORMAT_PENTAHO) && seq_kettle_settings_differ(step, counter->first))
    return seq_sequence_fail(step, error, SEQ_ERROR_INVALID, _("the counter “%s” has other settings in “%s”"),
                             key, counter->first->id);
  if (!seq_definition_skip(counter->first->definition, counter->first->definition->start, counter->drawn,
                           out_value))
    return seq_sequence_fail(step, error, SEQ_ERROR_EXHAUSTED,
                             _("the counter “%s” has left the 64-bit range"), key);
  counter->drawn++;
  return TRUE;
}

GPtrArray *
seq_kettle_lookup_counter(GHashTable *counters, SeqSequence *sequence)
{
  const char *key = seq_fields_get(sequence->resolved, SEQ_RESOLVED_COUNTER_KEY);

  return key != NULL ? g_hash_table_lookup(counters, key) : NULL;
}

GHashTable *
seq_kettle_group_by_counter(GPtrArray *sequences)
{
  GHashTable *counters =
      g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_ptr_array_unref);

  for (guint i = 0; i < sequences->len; i++) {
    SeqSequence *sequence = g_ptr_array_index(sequences, i);
    const char *key = seq_fields_get(sequence->resolved, SEQ_RESOLVED_COUNTER_KEY);

    if (key == NULL)
      continue;
    if (!g_hash_table_contains(counters, key))
      g_hash_table_insert(counters, (gpointer)key, g_ptr_array_new());
    g_ptr_array_add(g_hash_table_lookup(counters, key), sequence);
  }
  return counters;
}

gboolean
seq_kettle_settings_differ(SeqSequence *sequence, SeqSequence *other)
{
  static const char *const keys[] = { SEQ_FIELD_START, SEQ_FIELD_STEP, SEQ_FIELD_MAX };

  for (guint i = 0; i < G_N_ELEMENTS(keys); i++) {
    const char *value = seq_fields_get(sequence->resolved, keys[i]);
    const char *other_value = seq_fields_get(other->resolved, keys[i]);

    if (value != NULL && other_value != NULL && !g_str_equal(value, other_value))
      return TRUE;
  }
  return FALSE;
}
