/* A format fills these in while it reads a file; after that they never change. */
#pragma once

#include "seqfile/base/seq-file-private.h"
#include "seqfile/format/seq-sequence.h"

typedef struct {
  SeqProblemKind kind;
  const char *field; /* or NULL; a sequence owns those of its problems */
  char *message;     /* the cause and what to do, without "file:line:" */
  gboolean blocks;   /* the sequence cannot be drawn from or moved */
} SeqProblem;

struct _SeqSequence {
  GObject parent_instance;

  /* Set by seq_document_add_sequence(). */
  char *path;
  char *root;
  const char *format;
  guint line;
  guint ordinal;   /* from 0 */
  gboolean shared; /* the file is nothing but this definition, as a .cfg is */

  /* Set by seq_document_load(): the files at `path` and `config_path` as they were read. */
  SeqStamp stamp;
  SeqStamp config_stamp;

  char *id; /* NULL in a shared file */
  gboolean id_repeats;
  char *config_url;  /* a link's target as written; NULL for any other sequence */
  char *config_path; /* the same, absolute; NULL if it cannot be resolved */
  gboolean persistent;
  gboolean name_is_taken;        /* code that uses the name gets a later sequence */
  gboolean can_peek;             /* its position can be read even though a problem blocks it */
  gboolean unresolved_is_normal; /* its tool is usually given variables by a caller */
  SeqFields *fields;             /* as written */
  SeqFields *resolved;       /* as the file's tool reads them; what is unknown or does not apply is missing */
  SeqDefinition *definition; /* always set, but complete only when no problem blocks */
  GArray *problems;          /* SeqProblem */

  /* Optional: writes the code that draws from it. */
  char *(*dup_expression)(SeqSequence *self, SeqLanguage language, GError **error);
};

SeqSequence *seq_sequence_new(void);
void seq_sequence_add_problem(SeqSequence *self, SeqProblemKind kind, const char *field, gboolean blocks,
                              const char *format, ...) G_GNUC_PRINTF(5, 6);

/* The usual one: a setting that cannot be used. */
#define seq_sequence_add_invalid(self, field, ...)                                                           \
  seq_sequence_add_problem(self, SEQ_PROBLEM_INVALID_DEFINITION, field, TRUE, __VA_ARGS__)

/* The first problem that blocks it, or NULL; and whether it has one of that kind on that field. */
const SeqProblem *seq_sequence_find_blocker(SeqSequence *self);
gboolean seq_sequence_has_problem_like(SeqSequence *self, const SeqProblem *problem);

/* "graph/load.grf:12", for messages. */
char *seq_sequence_dup_place(SeqSequence *self);

/* Sets "graph/load.grf:12: MESSAGE" and returns FALSE. */
gboolean seq_sequence_fail(SeqSequence *self, GError **error, int code, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
