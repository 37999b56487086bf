#pragma once

#include "seqfile/project/seq-project.h"

/* A Clover graph's JDBC connections as SeqConnection, without passwords. `out_skipped` gets a sentence for each
 * that cannot be taken over. */
GPtrArray *seq_project_read_jdbc_connections(SeqProject *self, const char *path, GStrv *out_skipped,
                                             GError **error);
