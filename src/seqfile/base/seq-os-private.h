/* The system calls for locks and durable writes. Each returns FALSE or -1 and leaves errno set. */
#pragma once

#include "seqfile/base/seq-api.h"

gboolean seq_os_write_all(int fd, const void *data, gsize length);
/* With no temporary file, so a crash can leave it empty. */
gboolean seq_os_write_in_place(const char *path, const char *text);
gboolean seq_os_sync_folder(const char *folder);

/* Syncs files and folders, sooner than one by one. `out_failed` is the place of the one that could not be. */
gboolean seq_os_sync_all(const GPtrArray *paths, guint *out_failed);

/* Creates `folder` and its missing parents durably, and adds each new one to `created` (nullable). */
gboolean seq_os_make_folders(const char *folder, GPtrArray *created);

/* Whether one system call could tell that no part of the path, as far as it exists, is a symlink. */
gboolean seq_os_is_free_of_symlinks(const char *path);

/* Waits for an exclusive flock, and returns the descriptor that holds it. ECANCELED when cancelled. */
int seq_os_lock_folder(const char *folder, GCancellable *cancellable);
gboolean seq_os_folder_is_locked(const char *folder);

/* Raises the limit on open files, if so many more might not fit. */
void seq_os_allow_descriptors(guint count);

/* Creates a file that is to replace `model` (nullable), with its mode, owner and extended attributes. */
int seq_os_create_like(const char *path, const char *model);

/* The same in `folder`, but without a name, so that a crash leaves nothing. EOPNOTSUPP where the system
 * cannot. */
int seq_os_create_unnamed_like(const char *folder, const char *model);
gboolean seq_os_give_name(int fd, const char *path);

/* Starts writing a range to the disk, so that the last sync has little left to wait for. */
void seq_os_start_sync(int fd, gint64 offset, gint64 length);

/* Lets a pipe hold more, which saves most switches between its two ends. Ignores other files. */
void seq_os_widen_pipe(int fd);

/* Whether the system has the next call, which makes every other thread of the process pass a memory barrier. */
gboolean seq_os_can_fence_threads(void);
gboolean seq_os_fence_threads(void);

/* Asks for large pages under a buffer that is about to be filled, which saves most of its page faults. */
void seq_os_prepare_memory(void *data, gsize size);
