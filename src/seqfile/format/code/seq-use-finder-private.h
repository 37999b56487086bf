/* Turns the mentions in one graph's code into its uses. */
#pragma once

#include "seqfile/format/clover/seq-clover-graph-private.h"
#include "seqfile/format/code/seq-code-file-private.h"
#include "seqfile/format/uses/seq-use-ops-private.h"
#include "seqfile/format/xml/seq-xml-text-private.h"

typedef struct {
  SeqDocument *document;
  const SeqXml *xml;
  GPtrArray *uses;

  /* What is being searched. */
  const SeqElement *node;
  SeqToken setting;

  /* private */
  GHashTable *by_id;
  GHashTable *by_name;
  gboolean has_unknown_names;
  gboolean is_past_limit;
  gboolean is_out_of_memory;
  GQueue files;      /* of this setting, still to search */
  GHashTable *known; /* the same, and those that were searched */
  GHashTable *edges; /* by the port that they leave; made when first needed */
  GHashTable *metadata;
  GHashTable *fields; /* by <Metadata>; NULL where they are unknown */
  guint borrowed;     /* mentions so far in files and parameters */

  /* What the uses of one node, and of one setting, share. */
  const SeqElement *described_node;
  GRefString *node_id;
  GRefString *node_name;
  gboolean node_is_off;
  const char *described_setting;
  GRefString *setting_name;
} SeqUseFinder;

/* A piece of code, and the way back from it to its file. */
typedef struct {
  SeqSource *source;
  const char *text;
  gsize length;
  const SeqXmlText *value; /* NULL where `text` lies in the source as it is */
} SeqCode;

void seq_use_finder_init(SeqUseFinder *self, SeqDocument *document, GPtrArray *uses);
void seq_use_finder_clear(SeqUseFinder *self);

/* Adds the uses for `count` mentions in `code`, and those in the files that they lead to. */
void seq_use_finder_add(SeqUseFinder *self, const SeqCode *code, const SeqMention *mentions, guint count);

/* Adds an unknown use, and takes `reason`. */
SeqUse *seq_use_finder_add_unknown(SeqUseFinder *self, const SeqCode *code, SeqToken where, char *reason);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SeqUseFinder, seq_use_finder_clear)
