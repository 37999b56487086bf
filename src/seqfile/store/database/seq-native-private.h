/* A database's own sequence objects. */
#pragma once

#include "seqfile/store/database/seq-session-private.h"
#include "seqfile/store/seq-store.h"

/* Fails, with the reason, for a database whose sequences we cannot handle. */
gboolean seq_native_check_dialect(const SeqDialect *dialect, GError **error);

/* Sorted SeqNativeSequence of one schema or, if that is NULL or empty, of all. */
GPtrArray *seq_native_list(SeqSession *session, const char *schema, GError **error);
/* An empty `schema` is the connection's own. */
SeqNativeSequence *seq_native_find(SeqSession *session, const char *schema, const char *name, GError **error);

/* The same for looking only: a survey may answer. */
SeqNativeSequence *seq_native_look(SeqSession *session, const char *schema, const char *name, GError **error);

/* The same in a session of its own. `schema` is nullable, and `object` may carry one. */
SeqNativeSequence *seq_connection_find_sequence(SeqConnection *self, const char *schema, const char *object,
                                                GCancellable *cancellable, GError **error);

/* For dialects: takes the numbers from a row in the order of their `list`. */
void seq_native_read_row(SeqNativeSequence *self, const SeqRows *rows, guint row);
/* For dialects: sets the next value from the last one given or, unless `given`, from the one to come. */
void seq_native_set_next(SeqNativeSequence *self, const char *number, gboolean given);

/* Fills in one of the dialect's templates. `key` (nullable) and `number` are one more value. */
char *seq_native_write(const SeqDialect *dialect, const char *pattern, const SeqNativeSequence *self,
                       const char *key, gint64 number);

gboolean seq_native_check_range(const SeqNativeSequence *self, gint64 next, GError **error);
/* Fails if it is certain that fewer than `count` values are left. */
gboolean seq_native_check_room(const SeqNativeSequence *self, guint64 count, GError **error);
/* Fails unless the next value is known. */
gboolean seq_native_check_known(const SeqNativeSequence *self, GError **error);

/* Takes `count` values so that no crash gives them again, and appends their SeqRun; or none. */
gboolean seq_native_draw(SeqSession *session, const SeqNativeSequence *self, guint64 count, GArray *runs,
                         GError **error);
gboolean seq_native_check_durable(SeqSession *session, const SeqNativeSequence *self, GError **error);

/* Forward only, whoever else is drawing. `self` is the sequence as it was just found. */
gboolean seq_native_advance(SeqSession *session, const SeqNativeSequence *self, gint64 next, GError **error);
gboolean seq_native_reset(SeqSession *session, const SeqNativeSequence *self, gint64 next, GError **error);

gboolean seq_native_advances_by_drawing(const SeqDialect *dialect);

/* The statement that does each, to show beforehand; an advance only where it draws. */
char *seq_native_write_advance(const SeqDialect *dialect, const SeqNativeSequence *self, gint64 next);
char *seq_native_write_reset(const SeqDialect *dialect, const SeqNativeSequence *self, gint64 next);

/* What a reset loses where it must recreate the sequence; else "". */
char *seq_native_describe_loss(SeqSession *session, const SeqNativeSequence *self, GError **error);

/* The columns that take their default from a sequence: its seq_sql_name_join() to a GPtrArray of GStrv with
 * the schema, table and column. */
GHashTable *seq_native_map_dependents(SeqSession *session, GError **error);
/* The same for one, as "a.b.c, a.d.e"; "" if there are none. */
char *seq_native_describe_dependents(SeqSession *session, const SeqNativeSequence *self, GError **error);
