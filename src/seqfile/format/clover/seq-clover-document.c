#include "seqfile/format/clover/seq-clover-document-private.h"

#include "seqfile/format/clover/seq-clover-draft-private.h"
#include "seqfile/format/clover/seq-clover-url-private.h"

G_DEFINE_ABSTRACT_TYPE(SeqCloverDocument, seq_clover_document, SEQ_TYPE_DOCUMENT)

static char *
expand(SeqDocument *self, const char *text, GError **error)
{
  return seq_parameters_expand(SEQ_CLOVER_DOCUMENT(self)->parameters, text, error);
}

static char *
resolve_url(SeqDocument *self, const char *url, GError **error)
{
  g_autofree char *expanded = expand(self, url, error);

  return expanded != NULL ? seq_clover_url_to_path(self, expanded, error) : NULL;
}

static const char *
get_parameter(SeqDocument *self, const char *name)
{
  return seq_parameters_get_written(SEQ_CLOVER_DOCUMENT(self)->parameters, name);
}

static void
seq_clover_document_finalize(GObject *object)
{
  g_clear_pointer(&SEQ_CLOVER_DOCUMENT(object)->parameters, seq_parameters_free);
  G_OBJECT_CLASS(seq_clover_document_parent_class)->finalize(object);
}

static void
seq_clover_document_class_init(SeqCloverDocumentClass *klass)
{
  SeqDocumentClass *document_class = SEQ_DOCUMENT_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = seq_clover_document_finalize;
  document_class->shared_extension = ".cfg";
  document_class->expand = expand;
  document_class->resolve_url = resolve_url;
  document_class->make_url = seq_clover_url_from_path;
  document_class->make_absolute_url = seq_clover_url_make_absolute;
  document_class->get_parameter = get_parameter;
  document_class->draft = seq_clover_draft;
}

static void
seq_clover_document_init(SeqCloverDocument *self)
{
}
