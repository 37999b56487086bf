#include "seqfile/store/database/seq-trust-private.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "seqfile/base/seq-error-private.h"

static GHashTable *unrecorded;
G_LOCK_DEFINE_STATIC(unrecorded);

char *
seq_trust_state(const char *what, ...)
{
  GString *statement = g_string_new("seqedit trust 1\n");
  va_list parts;

  va_start(parts, what);
  for (const char *part = what; part != NULL; part = va_arg(parts, const char *)) {
    g_autofree char *escaped = g_strescape(part, "\"");

    g_string_append_printf(statement, "%s\n", escaped);
  }
  va_end(parts);
  return g_string_free(statement, FALSE);
}

static char *
dup_path(const char *statement)
{
  g_autofree char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, statement, -1);

  return g_build_filename(g_get_user_state_dir(), "seqedit", "trust", name, NULL);
}

gboolean
seq_trust_has(const char *statement)
{
  g_autofree char *path = dup_path(statement);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&G_LOCK_NAME(unrecorded));

  return (unrecorded != NULL && g_hash_table_contains(unrecorded, statement)) ||
         g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

void
seq_trust_add_for_now(const char *statement)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&G_LOCK_NAME(unrecorded));

  if (unrecorded == NULL)
    unrecorded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  g_hash_table_add(unrecorded, g_strdup(statement));
}

gboolean
seq_trust_add(const char *statement, GError **error)
{
  g_autofree char *path = dup_path(statement);
  g_autofree char *folder = g_path_get_dirname(path);

  if (g_mkdir_with_parents(folder, 0700) != 0)
    return seq_fail_errno(error, errno, _("Cannot record your trust in %s"), folder);
  return g_file_set_contents_full(path, statement, -1, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

void
seq_trust_remove(const char *statement)
{
  g_autofree char *path = dup_path(statement);

  g_unlink(path);
}
