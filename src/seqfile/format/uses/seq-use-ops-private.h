/* How a format finds, and renames, the places that refer to its sequences. */
#pragma once

#include "seqfile/format/seq-document-private.h"
#include "seqfile/format/uses/seq-use.h"

/* A format fills these in; after that they never change. The use owns its strings and its sequence. */
struct _SeqUse {
  GObject parent_instance;

  /* Set by seq_use_new(). */
  char *job_path;
  char *path; /* the job, or a code file that it refers to */
  guint line;
  SeqUseAction action;

  SeqSequence *sequence; /* of the same document; NULL if it has none that answers to `target` */
  char *store_key;       /* without a `sequence`: it uses every sequence of the project with this key */
  char *target;          /* the name or id that the code gives, parameters resolved */
  gboolean by_name;      /* for SEQ_USE_UNKNOWN: the code may call sequences by name */
  gboolean is_undefined; /* the job certainly lacks `target`, and needs it */
  gboolean unresolved;   /* `target` needs a parameter that is only known at launch */
  SeqUseState state;
  gboolean is_32_bit;

  GRefString *node;      /* its id, or a step's name */
  GRefString *node_name; /* where it has one beside its id */
  GRefString *setting;   /* the node's attribute that holds the code or names its file */
  char *function;
  char *text;       /* the line, trimmed; for SEQ_USE_UNKNOWN, a sentence that says why */
  gsize code_start; /* in the setting's decoded value, or in the code file's text */
  gsize code_end;
  gsize target_start; /* of a name in its file's text; equal to the end if it is not written there */
  gsize target_end;

  /* private */
  char *masked_text;
};

struct _SeqUseOps {
  /* Appends the document's uses in file order. A sequence that is its own step has a use at that step.
   * Other files are read with seq_document_parse_input(). Runs for every job of a scan, so it is quick. */
  void (*find)(SeqDocument *document, GPtrArray *uses);

  /* Optional, where code calls sequences by name. Splices one of the document's uses to call `name`, which has
   * its parameters resolved, or refuses. */
  gboolean (*rename)(SeqDocument *document, SeqUse *use, const char *name, SeqEdits *edits, GError **error);
};

/* The SeqUses in the job, in its order, and in the code files that it refers to. Blocks while it reads those. */
GPtrArray *seq_document_list_uses(SeqDocument *self);

/* A live use at `offset` of `source`, which is the document's own or a code file's. */
SeqUse *seq_use_new(SeqDocument *document, SeqSource *source, gsize offset, SeqUseAction action);

/* Whether the code is still there to run, now or once its node is switched on. */
gboolean seq_use_is_code(SeqUse *self);

gboolean seq_use_resets(SeqUse *self);

/* Those of `uses` that are live and wanted. The result borrows them. */
GPtrArray *seq_uses_select(GPtrArray *uses, gboolean (*is_wanted)(SeqUse *use));

/* How many values from `next` on a 32-bit use gets unchanged. */
guint64 seq_count_left_in_32_bits(SeqSequence *sequence, gint64 next);
