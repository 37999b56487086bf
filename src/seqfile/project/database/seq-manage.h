/* Changing a database's own sequences. Each call only plans; `object` may carry its schema. */
#pragma once

#include "seqfile/project/change/seq-change.h"
#include "seqfile/store/database/seq-catalog.h"

G_BEGIN_DECLS

/* More fields for a new sequence object. Cycle is on if it is filled. */
#define SEQ_FIELD_MIN "min"
#define SEQ_FIELD_CYCLE "cycle"

SEQ_API SeqChange *seq_project_plan_create_native(SeqProject *self, SeqConnection *connection,
                                                  const SeqFields *fields, GCancellable *cancellable,
                                                  GError **error);
SEQ_API SeqChange *seq_project_plan_drop_native(SeqProject *self, SeqConnection *connection,
                                                const char *schema, const char *object,
                                                GCancellable *cancellable, GError **error);
SEQ_API SeqChange *seq_project_plan_reset_native(SeqProject *self, SeqConnection *connection,
                                                 const char *schema, const char *object, const char *to,
                                                 GCancellable *cancellable, GError **error);
SEQ_API SeqChange *seq_project_plan_make_default(SeqProject *self, SeqConnection *connection,
                                                 const char *schema, const char *object, const char *column,
                                                 GCancellable *cancellable, GError **error);

G_END_DECLS
