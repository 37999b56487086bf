#include "seqfile/project/database/seq-key-column-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/csv/seq-csv-column-private.h"
#include "seqfile/format/own/seq-database-conf-private.h"
#include "seqfile/store/database/seq-database-definition-private.h"
#include "seqfile/store/database/seq-furthest-key-private.h"
#include "seqfile/store/database/seq-native-private.h"
#include "seqfile/store/database/seq-survey.h"

struct _SeqKeyReader {
  SeqLoader *loader;
  GCancellable *cancellable;
  GHashTable *dependents; /* an ODBC string to seq_native_map_dependents() */
};

gboolean
seq_sequence_can_catch_up(SeqSequence *sequence, GHashTable *seen)
{
  char *file = sequence->shared ? sequence->path : sequence->config_path;

  return sequence->persistent && (file == NULL || g_hash_table_add(seen, file));
}

void
seq_key_bound_clear(SeqKeyBound *self)
{
  g_free(self->column);
}

static void
add_key(SeqKeyBound *self, gint64 key, const char *column)
{
  if (self->found && (self->descending ? key >= self->key : key <= self->key))
    return;
  self->found = TRUE;
  self->key = key;
  g_free(self->column);
  self->column = g_strdup(column);
}

gboolean
seq_key_bound_add_table_column(SeqKeyBound *self, SeqSession *session, char **names, GError **error)
{
  g_autofree char *label = g_strjoinv(".", names + (*names[0] == '\0'));
  gboolean found;
  gint64 key;

  if (!seq_find_furthest_key(session, names, self->descending, &found, &key, error)) {
    g_prefix_error(error, "%s: ", label);
    return FALSE;
  }
  if (found)
    add_key(self, key, label);
  return TRUE;
}

static gboolean
add_named_column(SeqKeyBound *self, SeqLoader *loader, const char *root, const SeqFields *column,
                 GCancellable *cancellable, GError **error)
{
  const char *name = seq_fields_get(column, SEQ_FIELD_CONNECTION);
  g_auto(GStrv) names = seq_sql_column_split(seq_fields_get(column, SEQ_FIELD_COLUMN), "", error);
  const SeqKeyFile *conf = names != NULL ? seq_conf_load(loader, root, error) : NULL;
  g_autoptr(SeqConnection) connection =
      conf != NULL ? seq_conf_find_connection(loader, conf, root, name, error) : NULL;
  g_autoptr(SeqSession) session =
      connection != NULL ? seq_session_open(connection, cancellable, error) : NULL;
  g_autofree char *schema = NULL;

  if (session == NULL)
    return FALSE;
  schema = seq_conf_map_name(loader, conf, SEQ_FIELD_SCHEMA, names[0], error);
  return schema != NULL &&
         seq_key_bound_add_table_column(self, session, (char *[]){ schema, names[1], names[2], NULL }, error);
}

static gboolean
add_file_column(SeqKeyBound *self, const char *root, const SeqFields *column, GCancellable *cancellable,
                GError **error)
{
  const char *file = seq_fields_get(column, SEQ_FIELD_FILE);
  const char *name = seq_fields_get(column, SEQ_FIELD_COLUMN);
  g_autofree char *path = g_canonicalize_filename(file, root);
  g_autofree char *label = g_strdup_printf("%s (%s)", file, name);
  SeqCsvKeyRange range;

  if (!seq_csv_find_key_range(path, name, column, &range, cancellable, error))
    return FALSE;
  if (range.found)
    add_key(self, self->descending ? range.lowest : range.highest, label);
  return TRUE;
}

gboolean
seq_key_bound_add_column(SeqKeyBound *self, SeqLoader *loader, const char *root, const SeqFields *column,
                         GCancellable *cancellable, GError **error)
{
  gboolean in_file = seq_fields_is_filled(column, SEQ_FIELD_FILE);

  if (!seq_fields_is_filled(column, SEQ_FIELD_COLUMN) ||
      in_file == seq_fields_is_filled(column, SEQ_FIELD_CONNECTION))
    return seq_fail(error, SEQ_ERROR_INVALID,
                    _("A key column needs its name, and either a connection or a file."));
  self->columns++;
  return in_file ? add_file_column(self, root, column, cancellable, error)
                 : add_named_column(self, loader, root, column, cancellable, error);
}

SeqKeyReader *
seq_key_reader_new(SeqLoader *loader, GCancellable *cancellable)
{
  SeqKeyReader *self = g_new0(SeqKeyReader, 1);

  seq_survey_begin();
  self->loader = loader;
  self->cancellable = cancellable;
  self->dependents =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_hash_table_unref);
  return self;
}

void
seq_key_reader_free(SeqKeyReader *self)
{
  seq_survey_end();
  g_hash_table_unref(self->dependents);
  g_free(self);
}

static GHashTable *
get_dependents(SeqKeyReader *self, SeqSession *session, GError **error)
{
  GHashTable *map = g_hash_table_lookup(self->dependents, session->connection->odbc);

  if (map == NULL && (map = seq_native_map_dependents(session, error)) != NULL)
    g_hash_table_insert(self->dependents, g_strdup(session->connection->odbc), map);
  return map;
}

static gboolean
add_dependents(SeqKeyReader *self, const SeqDefinition *definition, SeqKeyBound *bound, GError **error)
{
  g_autoptr(SeqConnection) connection = seq_connection_new_for_definition(definition, error);
  g_autoptr(SeqSession) session =
      connection != NULL ? seq_session_open(connection, self->cancellable, error) : NULL;
  g_autoptr(SeqNativeSequence) native = NULL;
  g_autofree char *name = NULL;
  GHashTable *map;
  GPtrArray *columns;

  if (session == NULL ||
      (native = seq_native_look(session, seq_fields_get(definition->settings, SEQ_FIELD_SCHEMA),
                                seq_fields_get(definition->settings, SEQ_FIELD_OBJECT), error)) == NULL ||
      (map = get_dependents(self, session, error)) == NULL)
    return FALSE;
  bound->descending = native->increment < 0;
  name = seq_sql_name_join(native->schema, native->name);
  columns = g_hash_table_lookup(map, name);
  for (guint i = 0; columns != NULL && i < columns->len; i++, bound->columns++) {
    if (!seq_key_bound_add_table_column(bound, session, columns->pdata[i], error))
      return FALSE;
  }
  return TRUE;
}

gboolean
seq_key_reader_read(SeqKeyReader *self, SeqSequence *sequence, SeqKeyBound *out_bound, GError **error)
{
  const SeqDefinition *definition = sequence->definition;
  g_autoptr(SeqFields) column = seq_key_column_load(self->loader, sequence, error);
  gboolean is_native = g_str_equal(definition->kind, SEQ_KIND_NATIVE) &&
                       (sequence->shared || seq_definition_is_in_database(definition));

  *out_bound = (SeqKeyBound){ .descending = definition->step < 0 };
  if (column == NULL || (seq_fields_get_count(column) == 0 && !is_native))
    return column != NULL;
  if (seq_sequence_get_definition(sequence, error) == NULL ||
      (is_native && !add_dependents(self, definition, out_bound, error)))
    return FALSE;
  return seq_fields_get_count(column) == 0 ||
         seq_key_bound_add_column(out_bound, self->loader, sequence->root, column, self->cancellable, error);
}
