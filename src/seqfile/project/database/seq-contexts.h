/* Contexts, such as test and production. A context's settings are "protected", and "connection.NAME",
 * "schema.NAME" and "parameter.NAME", each with the real value of that name. */
#pragma once

#include "seqfile/project/change/seq-change.h"

G_BEGIN_DECLS

#define SEQ_CONTEXT_PROTECTED "protected"

SEQ_API char *seq_project_dup_settings_path(SeqProject *self);
SEQ_API GStrv seq_project_dup_context_names(SeqProject *self, GError **error);
SEQ_API SeqFields *seq_project_dup_context_settings(SeqProject *self, const char *name, GError **error);
SEQ_API SeqChange *seq_project_plan_add_context(SeqProject *self, const char *name, const SeqFields *settings,
                                                GError **error);
SEQ_API SeqChange *seq_project_plan_change_context(SeqProject *self, const char *name,
                                                   const SeqFields *changes, GError **error);

G_END_DECLS
