/* The system calls on a state file: eight bytes, big-endian. A call that fails returns FALSE and leaves
 * errno set. The Clover engine's POSIX lock is only ever looked for, since it runs unlocked if it is refused. */
#pragma once

#include "seqfile/base/seq-api.h"

#define SEQ_STATE_BYTES 8

typedef struct {
  int fd;        /* -1 while closed */
  int folder_fd; /* -1 until needed */
  guint64 device;
  guint64 inode;
  guint64 size;    /* as last seen */
  guint64 *mapped; /* NULL until needed */
  gboolean locked;
  gboolean marked;
} SeqStateFile;

#define SEQ_STATE_FILE_INIT ((SeqStateFile){ .fd = -1, .folder_fd = -1 })

/* The folder that holds the file, or would; for a symlink, its target. */
char *seq_state_file_dup_folder(const char *path);

/* ENOENT if it is missing, and EINVAL if it is not a regular file. */
gboolean seq_state_file_open(SeqStateFile *self, const char *path, gboolean writable);

/* Makes it whole and durable, or not at all, and leaves it open and locked. EEXIST if another was faster.
 * With `marked`, no other process sees it without the mark. */
gboolean seq_state_file_create(SeqStateFile *self, const char *path, gint64 value, gboolean marked);
void seq_state_file_close(SeqStateFile *self);

/* Keeps our own processes apart, unseen by the engine. ETIMEDOUT if another keeps the lock for seconds. */
gboolean seq_state_file_lock(SeqStateFile *self, GCancellable *cancellable);
void seq_state_file_unlock(SeqStateFile *self);

/* Whether `path` still names the open file. Updates `size`. */
gboolean seq_state_file_is_current(SeqStateFile *self, const char *path);

/* Also TRUE if the system cannot tell. */
gboolean seq_state_file_has_engine(SeqStateFile *self);

/* The mark of a generator that holds unused values. It ends with the process, and others' marks count only. */
gboolean seq_state_file_set_mark(SeqStateFile *self, const char *path, gboolean marked);
gboolean seq_state_file_has_mark(SeqStateFile *self, const char *path);

gboolean seq_state_file_read(SeqStateFile *self, gint64 *out_value);
/* Only for a file that is too short to swap. */
gboolean seq_state_file_write(SeqStateFile *self, gint64 value);
gboolean seq_state_file_truncate(SeqStateFile *self, guint64 size);
gboolean seq_state_file_sync(SeqStateFile *self);

/* Readies a locked file that was just seen to be whole for the two calls below, which cannot fail. */
gboolean seq_state_file_map(SeqStateFile *self);
gint64 seq_state_file_load(SeqStateFile *self);
/* Atomically stores `value` if the file holds `expected`, and returns whether it did. */
gboolean seq_state_file_swap(SeqStateFile *self, gint64 expected, gint64 value);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SeqStateFile, seq_state_file_close)
