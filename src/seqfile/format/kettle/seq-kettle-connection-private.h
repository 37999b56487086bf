/* The database connections that steps name. They are read as the fields of a connection's form, as written;
 * a password is never read. */
#pragma once

#include "seqfile/format/kettle/seq-kettle-document-private.h"
#include "seqfile/store/database/seq-connection.h"

/* Further keys: the tool's code for the database, such as "POSTGRESQL"; a hand-written JDBC URL; "JNDI" or
 * the like, if it does not go through the usual driver; and the file that defines it. The connection's
 * attributes follow under their own codes, where they bear on names. */
#define SEQ_LINK_PRODUCT "product"
#define SEQ_LINK_URL "url"
#define SEQ_LINK_ACCESS "access"
#define SEQ_LINK_FILE "file"

extern const char *const seq_kettle_naming_attributes[];

struct _SeqConnectionOps {
  void (*list)(SeqKettleDocument *document, GPtrArray *names);
  /* SEQ_ERROR_NOT_FOUND if there is none, and SEQ_ERROR_UNRESOLVED if it may be somewhere out of sight. */
  SeqFields *(*read)(SeqKettleDocument *document, const char *name, GError **error);
  gboolean (*add)(SeqKettleDocument *document, const char *name, const SeqFields *fields, SeqEdits *edits,
                  GError **error);
  gboolean (*set)(SeqKettleDocument *document, const char *name, const SeqFields *changes, SeqEdits *edits,
                  GError **error);
};

extern const SeqConnectionOps seq_pentaho_connection_ops;
extern const SeqConnectionOps seq_hop_connection_ops;

/* Makes the definition that of a database sequence. It gets a store key even on failure, so that steps that
 * name the same sequence are known to share it. `schema` may be NULL. */
gboolean seq_kettle_define_native(SeqKettleDocument *document, const char *connection, const char *schema,
                                  const char *object, SeqDefinition *definition, GError **error);

/* Adds the connection, or changes those of its form's fields that `fields` has. */
gboolean seq_kettle_write_connection(SeqKettleDocument *document, const char *name, const SeqFields *fields,
                                     gboolean is_new, SeqEdits *edits, GError **error);
