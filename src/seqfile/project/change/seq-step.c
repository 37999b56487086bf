#include "seqfile/project/change/seq-step-private.h"

G_DEFINE_ABSTRACT_TYPE(SeqStep, seq_step, G_TYPE_OBJECT)

static void
seq_step_class_init(SeqStepClass *klass)
{
}

static void
seq_step_init(SeqStep *self)
{
}
