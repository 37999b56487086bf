/* An ODBC string as the few fields of a form, for the databases that are known. */
#pragma once

#include "seqfile/store/database/seq-connection.h"

G_BEGIN_DECLS

SEQ_API GStrv seq_connection_form_dup_types(void);
SEQ_API const char *seq_connection_form_get_title(const char *type);
SEQ_API SeqFields *seq_connection_form_make(const char *type);
SEQ_API char *seq_connection_form_to_odbc(const SeqFields *form, GError **error);
SEQ_API SeqFields *seq_connection_form_from_odbc(const char *odbc);

G_END_DECLS
