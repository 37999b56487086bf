#include "seqfile/base/seq-intent-private.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-file-private.h"
#include "seqfile/base/seq-limits-private.h"
#include "seqfile/base/seq-os-private.h"
#include "seqfile/base/seq-path.h"

#define HEADER "seqedit-change 1"

static char *
record_path(const char *root, SeqIntentStage stage)
{
  return g_build_filename(root, stage == SEQ_INTENT_COMMITTED ? ".seqedit-committed" : ".seqedit-preparing",
                          NULL);
}

static void
clear_file(gpointer data)
{
  SeqIntentFile *file = data;

  g_free(file->path);
  g_free(file->old_content);
}

GArray *
seq_intent_new_files(void)
{
  GArray *files = g_array_new(FALSE, FALSE, sizeof(SeqIntentFile));

  g_array_set_clear_func(files, clear_file);
  return files;
}

char *
seq_intent_checksum(GBytes *bytes)
{
  return bytes != NULL ? g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bytes) : g_strdup("");
}

char *
seq_intent_dup_temporary(const char *path)
{
  g_autofree char *folder = g_path_get_dirname(path);
  /* A digest, since the name itself may be as long as names can be. */
  g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_MD5, strrchr(path, '/') + 1, -1);

  return g_strdup_printf("%s/.seqedit-%s.tmp", folder, digest);
}

SeqIntentStage
seq_intent_get_stage(const char *root)
{
  for (SeqIntentStage stage = SEQ_INTENT_COMMITTED; stage != SEQ_INTENT_NONE; stage--) {
    g_autofree char *path = record_path(root, stage);

    if (g_file_test(path, G_FILE_TEST_EXISTS))
      return stage;
  }
  return SEQ_INTENT_NONE;
}

gboolean
seq_intent_write(const char *root, GArray *files, GError **error)
{
  g_autofree char *path = record_path(root, SEQ_INTENT_PREPARING);
  g_autoptr(GString) text = g_string_new(HEADER "\n");
  gboolean written;
  int fd;

  for (guint i = 0; i < files->len; i++) {
    const SeqIntentFile *file = &g_array_index(files, SeqIntentFile, i);
    g_autofree char *escaped = g_uri_escape_string(seq_path_relative(root, file->path), "/", TRUE);

    g_string_append_printf(text, "%s\t%s\t%s\n", file->deletes ? "delete" : "write", file->old_content,
                           escaped);
  }
  fd = seq_os_create_like(path, NULL);
  /* A single rename is whole by itself, so its record need not outlast a power cut. */
  written = fd >= 0 && seq_os_write_all(fd, text->str, text->len) && (files->len == 1 || fsync(fd) == 0);
  if (!written)
    seq_fail_errno(error, errno, _("Nothing was changed, because the folder %s cannot be written"), root);
  if (fd >= 0)
    close(fd);
  return written;
}

GArray *
seq_intent_read(const char *root, GError **error)
{
  SeqIntentStage stage = seq_intent_get_stage(root);
  g_autofree char *path = record_path(root, stage);
  g_autoptr(GBytes) bytes = seq_file_read(path, path, SEQ_LIMIT_DOCUMENT_BYTES, NULL, error);
  g_auto(GStrv) lines = NULL;
  GArray *files;

  if (bytes == NULL)
    return NULL;
  lines = g_strsplit(g_bytes_get_size(bytes) > 0 ? g_bytes_get_data(bytes, NULL) : "", "\n", -1);
  if (stage == SEQ_INTENT_COMMITTED && g_strcmp0(lines[0], HEADER) != 0) {
    seq_fail(error, SEQ_ERROR_MALFORMED,
             _("%s records an interrupted change that this version cannot finish; use the version that "
               "wrote it, or delete the file"),
             path);
    return NULL;
  }
  files = seq_intent_new_files();
  for (guint i = 0; lines[i] != NULL; i++) {
    g_auto(GStrv) cells = g_strsplit(lines[i], "\t", 3);
    g_autofree char *name = g_strv_length(cells) == 3 ? g_uri_unescape_string(cells[2], NULL) : NULL;

    if (name != NULL) {
      SeqIntentFile file = { g_canonicalize_filename(name, root), g_strdup(cells[1]),
                             strcmp(cells[0], "delete") == 0 };

      g_array_append_val(files, file);
    }
  }
  return files;
}

gboolean
seq_intent_set_stage(const char *root, SeqIntentStage stage, GError **error)
{
  g_autofree char *to = record_path(root, stage);
  g_autofree char *from =
      record_path(root, stage == SEQ_INTENT_COMMITTED ? SEQ_INTENT_PREPARING : SEQ_INTENT_COMMITTED);

  if (rename(from, to) == 0 && seq_os_sync_folder(root))
    return TRUE;
  return seq_fail_errno(error, errno, _("Nothing was changed, because the folder %s cannot be written"),
                        root);
}

void
seq_intent_discard(const char *root, GArray *files)
{
  g_autofree char *committed = record_path(root, SEQ_INTENT_COMMITTED);
  g_autofree char *preparing = record_path(root, SEQ_INTENT_PREPARING);

  /* First, so that a crash from here on never finishes a part of the change. */
  if (rename(committed, preparing) != 0)
    unlink(committed);
  for (guint i = 0; i < files->len; i++) {
    g_autofree char *temporary = seq_intent_dup_temporary(g_array_index(files, SeqIntentFile, i).path);

    unlink(temporary);
  }
  unlink(preparing);
}
