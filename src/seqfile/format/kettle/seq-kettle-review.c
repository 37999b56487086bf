/* What an edit of a step means beyond that step. */
#include <glib/gi18n-lib.h>

#include "seqfile/format/kettle/seq-kettle-counter-private.h"
#include "seqfile/format/kettle/seq-kettle-edit-private.h"
#include "seqfile/format/kettle/seq-kettle-references-private.h"
#include "seqfile/format/kettle/seq-kettle-step-private.h"
#include "seqfile/format/xml/seq-xml-edit-private.h"

#define warn(review, ...) g_ptr_array_add((review)->warnings, g_strdup_printf(__VA_ARGS__))

void
seq_kettle_follow(SeqDocument *injector, SeqSequence *sequence, const char *new_id, SeqReview *review)
{
  SeqKettleDocument *self = SEQ_KETTLE_DOCUMENT(injector);
  g_autoptr(GPtrArray) elements = seq_kettle_find_injections(self, sequence, TRUE);
  g_autoptr(GPtrArray) doubtful = seq_kettle_find_injections(self, sequence, FALSE);

  if (doubtful->len > 0)
    warn(review,
         _("%s may inject settings into “%s”, and is left as it is: a variable in its path is unresolved."),
         injector->label, sequence->id);
  if (new_id == NULL && elements->len > 0)
    warn(review, _("%s injects settings into “%s”, and would no longer find it."), injector->label,
         sequence->id);
  for (guint i = 0; new_id != NULL && i < elements->len; i++)
    seq_xml_set_text(self->xml, g_ptr_array_index(elements, i), new_id, review->edits);
}

/* The same text may be a column, a header or another stream's field there, so none is rewritten. */
static void
warn_of_readers(SeqKettleDocument *self, SeqSequence *sequence, gboolean is_renamed, SeqReview *review)
{
  const char *field = seq_sequence_get_name(sequence);
  g_autoptr(GPtrArray) readers = NULL;
  g_autofree char *names = NULL;

  if (field == NULL)
    return;
  readers = seq_kettle_find_readers(self, seq_kettle_get_step(self, sequence), field, is_renamed);
  names = seq_kettle_name_some(readers);
  if (readers->len > 0)
    warn(review,
         g_dngettext(GETTEXT_PACKAGE,
                     "The later step %s names the field “%s”, and must then be changed in %s.",
                     "The later steps %s name the field “%s”, and must then be changed in %s.", readers->len),
         names, field, self->tool->name);
}

static void
review_counter(SeqKettleDocument *self, SeqSequence *sequence, const SeqFields *changes, SeqReview *review)
{
  g_autoptr(SeqFields) fields = seq_fields_copy(sequence->fields);
  GPtrArray *before = seq_kettle_lookup_counter(self->counters, sequence);
  g_autoptr(SeqSequence) edited = NULL;
  g_autofree char *sharing = NULL;
  GPtrArray *after;
  /* Giving a counter name to a step without one is how an accidental sharing is ended. */
  gboolean is_meant = !seq_fields_is_filled(sequence->resolved, SEQ_FIELD_COUNTER) &&
                      seq_fields_is_filled(changes, SEQ_FIELD_COUNTER);

  seq_fields_update(fields, changes);
  edited = seq_kettle_draft(&self->parent_instance, sequence, fields, NULL);
  after = seq_kettle_lookup_counter(self->counters, edited);
  sharing = seq_kettle_describe_sharing(edited, after, sequence);
  if (sharing != NULL)
    g_ptr_array_add(review->notes, g_strdup_printf(_("“%s”: %s"), edited->id, sharing));
  if (before != NULL && before != after && before->len > 1 && !is_meant) {
    g_autofree char *others = seq_kettle_name_steps(before, sequence);

    warn(review, _("“%s” leaves the counter that it shares with %s, so they can give the same numbers."),
         sequence->id, others);
  }
}

void
seq_kettle_review(SeqDocument *document, SeqSequence *sequence, const SeqFields *changes, SeqReview *review)
{
  if (changes == NULL || seq_fields_get(changes, SEQ_FIELD_NAME) != NULL)
    warn_of_readers(SEQ_KETTLE_DOCUMENT(document), sequence, changes != NULL, review);
  if (changes != NULL)
    review_counter(SEQ_KETTLE_DOCUMENT(document), sequence, changes, review);
}
