/* A Pentaho transformation or a Hop pipeline. Hop began as a fork of Pentaho's Kettle, so one reader serves
 * both, and a SeqKettleTool holds what differs. */
#pragma once

#include "seqfile/base/seq-error.h"
#include "seqfile/format/kettle/seq-kettle.h"
#include "seqfile/format/seq-document-private.h"
#include "seqfile/format/xml/seq-xml-edit-private.h"

typedef struct _SeqKettleDocument SeqKettleDocument;
typedef struct _SeqKettleScope SeqKettleScope;
typedef struct _SeqKettleTexts SeqKettleTexts;
typedef struct _SeqConnectionOps SeqConnectionOps;

typedef struct {
  const char *name; /* for messages */
  const char *root; /* the root element */
  const char *step; /* a step's element, and the word for a step inside other elements' names */

  gboolean is_hop; /* for the few rules that differ in substance */

  /* Adds the variables that come from outside the file, the weakest first. */
  void (*add_variables)(SeqKettleScope *scope);
  const SeqConnectionOps *connections;
} SeqKettleTool;

typedef struct {
  const SeqElement *element;
  char *name;
  char *type;
  SeqSequence *sequence; /* or NULL */
  GPtrArray *inputs;     /* SeqKettleHop */
  GPtrArray *outputs;
  guint removal; /* which splice of a change removed it last */
} SeqKettleStep;

typedef struct {
  const SeqElement *element;
  SeqKettleStep *from;
  SeqKettleStep *to;
  gboolean enabled;
} SeqKettleHop;

struct _SeqKettleDocument {
  SeqDocument parent_instance;

  const SeqKettleTool *tool;
  SeqXml *xml;
  GPtrArray *steps;
  GPtrArray *hops;            /* those whose ends exist */
  GHashTable *steps_by_name;  /* folded; the first of each name */
  GPtrArray *numbering_steps; /* by the ordinal of their sequences */
  GHashTable *counters;       /* a counter's key to the sequences that draw from it */
  GHashTable *connections;    /* the embedded ones: folded name to element */
  SeqKettleScope *scope;      /* made on first use */
  SeqKettleTexts *texts;      /* likewise */
};

#define SEQ_KETTLE_DOCUMENT(document) ((SeqKettleDocument *)(document))

extern const SeqUseOps seq_kettle_use_ops;
extern const SeqDiagramOps seq_kettle_diagram_ops;

/* Both tools find steps, and Pentaho connections, by name in any letter case. */
char *seq_kettle_fold(const char *name);
gboolean seq_kettle_names_match(const char *name, const char *other);
SeqKettleStep *seq_kettle_find_step(SeqKettleDocument *self, const char *name);
SeqKettleStep *seq_kettle_get_step(SeqKettleDocument *self, SeqSequence *sequence);

/* The element at "a/b/c" below `parent`, or NULL; its text, never NULL; and that text as a flag. */
const SeqElement *seq_kettle_find(const SeqElement *parent, const char *path);
char *seq_kettle_dup_text(const SeqXml *xml, const SeqElement *parent, const char *path);
gboolean seq_kettle_is_true(SeqKettleDocument *self, const SeqElement *parent, const char *path);

const SeqKettleHop *seq_kettle_find_hop(const SeqKettleStep *from, const SeqKettleStep *to);

/* Whether every hop of the step is disabled, so that it does not run. */
gboolean seq_kettle_step_is_idle(const SeqKettleStep *step);

/* Sets "load.ktr:LINE: MESSAGE" as a refusal, and returns FALSE. */
#define seq_kettle_refuse(self, element, error, ...)                                                         \
  seq_document_fail(&(self)->parent_instance,                                                                \
                    seq_source_line_at((self)->parent_instance.source, (element)->start), error,             \
                    SEQ_ERROR_REFUSED, __VA_ARGS__)
