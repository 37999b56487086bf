/* The parameters that one file, or one part of a graph, lists: in order, with other files named between. */
#pragma once

#include "seqfile/format/seq-loader-private.h"
#include "seqfile/format/xml/seq-xml-private.h"

typedef struct {
  const char *value; /* NULL where only the engine can work it out */
  const char *flaw;  /* how the engine misreads it, or NULL */
} SeqParameter;

typedef struct {
  GHashTable *values; /* name to SeqParameter */
  char *file_url;     /* in place of `values` */
  guint line;         /* of `file_url` */
} SeqParameterPart;

typedef struct {
  char *label;
  GArray *parts;        /* SeqParameterPart */
  char *problem;        /* why the engine refuses it */
  const char *garbling; /* the flaw of each value that is not ASCII, or NULL */
  GStringChunk *texts;
} SeqParameterList;

/* A .prm file in either form. */
extern const SeqParser seq_parameter_file_parser;

/* A graph's <Property> elements and then its <GraphParameters>, which is the order in which they count. */
SeqParameterList *seq_parameter_list_of_graph(const SeqXml *xml);
void seq_parameter_list_free(SeqParameterList *self);
