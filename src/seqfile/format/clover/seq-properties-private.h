/* Java properties files (.cfg, older .prm), always in ISO-8859-1, with edits in place. */
#pragma once

#include "seqfile/base/seq-edits-private.h"
#include "seqfile/format/seq-loader-private.h"

/* How Java reads a value otherwise than its author most likely meant. */
typedef enum {
  SEQ_PROPERTY_SOUND,
  SEQ_PROPERTY_IN_UTF8,
  SEQ_PROPERTY_LOSES_BACKSLASH,
} SeqPropertyFlaw;

typedef struct {
  char *key;
  char *value;
  SeqPropertyFlaw flaw;
  guint32 start; /* of its first line */
  guint32 value_start;
  guint32 value_end;
  guint32 end; /* past its last line end */
} SeqProperty;

typedef struct {
  SeqSource *source;
  GArray *entries;    /* SeqProperty, in file order */
  GHashTable *by_key; /* the last entry of each key, which is the one that counts */
  GStringChunk *texts;
  char *damage; /* why Java misses keys that the file seems to have, or NULL */
} SeqProperties;

extern const SeqParser seq_properties_parser;

/* NULL `bytes` give an empty file that does not exist yet. */
SeqProperties *seq_properties_parse(const char *path, const char *label, GBytes *bytes, GError **error);
void seq_properties_free(SeqProperties *self);
const char *seq_properties_get(const SeqProperties *self, const char *key);

/* NULL for a sound entry. */
char *seq_properties_describe_flaw(const SeqProperties *self, const SeqProperty *entry);

/* Sets keys, and removes those with an empty value. Call it once for a file and plan. */
void seq_properties_update(const SeqProperties *self, const SeqFields *changes, SeqEdits *edits);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqProperties, seq_properties_free)
