#pragma once

#include "seqfile/format/seq-sequence.h"

G_BEGIN_DECLS

/* The parameter for the folder of state files, in a project that keeps them apart from its definitions. */
#define SEQ_STATE_PARAMETER "STATE_DIR"

/**
 * SeqFileRole:
 * @SEQ_FILE_OTHER: nothing that this library reads
 * @SEQ_FILE_JOB: a graph or transformation, which holds any number of sequences
 * @SEQ_FILE_SHARED: one sequence's definition, if its content agrees
 * @SEQ_FILE_PARAMETERS: a parameter file
 */
typedef enum {
  SEQ_FILE_OTHER,
  SEQ_FILE_JOB,
  SEQ_FILE_SHARED,
  SEQ_FILE_PARAMETERS,
} SeqFileRole;

SEQ_API SeqFileRole seq_file_role_for_path(const char *path);
SEQ_API GStrv seq_file_role_dup_extensions(SeqFileRole role);

#define SEQ_TYPE_DOCUMENT (seq_document_get_type())

/**
 * SeqDocument:
 *
 * A file that defines sequences, as it was when it was read. Immutable and thread-safe.
 */
typedef struct _SeqDocument SeqDocument;
typedef struct _SeqDocumentClass SeqDocumentClass;

SEQ_API GType seq_document_get_type(void);
SEQ_API const char *seq_document_get_path(SeqDocument *self);
SEQ_API const char *seq_document_get_root(SeqDocument *self);
SEQ_API const char *seq_document_get_format(SeqDocument *self);
SEQ_API SeqFileRole seq_document_get_role(SeqDocument *self);
SEQ_API GPtrArray *seq_document_get_sequences(SeqDocument *self);
SEQ_API const char *seq_document_get_problem(SeqDocument *self);
SEQ_API gboolean seq_document_can_link(SeqDocument *self);

SEQ_API char *seq_document_expand(SeqDocument *self, const char *text, GError **error);
SEQ_API char *seq_document_resolve_url(SeqDocument *self, const char *url, GError **error);
SEQ_API char *seq_document_make_url(SeqDocument *self, const char *path);
SEQ_API char *seq_document_dup_sequence_folder(SeqDocument *self);
SEQ_API char *seq_document_suggest_state_url(SeqDocument *self, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqDocument, g_object_unref)

G_END_DECLS
