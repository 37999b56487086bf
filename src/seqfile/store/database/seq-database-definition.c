#include "seqfile/store/database/seq-database-definition-private.h"

#include "seqfile/base/seq-file-private.h"
#include "seqfile/store/database/seq-connection-private.h"
#include "seqfile/store/database/seq-sql-text-private.h"
#include "seqfile/store/database/seq-trust-private.h"

/* What the user must have agreed to before the filter runs. */
#define SETTING_TRUST "trust"

/* `thing` tells the store from others in its database, and `label` is the same for people. */
static void
set_store(SeqDefinition *self, const char *kind, SeqConnection *connection, const char *schema,
          const char *thing, const char *label)
{
  g_autofree char *place = seq_connection_dup_place(connection);

  self->kind = kind;
  seq_connection_save_in(connection, self);
  seq_fields_set(self->settings, SEQ_FIELD_SCHEMA, schema != NULL ? schema : "");
  g_free(self->store_key);
  self->store_key = g_strdup_printf("%s#%s:%s", place, kind, thing);
  g_free(self->store_label);
  self->store_label = g_strdup_printf("%s: %s", connection->name, label);
}

gboolean
seq_definition_set_native(SeqDefinition *self, SeqConnection *connection, const char *schema,
                          const char *object, GError **error)
{
  g_autofree char *own_schema = NULL;
  g_autofree char *name = NULL;
  g_autofree char *joined = NULL;

  if (!seq_sql_name_resolve(schema, object, &own_schema, &name, error))
    return FALSE;
  joined = seq_sql_name_join(own_schema, name);
  seq_fields_set(self->settings, SEQ_FIELD_OBJECT, name);
  set_store(self, SEQ_KIND_NATIVE, connection, own_schema, joined, joined);
  return TRUE;
}

gboolean
seq_definition_set_table(SeqDefinition *self, SeqConnection *connection, const char *schema,
                         const char *table, const char *column, const char *filter, GError **error)
{
  g_autofree char *own_schema = NULL;
  g_autofree char *name = NULL;
  g_autofree char *joined = NULL;
  g_autofree char *cell = NULL;

  if (!seq_sql_name_resolve(schema, table, &own_schema, &name, error))
    return FALSE;
  joined = seq_sql_name_join(own_schema, name);
  cell = *filter != '\0' ? g_strdup_printf("%s.%s WHERE %s", joined, column, filter)
                         : g_strdup_printf("%s.%s", joined, column);
  seq_fields_set(self->settings, SEQ_FIELD_TABLE, name);
  seq_fields_set(self->settings, SEQ_FIELD_COLUMN, column);
  seq_fields_set(self->settings, SEQ_FIELD_FILTER, filter);
  set_store(self, SEQ_KIND_TABLE, connection, own_schema, cell, cell);
  return TRUE;
}

void
seq_definition_set_repository(SeqDefinition *self, SeqConnection *connection, const char *schema,
                              const char *uuid)
{
  g_autofree char *row = seq_sql_name_join(schema, uuid);

  seq_fields_set(self->settings, SEQ_FIELD_UUID, uuid);
  set_store(self, SEQ_KIND_REPOSITORY, connection, schema, row, self->name != NULL ? self->name : uuid);
}

gboolean
seq_definition_is_in_database(const SeqDefinition *self)
{
  return seq_fields_is_filled(self->settings, "odbc");
}

char *
seq_definition_dup_sql_expression(const SeqDefinition *self, GError **error)
{
  g_autoptr(SeqConnection) connection = seq_connection_new_for_definition(self, error);
  g_autofree char *object = seq_sql_name_escape(seq_fields_get(self->settings, SEQ_FIELD_OBJECT));

  if (connection == NULL)
    return NULL;
  return seq_connection_dup_expression(connection, seq_fields_get(self->settings, SEQ_FIELD_SCHEMA), object,
                                       error);
}

void
seq_definition_require_trust(SeqDefinition *self, const char *root, const char *connection_name)
{
  g_autofree char *real = seq_path_real(root);
  g_autofree char *statement = NULL;

  if (!seq_fields_is_filled(self->settings, SEQ_FIELD_FILTER))
    return;
  statement =
      seq_trust_state("filter", real, connection_name, seq_fields_get(self->settings, SEQ_FIELD_TABLE),
                      seq_fields_get(self->settings, SEQ_FIELD_COLUMN),
                      seq_fields_get(self->settings, SEQ_FIELD_FILTER), NULL);
  seq_fields_set(self->settings, SETTING_TRUST, statement);
}

gboolean
seq_definition_filter_is_trusted(const SeqDefinition *self)
{
  const char *statement = seq_fields_get(self->settings, SETTING_TRUST);

  return statement == NULL || seq_trust_has(statement);
}

gboolean
seq_definition_trust_filter(const SeqDefinition *self, GError **error)
{
  const char *statement = seq_fields_get(self->settings, SETTING_TRUST);

  return statement == NULL || seq_trust_add(statement, error);
}

/**
 * seq_definition_trust_filter_for_now:
 * @self: a definition whose filter the user has just typed, or has before their eyes
 *
 * Lets this process use the filter, and records nothing.
 */
void
seq_definition_trust_filter_for_now(const SeqDefinition *self)
{
  const char *statement = seq_fields_get(self->settings, SETTING_TRUST);

  if (statement != NULL)
    seq_trust_add_for_now(statement);
}
