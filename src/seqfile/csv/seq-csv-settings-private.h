#pragma once

#include "seqfile/csv/seq-csv-settings.h"

typedef struct {
  char delimiter; /* or 0 */
  char *encoding; /* nullable */
  gboolean wide;  /* the encoding is UTF-16 */
  gboolean has_skip;
  guint64 skip;
  gboolean no_header;
  gboolean no_quotes;
  SeqFields *labels;
} SeqCsvSettings;

/* Both are nullable. `labels` has, by key, what messages call each setting; the default is "--KEY". */
SeqCsvSettings *seq_csv_settings_new(const SeqFields *fields, const SeqFields *labels, GError **error);
void seq_csv_settings_free(SeqCsvSettings *self);

const char *seq_csv_settings_get_label(const SeqCsvSettings *self, const char *key);

/* Leaves `value` alone if the key is not filled. */
gboolean seq_csv_settings_parse_number(const SeqCsvSettings *self, const SeqFields *fields, const char *key,
                                       gint64 *value, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqCsvSettings, seq_csv_settings_free)
