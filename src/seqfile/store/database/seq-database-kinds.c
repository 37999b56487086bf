#include "seqfile/store/database/seq-database-stores-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/store/database/seq-connection.h"

/* The embedded repository is a file of the project, like a state file. */
static gboolean
needs_connection(const SeqDefinition *definition)
{
  return seq_fields_is_filled(definition->settings, SEQ_FIELD_CONNECTION);
}

const SeqStoreKind seq_database_store_kinds[] = {
  { SEQ_KIND_REPOSITORY, seq_cell_store_get_type, needs_connection },
  { SEQ_KIND_TABLE, seq_cell_store_get_type, needs_connection },
  { SEQ_KIND_NATIVE, seq_native_store_get_type, needs_connection },
  { NULL },
};

char *
seq_database_describe_blocks(void)
{
  return g_strdup(
      _("Blocks of values that a database has already handed out to running programs stay in use."));
}
