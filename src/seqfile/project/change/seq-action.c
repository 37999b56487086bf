#include "seqfile/project/change/seq-action-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/store/database/seq-database-definition-private.h"

G_DECLARE_FINAL_TYPE(SeqAction, seq_action, SEQ, ACTION, SeqStep)

struct _SeqAction {
  SeqStep parent_instance;

  SeqActionFunc run;
  GObject *subject;
  char *text;
};

G_DEFINE_FINAL_TYPE(SeqAction, seq_action, SEQ_TYPE_STEP)

static char *
describe(SeqStep *step)
{
  return g_strdup(SEQ_ACTION(step)->text);
}

static gboolean
apply(SeqStep *step, GCancellable *cancellable, GError **error)
{
  SeqAction *self = SEQ_ACTION(step);

  return self->run(self->subject, self->text, cancellable, error);
}

static void
seq_action_finalize(GObject *object)
{
  g_object_unref(SEQ_ACTION(object)->subject);
  g_free(SEQ_ACTION(object)->text);
  G_OBJECT_CLASS(seq_action_parent_class)->finalize(object);
}

static void
seq_action_class_init(SeqActionClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = seq_action_finalize;
  SEQ_STEP_CLASS(klass)->describe = describe;
  SEQ_STEP_CLASS(klass)->apply = apply;
}

static void
seq_action_init(SeqAction *self)
{
}

void
seq_plan_add_action(SeqPlan *plan, SeqActionFunc run, gpointer subject, const char *format, ...)
{
  SeqAction *self = g_object_new(seq_action_get_type(), NULL);
  va_list arguments;

  self->run = run;
  self->subject = g_object_ref(subject);
  va_start(arguments, format);
  self->text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  seq_plan_add_step(plan, SEQ_STEP(self));
}

static gboolean
trust_connection(gpointer connection, const char *text, GCancellable *cancellable, GError **error)
{
  return seq_connection_trust(connection, error);
}

void
seq_plan_trust_connection(SeqPlan *plan, SeqConnection *connection)
{
  seq_plan_add_action(plan, trust_connection, connection, _("Trusted connection “%s”: %s"),
                      seq_connection_get_name(connection), seq_connection_get_odbc(connection));
}

static gboolean
trust_filter(gpointer sequence, const char *text, GCancellable *cancellable, GError **error)
{
  return seq_definition_trust_filter(SEQ_SEQUENCE(sequence)->definition, error);
}

void
seq_plan_trust_filter(SeqPlan *plan, SeqSequence *sequence)
{
  seq_plan_add_action(plan, trust_filter, sequence, _("Trusted filter of “%s”: %s"),
                      seq_sequence_get_title(sequence), sequence->definition->store_label);
}
