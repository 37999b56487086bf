/* A .sequence file: one shared sequence of any kind, as "[sequence]" in a key file. Its parameters and paths
 * are those of a .cfg. */
#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-limits-private.h"
#include "seqfile/format/clover/seq-clover-document-private.h"
#include "seqfile/format/own/seq-own-kinds-private.h"
#include "seqfile/format/seq-key-file-private.h"

#define GROUP "sequence"
#define VERSION 1

G_DECLARE_FINAL_TYPE(SeqOwnDocument, seq_own_document, SEQ, OWN_DOCUMENT, SeqCloverDocument)

struct _SeqOwnDocument {
  SeqCloverDocument parent_instance;

  SeqKeyFile *file;
};

G_DEFINE_FINAL_TYPE(SeqOwnDocument, seq_own_document, SEQ_TYPE_CLOVER_DOCUMENT)

const SeqFormat seq_own_formats[] = {
  { ".sequence", SEQ_FILE_SHARED, SEQ_LIMIT_SMALL_FILE_BYTES, seq_own_document_get_type },
  { NULL },
};

static gboolean
read_sequence(SeqDocument *document, const SeqKeyFile *file, GError **error)
{
  g_autoptr(SeqFields) fields = seq_key_file_dup_group(file, GROUP);
  SeqSequence *sequence;

  if (seq_fields_get_count(fields) == 0)
    return seq_fail(error, SEQ_ERROR_MALFORMED, _("%s has no settings under a line “[%s]”"), document->label,
                    GROUP);
  if (!seq_key_file_check_version(file, GROUP, VERSION, error))
    return FALSE;
  seq_fields_set(fields, "version", NULL);
  sequence = seq_document_add_sequence(document, seq_key_file_locate(file, GROUP, NULL));
  seq_fields_update(sequence->fields, fields);
  seq_own_define(document, sequence);
  return TRUE;
}

static gboolean
load(SeqDocument *document, GBytes *bytes, GError **error)
{
  SeqOwnDocument *self = SEQ_OWN_DOCUMENT(document);

  if ((self->file = seq_key_file_parse(document->path, document->label, bytes, error)) == NULL)
    return FALSE;
  document->source = seq_source_ref(self->file->source);
  if ((self->parent_instance.parameters = seq_parameters_new(document, NULL, error)) == NULL)
    return FALSE;
  return bytes == NULL || read_sequence(document, self->file, error);
}

static gboolean
add(SeqDocument *document, const SeqFields *fields, SeqEdits *edits, GError **error)
{
  g_autoptr(SeqFields) keys = seq_fields_new();

  seq_fields_set(keys, "version", G_STRINGIFY(VERSION));
  seq_fields_update(keys, fields);
  return seq_key_file_update(SEQ_OWN_DOCUMENT(document)->file, GROUP, keys, edits, error);
}

static gboolean
set(SeqDocument *document, SeqSequence *sequence, const SeqFields *changes, SeqEdits *edits, GError **error)
{
  return seq_key_file_update(SEQ_OWN_DOCUMENT(document)->file, GROUP, changes, edits, error);
}

static void
seq_own_document_finalize(GObject *object)
{
  g_clear_pointer(&SEQ_OWN_DOCUMENT(object)->file, seq_key_file_free);
  G_OBJECT_CLASS(seq_own_document_parent_class)->finalize(object);
}

static void
seq_own_document_class_init(SeqOwnDocumentClass *klass)
{
  SeqDocumentClass *document_class = SEQ_DOCUMENT_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = seq_own_document_finalize;
  document_class->format_name = "sequence";
  document_class->shared_extension = ".sequence";
  document_class->load = load;
  document_class->draft = seq_own_draft;
  document_class->add = add;
  document_class->set = set;
}

static void
seq_own_document_init(SeqOwnDocument *self)
{
}
