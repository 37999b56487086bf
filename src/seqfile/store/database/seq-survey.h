#pragma once

#include "seqfile/base/seq-api.h"

G_BEGIN_DECLS

SEQ_API void seq_survey_begin(void);
SEQ_API void seq_survey_end(void);

G_END_DECLS
