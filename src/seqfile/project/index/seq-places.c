#include "seqfile/project/index/seq-places-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-path.h"
#include "seqfile/format/uses/seq-use-ops-private.h"

#define NAMED 8

/* Stops looking once enough are named, so that a message costs the same however many there are. */
static char *
describe(GPtrArray *things, const char *root, char *(*dup_place)(gpointer thing, const char *root))
{
  g_autoptr(GPtrArray) named = g_ptr_array_new_null_terminated(NAMED, g_free, TRUE);
  g_autofree char *list = NULL;
  guint done = 0;

  for (; done < things->len && named->len < NAMED; done++) {
    g_autofree char *place = dup_place(things->pdata[done], root);

    if (!g_ptr_array_find_with_equal_func(named, place, g_str_equal, NULL))
      g_ptr_array_add(named, g_steal_pointer(&place));
  }
  list = g_strjoinv(", ", (char **)named->pdata);
  if (done == things->len)
    return g_steal_pointer(&list);
  return g_strdup_printf(ngettext("%s and %u more", "%s and %u more", things->len - done), list,
                         things->len - done);
}

static char *
dup_file(gpointer sequence, const char *root)
{
  return g_filename_display_name(seq_path_relative(root, seq_sequence_get_path(sequence)));
}

static char *
dup_line(gpointer use, const char *root)
{
  g_autofree char *file = g_filename_display_name(seq_path_relative(root, seq_use_get_path(use)));

  return g_strdup_printf("%s:%u", file, seq_use_get_line(use));
}

char *
seq_sequences_describe_files(GPtrArray *sequences, const char *root)
{
  return describe(sequences, root, dup_file);
}

char *
seq_uses_describe_places(GPtrArray *uses, const char *root)
{
  return describe(uses, root, dup_line);
}
