#include "seqfile/project/database/seq-manage.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-number.h"
#include "seqfile/project/change/seq-action-private.h"
#include "seqfile/project/change/seq-change-private.h"
#include "seqfile/project/database/seq-contexts-private.h"
#include "seqfile/project/database/seq-key-column-private.h"
#include "seqfile/project/database/seq-manage-private.h"
#include "seqfile/project/positions/seq-move-private.h"
#include "seqfile/store/database/seq-database-definition-private.h"
#include "seqfile/store/database/seq-native-private.h"
#include "seqfile/store/database/seq-sql-text-private.h"

SeqSequence *
seq_plan_wrap_native(SeqPlan *plan, SeqConnection *connection, const SeqNativeSequence *native)
{
  SeqSequence *sequence = seq_sequence_new();
  g_autofree char *name = seq_sql_name_join(native->schema, native->name);

  sequence->root = g_strdup(seq_project_get_root(plan->project));
  sequence->path = g_build_filename(sequence->root, seq_connection_get_name(connection), NULL);
  sequence->id = g_strdup(name);
  sequence->format = "sequence";
  sequence->persistent = TRUE;
  sequence->definition->name = g_strdup(name);
  seq_fields_set(sequence->resolved, SEQ_FIELD_NAME, name);
  seq_definition_set_native(sequence->definition, connection, NULL, name, NULL);
  return sequence;
}

SeqChange *
seq_plan_build_for_connection(SeqPlan *plan, SeqConnection *connection, const char *title, GError **error)
{
  SeqChange *change = seq_plan_build(plan, title, error);

  if (change != NULL && change->protected_context == NULL && change->steps->len > 0)
    change->protected_context = seq_plan_dup_protector(plan, seq_connection_get_name(connection));
  return change;
}

static gboolean
run_sql(gpointer connection, const char *sql, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqSession) session = seq_session_open(connection, cancellable, error);

  return session != NULL && seq_session_execute(session, sql, error);
}

static gboolean
read_number(const SeqFields *fields, const char *field, gint64 *value, GError **error)
{
  if (!seq_fields_is_filled(fields, field) || seq_number_parse(seq_fields_get(fields, field), value, error))
    return TRUE;
  g_prefix_error(error, "%s: ", field);
  return FALSE;
}

/* Both bounds are always written, since the databases' own refuse a start of 0 or a descent from 10. */
static gboolean
read_numbers(const SeqSequenceSql *sql, const SeqFields *fields, SeqNativeSequence *native, GError **error)
{
  native->start = native->increment = native->cache = 1;
  if (!read_number(fields, SEQ_FIELD_START, &native->start, error) ||
      !read_number(fields, SEQ_FIELD_STEP, &native->increment, error))
    return FALSE;
  native->min = native->increment < 0 ? G_MININT64 + sql->margin : MIN(native->start, 1);
  native->max = native->increment < 0 ? MAX(native->start, -1) : G_MAXINT64 - sql->margin;
  native->cycles = seq_fields_is_filled(fields, SEQ_FIELD_CYCLE);
  native->ordered = TRUE;
  if (!read_number(fields, SEQ_FIELD_MIN, &native->min, error) ||
      !read_number(fields, SEQ_FIELD_MAX, &native->max, error) ||
      !read_number(fields, SEQ_FIELD_CACHED, &native->cache, error))
    return FALSE;
  if (native->increment == 0)
    return seq_fail(error, SEQ_ERROR_INVALID, _("The increment cannot be 0."));
  if (sql->no_cycle == NULL && (native->cycles || seq_fields_is_filled(fields, SEQ_FIELD_MIN) ||
                                seq_fields_is_filled(fields, SEQ_FIELD_MAX)))
    return seq_fail(error, SEQ_ERROR_INVALID,
                    _("Sequences in this database have no bounds, and do not cycle."));
  return (native->min < native->max && native->min <= native->start && native->start <= native->max) ||
         seq_fail(error, SEQ_ERROR_INVALID,
                  _("The minimum must lie below the maximum, and the start between them."));
}

/**
 * seq_project_plan_create_native:
 * @self: a project
 * @connection: a connection
 * @fields: the object and, each optional, its schema, start, step, min, max, cached and cycle
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Returns: (transfer full): the change, whose step is the SQL
 */
SeqChange *
seq_project_plan_create_native(SeqProject *self, SeqConnection *connection, const SeqFields *fields,
                               GCancellable *cancellable, GError **error)
{
  const char *object =
      seq_fields_is_filled(fields, SEQ_FIELD_OBJECT) ? seq_fields_get(fields, SEQ_FIELD_OBJECT) : "";
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  g_autoptr(SeqNativeSequence) native = g_new0(SeqNativeSequence, 1);
  g_autoptr(SeqSession) session = NULL;
  g_autofree char *title = g_strdup_printf(_("Create “%s”"), object);
  g_autofree char *sql = NULL;

  if (!seq_sql_name_resolve(seq_fields_get(fields, SEQ_FIELD_SCHEMA), object, &native->schema, &native->name,
                            error) ||
      (session = seq_session_open(connection, cancellable, error)) == NULL ||
      !seq_native_check_dialect(session->dialect, error) ||
      !seq_session_check_name(session, native->name, error) ||
      !read_numbers(session->dialect->sequences, fields, native, error))
    return NULL;
  sql = seq_native_write(session->dialect, session->dialect->sequences->create, native, NULL, 0);
  seq_plan_add_action(plan, run_sql, connection, "%s", sql);
  if (seq_connection_get_advice(connection) != NULL)
    seq_plan_note(plan, "%s", seq_connection_get_advice(connection));
  return seq_plan_build_for_connection(plan, connection, title, error);
}

static gboolean
run_drop(gpointer subject, const char *sql, GCancellable *cancellable, GError **error)
{
  SeqSequence *sequence = subject;
  g_autoptr(SeqConnection) connection = seq_connection_new_for_definition(sequence->definition, error);
  g_autoptr(SeqHistory) history = connection != NULL ? seq_history_open(sequence->root, error) : NULL;
  SeqPosition before = { 0 };
  SeqPosition after = { 0 };
  gboolean dropped;
  guint line;

  if (history == NULL)
    return FALSE;
  seq_move_peek(sequence, TRUE, &before, cancellable, NULL);
  line = seq_history_announce(history, sequence->definition->store_key, sequence->id, SEQ_ACTION_DROP,
                              &before, &after);
  if (!seq_history_write(history, error))
    return FALSE;
  dropped = run_sql(connection, sql, cancellable, error);
  seq_history_settle(history, line, dropped);
  return dropped;
}

/* The definitions that may name it: with its schema, or without one. */
static gboolean
warn_of_users(SeqPlan *plan, SeqSequence *sequence, const SeqNativeSequence *native,
              SeqConnection *connection, GError **error)
{
  SeqIndex *index = seq_plan_get_index(plan, error);
  g_autoptr(SeqSequence) bare =
      seq_plan_wrap_native(plan, connection, &(SeqNativeSequence){ .name = native->name });
  g_autoptr(GPtrArray) users = NULL;
  g_autofree char *names = NULL;

  if (index == NULL)
    return FALSE;
  users = seq_index_list_store_users(index, sequence->definition->store_key);
  g_ptr_array_extend_and_steal(users, seq_index_list_store_users(index, bare->definition->store_key));
  names = seq_plan_describe_sequences(plan, users);
  if (users->len > 0)
    seq_plan_warn(plan, _("A sequence of that name is used by %s."), names);
  return TRUE;
}

/**
 * seq_project_plan_drop_native:
 * @self: a project
 * @connection: a connection
 * @schema: (nullable): a schema
 * @object: the sequence's name
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Returns: (transfer full): the change, whose warnings name the columns that depend on the sequence
 */
SeqChange *
seq_project_plan_drop_native(SeqProject *self, SeqConnection *connection, const char *schema,
                             const char *object, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  g_autoptr(SeqNativeSequence) native =
      seq_connection_find_sequence(connection, schema, object, cancellable, error);
  g_autoptr(SeqSession) session = native != NULL ? seq_session_open(connection, cancellable, error) : NULL;
  g_autofree char *columns = session != NULL ? seq_native_describe_dependents(session, native, error) : NULL;
  g_autofree char *title = g_strdup_printf(_("Drop “%s”"), object);
  g_autoptr(SeqSequence) sequence = NULL;
  g_autofree char *next = NULL;
  g_autofree char *sql = NULL;

  if (columns == NULL)
    return NULL;
  sequence = seq_plan_wrap_native(plan, connection, native);
  if (*columns != '\0' && session->dialect->sequences->guards_drop) {
    seq_fail(error, SEQ_ERROR_REFUSED,
             _("%s does not drop %s while columns depend on it: %s. Change their defaults first."),
             session->dialect->title, sequence->id, columns);
    return NULL;
  }
  next = native->known ? seq_number_format(native->next) : g_strdup(_("unknown"));
  seq_plan_warn(plan, _("%s is dropped for good, with its next value (%s)."), sequence->id, next);
  if (*columns != '\0')
    seq_plan_warn(plan, _("These columns take their default from it, so inserts there will fail: %s."),
                  columns);
  sql = seq_native_write(session->dialect, "DROP SEQUENCE {object}", native, NULL, 0);
  seq_plan_add_action(plan, run_drop, sequence, "%s", sql);
  return warn_of_users(plan, sequence, native, connection, error)
             ? seq_plan_build_for_connection(plan, connection, title, error)
             : NULL;
}

/**
 * seq_project_plan_reset_native:
 * @self: a project
 * @connection: a connection
 * @schema: (nullable): a schema
 * @object: the sequence's name
 * @to: (nullable): the wanted next value as typed, or %NULL for the start
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Returns: (transfer full): the change. It restarts the sequence in place where the database can.
 */
SeqChange *
seq_project_plan_reset_native(SeqProject *self, SeqConnection *connection, const char *schema,
                              const char *object, const char *to, GCancellable *cancellable, GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  g_autoptr(SeqNativeSequence) native =
      seq_connection_find_sequence(connection, schema, object, cancellable, error);
  g_autoptr(SeqSequence) sequence = native != NULL ? seq_plan_wrap_native(plan, connection, native) : NULL;
  g_autofree char *title = g_strdup_printf(_("Reset “%s”"), object);
  SeqMove move = { sequence, SEQ_ACTION_RESET, SEQ_MOVE_ANY_WAY };

  if (native == NULL)
    return NULL;
  move.next = native->start;
  if ((to != NULL && !seq_number_parse(to, &move.next, error)) ||
      !seq_move_peek(sequence, TRUE, &move.before, cancellable, error) ||
      !seq_plan_add_move(plan, &move, error))
    return NULL;
  return seq_plan_build_for_connection(plan, connection, title, error);
}

/* `names` are the schema, the table and the column. Keys that are there already must not come again. */
static gboolean
add_default(SeqPlan *plan, SeqSession *session, const SeqNativeSequence *native, char **names, GError **error)
{
  const SeqDialect *dialect = session->dialect;
  g_autoptr(SeqSequence) sequence = seq_plan_wrap_native(plan, session->connection, native);
  g_auto(SeqKeyBound) bound = { .descending = native->increment < 0 };
  g_autofree char *table = seq_dialect_qualify(dialect, names[0], names[1]);
  g_autofree char *column = seq_dialect_quote(dialect, names[2]);
  g_autofree char *expression = seq_native_write(dialect, dialect->sequences->expression, native, NULL, 0);
  g_autofree char *sql = seq_sql(dialect, dialect->sequences->set_default, "table", table, "column", column,
                                 "expression", expression, NULL);

  if (!seq_key_bound_add_table_column(&bound, session, names, error) ||
      (bound.found && !seq_plan_advance_past(plan, sequence, bound.key, error)))
    return FALSE;
  seq_plan_add_action(plan, run_sql, session->connection, "%s", sql);
  seq_plan_note(plan, "%s",
                dialect->sequences->default_limit != NULL
                    ? _(dialect->sequences->default_limit)
                    : _("This replaces any default that the column has."));
  return TRUE;
}

/**
 * seq_project_plan_make_default:
 * @self: a project
 * @connection: a connection
 * @schema: (nullable): a schema
 * @object: the sequence's name
 * @column: [SCHEMA.]TABLE.COLUMN; the default schema is the sequence's
 * @cancellable: (nullable): a cancellable
 * @error: return location for an error
 *
 * Plans to make the sequence the column's default, after moving it past the keys that the column holds.
 *
 * Returns: (transfer full): the change
 */
SeqChange *
seq_project_plan_make_default(SeqProject *self, SeqConnection *connection, const char *schema,
                              const char *object, const char *column, GCancellable *cancellable,
                              GError **error)
{
  g_autoptr(SeqPlan) plan = seq_plan_new(self, cancellable);
  g_autoptr(SeqNativeSequence) native =
      seq_connection_find_sequence(connection, schema, object, cancellable, error);
  g_auto(GStrv) names = native != NULL ? seq_sql_column_split(column, native->schema, error) : NULL;
  g_autoptr(SeqSession) session = names != NULL ? seq_session_open(connection, cancellable, error) : NULL;

  if (session == NULL || !add_default(plan, session, native, names, error))
    return NULL;
  return seq_plan_build_for_connection(plan, connection, _("Make Column Default"), error);
}
