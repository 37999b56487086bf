/* What the module in src/odbc offers: blocking calls into unixODBC and the keyring. It is loaded on first
 * use, so that work on files never pays for those libraries. */
#pragma once

#include <gio/gio.h>

#define SEQ_ODBC_MODULE "libseqfile-odbc.so"
#define SEQ_ODBC_SYMBOL "seq_odbc_module"

/* A statement's result as text, which keeps 64-bit numbers exact in every driver. */
typedef struct {
  guint count;
  guint columns;
  gint64 changed;         /* rows that an UPDATE touched */
  gboolean first_is_text; /* the first column has a character type */
  GPtrArray *cells;       /* row by row; NULL for SQL's NULL */
  GStringChunk *texts;
} SeqRows;

typedef struct {
  char state[6];
  gint64 native;
  char message[1024];
} SeqOdbcFault;

typedef enum {
  SEQ_ODBC_BEGIN,
  SEQ_ODBC_COMMIT,
  SEQ_ODBC_ROLLBACK,
} SeqOdbcTransact;

typedef struct _SeqOdbcLink SeqOdbcLink;

typedef struct {
  SeqOdbcLink *(*create)(void);
  /* Gives the product's name and version as one row. */
  gboolean (*connect)(SeqOdbcLink *link, const char *string, guint seconds, SeqRows *rows,
                      SeqOdbcFault *fault);
  gboolean (*execute)(SeqOdbcLink *link, const char *sql, SeqRows *rows, SeqOdbcFault *fault);
  gboolean (*transact)(SeqOdbcLink *link, SeqOdbcTransact action, SeqOdbcFault *fault);
  /* From another thread, during execute(). */
  void (*cancel)(SeqOdbcLink *link);
  void (*destroy)(SeqOdbcLink *link);

  /* The Driver of a data source, or of an installed driver; NULL if there is no such entry. */
  char *(*dup_source_driver)(const char *source);
  char *(*dup_driver_library)(const char *driver);

  char *(*lookup_password)(const char *server, GCancellable *cancellable, GError **error);
  /* A NULL `password` deletes it. */
  gboolean (*store_password)(const char *server, const char *label, const char *password,
                             GCancellable *cancellable, GError **error);
} SeqOdbcModule;

const SeqOdbcModule *seq_odbc_load(GError **error);

SeqRows *seq_rows_new(void);
void seq_rows_free(SeqRows *self);
const char *seq_rows_get(const SeqRows *self, guint row, guint column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqRows, seq_rows_free)
