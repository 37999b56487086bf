#pragma once

#include "seqfile/format/seq-loader-private.h"
#include "seqfile/project/seq-project.h"

/* A fresh view of the disk; with sealed `planned` edits (nullable), of the disk after them. */
SeqLoader *seq_project_new_loader(SeqProject *self, SeqEdits *planned);

/* Goes up whenever a launch setting changes, after which nothing read before is valid. */
guint seq_project_get_generation(SeqProject *self);

/* As seq_project_dup_sequence_folder(), for the project at `root`, which may lie within this one. */
char *seq_project_dup_sequence_folder_in(SeqProject *self, const char *root);

/* The path of `name` in the project's .seqedit folder. With `create`, makes that folder, which tells git
 * to ignore it. */
char *seq_project_dup_private_path(const char *root, const char *name, gboolean create, GError **error);
