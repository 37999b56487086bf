#pragma once

#include "seqfile/store/database/seq-connection.h"
#include "seqfile/store/database/seq-dialect-private.h"

#define SEQ_EMBEDDED_REPOSITORY ".seqedit/repository.sqlite"

/* In a definition's settings: the project that its connection belongs to. */
#define SEQ_SETTING_ROOT "root"

struct _SeqConnection {
  GObject parent_instance;

  char *name;
  char *root;
  char *odbc;
  SeqFields *keys;
  guint timeout;
  gboolean embedded;
  gboolean creates; /* connecting makes a missing SQLite file */
  gboolean trial;
  char *password; /* a trial's */
};

/* The embedded repository of the project at `root`. It needs no trust. */
SeqConnection *seq_connection_new_embedded(const char *root);

/* By its driver's name. A data source is looked up, which loads the module. */
const SeqDialect *seq_connection_get_dialect(SeqConnection *self);

/* The absolute path of an SQLite file; NULL for any other database. */
char *seq_connection_dup_file(SeqConnection *self);

/* Equal for connections to one database. */
char *seq_connection_dup_place(SeqConnection *self);

/* Whether the same names may mean other objects through `other`. */
gboolean seq_connection_leads_elsewhere(SeqConnection *self, SeqConnection *other);
/* Writes what seq_connection_new_for_definition() reads. */
void seq_connection_save_in(SeqConnection *self, SeqDefinition *definition);

gboolean seq_connection_check_trust(SeqConnection *self, GError **error);

/* The whole string for the driver, with the password. Fails if the driver or the file is missing. */
char *seq_connection_dup_login(SeqConnection *self, GCancellable *cancellable, GError **error);

/* Once for each driver that needs it: a login to try before any other. It fails, and ends the driver's log. */
char *seq_connection_dup_hush(SeqConnection *self);
/* The values for {seconds} and {lock_seconds}, and a template that has only those filled in. */
void seq_connection_add_timeouts(SeqConnection *self, SeqFields *values);
char *seq_connection_fill_timeouts(SeqConnection *self, const SeqDialect *dialect, const char *pattern);
