/* A project's connections, and the user's global ones. */
#pragma once

#include "seqfile/project/change/seq-change.h"
#include "seqfile/store/database/seq-connection.h"

G_BEGIN_DECLS

SEQ_API GStrv seq_project_dup_connection_names(SeqProject *self, GError **error);
SEQ_API GStrv seq_project_dup_logical_connection_names(SeqProject *self, GError **error);
SEQ_API SeqConnection *seq_project_load_connection(SeqProject *self, const char *name, GError **error);
SEQ_API SeqConnection *seq_project_find_connection(SeqProject *self, const char *name, GError **error);
SEQ_API char *seq_project_map_schema(SeqProject *self, const char *schema, GError **error);

SEQ_API SeqChange *seq_project_plan_add_connection(SeqProject *self, SeqConnection *connection,
                                                   GError **error);
SEQ_API SeqChange *seq_project_plan_change_connection(SeqProject *self, SeqConnection *connection,
                                                      gboolean seen, GCancellable *cancellable,
                                                      GError **error);
SEQ_API SeqChange *seq_project_plan_remove_connection(SeqProject *self, const char *name,
                                                      GCancellable *cancellable, GError **error);

SEQ_API SeqChange *seq_project_plan_import_connections(SeqProject *self, const char *path, GError **error);

SEQ_API SeqConnection *seq_sequence_dup_connection(SeqSequence *self);
SEQ_API gboolean seq_sequence_is_trusted(SeqSequence *self);
SEQ_API SeqChange *seq_project_plan_trust(SeqProject *self, GPtrArray *connections, GPtrArray *sequences,
                                          GError **error);

G_END_DECLS
