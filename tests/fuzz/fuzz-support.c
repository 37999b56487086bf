#include "fuzz/fuzz-support.h"

#include <string.h>

#include "seqfile/base/seq-diff-private.h"
#include "seqfile/base/seq-error.h"
#include "seqfile/format/diagram/seq-diagram-ops-private.h"
#include "seqfile/format/uses/seq-use-ops-private.h"

#define SEQUENCES_EDITED 3
#define USES_RENAMED 3

void
fuzz_add_file(SeqEdits *files, const char *name, const void *data, gsize size)
{
  g_autofree char *path = g_build_filename(FUZZ_ROOT, name, NULL);
  g_autoptr(SeqSource) absent = seq_source_new(path, name, NULL, NULL, NULL);
  g_autoptr(GBytes) bytes = g_string_free_to_bytes(g_string_new_len(data, (gssize)size));

  /* A splice cannot hold a NUL, so the content is set directly. */
  seq_edits_splice(files, absent, 0, 0, "");
  ((SeqFileEdit *)seq_edits_lookup(files, path))->after = seq_source_new(path, name, bytes, NULL, NULL);
}

SeqDocument *
fuzz_load(SeqEdits *files, const char *name)
{
  g_autoptr(SeqLoader) loader = seq_loader_new(&(SeqLaunch){ .root = (char *)FUZZ_ROOT }, files);
  g_autofree char *path = g_build_filename(FUZZ_ROOT, name, NULL);
  g_autoptr(GError) error = NULL;
  SeqDocument *document = seq_document_load(loader, path, &error);

  g_assert_true(document != NULL ? error == NULL
                                 : error != NULL && g_utf8_validate(error->message, -1, NULL));
  return document;
}

/* The document after the edits; NULL if they change nothing in it, or are refused. */
static SeqDocument *
load_edited(SeqDocument *document, SeqEdits *edits)
{
  g_autoptr(GString) diff = g_string_new(NULL);
  const SeqFileEdit *edit;
  SeqDocument *edited;

  if (!seq_edits_seal(edits, NULL) || (edit = seq_edits_lookup(edits, document->path)) == NULL ||
      edit->deletes)
    return NULL;
  seq_diff_append(diff, edit, document->label);
  edited = fuzz_load(edits, document->label);
  g_assert_true(edited != NULL || document->format->role == SEQ_FILE_SHARED);
  return edited;
}

static void
exercise_set(SeqDocument *document, SeqSequence *sequence)
{
  SeqDocumentClass *klass = SEQ_DOCUMENT_GET_CLASS(document);
  g_autoptr(SeqFields) changes = seq_fields_new();
  g_autoptr(SeqFields) hints = seq_fields_new();
  g_autoptr(SeqEdits) edits = seq_edits_new();
  g_autoptr(SeqSequence) drafted = klass->draft(document, sequence, sequence->fields, hints);
  g_autoptr(SeqDocument) edited = NULL;

  if (sequence->config_url != NULL || !seq_fields_is_filled(sequence->fields, SEQ_FIELD_START))
    return;
  seq_fields_set(changes, SEQ_FIELD_START, "4711");
  if (!klass->set(document, sequence, changes, edits, NULL) ||
      (edited = load_edited(document, edits)) == NULL)
    return;
  g_assert_cmpuint(edited->sequences->len, ==, document->sequences->len);
  g_assert_cmpstr(
      seq_fields_get(seq_sequence_get_fields(edited->sequences->pdata[sequence->ordinal]), SEQ_FIELD_START),
      ==, "4711");
}

static void
exercise_removal(SeqDocument *document, SeqSequence *sequence)
{
  SeqDocumentClass *klass = SEQ_DOCUMENT_GET_CLASS(document);
  g_autoptr(SeqEdits) removal = seq_edits_new();
  g_autoptr(SeqEdits) linking = seq_edits_new();
  g_autoptr(SeqDocument) shorter = NULL;
  g_autoptr(SeqDocument) linked = NULL;

  if (klass->remove != NULL && klass->remove(document, sequence, removal, NULL) &&
      (shorter = load_edited(document, removal)) != NULL)
    g_assert_cmpuint(shorter->sequences->len, <, document->sequences->len);
  if (klass->set_link != NULL &&
      klass->set_link(document, sequence, FUZZ_ROOT "/new.cfg", TRUE, linking, NULL) &&
      (linked = load_edited(document, linking)) != NULL)
    g_assert_true(seq_sequence_is_linked(linked->sequences->pdata[sequence->ordinal]));
}

static void
exercise_addition(SeqDocument *document)
{
  SeqDocumentClass *klass = SEQ_DOCUMENT_GET_CLASS(document);
  g_autoptr(SeqFields) fields = seq_fields_new();
  g_autoptr(SeqFields) hints = seq_fields_new();
  g_autoptr(SeqEdits) edits = seq_edits_new();
  g_autoptr(SeqSequence) drafted = NULL;
  g_autoptr(SeqDocument) longer = NULL;

  seq_fields_set(fields, SEQ_FIELD_NAME, "added");
  drafted = klass->draft(document, NULL, fields, hints);
  if (seq_sequence_find_blocker(drafted) == NULL && klass->add(document, drafted->fields, edits, NULL) &&
      (longer = load_edited(document, edits)) != NULL)
    g_assert_cmpuint(longer->sequences->len, ==, document->sequences->len + 1);
}

static void
exercise_uses(SeqDocument *document)
{
  const SeqUseOps *ops = SEQ_DOCUMENT_GET_CLASS(document)->uses;
  g_autoptr(GPtrArray) uses = g_ptr_array_new_with_free_func(g_object_unref);

  ops->find(document, uses);
  for (guint i = 0; ops->rename != NULL && i < MIN(uses->len, USES_RENAMED); i++) {
    SeqUse *use = uses->pdata[i];
    g_autoptr(SeqEdits) edits = seq_edits_new();
    g_autoptr(SeqDocument) edited = NULL;

    if (use->by_name && use->sequence != NULL && ops->rename(document, use, "renamed", edits, NULL))
      edited = load_edited(document, edits);
  }
}

static void
exercise_diagram(SeqDocument *document)
{
  g_autoptr(SeqDiagram) diagram = seq_document_read_diagram(document, NULL);
  const SeqDiagramOps *ops = SEQ_DOCUMENT_GET_CLASS(document)->diagram;
  GPtrArray *nodes = seq_diagram_get_nodes(diagram);
  GPtrArray *edges = seq_diagram_get_edges(diagram);

  for (guint i = 0; i < MIN(nodes->len, SEQUENCES_EDITED); i++) {
    const SeqNode *node = nodes->pdata[i];
    g_autoptr(SeqEdits) edits = seq_edits_new();
    g_autoptr(SeqDocument) edited = NULL;

    if (node->flags & SEQ_NODE_DETACHABLE ? ops->detach(diagram, node, edits, NULL)
                                          : ops->move(diagram, node, 10, 20, edits, NULL))
      edited = load_edited(document, edits);
  }
  for (guint i = 0; ops->dup_fields != NULL && i < edges->len; i++) {
    g_autoptr(SeqFields) fields = ops->dup_fields(diagram, edges->pdata[i]);
  }
}

void
fuzz_exercise(SeqEdits *files, const char *name)
{
  g_autoptr(SeqDocument) document = fuzz_load(files, name);

  if (document == NULL)
    return;
  for (guint i = 0; i < MIN(document->sequences->len, SEQUENCES_EDITED); i++) {
    g_autofree char *expression =
        seq_sequence_dup_expression(document->sequences->pdata[i], SEQ_LANGUAGE_DEFAULT, NULL);

    exercise_set(document, document->sequences->pdata[i]);
    exercise_removal(document, document->sequences->pdata[i]);
  }
  if (document->format->role == SEQ_FILE_JOB) {
    exercise_addition(document);
    exercise_uses(document);
    exercise_diagram(document);
  }
}
