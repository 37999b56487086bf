#include "seqfile/base/seq-locks-private.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-os-private.h"

/* A folder is known by its inode, since mounts give it several paths, and other ones in each container. */
typedef struct {
  char *path;
  dev_t device;
  ino_t inode;
  gboolean written_in;
  int lock;
} Folder;

struct _SeqLocks {
  GHashTable *folders; /* by path */
};

static void
folder_free(Folder *self)
{
  if (self->lock >= 0)
    close(self->lock);
  g_free(self->path);
  g_free(self);
}

SeqLocks *
seq_locks_new(void)
{
  SeqLocks *self = g_new(SeqLocks, 1);

  self->folders = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)folder_free);
  return self;
}

void
seq_locks_free(SeqLocks *self)
{
  g_hash_table_unref(self->folders);
  g_free(self);
}

void
seq_locks_want(SeqLocks *self, char *folder, gboolean written_in)
{
  Folder *wanted = g_hash_table_lookup(self->folders, folder);
  struct stat info = { 0 };

  if (wanted != NULL) {
    wanted->written_in |= written_in;
    g_free(folder);
    return;
  }
  /* If this fails, so does the lock, and tells why. */
  stat(folder, &info);
  wanted = g_new(Folder, 1);
  *wanted = (Folder){ folder, info.st_dev, info.st_ino, written_in, -1 };
  g_hash_table_insert(self->folders, folder, wanted);
}

static int
compare_folders(gconstpointer first, gconstpointer second)
{
  const Folder *a = first;
  const Folder *b = second;

  if (a->device != b->device)
    return a->device < b->device ? -1 : 1;
  return (a->inode > b->inode) - (a->inode < b->inode);
}

gboolean
seq_locks_take(SeqLocks *self, GPtrArray *out_written_in, GCancellable *cancellable, GError **error)
{
  g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_values(self->folders), compare_folders);
  const Folder *locked = NULL;

  seq_os_allow_descriptors(g_hash_table_size(self->folders));
  for (const GList *link = sorted; link != NULL; link = link->next) {
    Folder *folder = link->data;
    gboolean is_held = locked != NULL && folder->inode != 0 && compare_folders(locked, folder) == 0;

    if (!is_held && (folder->lock = seq_os_lock_folder(folder->path, cancellable)) < 0) {
      if (errno == ENOENT || errno == ENOTDIR || (errno == EACCES && !folder->written_in))
        continue;
      return seq_fail_errno(error, errno, _("The folder %s cannot be locked"), folder->path);
    }
    locked = folder;
    if (folder->written_in)
      g_ptr_array_add(out_written_in, g_strdup(folder->path));
  }
  return TRUE;
}
