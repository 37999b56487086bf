/* A position in one cell of a table. The kind "table" keeps the last value given in the user's table, and
 * "repository" the next value in ours. */
#pragma once

#include "seqfile/store/database/seq-session-private.h"

/* The number in its name is the version of its layout. */
#define SEQ_REPOSITORY_TABLE "seqedit_positions_1"

typedef struct {
  const SeqDefinition *definition;
  SeqSession *session;
  gboolean is_ours;
  SeqFields *names; /* for the dialect's templates */
} SeqCell;

/* With `creates`, a missing embedded repository is made. */
SeqCell *seq_cell_open(const SeqDefinition *definition, gboolean creates, GCancellable *cancellable,
                       GError **error);
void seq_cell_free(SeqCell *self);

/* Refuses a table that cannot be locked, or that a crash would empty. */
gboolean seq_cell_check_table(SeqCell *self, GError **error);

gboolean seq_cell_read(SeqCell *self, gint64 *out_value, GError **error);
/* Begins a transaction. */
gboolean seq_cell_lock(SeqCell *self, gint64 *out_value, GError **error);
/* Writes the locked cell, and commits. */
gboolean seq_cell_write(SeqCell *self, gint64 value, GError **error);

/* Adds the repository's row, and its table if need be. */
gboolean seq_cell_insert(SeqCell *self, gint64 value, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqCell, seq_cell_free)
