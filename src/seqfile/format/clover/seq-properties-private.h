/* Java properties files (.cfg, older .prm), always in ISO-8859-1, with edits in place. */
#pragma once

#include "seqfile/base/seq-edits-private.h"
#include "seqfile/format/seq-loader-private.h"

typedef struct {
  char *key;
  char *value;
  gsize start; /* of its first line */
  gsize value_start;
  gsize value_end;
  gsize end; /* past its last line end */
} SeqProperty;

typedef struct {
  SeqSource *source;
  GArray *entries;    /* SeqProperty, in file order */
  GHashTable *by_key; /* the last entry of each key, which is the one that counts */
} SeqProperties;

/* The byte order mark of UTF-8, as the text of such a file has it. */
#define SEQ_PROPERTIES_BOM "\u00ef\u00bb\u00bf"

extern const SeqParser seq_properties_parser;

/* NULL `bytes` give an empty file that does not exist yet. */
SeqProperties *seq_properties_parse(const char *path, const char *label, GBytes *bytes, GError **error);
void seq_properties_free(SeqProperties *self);
const char *seq_properties_get(const SeqProperties *self, const char *key);

/* Sets keys, and removes those with an empty value. Call it once for a file and plan. */
void seq_properties_update(const SeqProperties *self, const SeqFields *changes, SeqEdits *edits);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqProperties, seq_properties_free)
