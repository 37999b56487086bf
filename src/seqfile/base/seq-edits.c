#include "seqfile/base/seq-edits-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-file-private.h"
#include "seqfile/base/seq-memory-private.h"
#include "seqfile/base/seq-os-private.h"

typedef struct {
  SeqEdits edits;
  GHashTable *by_path;       /* each path as given, and each real path */
  GPtrArray *other_readings; /* sources of a file that is edited through another source */
} Edits;

static void
clear_splice(gpointer data)
{
  g_free(((SeqSplice *)data)->text);
}

static void
free_file_edit(gpointer data)
{
  SeqFileEdit *edit = data;

  seq_source_unref(edit->before);
  g_clear_pointer(&edit->after, seq_source_unref);
  g_array_unref(edit->splices);
  g_free(edit);
}

SeqEdits *
seq_edits_new(void)
{
  Edits *self = g_atomic_rc_box_new0(Edits);

  self->edits.files = g_ptr_array_new_with_free_func(free_file_edit);
  self->edits.folders = g_ptr_array_new_with_free_func(g_free);
  self->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  self->other_readings = g_ptr_array_new_with_free_func((GDestroyNotify)seq_source_unref);
  return &self->edits;
}

SeqEdits *
seq_edits_ref(SeqEdits *self)
{
  return g_atomic_rc_box_acquire(self);
}

static void
clear_edits(gpointer data)
{
  Edits *self = data;

  g_ptr_array_unref(self->edits.files);
  g_ptr_array_unref(self->edits.folders);
  g_hash_table_unref(self->by_path);
  g_ptr_array_unref(self->other_readings);
}

void
seq_edits_unref(SeqEdits *self)
{
  g_atomic_rc_box_release_full(self, clear_edits);
}

const SeqFileEdit *
seq_edits_lookup(const SeqEdits *self, const char *path)
{
  GHashTable *by_path = ((const Edits *)self)->by_path;
  const SeqFileEdit *edit = g_hash_table_lookup(by_path, path);
  g_autofree char *real = edit == NULL && self->files->len > 0 ? seq_path_real(path) : NULL;

  return real != NULL ? g_hash_table_lookup(by_path, real) : edit;
}

static SeqFileEdit *
edit_of(SeqEdits *self, SeqSource *source)
{
  Edits *edits = (Edits *)self;
  SeqFileEdit *edit = (SeqFileEdit *)seq_edits_lookup(self, source->path);

  if (edit != NULL) {
    if (edit->before != source && !g_ptr_array_find(edits->other_readings, source, NULL))
      g_ptr_array_add(edits->other_readings, seq_source_ref(source));
    return edit;
  }
  edit = g_new0(SeqFileEdit, 1);
  edit->before = seq_source_ref(source);
  edit->splices = g_array_new(FALSE, FALSE, sizeof(SeqSplice));
  g_array_set_clear_func(edit->splices, clear_splice);
  g_ptr_array_add(self->files, edit);
  g_hash_table_insert(edits->by_path, g_strdup(source->path), edit);
  g_hash_table_insert(edits->by_path, seq_path_real(source->path), edit);
  return edit;
}

void
seq_edits_splice(SeqEdits *self, SeqSource *source, gsize start, gsize end, const char *text)
{
  SeqSplice splice = { start, end };

  g_return_if_fail(start <= end && end <= source->length);

  splice.text = g_strdup(text);
  g_array_append_val(edit_of(self, source)->splices, splice);
}

void
seq_edits_delete(SeqEdits *self, SeqSource *source)
{
  seq_edits_splice(self, source, 0, source->length, "");
  edit_of(self, source)->deletes = TRUE;
}

void
seq_edits_add_folder(SeqEdits *self, const char *path)
{
  if (!g_ptr_array_find_with_equal_func(self->folders, path, g_str_equal, NULL))
    g_ptr_array_add(self->folders, g_strdup(path));
}

static int
compare_splices(gconstpointer first, gconstpointer second)
{
  const SeqSplice *a = first;
  const SeqSplice *b = second;

  if (a->start != b->start)
    return a->start < b->start ? -1 : 1;
  return (a->end > b->end) - (a->end < b->end);
}

static gboolean
order_splices(SeqFileEdit *edit, GError **error)
{
  SeqSplice *splices = (SeqSplice *)(gpointer)edit->splices->data;
  guint kept = 0;

  g_array_sort(edit->splices, compare_splices); /* stable */
  for (guint i = 0; i < edit->splices->len; i++) {
    SeqSplice *previous = kept > 0 ? &splices[kept - 1] : NULL;
    SeqSplice splice = splices[i];

    if (previous != NULL && splice.start < previous->end) {
      if (compare_splices(previous, &splice) == 0 && strcmp(previous->text, splice.text) == 0)
        continue;
      return seq_fail(error, SEQ_ERROR_REFUSED,
                      _("%s:%u: two edits of this change collide; make them one at a time"),
                      edit->before->label, seq_source_line_at(edit->before, splice.start));
    }
    /* Swapped, so that each text keeps one owner. */
    splices[i] = splices[kept];
    splices[kept++] = splice;
  }
  g_array_set_size(edit->splices, kept);
  return TRUE;
}

static GBytes *
encode(const char *text, gsize length, const char *encoding)
{
  gsize size = 0;
  char *data = g_convert(text, (gssize)length, encoding, "UTF-8", NULL, &size, NULL);

  return data != NULL ? g_bytes_new_take(data, size) : NULL;
}

static GBytes *
apply_splices(const SeqFileEdit *edit, GError **error)
{
  const SeqSource *source = edit->before;
  GString *text = g_string_sized_new(source->length + 1024);
  g_autoptr(GBytes) original = NULL;
  GBytes *encoded = NULL;
  gsize copied = 0;

  seq_os_prepare_memory(text->str, source->length);
  for (guint i = 0; i < edit->splices->len; i++) {
    const SeqSplice *splice = &g_array_index(edit->splices, SeqSplice, i);

    g_string_append_len(text, source->text + copied, (gssize)(splice->start - copied));
    g_string_append(text, splice->text);
    copied = splice->end;
  }
  g_string_append_len(text, source->text + copied, (gssize)(source->length - copied));
  if (source->encoding == NULL)
    return g_string_free_to_bytes(text);

  /* The untouched text must give the untouched bytes back, which a few legacy encodings do not. */
  original = encode(source->text, source->length, source->encoding);
  if (source->bytes == NULL || (original != NULL && g_bytes_equal(original, source->bytes)))
    encoded = encode(text->str, text->len, source->encoding);
  g_string_free(text, TRUE);
  if (encoded == NULL)
    seq_fail(error, SEQ_ERROR_REFUSED, _("%s cannot be written exactly in %s; save it as UTF-8 first"),
             source->label, source->encoding);
  return encoded;
}

static gboolean
same_content(const SeqSource *a, const SeqSource *b)
{
  if (a->bytes == NULL || b->bytes == NULL)
    return a->bytes == b->bytes;
  return g_bytes_equal(a->bytes, b->bytes);
}

static gboolean
seal_file(SeqFileEdit *edit, GError **error)
{
  const SeqSource *before = edit->before;
  g_autoptr(GBytes) bytes = NULL;

  if (edit->after != NULL)
    return TRUE;
  /* The new text, with room to grow; and both texts in the file's encoding. */
  if (!seq_memory_check((before->encoding != NULL ? 4 : 2) * before->length, before->label, error))
    return FALSE;
  if (!order_splices(edit, error) || (!edit->deletes && (bytes = apply_splices(edit, error)) == NULL))
    return FALSE;
  edit->after = seq_source_new(before->path, before->label, bytes, before->encoding, error);
  return edit->after != NULL;
}

static gboolean
changes_nothing(gpointer path, gpointer data, gpointer unused)
{
  const SeqFileEdit *edit = data;

  return same_content(edit->before, edit->after);
}

gboolean
seq_edits_seal(SeqEdits *self, GError **error)
{
  Edits *edits = (Edits *)self;

  for (guint i = 0; i < edits->other_readings->len; i++) {
    const SeqSource *other = edits->other_readings->pdata[i];
    const SeqSource *first = seq_edits_lookup(self, other->path)->before;

    if (!same_content(first, other) || first->length != other->length)
      return seq_fail(error, SEQ_ERROR_CHANGED, _("%s changed while it was being read; try again"),
                      other->label);
  }
  g_ptr_array_set_size(edits->other_readings, 0);

  for (guint i = 0; i < self->files->len; i++) {
    if (!seal_file(self->files->pdata[i], error))
      return FALSE;
  }
  g_hash_table_foreach_remove(edits->by_path, changes_nothing, NULL);
  for (guint i = self->files->len; i-- > 0;) {
    if (changes_nothing(NULL, self->files->pdata[i], NULL))
      g_ptr_array_remove_index(self->files, i);
  }
  return TRUE;
}

SeqEdits *
seq_edits_invert(const SeqEdits *self)
{
  SeqEdits *inverse = seq_edits_new();

  for (guint i = 0; i < self->files->len; i++) {
    const SeqFileEdit *edit = self->files->pdata[i];
    SeqFileEdit *undo = edit_of(inverse, edit->after);
    gssize shift = 0;

    undo->after = seq_source_ref(edit->before);
    undo->deletes = edit->before->bytes == NULL;
    for (guint k = 0; k < edit->splices->len; k++) {
      const SeqSplice *splice = &g_array_index(edit->splices, SeqSplice, k);
      gsize start = (gsize)((gssize)splice->start + shift);
      SeqSplice back = { start, start + strlen(splice->text),
                         g_strndup(edit->before->text + splice->start, splice->end - splice->start) };

      g_array_append_val(undo->splices, back);
      shift += (gssize)(back.end - back.start) - (gssize)(splice->end - splice->start);
    }
  }
  return inverse;
}
