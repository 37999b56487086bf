/* Counters, which the steps of one run share by name; and sentences about what a step will do. */
#pragma once

#include "seqfile/format/seq-sequence-private.h"

/* One run of one transformation. Each counter starts afresh in it. */
typedef struct _SeqKettleRun SeqKettleRun;

SeqKettleRun *seq_kettle_run_new(void);
void seq_kettle_run_free(SeqKettleRun *self);

/* The number that a counter step gives its next row. The step that draws first sets the counter's start,
 * increment and maximum; in Pentaho, one that differs from them then fails. */
gboolean seq_kettle_run_next(SeqKettleRun *self, SeqSequence *step, gint64 *out_value, GError **error);

/* The sequences of one file, in arrays by the key of their counter; the table borrows them. And the array for
 * the counter of `sequence`, or NULL. */
GHashTable *seq_kettle_group_by_counter(GPtrArray *sequences);
GPtrArray *seq_kettle_lookup_counter(GHashTable *counters, SeqSequence *sequence);

/* Whether start, increment or maximum are known to differ. */
gboolean seq_kettle_settings_differ(SeqSequence *sequence, SeqSequence *other);

/* "“a”, “b”, “c” and 3 more": of any names, and of the steps in `sequences` but for `except`. */
char *seq_kettle_name_some(GPtrArray *names);
char *seq_kettle_name_steps(GPtrArray *sequences, SeqSequence *except);

/* Each gives NULL where there is nothing to say. `users` (nullable) draw from the counter of `sequence`, which
 * stands for `original` (nullable) among them. */
char *seq_kettle_describe_sharing(SeqSequence *sequence, GPtrArray *users, SeqSequence *original);
char *seq_kettle_describe_origin(SeqSequence *sequence, const char *key);
char *seq_kettle_describe_range(SeqSequence *sequence);
char *seq_kettle_describe_restart(SeqSequence *sequence);
char *seq_kettle_describe_server(SeqSequence *sequence);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqKettleRun, seq_kettle_run_free)
