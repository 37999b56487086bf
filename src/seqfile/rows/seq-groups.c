#include "seqfile/rows/seq-groups-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/csv/seq-csv-column-private.h"

typedef struct {
  guint64 given; /* how many numbers, since the start or the last cycle */
  gsize length;
  const char *key;
} Group;

struct _SeqGroups {
  const SeqCsvReader *reader;
  const SeqDefinition *definition;
  guint64 period;  /* how many numbers there are from the start on */
  GArray *columns; /* ascending; NULL for all */

  GString *key;
  GString *previous_key;
  Group *current;
  Group run;         /* the only group, where they restart */
  GHashTable *table; /* of Group, where they do not */
};

static guint
hash_group(gconstpointer data)
{
  const Group *group = data;
  guint32 hash = 2166136261U;

  for (gsize i = 0; i < group->length; i++)
    hash = (hash ^ (guchar)group->key[i]) * 16777619U;
  return hash;
}

static gboolean
equal_groups(gconstpointer a, gconstpointer b)
{
  const Group *one = a, *other = b;

  return one->length == other->length && memcmp(one->key, other->key, one->length) == 0;
}

static gboolean
add_column(SeqGroups *self, const char *name, GError **error)
{
  guint column, at = 0;

  if (!seq_csv_find_column(self->reader, name, &column, error))
    return FALSE;
  while (at < self->columns->len && g_array_index(self->columns, guint, at) < column)
    at++;
  g_array_insert_val(self->columns, at, column);
  return TRUE;
}

static gboolean
add_columns(SeqGroups *self, SeqNumbering *numbering, GError **error)
{
  const char *setting = self->table != NULL ? SEQ_NUMBERING_GROUP_BY : SEQ_NUMBERING_RESTART_ON;
  g_auto(GStrv) lines = g_strsplit(numbering->keys, "\n", -1);

  self->columns = g_array_new(FALSE, FALSE, sizeof(guint));
  for (char **line = lines; *line != NULL; line++) {
    g_auto(GStrv) names = g_strsplit(*line, ",", seq_csv_has_column(self->reader, *line) ? 1 : -1);

    for (char **name = names; *name != NULL; name++) {
      if (*g_strstrip(*name) != '\0' && !add_column(self, *name, error))
        return FALSE;
    }
  }
  return self->columns->len > 0 || seq_fail(error, SEQ_ERROR_INVALID, _("%s: name at least one column"),
                                            seq_numbering_get_label(numbering, setting));
}

SeqGroups *
seq_groups_new(SeqNumbering *numbering, const SeqCsvReader *reader, GError **error)
{
  g_autoptr(SeqGroups) self = g_new0(SeqGroups, 1);
  const SeqDefinition *definition = numbering->definition;

  self->reader = reader;
  self->definition = definition;
  self->period =
      definition->step != 0 ? seq_definition_count_left(definition, definition->start) : G_MAXUINT64;
  self->key = g_string_new(NULL);
  self->previous_key = g_string_new(NULL);
  if (numbering->grouping == SEQ_GROUPING_COUNT)
    self->table = g_hash_table_new_full(hash_group, equal_groups, g_free, NULL);
  if (numbering->grouping != SEQ_GROUPING_RESTART_ALL && !add_columns(self, numbering, error)) {
    if (numbering->keys_step != NULL)
      g_prefix_error(error, _("The step “%s” watches a field that the rows lack: "), numbering->keys_step);
    return NULL;
  }
  return g_steal_pointer(&self);
}

void
seq_groups_free(SeqGroups *self)
{
  g_clear_pointer(&self->columns, g_array_unref);
  g_clear_pointer(&self->table, g_hash_table_unref);
  g_string_free(self->key, TRUE);
  g_string_free(self->previous_key, TRUE);
  g_free(self);
}

/* A cell's column and length follow its text, so that no two different rows give one key. */
static void
append_to_key(SeqGroups *self, SeqCsvCell cell, guint column)
{
  gsize before = self->key->len;
  guint32 trailer[2] = { column };

  seq_csv_cell_append(&self->reader->batch, cell, self->key);
  trailer[1] = (guint32)(self->key->len - before);
  if (trailer[1] > 0 && (self->columns == NULL || self->columns->len > 1))
    g_string_append_len(self->key, (const char *)trailer, sizeof trailer);
}

static void
read_key(SeqGroups *self, guint32 row)
{
  const SeqCsvScan *batch = &self->reader->batch;
  SeqCsvCell cell = seq_csv_cell_at(batch, row);
  guint column = 0;

  self->key->len = 0;
  if (self->columns == NULL) {
    do
      append_to_key(self, cell, column++);
    while (seq_csv_cell_next(batch, &cell));
    return;
  }
  for (guint i = 0; i < self->columns->len; i++) {
    guint wanted = g_array_index(self->columns, guint, i);

    seq_csv_cell_skip(batch, &cell, wanted - column);
    column = wanted;
    append_to_key(self, cell, column);
  }
}

static Group *
look_up(SeqGroups *self)
{
  Group wanted = { 0, self->key->len, self->key->str };
  Group *group = g_hash_table_lookup(self->table, &wanted);

  if (group == NULL) {
    group = g_malloc(sizeof wanted + wanted.length);
    wanted.key = memcpy(group + 1, wanted.key, wanted.length);
    *group = wanted;
    g_hash_table_add(self->table, group);
  }
  return group;
}

static Group *
find_group(SeqGroups *self, guint32 row)
{
  GString *key = self->key;

  read_key(self, row);
  if (self->current != NULL && key->len == self->previous_key->len &&
      memcmp(key->str, self->previous_key->str, key->len) == 0)
    return self->current;
  self->run.given = 0;
  self->current = self->table != NULL ? look_up(self) : &self->run;
  self->key = self->previous_key;
  self->previous_key = key;
  return self->current;
}

/* A shortcut for the usual case: one key, which is written exactly as in the row before. */
static inline gboolean
repeats_cell(const SeqGroups *self, guint32 row, SeqCsvCell *previous)
{
  const SeqCsvScan *batch = &self->reader->batch;
  SeqCsvCell before = *previous;
  SeqCsvCell cell;

  if (self->columns == NULL || self->columns->len != 1)
    return FALSE;
  cell = seq_csv_cell_at(batch, row);
  seq_csv_cell_skip(batch, &cell, g_array_index(self->columns, guint, 0));
  *previous = cell;
  return cell.end - cell.start == before.end - before.start &&
         memcmp(batch->data + cell.start, batch->data + before.start, cell.end - cell.start) == 0;
}

gboolean
seq_groups_number(SeqGroups *self, const guint32 *rows, guint count, gint64 *out_values, GError **error)
{
  const SeqDefinition *definition = self->definition;
  SeqCsvCell previous = { 0 };

  for (guint i = 0; i < count; i++) {
    Group *group =
        repeats_cell(self, rows[i], &previous) && i > 0 ? self->current : find_group(self, rows[i]);

    if (group->given == self->period) {
      if (!seq_definition_cycles(definition))
        return seq_csv_input_fail(
            self->reader->input, rows[i], error, SEQ_ERROR_EXHAUSTED,
            _("this row’s number would not fit in 64 bits; choose a smaller start or step"));
      group->given = 0;
    }
    out_values[i] = (gint64)((guint64)definition->start + (guint64)definition->step * group->given++);
  }
  return TRUE;
}
