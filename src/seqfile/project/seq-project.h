#pragma once

#include "seqfile/format/seq-document.h"

G_BEGIN_DECLS

#define SEQ_TYPE_PROJECT (seq_project_get_type())

/**
 * SeqProject:
 *
 * A folder of jobs, and the settings that they would be launched with. Every call that reads files blocks,
 * and is thread-safe.
 */
SEQ_API
G_DECLARE_FINAL_TYPE(SeqProject, seq_project, SEQ, PROJECT, GObject)

SEQ_API SeqProject *seq_project_new(const char *root);
SEQ_API SeqProject *seq_project_new_for_path(const char *path);
SEQ_API const char *seq_project_get_root(SeqProject *self);

SEQ_API void seq_project_set_parameter(SeqProject *self, const char *name, const char *value);
SEQ_API void seq_project_set_sandbox(SeqProject *self, const char *name, const char *folder);
SEQ_API gboolean seq_project_set_context(SeqProject *self, const char *name, GError **error);
SEQ_API char *seq_project_dup_context(SeqProject *self);
SEQ_API char *seq_project_dup_protected_context(SeqProject *self);

SEQ_API char *seq_project_locate(SeqProject *self, const char *path);
SEQ_API SeqDocument *seq_project_load_document(SeqProject *self, const char *path, GError **error);
SEQ_API SeqDocument *seq_project_new_document(SeqProject *self, const char *path, GError **error);
SEQ_API char *seq_project_read_text(SeqProject *self, const char *path, GError **error);
SEQ_API char *seq_project_describe_interruption(SeqProject *self);
SEQ_API gboolean seq_project_finish_interrupted(SeqProject *self, GCancellable *cancellable, GError **error);
SEQ_API char *seq_project_dup_global_folder(void);
SEQ_API char *seq_project_dup_global_path(const char *name);

G_END_DECLS
