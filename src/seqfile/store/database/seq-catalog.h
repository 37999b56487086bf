/* Looking into a database. Every call blocks, and none draws a number or changes anything. */
#pragma once

#include "seqfile/store/database/seq-connection.h"

G_BEGIN_DECLS

#define SEQ_TYPE_NATIVE_SEQUENCE (seq_native_sequence_get_type())

/**
 * SeqNativeSequence:
 * @schema: its schema
 * @name: its name, in the exact case
 * @start: where a reset goes
 * @increment: the difference between neighbours
 * @min: the lowest value
 * @max: the highest value
 * @cache: how many values the database keeps in memory; above 1, some before @next may be yet to come
 * @next: the next value
 * @known: whether @next is set; it is not without the right to read it, or once the sequence has run out
 * @exhausted: whether it has run out
 * @cycles: whether it begins again when it runs out
 * @ordered: %FALSE if values may arrive out of order
 *
 * A sequence object of a database, at one moment.
 */
typedef struct {
  char *schema;
  char *name;
  gint64 start;
  gint64 increment;
  gint64 min;
  gint64 max;
  gint64 cache;
  gint64 next;
  gboolean known;
  gboolean exhausted;
  gboolean cycles;
  gboolean ordered;
} SeqNativeSequence;

SEQ_API GType seq_native_sequence_get_type(void);
SEQ_API SeqNativeSequence *seq_native_sequence_copy(const SeqNativeSequence *self);
SEQ_API void seq_native_sequence_free(SeqNativeSequence *self);
SEQ_API char *seq_native_sequence_dup_remark(const SeqNativeSequence *self);

SEQ_API char *seq_connection_test(SeqConnection *self, GCancellable *cancellable, GError **error);
SEQ_API GStrv seq_connection_list_schemas(SeqConnection *self, GCancellable *cancellable, GError **error);
SEQ_API GStrv seq_connection_list_tables(SeqConnection *self, const char *schema, GCancellable *cancellable,
                                         GError **error);
SEQ_API GStrv seq_connection_list_columns(SeqConnection *self, const char *schema, const char *table,
                                          GCancellable *cancellable, GError **error);
SEQ_API GPtrArray *seq_connection_list_sequences(SeqConnection *self, const char *schema,
                                                 GCancellable *cancellable, GError **error);
SEQ_API char *seq_connection_dup_expression(SeqConnection *self, const char *schema, const char *object,
                                            GError **error);
SEQ_API const char *seq_connection_get_advice(SeqConnection *self);

SEQ_API char *seq_sql_name_escape(const char *name);
SEQ_API char *seq_sql_name_join(const char *schema, const char *name);
SEQ_API GStrv seq_sql_column_split(const char *text, const char *default_schema, GError **error);
SEQ_API gboolean seq_sql_name_resolve(const char *schema, const char *text, char **out_schema,
                                      char **out_name, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqNativeSequence, seq_native_sequence_free)

G_END_DECLS
