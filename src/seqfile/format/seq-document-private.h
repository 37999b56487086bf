/* The document seam. A format is a subclass, and a row in a SeqFormat table. */
#pragma once

#include "seqfile/format/seq-document.h"
#include "seqfile/format/seq-loader-private.h"
#include "seqfile/format/seq-sequence-private.h"

typedef struct _SeqUseOps SeqUseOps;         /* format/uses */
typedef struct _SeqDiagramOps SeqDiagramOps; /* format/diagram */

typedef struct {
  const char *extension; /* with its dot; matches in any letter case */
  SeqFileRole role;
  gsize limit;
  GType (*get_type)(void); /* NULL for a file that is listed but is no document */
} SeqFormat;

/* Each table ends with an empty row. */
extern const SeqFormat seq_clover_formats[];
extern const SeqFormat seq_kettle_formats[];
extern const SeqFormat seq_own_formats[];

/* By the path's extension; NULL for a file that holds no sequences. */
const SeqFormat *seq_format_for_path(const char *path);

struct _SeqDocument {
  GObject parent_instance;

  const SeqFormat *format;
  SeqLoader *loader;
  char *path;
  const char *root;
  const char *label;    /* the path for messages */
  SeqSource *source;    /* set by load() */
  GPtrArray *sequences; /* in file order */
  char *problem;        /* one that belongs to no sequence, such as a missing parameter file */

  /* private */
  GMutex inputs_lock;
  GHashTable *inputs;
  GHashTable *by_id; /* made on first use */
  int *budget;       /* see seq-expansion-private.h */
  int own_budget;
};

/* What an edit of a sequence brings with it. */
typedef struct {
  SeqEdits *edits;
  GPtrArray *notes;    /* strings, which the arrays own */
  GPtrArray *warnings; /* these must be confirmed */
} SeqReview;

struct _SeqDocumentClass {
  GObjectClass parent_class;

  const char *format_name;      /* "clover-graph", "clover-config", ... */
  const char *shared_extension; /* what its sequences are exported as */

  /* Sets `source` and adds the sequences. `bytes` is NULL for a file that is yet to be created.
   * SEQ_ERROR_WRONG_FORMAT from a shared format means "not a sequence", and scans pass over it. */
  gboolean (*load)(SeqDocument *self, GBytes *bytes, GError **error);

  /* Optional. Text with parameters, and paths, as the file's own tool reads them. */
  char *(*expand)(SeqDocument *self, const char *text, GError **error);
  char *(*resolve_url)(SeqDocument *self, const char *url, GError **error);
  char *(*make_url)(SeqDocument *self, const char *path);
  /* A form that means the same file from every project; `root` is that of the file's own. */
  char *(*make_absolute_url)(SeqDocument *self, const char *root, const char *path);
  const char *(*get_parameter)(SeqDocument *self, const char *name);

  /* The sequence that `fields` (complete, with defaults not yet filled in) would give here, in place of
   * `original` (nullable). What is wrong becomes a problem on that field; what is worth saying goes into
   * `hints` by field. Its `fields` are those to write: trimmed, with defaults. Reads no position. */
  SeqSequence *(*draft)(SeqDocument *self, SeqSequence *original, const SeqFields *fields, SeqFields *hints);

  /* These turn an edit into splices. Each is optional; callers have checked the fields with draft().
   * `changes` holds only what differs. set() on a link changes the link, never the linked file. */
  gboolean (*add)(SeqDocument *self, const SeqFields *fields, SeqEdits *edits, GError **error);
  gboolean (*set)(SeqDocument *self, SeqSequence *sequence, const SeqFields *changes, SeqEdits *edits,
                  GError **error);
  gboolean (*remove)(SeqDocument *self, SeqSequence *sequence, SeqEdits *edits, GError **error);

  /* Optional. What the `changes` to a sequence, or with NULL its removal, mean for the rest of its job. */
  void (*review)(SeqDocument *self, SeqSequence *sequence, const SeqFields *changes, SeqReview *review);

  /* Optional, where a job can name a sequence of another by its id. Makes `self` follow one that gets `new_id`,
   * or with NULL is removed. Only files of the same format that hold the text `follower_mark` are asked. */
  void (*follow)(SeqDocument *self, SeqSequence *sequence, const char *new_id, SeqReview *review);
  const char *follower_mark;

  /* Optional. The fields that an export writes, where they are not the sequence's own; or why it cannot. */
  SeqFields *(*dup_shared_fields)(SeqDocument *self, SeqSequence *sequence, GError **error);

  /* Optional, for formats with links. `shared` are sequences of shared documents. set_link() makes a
   * sequence (internal or linked) a link to `path`, keeping its id and place; embed() does the reverse. */
  gboolean (*add_links)(SeqDocument *self, GPtrArray *shared, SeqEdits *edits, GError **error);
  gboolean (*set_link)(SeqDocument *self, SeqSequence *sequence, const char *path, gboolean persistent,
                       SeqEdits *edits, GError **error);
  gboolean (*embed)(SeqDocument *self, SeqSequence *sequence, SeqEdits *edits, GError **error);

  /* Optional. */
  const SeqUseOps *uses;
  const SeqDiagramOps *diagram;
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqDocumentClass, g_type_class_unref)

/* Lets subclasses use G_DECLARE_FINAL_TYPE with SeqDocument as the parent. */
#define SEQ_DOCUMENT(object) (G_TYPE_CHECK_INSTANCE_CAST((object), SEQ_TYPE_DOCUMENT, SeqDocument))
#define SEQ_DOCUMENT_CLASS(klass) (G_TYPE_CHECK_CLASS_CAST((klass), SEQ_TYPE_DOCUMENT, SeqDocumentClass))
#define SEQ_DOCUMENT_GET_CLASS(object)                                                                       \
  (G_TYPE_INSTANCE_GET_CLASS((object), SEQ_TYPE_DOCUMENT, SeqDocumentClass))

/* `path` is absolute. seq_document_new_blank() stands for a file that does not exist yet. */
SeqDocument *seq_document_load(SeqLoader *loader, const char *path, GError **error);
SeqDocument *seq_document_new_blank(SeqLoader *loader, const char *path, GError **error);

/* A sequence of this document, not yet listed in it; and one that is listed, starting at `offset`. */
SeqSequence *seq_document_new_sequence(SeqDocument *self);
SeqSequence *seq_document_add_sequence(SeqDocument *self, gsize offset);
/* Before a job adds up to so many: fails if they would not fit in memory. */
gboolean seq_document_check_room(SeqDocument *self, gsize sequences, GError **error);

/* Sets "graph/load.grf:LINE: MESSAGE" and returns FALSE. */
gboolean seq_document_fail(SeqDocument *self, guint line, GError **error, int code, const char *format, ...)
    G_GNUC_PRINTF(5, 6);

/* Parses another file through the loader, and notes that this document depends on it. */
gconstpointer seq_document_parse_input(SeqDocument *self, const SeqParser *parser, const char *path,
                                       GError **error);

/* Every file read so far for this document, itself and missing ones included: path to SeqStamp. */
GHashTable *seq_document_dup_inputs(SeqDocument *self);

/* The sequence of this document that stands where `earlier`, from another reading of the file, stood. */
SeqSequence *seq_document_find_counterpart(SeqDocument *self, SeqSequence *earlier);

/* The value as the document, or a file that it names, has it written; NULL if none does, or it is empty or unknown. */
const char *seq_document_get_parameter(SeqDocument *self, const char *name);

/* A name as a file name that is safe on any system and needs no escaping in a URL. */
char *seq_make_file_name(const char *name);
