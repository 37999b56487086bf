#pragma once

#include "seqfile/store/database/seq-connection-form.h"

/* An ODBC string for the database of a JDBC URL, without its password. The URL's user beats `user` (nullable). */
char *seq_connection_form_jdbc_to_odbc(const char *url, const char *user, GError **error);
