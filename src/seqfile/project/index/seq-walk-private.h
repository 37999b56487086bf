/* The files of a project that a format reads. Hidden folders are skipped, and no folder or file is
 * listed twice, whatever symlinks lead to it. Immutable. */
#pragma once

#include "seqfile/base/seq-api.h"

typedef struct {
  char *root;
  char *real_root;
  GPtrArray *paths;    /* sorted; folders that may not be read are among them */
  GPtrArray *states;   /* sorted; the other files whose name or folder suggests a state file */
  GHashTable *folders; /* the path of each folder that was searched, to what it held */
  gboolean has_symlinks;
} SeqWalk;

/* Folders that are as they were in `earlier` (nullable) are not read again. */
SeqWalk *seq_walk_new(const char *root, const SeqWalk *earlier, GCancellable *cancellable, GError **error);
SeqWalk *seq_walk_ref(SeqWalk *self);
void seq_walk_unref(SeqWalk *self);

/* The folders directly in `folder`, but for hidden ones. */
GPtrArray *seq_walk_list_folders(const char *folder);

void seq_walk_sort(GPtrArray *paths);

/* Whether a file of that path would be among the `states`. */
gboolean seq_walk_may_be_state(const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqWalk, seq_walk_unref)
