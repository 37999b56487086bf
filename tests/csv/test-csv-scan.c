/* Compares the fast scanner, and the batches made with it, with a reader that takes one byte at a time. */
#include <string.h>
#include <unistd.h>

#include "seqfile/base/seq-error.h"
#include "seqfile/csv/seq-csv-reader-private.h"
#include "support/test-support.h"

typedef enum {
  CELL_START, /* nothing but spaces so far */
  UNQUOTED,
} State;

/* Both readers describe each row as "@LINE[cell][cell]", and an unclosed quote as "!LINE". */
typedef struct {
  GString *result;
  GString *row;
  GString *cell;
  State state;
  gboolean row_is_empty;
  gboolean cell_had_quotes;
  guint row_line;
  gsize quoted_length;
} Reference;

static void
end_cell(Reference *self)
{
  while (self->cell_had_quotes && self->cell->len > self->quoted_length &&
         self->cell->str[self->cell->len - 1] == ' ')
    g_string_truncate(self->cell, self->cell->len - 1);
  g_string_append_printf(self->row, "[%s]", self->cell->str);
  g_string_truncate(self->cell, 0);
  self->state = CELL_START;
  self->cell_had_quotes = FALSE;
}

static void
end_row(Reference *self)
{
  end_cell(self);
  if (!self->row_is_empty)
    g_string_append_printf(self->result, "@%u%s\n", self->row_line, self->row->str);
  g_string_truncate(self->row, 0);
  self->row_is_empty = TRUE;
}

static guint
lines_at(const char *at)
{
  return at[0] == '\n' || (at[0] == '\r' && at[1] != '\n');
}

/* `at` is the opening quote. Returns the closing one, or NULL. */
static const char *
read_quoted(Reference *self, const char *at, char delimiter, guint *line)
{
  guint first_line = *line;
  const char *after;

  g_string_truncate(self->cell, 0);
  for (at++; at[0] != '"' || at[1] == '"'; at += 1 + (*at == '"')) {
    if (*at == '\0')
      return NULL;
    g_string_append_c(self->cell, *at);
    self->row_is_empty = FALSE;
    *line += lines_at(at);
  }
  after = at + 1 + strspn(at + 1, " ");
  self->cell_had_quotes = TRUE;
  self->quoted_length = self->cell->len;
  self->state = UNQUOTED;
  return *line == first_line || *after == delimiter || strchr("\r\n", *after) != NULL ? at : NULL;
}

static char *
read_plainly(const char *text, char delimiter, gboolean ignores_quotes)
{
  g_autoptr(GString) result = g_string_new(NULL);
  g_autoptr(GString) row = g_string_new(NULL);
  g_autoptr(GString) cell = g_string_new(NULL);
  Reference self = { result, row, cell, CELL_START, TRUE, FALSE, 1, 0 };
  guint line = 1;

  for (const char *at = text; *at != '\0'; at++) {
    guint quote_line = line;

    if (*at == '\r' || *at == '\n') {
      end_row(&self);
      self.row_line = line += lines_at(at);
    } else if (*at == delimiter) {
      end_cell(&self);
    } else if (*at == '"' && self.state == CELL_START && !ignores_quotes) {
      if ((at = read_quoted(&self, at, delimiter, &line)) == NULL)
        return g_strdup_printf("!%u", quote_line);
    } else {
      g_string_append_c(cell, *at);
      self.state = *at == ' ' ? self.state : UNQUOTED;
      self.row_is_empty &= *at == ' ' || *at == '\t';
    }
  }
  end_row(&self);
  return g_strdup(result->str);
}

static void
describe_batch(const SeqCsvReader *reader, GString *result)
{
  const SeqCsvScan *batch = &reader->batch;

  for (guint32 i = 0; i < batch->row_count; i++) {
    SeqCsvCell cell = seq_csv_cell_at(batch, batch->rows[i]);

    g_string_append_printf(result, "@%u", (guint)seq_csv_input_get_line(reader->input, cell.start));
    do {
      g_string_append_c(result, '[');
      seq_csv_cell_append(batch, cell, result);
      g_string_append_c(result, ']');
    } while (seq_csv_cell_next(batch, &cell));
    g_string_append_c(result, '\n');
  }
}

/* Also asserts that the batches, joined, are the text. */
static char *
read_fast(const char *path, const char *text, const SeqCsvSettings *settings, GRand *random)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(GString) result = g_string_new(NULL);
  g_autoptr(GString) joined = g_string_new(NULL);
  g_autoptr(SeqCsvReader) reader = seq_csv_reader_open(path, settings, NULL, &error);

  if (reader != NULL) {
    /* Opening has read ahead; this empties the window, so that small batches are cut anywhere. */
    g_assert_true(seq_csv_reader_rewind(reader, NULL));
    g_string_append_len(joined, g_bytes_get_data(reader->head, NULL), (gssize)g_bytes_get_size(reader->head));
    do {
      reader->batch_size = (gsize)g_rand_int_range(random, 1, 1 << g_rand_int_range(random, 1, 11));
      reader->batch.portable = g_rand_boolean(random);
      if (!seq_csv_reader_next(reader, &error))
        break;
      describe_batch(reader, result);
      g_string_append_len(joined, reader->batch.data, reader->batch.length);
    } while (reader->batch.length > 0);
  }
  if (error != NULL) {
    g_assert_error(error, SEQ_ERROR, SEQ_ERROR_MALFORMED);
    return g_strdup_printf("!%u", (guint)g_ascii_strtoull(error->message + strlen(path) + 1, NULL, 10));
  }
  g_assert_cmpstr(joined->str, ==, text);
  return g_strdup(result->str);
}

static const char *const tidy_pieces[] = {
  "a,",
  "word,",
  ",",
  "\"x\",",
  "\"\",",
  "\"a,b\",",
  "\"a\nb\",",
  "\"\"\"\",",
  "\"say \"\"hi\"\"\r\n\",",
  "z\n",
  "\r\n",
  "\n",
  "\r",
  "\"q\"\n",
  "a long cell that carries the text well over the edge of a block of sixty-four bytes,",
  NULL,
};
static const char *const stray_pieces[] = {
  "a,", "5\" nail,", " \"a,b\" ,", "\"a\"b,", "\"a \"b\" c\",", "x\"\",", "\"a\nb\"  ,", "   ", ",",
  "\n", "\r\n",      "z\n",        "\t,",     "\"\",",          NULL,
};
static const char *const wild_pieces[] = { "\"", "\"\"", ",",        ",",  " ",  "\t",
                                           "a",  "\xe9", "abcdefgh", "\n", "\r", NULL };

static char *
make_text(const char *const *pieces, GRand *random)
{
  GString *text = g_string_new(NULL);

  for (int count = g_rand_int_range(random, 0, 1 << g_rand_int_range(random, 1, 9)); count > 0; count--)
    g_string_append(text, pieces[g_rand_int_range(random, 0, (int)g_strv_length((char **)pieces))]);
  return g_string_free(text, FALSE);
}

static void
test_agrees(gconstpointer pieces)
{
  g_autoptr(SeqCsvSettings) settings = seq_csv_settings_new(NULL, NULL, NULL);
  const char *path = test_path("rows.csv");
  guint read_whole = 0;

  settings->no_header = TRUE;
  for (guint32 seed = 0; seed < (g_test_thorough() ? 200000 : 3000); seed++) {
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree char *text = make_text(pieces, random);
    g_autofree char *expected = NULL;
    g_autofree char *found = NULL;

    settings->delimiter = ",;\t|"[seed % 4];
    settings->no_quotes = seed % 11 == 0;
    g_strdelimit(text, ",", settings->delimiter);
    unlink(path);
    g_assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    expected = read_plainly(text, settings->delimiter, settings->no_quotes);
    found = read_fast(path, text, settings, random);
    if (strcmp(found, expected) != 0)
      g_test_message("seed %u: %s", seed, g_strescape(text, NULL));
    g_assert_cmpstr(found, ==, expected);
    read_whole += *found == '@';
  }
  g_assert_cmpuint(read_whole, >, 1000);
}

int
main(int argc, char **argv)
{
  test_init(&argc, &argv);
  g_test_add_data_func("/csv/scan/tidy", tidy_pieces, test_agrees);
  g_test_add_data_func("/csv/scan/stray-quotes", stray_pieces, test_agrees);
  g_test_add_data_func("/csv/scan/wild", wild_pieces, test_agrees);
  return g_test_run();
}
