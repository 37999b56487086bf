/* One view of the disk, for one scan or one plan: it knows the launch settings, and reads each file that
 * documents share (.prm, .cfg, .ctl, seqedit.conf) once. Thread-safe. */
#pragma once

#include "seqfile/base/seq-edits-private.h"
#include "seqfile/base/seq-file-private.h"
#include "seqfile/model/seq-fields.h"

typedef struct _SeqLoader SeqLoader;

typedef struct {
  char *root;            /* the root of every file; NULL finds each file's own */
  char *context;         /* or NULL */
  SeqFields *parameters; /* given at launch */
  SeqFields *sandboxes;  /* name to folder */
} SeqLaunch;

void seq_launch_clear(SeqLaunch *self);

/* With sealed `planned` edits (nullable), files read as they will be afterwards. */
SeqLoader *seq_loader_new(const SeqLaunch *launch, SeqEdits *planned);
SeqLoader *seq_loader_ref(SeqLoader *self);
void seq_loader_unref(SeqLoader *self);
const SeqLaunch *seq_loader_get_launch(const SeqLoader *self);

/* What its documents may still spend while they load; see seq-expansion-private.h. */
int *seq_loader_get_budget(SeqLoader *self);

/* The root of the project that the files in `folder` belong to. It lives as long as the loader. */
const char *seq_loader_find_root(SeqLoader *self, const char *folder);
const char *seq_loader_find_root_of_file(SeqLoader *self, const char *path);

/* Where the user's global sequences are. It is the root of the files in it. */
char *seq_dup_global_folder(void);

/* Whether `folder` holds one of the files that mark a project's root. */
gboolean seq_folder_is_project(const char *folder);

/* Reads without caching. `out_stamp` is nullable. */
GBytes *seq_loader_read(SeqLoader *self, const char *path, const char *label, gsize limit,
                        SeqStamp *out_stamp, GError **error);

/* How to turn a shared file into a value. The value is read from many threads, and must not refer to the
 * loader or a document. */
typedef struct {
  gsize limit;
  gpointer (*parse)(const char *path, const char *label, GBytes *bytes, GError **error);
  GDestroyNotify free;
  gboolean optional; /* a missing file is parsed from NULL bytes */
} SeqParser;

/* The parsed file, or the error, from the first call. The value lives as long as the loader. */
gconstpointer seq_loader_parse(SeqLoader *self, const SeqParser *parser, const char *path, const char *label,
                               SeqStamp *out_stamp, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqLoader, seq_loader_unref)
