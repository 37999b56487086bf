#pragma once

#include "seqfile/format/uses/seq-use-ops-private.h"
#include "seqfile/project/index/seq-index.h"
#include "seqfile/project/index/seq-walk-private.h"

typedef struct {
  char *path;
  SeqStamp stamp;
} SeqInput;

struct _SeqIndexedFile {
  GObject parent_instance;

  char *path;
  char *root;
  SeqFileRole role;
  GPtrArray *sequences;
  GPtrArray *uses;
  GError *error;
  char *problem;

  SeqStamp stamp;
  SeqInput *inputs; /* the other files that it was read with */
  guint input_count;
};

/* `path` is one that a walk lists. A folder stands as a job that cannot be read. */
SeqIndexedFile *seq_indexed_file_read(SeqLoader *loader, const char *path);

/* Whether it only has the extension of a shared definition, as a connection's .cfg does. */
gboolean seq_indexed_file_is_foreign(SeqIndexedFile *self);

struct _SeqIndex {
  GObject parent_instance;

  guint generation; /* of the project's launch settings */
  SeqInput conf;    /* the project's own settings, which hold its accepted findings */
  SeqWalk *walk;
  GPtrArray *read; /* SeqIndexedFile, one for each file of the walk */

  GPtrArray *files; /* those of `read` that are not foreign */
  GPtrArray *sequences;
  GPtrArray *reach;       /* `files`, and then those of other projects that the tables below cover too */
  GHashTable *by_path;    /* to SeqIndexedFile, foreign ones too */
  GHashTable *real_paths; /* of shared files and link targets */
  GHashTable *links;      /* a real path to the sequences that link it */
  GHashTable *stores;     /* a store key to its sequences */
  GHashTable *drawers;    /* the same without the shared files that are linked */
  GHashTable *drawing;    /* the sequences in `drawers` */
  GHashTable *uses;       /* a sequence, or a file for what is unknown in it, to SeqUses */
  GHashTable *store_uses; /* a store key to the SeqUses that name no sequence of their own job */
};

/* `outside` (nullable) are SeqIndexedFiles of other projects. */
SeqIndex *seq_index_new(guint generation, SeqWalk *walk, GPtrArray *read, GPtrArray *outside);

/* Whether a sequence of another project has a shared file or state file that this one holds or names. */
gboolean seq_index_is_touched_by(SeqIndex *self, SeqSequence *sequence);

/* The index's own reading of a sequence, or NULL. */
SeqSequence *seq_index_find_twin(SeqIndex *self, SeqSequence *sequence);

/* The sequences that link a shared file, by whatever path; and all that have a (nullable) store key. */
GPtrArray *seq_index_list_links(SeqIndex *self, const char *config_path);
GPtrArray *seq_index_list_store_users(SeqIndex *self, const char *store_key);

/* The sequences that stand for this one in jobs: itself, or for a shared file its links. */
GPtrArray *seq_index_list_instances(SeqIndex *self, SeqSequence *sequence);

/* Those that jobs draw from with that store key, and the shared files that none links; NULL if none. */
GPtrArray *seq_index_get_drawers(SeqIndex *self, const char *store_key);
