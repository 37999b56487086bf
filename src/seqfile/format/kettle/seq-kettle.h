/* What is particular to Pentaho transformations (.ktr) and Hop pipelines (.hpl). */
#pragma once

#include "seqfile/format/seq-document.h"
#include "seqfile/store/database/seq-connection.h"

G_BEGIN_DECLS

#define SEQ_FORMAT_PENTAHO "pentaho-transformation"
#define SEQ_FORMAT_HOP "hop-pipeline"

/* A count that restarts when fields change, and ids that a Carte server hands out. */
#define SEQ_KIND_GROUP "group"
#define SEQ_KIND_SERVER "server"

/* A step's type in the file; its counter's name; the fields that it watches, with commas between them; and
 * its slave server. Its own name is its id. */
#define SEQ_FIELD_STEP_TYPE "type"
#define SEQ_FIELD_COUNTER "counter"
#define SEQ_FIELD_KEYS "keys"
#define SEQ_FIELD_SERVER "server"

SEQ_API gboolean seq_kettle_is_format(const char *format);
SEQ_API GStrv seq_kettle_dup_kinds(SeqDocument *document, SeqSequence *original);
SEQ_API GStrv seq_kettle_dup_form_keys(const SeqFields *fields);
SEQ_API SeqFields *seq_kettle_suggest_fields(SeqDocument *document, const char *kind);
SEQ_API const char *seq_kettle_get_kind_label(const char *kind);
SEQ_API const char *seq_kettle_get_field_label(const char *key);
SEQ_API SeqFields *seq_kettle_describe(SeqSequence *sequence, GPtrArray *siblings);

SEQ_API GStrv seq_kettle_dup_connection_names(SeqDocument *document);
SEQ_API SeqFields *seq_kettle_dup_connection(SeqDocument *document, const char *name, GError **error);
SEQ_API SeqConnection *seq_kettle_open_connection(SeqDocument *document, const char *name, GError **error);
SEQ_API char *seq_kettle_convert_name(SeqDocument *document, const char *connection, const char *name,
                                      gboolean to_step);

G_END_DECLS
