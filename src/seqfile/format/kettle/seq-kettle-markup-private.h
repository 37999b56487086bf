/* Writing the plain nested elements that Pentaho and Hop use for everything. */
#pragma once

#include "seqfile/format/xml/seq-xml-edit-private.h"
#include "seqfile/model/seq-fields.h"

/* New markup that is to stand beside a sibling, and is laid out as that is. */
typedef struct {
  const SeqXml *xml;
  GString *text;
  char *indent; /* NULL in a file without line breaks */
  GPtrArray *open;
} SeqMarkup;

SeqMarkup *seq_markup_new(const SeqXml *xml, const SeqElement *sibling);
void seq_markup_free(SeqMarkup *self);
void seq_markup_open(SeqMarkup *self, const char *name);
void seq_markup_close(SeqMarkup *self);
void seq_markup_add(SeqMarkup *self, const char *name, const char *text);
void seq_markup_add_number(SeqMarkup *self, const char *name, int number);

/* Adds a child with the content of `model` (which has no children), in the very spelling that it has. */
void seq_markup_add_copy(SeqMarkup *self, const char *name, const SeqElement *model);

/* Closes what is open. The text belongs to the markup. */
const char *seq_markup_finish(SeqMarkup *self);

/* Gives `parent`, which has children, a child with that text. One that it lacks is added, unless the text is
 * empty. */
void seq_kettle_set_child(const SeqXml *xml, const SeqElement *parent, const char *name, const char *text,
                          SeqEdits *edits);

/* Gives an element the content of `model`, in the very spelling that it has. Neither is empty. */
void seq_kettle_copy_content(const SeqXml *xml, const SeqElement *element, const SeqElement *model,
                             SeqEdits *edits);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqMarkup, seq_markup_free)
