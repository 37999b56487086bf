#pragma once

#include "seqfile/model/seq-definition.h"

G_BEGIN_DECLS

/* The kinds of sequence whose position is in a database, and their fields. */
#define SEQ_KIND_REPOSITORY "repository"
#define SEQ_KIND_TABLE "table"
#define SEQ_KIND_NATIVE "native"

#define SEQ_FIELD_CONNECTION "connection"
#define SEQ_FIELD_SCHEMA "schema"
#define SEQ_FIELD_OBJECT "object"
#define SEQ_FIELD_TABLE "table"
#define SEQ_FIELD_COLUMN "column"
#define SEQ_FIELD_FILTER "filter"
#define SEQ_FIELD_UUID "uuid"

/* The fields of a connection's form. For SQLite, the database is the file. */
#define SEQ_FORM_TYPE "type"
#define SEQ_FORM_SERVER "server"
#define SEQ_FORM_PORT "port"
#define SEQ_FORM_DATABASE "database"
#define SEQ_FORM_USER "user"

/* In seconds. */
#define SEQ_TIMEOUT_DEFAULT 30

#define SEQ_TYPE_CONNECTION (seq_connection_get_type())

/**
 * SeqConnection:
 *
 * How to reach a database. Immutable and thread-safe. Making one connects to nothing, and calls that
 * connect fail with %SEQ_ERROR_UNTRUSTED until the user has trusted it.
 */
SEQ_API
G_DECLARE_FINAL_TYPE(SeqConnection, seq_connection, SEQ, CONNECTION, GObject)

SEQ_API SeqConnection *seq_connection_new(const char *name, const char *root, const char *odbc, guint timeout,
                                          GError **error);
SEQ_API SeqConnection *seq_connection_new_for_definition(const SeqDefinition *definition, GError **error);
SEQ_API SeqConnection *seq_connection_new_trial(SeqConnection *self, const char *password);

SEQ_API gboolean seq_connection_parse_timeout(const char *text, guint *out_seconds, GError **error);

SEQ_API const char *seq_connection_get_name(SeqConnection *self);
SEQ_API const char *seq_connection_get_root(SeqConnection *self);
SEQ_API const char *seq_connection_get_odbc(SeqConnection *self);
SEQ_API guint seq_connection_get_timeout(SeqConnection *self);
SEQ_API char *seq_connection_dup_summary(SeqConnection *self);

SEQ_API gboolean seq_connection_is_trusted(SeqConnection *self);
SEQ_API gboolean seq_connection_trust(SeqConnection *self, GError **error);
SEQ_API gboolean seq_connection_has_saved_password(SeqConnection *self);
SEQ_API gboolean seq_connection_save_password(SeqConnection *self, const char *password,
                                              GCancellable *cancellable, GError **error);

SEQ_API void seq_definition_trust_filter_for_now(const SeqDefinition *self);

G_END_DECLS
