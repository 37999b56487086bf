#pragma once

#include "seqfile/project/seq-project.h"
#include "seqfile/store/seq-generator.h"

G_BEGIN_DECLS

SEQ_API SeqGenerator *seq_project_open_generator(SeqProject *self, SeqSequence *sequence,
                                                 const char *typed_context, GError **error);

G_END_DECLS
