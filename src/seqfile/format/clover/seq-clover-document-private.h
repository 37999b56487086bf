/* What a graph and a .cfg have in common: parameters, and paths that use them. */
#pragma once

#include "seqfile/format/clover/seq-parameters-private.h"

#define SEQ_TYPE_CLOVER_DOCUMENT (seq_clover_document_get_type())
#define SEQ_CLOVER_DOCUMENT(object)                                                                          \
  (G_TYPE_CHECK_INSTANCE_CAST((object), SEQ_TYPE_CLOVER_DOCUMENT, SeqCloverDocument))

typedef struct {
  SeqDocument parent_instance;
  SeqParameters *parameters; /* set by load() */
} SeqCloverDocument;

typedef struct {
  SeqDocumentClass parent_class;
} SeqCloverDocumentClass;

GType seq_clover_document_get_type(void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqCloverDocument, g_object_unref)
