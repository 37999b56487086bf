#include "seqfile/store/database/seq-furthest-key-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/store/database/seq-sql-text-private.h"

enum {
  KEY,
  HIDES_ROWS,
  HAS_TEXT
};

static SeqRows *
query(SeqSession *session, const char *pattern, char **names, gboolean descending, GError **error)
{
  g_autofree char *table = seq_dialect_qualify(session->dialect, names[0], names[1]);
  g_autofree char *column = seq_dialect_quote(session->dialect, names[2]);
  g_autofree char *sql = seq_sql(session->dialect, pattern, "furthest", descending ? "MIN" : "MAX", "column",
                                 column, "integer", session->dialect->cast_integer, "table", table, NULL);

  return seq_session_query(session, sql, error);
}

/* As text, 9 would come after 10. */
static SeqRows *
query_text(SeqSession *session, char **names, gboolean descending, GError **error)
{
  if (session->dialect->non_number != NULL) {
    SeqRows *odd = query(session, session->dialect->non_number, names, descending, error);

    if (odd == NULL || odd->count > 0)
      return odd;
    seq_rows_free(odd);
  }
  return query(session, "SELECT {furthest}(CAST({column} AS {integer})) FROM {table}", names, descending,
               error);
}

static gboolean
is_set(const SeqRows *rows, guint column)
{
  return g_strcmp0(seq_rows_get(rows, 0, column), "1") == 0;
}

gboolean
seq_find_furthest_key(SeqSession *session, char **names, gboolean descending, gboolean *out_found,
                      gint64 *out_key, GError **error)
{
  const char *pattern = session->dialect->furthest_key;
  g_autoptr(SeqRows) rows =
      query(session, pattern != NULL ? pattern : "SELECT {furthest}({column}) FROM {table}", names,
            descending, error);

  if (rows == NULL)
    return FALSE;
  if (is_set(rows, HIDES_ROWS))
    return seq_fail(error, SEQ_ERROR_REFUSED,
                    _("Row security may hide keys from this user. Connect as one that sees every row."));
  if (rows->columns > HAS_TEXT ? is_set(rows, HAS_TEXT) : rows->first_is_text) {
    seq_rows_free(rows);
    if ((rows = query_text(session, names, descending, error)) == NULL)
      return FALSE;
  }
  *out_found = seq_rows_get(rows, 0, KEY) != NULL;
  return !*out_found || seq_sql_parse_number(seq_rows_get(rows, 0, KEY), out_key, error);
}
