/* The settings of a Clover element. A child <attr name="x"> stands for the attribute x, and beats it. */
#pragma once

#include "seqfile/format/xml/seq-xml-edit-private.h"

const SeqElement *seq_clover_find_attr(const SeqXml *xml, const SeqElement *element, const char *name);

/* As written; NULL when absent or empty, which the engine treats alike. */
char *seq_clover_dup_setting(const SeqXml *xml, const SeqElement *element, const char *name);

/* Changes a setting where it stands, or adds an attribute; NULL removes it. */
void seq_clover_set_setting(const SeqXml *xml, const SeqElement *element, const char *name, const char *value,
                            SeqEdits *edits);
