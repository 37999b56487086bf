/* Numbering a delimited file. The first byte chooses the options. */
#include <seqfile.h>
#include <sys/mman.h>
#include <unistd.h>

#include "fuzz/fuzz-support.h"

/* Every byte of the input is in the output, in order. */
static void
assert_nothing_lost(const uint8_t *input, size_t size, const char *path)
{
  g_autofree char *output = NULL;
  gsize length;
  size_t found = 0;

  g_assert_true(g_file_get_contents(path, &output, &length, NULL));
  for (gsize i = 0; i < length && found < size; i++)
    found += (uint8_t)output[i] == input[found];
  g_assert_cmpuint(found, ==, size);
}

int
LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
  static const char *const options[][2] = {
    { SEQ_NUMBERING_RESTART_ON, "1" }, { SEQ_NUMBERING_GROUP_BY, "2,1" }, { SEQ_CSV_NO_HEADER, "yes" },
    { SEQ_CSV_DELIMITER, ";" },        { SEQ_NUMBERING_FILL, "yes" },     { SEQ_CSV_SKIP, "1" },
  };
  g_autoptr(SeqFields) fields = seq_fields_new();
  g_autoptr(SeqNumbering) numbering = NULL;
  g_autofree char *input = NULL;
  g_autofree char *output = NULL;
  SeqNumberingReport report;
  int fd;

  for (gsize i = 0; size > 0 && i < G_N_ELEMENTS(options); i++)
    seq_fields_set(fields, options[i][0], data[0] >> i & 1 ? options[i][1] : NULL);
  if (size == 0 || (numbering = seq_numbering_new(fields, NULL, NULL)) == NULL)
    return 0;

  fd = memfd_create("input", 0);
  g_assert_cmpint(write(fd, data + 1, size - 1), ==, (gssize)size - 1);
  input = g_strdup_printf("/proc/self/fd/%d", fd);
  output = g_strdup_printf("%s/seqedit-fuzz-%d.csv", g_get_tmp_dir(), (int)getpid());
  /* Filling replaces the blanks in an empty cell. */
  if (seq_numbering_run(numbering, input, output, NULL, &report, NULL, NULL) &&
      !seq_fields_is_filled(fields, SEQ_NUMBERING_FILL))
    assert_nothing_lost(data + 1, size - 1, output);
  unlink(output);
  close(fd);
  return 0;
}
