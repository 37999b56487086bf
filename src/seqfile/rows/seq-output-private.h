/* Where numbered rows go. A regular file appears whole at the commit, or not at all. */
#pragma once

#include "seqfile/rows/seq-output.h"

typedef struct _SeqOutput SeqOutput;

/* A NULL `path` is standard output. Notes how the target stands, so open it before the input is read. */
SeqOutput *seq_output_open(const char *path, GError **error);
void seq_output_free(SeqOutput *self);

/* Whether writing would go straight into the file that `fd` reads. */
gboolean seq_output_feeds(const SeqOutput *self, int fd);

/* From then on, writes are whole UTF-8 characters, and are converted. */
void seq_output_set_encoding(SeqOutput *self, const char *encoding);

/* Says that at least so many bytes will come. */
void seq_output_expect(SeqOutput *self, gint64 size);

/* Whether nobody can read what is written, before the commit or after a crash. Only then can it start over. */
gboolean seq_output_is_unseen(const SeqOutput *self);
gboolean seq_output_start_over(SeqOutput *self, GError **error);

gboolean seq_output_write(SeqOutput *self, const char *data, gsize length, GError **error);
gboolean seq_output_commit(SeqOutput *self, GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqOutput, seq_output_free)
