#pragma once

#include "seqfile/format/seq-loader-private.h"
#include "seqfile/project/seq-project.h"

/* A fresh view of the disk; with sealed `planned` edits (nullable), of the disk after them. */
SeqLoader *seq_project_new_loader(SeqProject *self, SeqEdits *planned);

/* Goes up whenever a launch setting changes, after which nothing read before is valid. */
guint seq_project_get_generation(SeqProject *self);

/* Fails with SEQ_ERROR_PROTECTED unless positions may be drawn or moved in the context in force. `typed_name`
 * (nullable) is what the user typed as its name. */
gboolean seq_project_check_protection(SeqProject *self, const char *typed_name, GError **error);

/* Where the shared sequences of the project at `root` go: the ${SEQ_DIR} of its workspace.prm, or else "seq". */
char *seq_project_dup_sequence_folder_in(SeqProject *self, const char *root);

/* The path of `name` in the project's .seqedit folder. With `create`, makes that folder, which tells git
 * to ignore it. */
char *seq_project_dup_private_path(const char *root, const char *name, gboolean create, GError **error);
