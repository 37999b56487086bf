/* The system calls for locks and durable writes. Each returns FALSE or -1 and leaves errno set. */
#pragma once

#include "seqfile/base/seq-api.h"

gboolean seq_os_write_all(int fd, const void *data, gsize length);
gboolean seq_os_sync_folder(const char *folder);

/* Creates `folder` and its missing parents durably, and adds each new one to `created` (nullable). */
gboolean seq_os_make_folders(const char *folder, GPtrArray *created);

/* Waits for an exclusive flock, and returns the descriptor that holds it. ECANCELED when cancelled. */
int seq_os_lock_folder(const char *folder, GCancellable *cancellable);
gboolean seq_os_folder_is_locked(const char *folder);

/* Creates a file that is to replace `model` (nullable), with its mode, owner and extended attributes. */
int seq_os_create_like(const char *path, const char *model);

/* Asks for large pages under a buffer that is about to be filled, which saves most of its page faults. */
void seq_os_prepare_memory(void *data, gsize size);
