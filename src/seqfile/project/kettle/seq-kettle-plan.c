/* What an edit of a step means beyond that step. */
#include "seqfile/project/kettle/seq-kettle-plan.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-limits-private.h"
#include "seqfile/format/kettle/seq-kettle-connection-private.h"
#include "seqfile/format/kettle/seq-kettle-counter-private.h"
#include "seqfile/format/kettle/seq-kettle-references-private.h"
#include "seqfile/format/kettle/seq-kettle-step-private.h"
#include "seqfile/project/edit/seq-edit-private.h"

/* A NULL `new_name` is for a step that goes away. */
static void
follow_into(SeqPlan *plan, SeqKettleDocument *injector, SeqSequence *sequence, const char *new_name)
{
  g_autoptr(GPtrArray) elements = seq_kettle_find_injections(injector, sequence, TRUE);
  g_autoptr(GPtrArray) doubtful = seq_kettle_find_injections(injector, sequence, FALSE);

  if (doubtful->len > 0)
    seq_plan_warn(
        plan,
        _("%s may inject settings into “%s”, and is left as it is: a variable in its path is unresolved."),
        injector->parent_instance.label, sequence->id);
  if (new_name == NULL && elements->len > 0)
    seq_plan_warn(plan, _("%s injects settings into “%s”, and would no longer find it."),
                  injector->parent_instance.label, sequence->id);
  for (guint i = 0; new_name != NULL && i < elements->len; i++)
    seq_xml_set_text(injector->xml, g_ptr_array_index(elements, i), new_name, plan->edits);
}

/* Spares most files their parsing. A NUL byte means UTF-16, where the word cannot be seen. */
static gboolean
may_inject(SeqPlan *plan, const char *path)
{
  g_autoptr(GBytes) bytes = seq_loader_read(plan->loader, path, path, SEQ_LIMIT_DOCUMENT_BYTES, NULL, NULL);
  const char *text = bytes != NULL ? g_bytes_get_data(bytes, NULL) : NULL;

  return text != NULL && (strstr(text, SEQ_STEP_INJECTION) != NULL || strlen(text) < g_bytes_get_size(bytes));
}

static gboolean
follow_injections(SeqPlan *plan, SeqDocument *document, SeqSequence *sequence, const char *new_name,
                  GError **error)
{
  SeqIndex *index = seq_plan_get_index(plan, error);
  GPtrArray *files = index != NULL ? seq_index_get_files(index) : NULL;

  for (guint i = 0; files != NULL && i < files->len; i++) {
    const char *path = seq_indexed_file_get_path(g_ptr_array_index(files, i));
    g_autoptr(SeqDocument) other = NULL;

    if (seq_format_for_path(path) == document->format && !g_str_equal(path, document->path) &&
        may_inject(plan, path))
      other = seq_document_load(plan->loader, path, NULL);
    if (other != NULL)
      follow_into(plan, SEQ_KETTLE_DOCUMENT(other), sequence, new_name);
  }
  return index != NULL;
}

/* Scripts and SQL name fields too, in ways that cannot be followed; so none is rewritten. */
static void
warn_of_readers(SeqPlan *plan, SeqKettleDocument *document, SeqSequence *sequence)
{
  g_autoptr(GPtrArray) readers = seq_kettle_find_readers(document, seq_kettle_get_step(document, sequence));
  g_autofree char *names = seq_kettle_name_some(readers);

  if (readers->len > 0)
    seq_plan_warn(plan,
                  g_dngettext(GETTEXT_PACKAGE,
                              "The later step %s names the field “%s”, and must then be changed in %s.",
                              "The later steps %s name the field “%s”, and must then be changed in %s.",
                              readers->len),
                  names, seq_sequence_get_title(sequence), document->tool->name);
}

static void
review_counter(SeqPlan *plan, SeqKettleDocument *document, SeqSequence *sequence, const SeqFields *changes)
{
  g_autoptr(SeqFields) fields = seq_fields_copy(sequence->fields);
  GPtrArray *before = seq_kettle_lookup_counter(document->counters, sequence);
  g_autoptr(SeqSequence) edited = NULL;
  g_autofree char *sharing = NULL;
  GPtrArray *after;

  seq_fields_update(fields, changes);
  edited = seq_kettle_draft(&document->parent_instance, sequence, fields, NULL);
  after = seq_kettle_lookup_counter(document->counters, edited);
  sharing = seq_kettle_describe_sharing(edited, after, sequence);
  if (sharing != NULL)
    seq_plan_note(plan, _("“%s”: %s"), edited->id, sharing);
  if (before != NULL && before != after && before->len > 1 &&
      seq_fields_is_filled(sequence->resolved, SEQ_FIELD_COUNTER)) {
    g_autofree char *others = seq_kettle_name_steps(before, sequence);

    seq_plan_warn(plan,
                  _("“%s” leaves the counter that it shares with %s, so they can give the same numbers."),
                  sequence->id, others);
  }
}

gboolean
seq_kettle_plan_review(SeqPlan *plan, SeqDocument *document, SeqSequence *sequence, const SeqFields *changes,
                       GError **error)
{
  if (!seq_kettle_is_format(sequence->format))
    return TRUE;
  if (changes == NULL || seq_fields_get(changes, SEQ_FIELD_NAME) != NULL)
    warn_of_readers(plan, SEQ_KETTLE_DOCUMENT(document), sequence);
  if (changes == NULL)
    return follow_injections(plan, document, sequence, NULL, error);
  review_counter(plan, SEQ_KETTLE_DOCUMENT(document), sequence, changes);
  return !seq_fields_is_filled(changes, SEQ_FIELD_ID) ||
         follow_injections(plan, document, sequence, seq_fields_get(changes, SEQ_FIELD_ID), error);
}

/**
 * seq_project_plan_step_connection:
 * @self: a project
 * @path: (type filename): a transformation or pipeline
 * @name: the connection's name
 * @fields: those of a connection's form that are to be set; they may hold variables
 * @is_new: whether to add the connection, rather than change it
 * @cancellable: (nullable): stops the planning
 * @error: return location for an error
 *
 * Plans a connection where the file's tool keeps it: in the transformation, or in the Hop project's metadata.
 * A stored password stays as it is, and none is written.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_step_connection(SeqProject *self, const char *path, const char *name,
                                 const SeqFields *fields, gboolean is_new, GCancellable *cancellable,
                                 GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  SeqDocument *document = seq_plan_load(plan, path, error);
  g_autofree char *title =
      g_strdup_printf(is_new ? _("Add the connection “%s”") : _("Edit the connection “%s”"), name);

  if (document == NULL)
    return NULL;
  if (!seq_kettle_is_format(seq_document_get_format(document))) {
    seq_fail(error, SEQ_ERROR_WRONG_FORMAT, _("%s is no Pentaho or Hop file"), document->label);
    return NULL;
  }
  if (!seq_kettle_write_connection(SEQ_KETTLE_DOCUMENT(document), name, fields, is_new, plan->edits, error))
    return NULL;
  if (!is_new)
    seq_plan_note(plan, _("Every step that names “%s” follows. Positions in the databases stay as they are."),
                  name);
  return seq_plan_build(plan, title, error);
}
