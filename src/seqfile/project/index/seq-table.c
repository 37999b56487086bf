#include "seqfile/project/index/seq-table.h"

#include <string.h>

#include "seqfile/base/seq-path.h"
#include "seqfile/project/seq-status.h"

#define HEADER "file,id,name,kind,config,next,start,step,cached,max,state_file,uses,status\r\n"

/* A spreadsheet keeps 15 digits of a number, and turns the rest into zeros. */
#define SPREADSHEET_DIGITS 15

static gboolean
needs_apostrophe(const char *text)
{
  const char *digits = text + (text[0] == '-');
  gsize count = strspn(digits, "0123456789");

  if (count > 0 && digits[count] == '\0')
    return count > SPREADSHEET_DIGITS;
  text += strspn(text, " ");
  return text[0] != '\0' && strchr("=+-@\t\r\n", text[0]) != NULL;
}

static void
append_cell(GString *csv, const char *text, const char *end)
{
  g_autoptr(GString) cell = g_string_new(text);

  if (needs_apostrophe(cell->str))
    g_string_prepend_c(cell, '\'');
  if (strpbrk(cell->str, "\",;\t\r\n") != NULL) {
    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_c(g_string_prepend_c(cell, '"'), '"');
  }
  g_string_append(g_string_append(csv, cell->str), end);
}

static void
append_path(GString *csv, const char *root, const char *path)
{
  g_autofree char *shown = path != NULL ? g_filename_display_name(seq_path_relative(root, path)) : NULL;

  append_cell(csv, shown, ",");
}

static void
append_row(GString *csv, SeqSequence *sequence, SeqIndex *index, const char *root)
{
  static const char *const numbers[] = { SEQ_FIELD_START, SEQ_FIELD_STEP, SEQ_FIELD_CACHED, SEQ_FIELD_MAX };
  guint sharers = index != NULL ? seq_index_count_sharers(index, sequence) : 0;
  g_autoptr(SeqStatus) status = seq_status_read(sequence, sharers, FALSE, NULL);
  g_autofree char *uses = index != NULL ? seq_index_describe_use_count(index, sequence) : NULL;
  g_autofree char *next =
      status->position.known ? g_strdup_printf("%" G_GINT64_FORMAT, status->position.next) : NULL;

  append_path(csv, root, seq_sequence_get_path(sequence));
  append_cell(csv, seq_sequence_get_id(sequence), ",");
  append_cell(csv, seq_sequence_get_name(sequence), ",");
  append_cell(csv, seq_sequence_get_kind(sequence), ",");
  append_path(csv, root, seq_sequence_get_config_path(sequence));
  append_cell(csv, next, ",");
  for (guint i = 0; i < G_N_ELEMENTS(numbers); i++)
    append_cell(csv, seq_fields_get(seq_sequence_get_resolved(sequence), numbers[i]), ",");
  append_path(csv, root, seq_sequence_get_state_path(sequence));
  append_cell(csv, uses, ",");
  append_cell(csv, status->summary, "\r\n");
}

/**
 * seq_sequences_dup_csv:
 * @sequences: (element-type SeqSequence): the rows
 * @index: (nullable): gives the counts of uses and sharers
 * @root: (type filename): what paths are relative to
 *
 * Writes a table with a header. A cell that a spreadsheet would run as a formula, or round, starts with
 * an apostrophe. It peeks at state files, and at no database.
 *
 * Returns: (transfer full): the table as CSV
 */
char *
seq_sequences_dup_csv(GPtrArray *sequences, SeqIndex *index, const char *root)
{
  GString *csv = g_string_new(HEADER);

  for (guint i = 0; i < sequences->len; i++)
    append_row(csv, sequences->pdata[i], index, root);
  return g_string_free(csv, FALSE);
}
