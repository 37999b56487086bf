/* Turning a definition into one of the database kinds. Each sets its kind, settings, store key and label. */
#pragma once

#include "seqfile/store/database/seq-connection.h"

/* In the settings of a definition that has no usable connection: why, as a sentence. */
#define SEQ_SETTING_UNREACHABLE "unreachable"

/* `schema` may be NULL, and `object` and `table` may carry one. The errors are about those names. */
gboolean seq_definition_set_native(SeqDefinition *self, SeqConnection *connection, const char *schema,
                                   const char *object, GError **error);
gboolean seq_definition_set_table(SeqDefinition *self, SeqConnection *connection, const char *schema,
                                  const char *table, const char *column, const char *filter, GError **error);
void seq_definition_set_repository(SeqDefinition *self, SeqConnection *connection, const char *schema,
                                   const char *uuid);

gboolean seq_definition_is_in_database(const SeqDefinition *self);

/* The NEXTVAL expression of a native sequence. */
char *seq_definition_dup_sql_expression(const SeqDefinition *self, GError **error);

/* A filter is trusted for one project, and one table and column of a connection as the file names it. */
void seq_definition_require_trust(SeqDefinition *self, const char *root, const char *connection_name);
gboolean seq_definition_filter_is_trusted(const SeqDefinition *self);
gboolean seq_definition_trust_filter(const SeqDefinition *self, GError **error);
