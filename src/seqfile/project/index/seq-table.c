#include "seqfile/project/index/seq-table.h"

#include <string.h>

#include "seqfile/base/seq-number.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/csv/seq-csv-cell-private.h"
#include "seqfile/project/seq-status.h"

/* A spreadsheet keeps 15 digits of a number, and turns the rest into zeros. */
#define SPREADSHEET_DIGITS 15

typedef struct {
  GString *text;
  char separator;
  gsize max_digits; /* longer numbers are marked as text */
} Table;

static gboolean
needs_apostrophe(const Table *table, const char *text)
{
  const char *digits = text + (text[0] == '-');
  gsize count = strspn(digits, "0123456789");

  if (count > 0 && digits[count] == '\0')
    return count > table->max_digits;
  text += strspn(text, " ");
  return text[0] != '\0' && strchr("=+-@\t\r\n", text[0]) != NULL;
}

static void
append_row(Table *table, const char *const *cells, gsize count)
{
  for (gsize i = 0; i < count; i++) {
    g_autofree char *valid = g_utf8_make_valid(cells[i] != NULL ? cells[i] : "", -1);
    g_autoptr(GString) cell = g_string_new(valid);

    if (needs_apostrophe(table, valid))
      g_string_prepend_c(cell, '\'');
    seq_csv_quote(cell, ",;\t");
    g_string_append_c(g_string_append(table->text, cell->str), i + 1 < count ? table->separator : '\n');
  }
}

static const char *
shorten(const char *root, const char *path)
{
  return path != NULL ? seq_path_relative(root, path) : NULL;
}

static const char *const HEADER[] = { "file", "id",     "name", "kind",       "config", "next",  "start",
                                      "step", "cached", "max",  "state_file", "uses",   "status" };

static void
append_sequence(Table *table, SeqSequence *sequence, SeqIndex *index, const char *root)
{
  const SeqFields *resolved = seq_sequence_get_resolved(sequence);
  guint sharers = index != NULL ? seq_index_count_sharers(index, sequence) : 0;
  g_autoptr(SeqStatus) status = seq_status_read(sequence, sharers, FALSE, NULL);
  g_autofree char *uses = index != NULL ? seq_index_describe_use_count(index, sequence) : NULL;
  g_autofree char *next = status->position.known ? seq_number_format(status->position.next) : NULL;
  const char *cells[G_N_ELEMENTS(HEADER)] = {
    shorten(root, seq_sequence_get_path(sequence)),
    seq_sequence_get_id(sequence),
    seq_sequence_get_name(sequence),
    seq_sequence_get_kind(sequence),
    shorten(root, seq_sequence_get_config_path(sequence)),
    next,
    seq_fields_get(resolved, SEQ_FIELD_START),
    seq_fields_get(resolved, SEQ_FIELD_STEP),
    seq_fields_get(resolved, SEQ_FIELD_CACHED),
    seq_fields_get(resolved, SEQ_FIELD_MAX),
    shorten(root, seq_sequence_get_state_path(sequence)),
    uses,
    status->summary,
  };

  append_row(table, cells, G_N_ELEMENTS(cells));
}

static char *
write_table(Table *table, GPtrArray *sequences, SeqIndex *index, const char *root, gboolean with_header)
{
  if (with_header)
    append_row(table, HEADER, G_N_ELEMENTS(HEADER));
  for (guint i = 0; i < sequences->len; i++)
    append_sequence(table, sequences->pdata[i], index, root);
  return g_string_free(table->text, FALSE);
}

/**
 * seq_sequences_dup_csv:
 * @sequences: (element-type SeqSequence): the rows
 * @index: (nullable): gives the counts of uses and sharers
 * @root: (type filename): what paths are relative to
 * @with_header: %FALSE to go on with an earlier table
 *
 * Writes a table. A cell that a spreadsheet would run as a formula starts with an
 * apostrophe. It peeks at state files, and at no database.
 *
 * Returns: (transfer full): the table
 */
char *
seq_sequences_dup_csv(GPtrArray *sequences, SeqIndex *index, const char *root, gboolean with_header)
{
  return write_table(&(Table){ g_string_new(NULL), ',', G_MAXSIZE }, sequences, index, root, with_header);
}

/**
 * seq_sequences_dup_tsv:
 * @sequences: (element-type SeqSequence): the rows
 * @index: (nullable): gives the counts of uses and sharers
 * @root: (type filename): what paths are relative to
 *
 * As seq_sequences_dup_csv(), for pasting into a spreadsheet: tabs part the cells, and a number that it
 * would round starts with an apostrophe too.
 *
 * Returns: (transfer full): the table
 */
char *
seq_sequences_dup_tsv(GPtrArray *sequences, SeqIndex *index, const char *root)
{
  return write_table(&(Table){ g_string_new(NULL), '\t', SPREADSHEET_DIGITS }, sequences, index, root, TRUE);
}
