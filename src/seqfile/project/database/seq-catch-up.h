/* Moving sequences past the keys that are in use. A key column is given as SEQ_FIELD_COLUMN, with either
 * SEQ_FIELD_CONNECTION (and then as [SCHEMA.]TABLE.COLUMN) or the SEQ_FIELD_FILE of a delimited file. */
#pragma once

#include "seqfile/project/change/seq-change.h"
#include "seqfile/store/database/seq-connection.h"

G_BEGIN_DECLS

SEQ_API SeqFields *seq_project_dup_key_column(SeqProject *self, SeqSequence *sequence, GError **error);
SEQ_API SeqChange *seq_project_plan_forget_key_column(SeqProject *self, SeqSequence *sequence,
                                                      GError **error);
SEQ_API SeqChange *seq_project_plan_advance_past_column(SeqProject *self, SeqSequence *sequence,
                                                        const SeqFields *column, GCancellable *cancellable,
                                                        GError **error);
SEQ_API SeqChange *seq_project_plan_catch_up(SeqProject *self, GPtrArray *sequences,
                                             GCancellable *cancellable, GError **error);
SEQ_API SeqChange *seq_project_plan_catch_up_schema(SeqProject *self, SeqConnection *connection,
                                                    const char *schema, GCancellable *cancellable,
                                                    GError **error);

G_END_DECLS
