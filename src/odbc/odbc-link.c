#include "odbc/odbc-module.h"

#include <sql.h>
#include <sqlext.h>
#include <string.h>

struct _SeqOdbcLink {
  SQLHENV environment;
  SQLHDBC connection;
  SQLHSTMT statement; /* one for the link's life, so that a cancel never meets a freed handle */
  gboolean connected;
  gboolean in_transaction;
};

static gboolean
check(SQLRETURN result, SQLSMALLINT type, SQLHANDLE handle, SeqOdbcFault *fault)
{
  SQLINTEGER native = 0;
  SQLSMALLINT length = 0;

  if (SQL_SUCCEEDED(result) || result == SQL_NO_DATA)
    return TRUE;
  SQLGetDiagRec(type, handle, 1, (SQLCHAR *)fault->state, &native, (SQLCHAR *)fault->message,
                sizeof fault->message, &length);
  fault->native = native;
  return FALSE;
}

static gboolean
check_connection(SeqOdbcLink *self, SQLRETURN result, SeqOdbcFault *fault)
{
  return check(result, SQL_HANDLE_DBC, self->connection, fault);
}

static gboolean
check_statement(SeqOdbcLink *self, SQLRETURN result, SeqOdbcFault *fault)
{
  return check(result, SQL_HANDLE_STMT, self->statement, fault);
}

/* ODBC passes an integer attribute in place of a pointer. */
static SQLPOINTER
attribute(gulong value)
{
  return GSIZE_TO_POINTER(value);
}

SeqOdbcLink *
odbc_link_create(void)
{
  SeqOdbcLink *self = g_new0(SeqOdbcLink, 1);

  SQLAllocHandle(SQL_HANDLE_ENV, SQL_NULL_HANDLE, &self->environment);
  SQLSetEnvAttr(self->environment, SQL_ATTR_ODBC_VERSION, attribute(SQL_OV_ODBC3), 0);
  SQLAllocHandle(SQL_HANDLE_DBC, self->environment, &self->connection);
  return self;
}

static void
add_info(SeqOdbcLink *self, SQLUSMALLINT what, SeqRows *rows)
{
  char text[256] = "";

  SQLGetInfo(self->connection, what, text, sizeof text, NULL);
  g_ptr_array_add(rows->cells, g_string_chunk_insert(rows->texts, text));
  rows->columns++;
}

gboolean
odbc_link_connect(SeqOdbcLink *self, const char *string, guint seconds, SeqRows *rows, SeqOdbcFault *fault)
{
  SQLSetConnectAttr(self->connection, SQL_ATTR_LOGIN_TIMEOUT, attribute(seconds), 0);
  if (!check_connection(self,
                        SQLDriverConnect(self->connection, NULL, (SQLCHAR *)string, SQL_NTS, NULL, 0, NULL,
                                         SQL_DRIVER_NOPROMPT),
                        fault))
    return FALSE;
  self->connected = TRUE;
  if (!check_connection(self, SQLAllocHandle(SQL_HANDLE_STMT, self->connection, &self->statement), fault))
    return FALSE;
  SQLSetStmtAttr(self->statement, SQL_ATTR_NOSCAN, attribute(SQL_NOSCAN_ON), 0);
  add_info(self, SQL_DBMS_NAME, rows);
  add_info(self, SQL_DBMS_VER, rows);
  rows->count = 1;
  return TRUE;
}

/* Cells are names, numbers and column defaults; the end of a longer one is of no use. */
static gboolean
fetch_cell(SeqOdbcLink *self, guint column, SeqRows *rows, SeqOdbcFault *fault)
{
  char text[4096];
  SQLLEN length = 0;

  text[0] = '\0';
  if (!check_statement(
          self,
          SQLGetData(self->statement, (SQLUSMALLINT)(column + 1), SQL_C_CHAR, text, sizeof text, &length),
          fault))
    return FALSE;
  if (length == SQL_NULL_DATA) {
    g_ptr_array_add(rows->cells, NULL);
  } else {
    const char *end;

    g_utf8_validate(text, -1, &end);
    for (char *rest = text + (end - text); *rest != '\0'; rest++)
      *rest = *rest & 0x80 ? '?' : *rest;
    g_ptr_array_add(rows->cells, g_string_chunk_insert(rows->texts, text));
  }
  return TRUE;
}

static gboolean
first_is_text(SeqOdbcLink *self)
{
  SQLLEN type = 0;

  SQLColAttribute(self->statement, 1, SQL_DESC_CONCISE_TYPE, NULL, 0, NULL, &type);
  return type == SQL_CHAR || type == SQL_VARCHAR || type == SQL_LONGVARCHAR || type == SQL_WCHAR ||
         type == SQL_WVARCHAR || type == SQL_WLONGVARCHAR || type == SQL_BINARY || type == SQL_VARBINARY ||
         type == SQL_LONGVARBINARY;
}

static gboolean
fetch(SeqOdbcLink *self, SeqRows *rows, SeqOdbcFault *fault)
{
  SQLSMALLINT columns = 0;
  SQLLEN changed = 0;
  SQLRETURN result;

  if (!check_statement(self, SQLNumResultCols(self->statement, &columns), fault))
    return FALSE;
  if (columns == 0) {
    SQLRowCount(self->statement, &changed);
    rows->changed = changed;
    return TRUE;
  }
  rows->columns = (guint)columns;
  rows->first_is_text = first_is_text(self);
  while (SQL_SUCCEEDED(result = SQLFetch(self->statement))) {
    for (guint column = 0; column < rows->columns; column++) {
      if (!fetch_cell(self, column, rows, fault))
        return FALSE;
    }
    rows->count++;
  }
  return check_statement(self, result, fault);
}

gboolean
odbc_link_execute(SeqOdbcLink *self, const char *sql, SeqRows *rows, SeqOdbcFault *fault)
{
  SQLRETURN result = SQLExecDirect(self->statement, (SQLCHAR *)sql, SQL_NTS);
  gboolean done = check_statement(self, result, fault) && (result == SQL_NO_DATA || fetch(self, rows, fault));

  SQLFreeStmt(self->statement, SQL_CLOSE);
  return done;
}

static gboolean
set_autocommit(SeqOdbcLink *self, gboolean on, SeqOdbcFault *fault)
{
  SQLPOINTER value = attribute(on ? SQL_AUTOCOMMIT_ON : SQL_AUTOCOMMIT_OFF);

  self->in_transaction = !on;
  return check_connection(self, SQLSetConnectAttr(self->connection, SQL_ATTR_AUTOCOMMIT, value, 0), fault);
}

gboolean
odbc_link_transact(SeqOdbcLink *self, SeqOdbcTransact action, SeqOdbcFault *fault)
{
  SQLSMALLINT ending = action == SEQ_ODBC_COMMIT ? SQL_COMMIT : SQL_ROLLBACK;

  if (action == SEQ_ODBC_BEGIN)
    return set_autocommit(self, FALSE, fault);
  return check_connection(self, SQLEndTran(SQL_HANDLE_DBC, self->connection, ending), fault) &&
         set_autocommit(self, TRUE, fault);
}

void
odbc_link_cancel(SeqOdbcLink *self)
{
  SQLCancel(self->statement);
}

void
odbc_link_destroy(SeqOdbcLink *self)
{
  if (self->in_transaction)
    SQLEndTran(SQL_HANDLE_DBC, self->connection, SQL_ROLLBACK);
  if (self->statement != NULL)
    SQLFreeHandle(SQL_HANDLE_STMT, self->statement);
  if (self->connected)
    SQLDisconnect(self->connection);
  SQLFreeHandle(SQL_HANDLE_DBC, self->connection);
  SQLFreeHandle(SQL_HANDLE_ENV, self->environment);
  g_free(self);
}
