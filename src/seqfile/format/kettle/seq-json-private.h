/* Hop's JSON files: json-glib reads them, and edits are splices. */
#pragma once

#include <json-glib/json-glib.h>

#include "seqfile/format/seq-loader-private.h"

typedef struct {
  SeqSource *source;
  JsonNode *root;
} SeqJson;

extern const SeqParser seq_json_parser;

/* These take any node or NULL, and give NULL or 0 for whatever is absent or of another type. */
JsonNode *seq_json_member(JsonNode *object, const char *name);
const char *seq_json_text(JsonNode *object, const char *name);
guint seq_json_length(JsonNode *array);
JsonNode *seq_json_element(JsonNode *array, guint position);
const char *seq_json_string(JsonNode *node);

/* The text as a JSON string, with its quotes. */
char *seq_json_quote(const char *text);

/* Sets or adds a string in the object at `path` (member names, ending in NULL).
 * FALSE if there is no such object, or it is empty. */
gboolean seq_json_set_text(const SeqJson *self, const char *const *path, const char *name, const char *text,
                           SeqEdits *edits);
