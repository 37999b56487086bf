/* Drawing from a database's sequence, and moving it. */
#include "seqfile/store/database/seq-native-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-number.h"
#include "seqfile/store/database/seq-sql-text-private.h"

/* Values in one statement: few enough to stay within the time-out and a few megabytes. */
#define ROWS_AT_ONCE 100000
#define RUN_VALUES_AT_ONCE 1000000
/* Where a sequence can only be moved by drawing from it. */
#define DISCARD_AT_MOST 100000000

static void
set_number(SeqFields *values, const char *key, gint64 number)
{
  g_autofree char *text = seq_number_format(number);

  seq_fields_set(values, key, text);
}

char *
seq_native_write(const SeqDialect *dialect, const char *pattern, const SeqNativeSequence *self,
                 const char *key, gint64 number)
{
  g_autoptr(SeqFields) values = seq_fields_new();
  g_autofree char *object = seq_dialect_qualify(dialect, self->schema, self->name);
  g_autofree char *cache = g_strdup_printf("CACHE %" G_GINT64_FORMAT, self->cache);

  seq_fields_set(values, "object", object);
  seq_fields_set(values, "schema", self->schema);
  seq_fields_set(values, "name", self->name);
  seq_fields_set(values, "cache", self->cache > 1 ? cache : dialect->sequences->no_cache);
  seq_fields_set(values, "cycle", self->cycles ? "CYCLE" : dialect->sequences->no_cycle);
  seq_fields_set(values, "order", self->ordered ? "ORDER" : "NOORDER");
  set_number(values, "start", self->start);
  set_number(values, "increment", self->increment);
  set_number(values, "min", self->min);
  set_number(values, "max", self->max);
  if (key != NULL)
    set_number(values, key, number);
  return seq_sql_fill(dialect, pattern, values);
}

static SeqRows *
query(SeqSession *session, const char *pattern, const SeqNativeSequence *self, const char *key, gint64 number,
      GError **error)
{
  g_autofree char *sql = seq_native_write(session->dialect, pattern, self, key, number);

  return seq_session_query(session, sql, error);
}

static gboolean
execute(SeqSession *session, const char *pattern, const SeqNativeSequence *self, gint64 next, GError **error)
{
  g_autoptr(SeqRows) rows = query(session, pattern, self, "next", next, error);

  return rows != NULL;
}

static gboolean
is_ahead(const SeqNativeSequence *self, gint64 value, gint64 other)
{
  return self->increment < 0 ? value < other : value > other;
}

gboolean
seq_native_check_range(const SeqNativeSequence *self, gint64 next, GError **error)
{
  g_autofree char *wanted = seq_number_format(next);
  g_autofree char *min = seq_number_format(self->min);
  g_autofree char *max = seq_number_format(self->max);

  return (next >= self->min && next <= self->max) ||
         seq_fail(error, SEQ_ERROR_EXHAUSTED,
                  _("The sequence %s.%s goes from %s to %s, so it cannot give %s."), self->schema, self->name,
                  min, max, wanted);
}

gboolean
seq_native_check_known(const SeqNativeSequence *self, GError **error)
{
  if (self->exhausted)
    return seq_fail(error, SEQ_ERROR_EXHAUSTED, _("The sequence %s.%s has run out of values."), self->schema,
                    self->name);
  return self->known ||
         seq_fail(error, SEQ_ERROR_REFUSED,
                  _("Reading the next value of %s.%s is not permitted. It needs the SELECT right."),
                  self->schema, self->name);
}

gboolean
seq_native_check_room(const SeqNativeSequence *self, guint64 count, GError **error)
{
  gint64 end = self->increment < 0 ? self->min : self->max;
  __int128 left = (self->known ? ((__int128)end - self->next) / self->increment + 1 : 0) +
                  (self->cache > 1 ? self->cache : 0);
  g_autofree char *text = seq_number_format((gint64)MIN(left, G_MAXINT64));

  if (self->cycles || (!self->known && !self->exhausted) || count <= left)
    return TRUE;
  if (left == 0)
    return seq_native_check_known(self, error);
  return seq_fail(error, SEQ_ERROR_EXHAUSTED,
                  _("The sequence %s.%s runs out after %s more, so none was drawn."), self->schema,
                  self->name, text);
}

gboolean
seq_native_check_durable(SeqSession *session, const SeqNativeSequence *self, GError **error)
{
  const char *pattern = session->dialect->sequences->is_volatile;
  g_autoptr(SeqRows) rows = NULL;

  if (pattern == NULL)
    return TRUE;
  if ((rows = query(session, pattern, self, NULL, 0, error)) == NULL)
    return FALSE;
  return rows->count == 0 ||
         seq_fail(error, SEQ_ERROR_REFUSED,
                  _("The sequence %s.%s is %s, so a crash of the server would repeat its values. Make it an "
                    "ordinary one."),
                  self->schema, self->name, seq_rows_get(rows, 0, 0));
}

static void
append_run(GArray *runs, const SeqRun *run)
{
  SeqRun *last = runs->len > 0 ? &g_array_index(runs, SeqRun, runs->len - 1) : NULL;

  if (last != NULL && last->first + (__int128)last->count * last->step == run->first)
    last->count += run->count;
  else
    g_array_append_val(runs, *run);
}

static gboolean
read_runs(const SeqRows *rows, const SeqNativeSequence *self, gint64 wanted, GArray *runs, GError **error)
{
  for (guint row = 0; row < rows->count; row++) {
    const char *count_text = seq_rows_get(rows, row, 1);
    SeqRun run = { .step = self->increment };
    gint64 count = 1;
    __int128 last;

    if (seq_rows_get(rows, row, 0) == NULL || g_strcmp0(count_text, seq_rows_get(rows, row, 2)) != 0)
      break;
    if (!seq_sql_parse_number(seq_rows_get(rows, row, 0), &run.first, error) ||
        (count_text != NULL && !seq_sql_parse_number(count_text, &count, error)))
      return FALSE;
    last = run.first + (__int128)(count - 1) * run.step;
    if (count > 1 && (last < self->min || last > self->max))
      break;
    run.count = (guint64)count;
    append_run(runs, &run);
    wanted -= count;
  }
  return wanted == 0 || seq_fail(error, SEQ_ERROR_CHANGED,
                                 _("The sequence %s.%s was altered, or began again, during the draw. Those "
                                   "values are skipped; draw again."),
                                 self->schema, self->name);
}

gboolean
seq_native_draw(SeqSession *session, const SeqNativeSequence *self, guint64 count, GArray *runs,
                GError **error)
{
  const SeqSequenceSql *sql = session->dialect->sequences;
  gboolean as_runs = sql->draw == NULL || (sql->draw_runs != NULL && !self->cycles);
  g_autoptr(GArray) drawn = g_array_new(FALSE, FALSE, sizeof(SeqRun));

  while (count > 0) {
    gint64 batch = (gint64)MIN(count, as_runs ? RUN_VALUES_AT_ONCE : ROWS_AT_ONCE);
    const char *pattern = batch == 1 ? sql->draw_one : as_runs ? sql->draw_runs : sql->draw;
    g_autoptr(SeqRows) rows = query(session, pattern, self, "count", batch, error);

    if (rows == NULL || !read_runs(rows, self, batch, drawn, error))
      return FALSE;
    count -= (guint64)batch;
  }
  if (!seq_session_settle(session, error))
    return FALSE;
  g_array_append_vals(runs, drawn->data, drawn->len);
  return TRUE;
}

/* How many values to draw so that the next is `next` or beyond, whatever the database has cached. */
static __int128
count_gap(const SeqNativeSequence *self, gint64 next)
{
  __int128 distance = ((__int128)next - self->next) * (self->increment < 0 ? -1 : 1);
  __int128 step = self->increment < 0 ? -(__int128)self->increment : self->increment;

  return MAX(0, (distance + step - 1) / step + (self->cache > 1 ? self->cache : 0));
}

static gboolean
discard(SeqSession *session, const SeqNativeSequence *self, gint64 next, GError **error)
{
  g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(SeqRun));
  __int128 gap = count_gap(self, next);

  if (gap > DISCARD_AT_MOST)
    return seq_fail(error, SEQ_ERROR_LIMIT,
                    _("Here %s.%s can only be moved forward by drawing values, and that would take more than "
                      "100 million. Have its owner stop what draws from it, and reset it."),
                    self->schema, self->name);
  return seq_native_draw(session, self, (guint64)gap, runs, error);
}

static gboolean
restart_under_lock(SeqSession *session, const SeqNativeSequence *self, gint64 next, GError **error)
{
  const SeqSequenceSql *sql = session->dialect->sequences;
  g_autoptr(SeqNativeSequence) now = NULL;

  if (!seq_session_begin(session, error) || !execute(session, sql->lock, self, 0, error) ||
      (now = seq_native_find(session, self->schema, self->name, error)) == NULL ||
      !seq_native_check_known(now, error))
    return FALSE;
  if (is_ahead(now, next, now->next) && !execute(session, sql->restart, now, next, error))
    return FALSE;
  return seq_session_commit(session, error);
}

gboolean
seq_native_advances_by_drawing(const SeqDialect *dialect)
{
  return dialect->sequences->forward == NULL && dialect->sequences->lock == NULL;
}

/* Where no lock tells that a move has held. */
static gboolean
check_arrival(SeqSession *session, const SeqNativeSequence *self, gint64 next, GError **error)
{
  g_autoptr(SeqNativeSequence) after = seq_native_find(session, self->schema, self->name, error);

  return after != NULL &&
         (!after->known || !is_ahead(after, next, after->next) ||
          seq_fail(error, SEQ_ERROR_DATABASE, _("The database did not move %s.%s forward. Reset it instead."),
                   self->schema, self->name));
}

static gboolean
move_forward(SeqSession *session, const SeqNativeSequence *self, gint64 next, GError **error)
{
  const SeqSequenceSql *sql = session->dialect->sequences;
  g_autoptr(GError) cause = NULL;

  if (sql->forward != NULL)
    return execute(session, sql->forward, self, next, error) && seq_session_settle(session, error) &&
           check_arrival(session, self, next, error);
  if (sql->lock != NULL && restart_under_lock(session, self, next, &cause))
    return TRUE;
  seq_session_rollback(session);
  /* Only the owner can lock it, but whoever may draw can draw. */
  if (cause == NULL || g_error_matches(cause, SEQ_ERROR, SEQ_ERROR_REFUSED))
    return discard(session, self, next, error) && check_arrival(session, self, next, error);
  g_propagate_error(error, g_steal_pointer(&cause));
  return FALSE;
}

gboolean
seq_native_advance(SeqSession *session, const SeqNativeSequence *self, gint64 next, GError **error)
{
  if (!seq_native_check_known(self, error))
    return FALSE;
  /* With a cache, the values to come may lie before the one that is shown. */
  if (self->cache <= 1 && !is_ahead(self, next, self->next))
    return TRUE;
  return seq_native_check_range(self, next, error) && move_forward(session, self, next, error);
}

char *
seq_native_write_advance(const SeqDialect *dialect, const SeqNativeSequence *self, gint64 next)
{
  const SeqSequenceSql *sql = dialect->sequences;

  return seq_native_write(dialect, sql->draw != NULL ? sql->draw : sql->draw_runs, self, "count",
                          (gint64)MIN(count_gap(self, next), G_MAXINT64));
}

char *
seq_native_write_reset(const SeqDialect *dialect, const SeqNativeSequence *self, gint64 next)
{
  const SeqSequenceSql *sql = dialect->sequences;

  return seq_native_write(dialect, sql->restart != NULL ? sql->restart : sql->recreate, self, "next", next);
}

gboolean
seq_native_reset(SeqSession *session, const SeqNativeSequence *self, gint64 next, GError **error)
{
  g_autofree char *sql = seq_native_write_reset(session->dialect, self, next);

  return seq_native_check_range(self, next, error) && seq_session_execute(session, sql, error) &&
         seq_session_settle(session, error);
}

char *
seq_native_describe_loss(SeqSession *session, const SeqNativeSequence *self, GError **error)
{
  g_autofree char *columns = NULL;

  if (session->dialect->sequences->restart != NULL)
    return g_strdup("");
  if ((columns = seq_native_describe_dependents(session, self, error)) == NULL)
    return NULL;
  return g_strdup_printf(_("%s cannot restart a sequence, so %s.%s is dropped and made again with the same "
                           "increment and order. Its grants, its comment and its start value are lost, and "
                           "column defaults that use it stop working (%s)."),
                         session->dialect->title, self->schema, self->name,
                         *columns != '\0' ? columns : _("none was found"));
}
