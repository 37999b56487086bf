/* Where files outside a project may link its shared files, or name its state files. */
#pragma once

#include "seqfile/project/index/seq-index-private.h"

/* Whether it is a project's root only for want of a better one. */
gboolean seq_folder_is_loose(const char *folder);

/* The files of the projects beside and above that of `own`, and of the folders in `sandboxes`; sorted. A project is
 * left out if its bytes show that it cannot reach a file that `own` holds or names. */
GPtrArray *seq_neighbours_list_files(SeqIndex *own, const SeqFields *sandboxes, GCancellable *cancellable);
