/* Where files outside a project may link its shared files, or name its state files. */
#pragma once

#include "seqfile/model/seq-fields.h"
#include "seqfile/project/index/seq-walk-private.h"

/* Whether it is a project's root only for want of a better one. */
gboolean seq_folder_is_loose(const char *folder);

/* The files of the projects beside and above the one of `own`, and of the folders in `sandboxes`; sorted. */
GPtrArray *seq_neighbours_list_files(const SeqWalk *own, const SeqFields *sandboxes,
                                     GCancellable *cancellable);
