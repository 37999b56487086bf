#pragma once

#include "seqfile/format/uses/seq-use.h"
#include "seqfile/project/seq-project.h"

G_BEGIN_DECLS

#define SEQ_TYPE_INDEXED_FILE (seq_indexed_file_get_type())

/**
 * SeqIndexedFile:
 *
 * What a scan found in one job, shared definition or parameter file. Immutable. A later scan gives the
 * same object as long as the file, and all that it was read with, is unchanged.
 */
SEQ_API
G_DECLARE_FINAL_TYPE(SeqIndexedFile, seq_indexed_file, SEQ, INDEXED_FILE, GObject)

SEQ_API const char *seq_indexed_file_get_path(SeqIndexedFile *self);
SEQ_API SeqFileRole seq_indexed_file_get_role(SeqIndexedFile *self);
SEQ_API GPtrArray *seq_indexed_file_get_sequences(SeqIndexedFile *self);
SEQ_API const GError *seq_indexed_file_get_error(SeqIndexedFile *self);
SEQ_API const char *seq_indexed_file_get_problem(SeqIndexedFile *self);

#define SEQ_TYPE_INDEX (seq_index_get_type())

/**
 * SeqIndex:
 *
 * A whole project at one moment. Immutable and thread-safe.
 */
SEQ_API
G_DECLARE_FINAL_TYPE(SeqIndex, seq_index, SEQ, INDEX, GObject)

SEQ_API SeqIndex *seq_project_scan(SeqProject *self, GCancellable *cancellable, GError **error);
SEQ_API SeqIndex *seq_project_scan_with_neighbours(SeqProject *self, GCancellable *cancellable,
                                                   GError **error);

SEQ_API GPtrArray *seq_index_get_files(SeqIndex *self);
SEQ_API GPtrArray *seq_index_get_sequences(SeqIndex *self);
SEQ_API SeqIndexedFile *seq_index_lookup_file(SeqIndex *self, const char *path);

SEQ_API GPtrArray *seq_index_list_definition_links(SeqIndex *self, SeqSequence *sequence);
SEQ_API GPtrArray *seq_index_list_sharers(SeqIndex *self, SeqSequence *sequence);
SEQ_API guint seq_index_count_sharers(SeqIndex *self, SeqSequence *sequence);

SEQ_API GPtrArray *seq_project_list_uses(SeqProject *self, SeqSequence *sequence, GCancellable *cancellable,
                                         GError **error);
SEQ_API GPtrArray *seq_index_list_uses(SeqIndex *self, SeqSequence *sequence);
SEQ_API GPtrArray *seq_index_list_outside_uses(SeqIndex *self, const char *name);
SEQ_API guint seq_index_count_uses(SeqIndex *self, SeqSequence *sequence, gboolean *out_unknown);
SEQ_API char *seq_index_describe_use_count(SeqIndex *self, SeqSequence *sequence);

G_END_DECLS
