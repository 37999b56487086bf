#include "seqfile/format/kettle/seq-kettle-document-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

char *
seq_kettle_fold(const char *name)
{
  return g_str_is_ascii(name) ? g_ascii_strdown(name, -1) : g_utf8_strdown(name, -1);
}

gboolean
seq_kettle_names_match(const char *name, const char *other)
{
  g_autofree char *folded = seq_kettle_fold(name);
  g_autofree char *other_folded = seq_kettle_fold(other);

  return g_str_equal(folded, other_folded);
}

SeqKettleStep *
seq_kettle_find_step(SeqKettleDocument *self, const char *name)
{
  g_autofree char *folded = seq_kettle_fold(name);

  return g_hash_table_lookup(self->steps_by_name, folded);
}

SeqKettleStep *
seq_kettle_get_step(SeqKettleDocument *self, SeqSequence *sequence)
{
  return g_ptr_array_index(self->numbering_steps, sequence->ordinal);
}

const SeqElement *
seq_kettle_find(const SeqElement *parent, const char *path)
{
  const char *slash = strchr(path, '/');
  g_autofree char *first = NULL;

  if (slash == NULL)
    return seq_element_child(parent, path);
  first = g_strndup(path, (gsize)(slash - path));
  return seq_kettle_find(seq_element_child(parent, first), slash + 1);
}

char *
seq_kettle_dup_text(const SeqXml *xml, const SeqElement *parent, const char *path)
{
  char *text = seq_xml_dup_text(xml, seq_kettle_find(parent, path));

  return text != NULL ? text : g_strdup("");
}

gboolean
seq_kettle_is_true(SeqKettleDocument *self, const SeqElement *parent, const char *path)
{
  static const char *const hop_words[] = { "yes", "true", "t", NULL };
  g_autofree char *text = seq_kettle_dup_text(self->xml, parent, path);
  g_autofree char *word = g_ascii_strdown(text, -1);

  return g_str_equal(word, "y") || (self->tool->is_hop && g_strv_contains(hop_words, word));
}

const SeqKettleHop *
seq_kettle_find_hop(const SeqKettleStep *from, const SeqKettleStep *to)
{
  GPtrArray *hops = from->outputs->len < to->inputs->len ? from->outputs : to->inputs;

  for (guint i = 0; i < hops->len; i++) {
    const SeqKettleHop *hop = g_ptr_array_index(hops, i);

    if (hop->from == from && hop->to == to)
      return hop;
  }
  return NULL;
}

static gboolean
any_is_enabled(GPtrArray *hops)
{
  for (guint i = 0; i < hops->len; i++) {
    if (((const SeqKettleHop *)g_ptr_array_index(hops, i))->enabled)
      return TRUE;
  }
  return FALSE;
}

gboolean
seq_kettle_step_is_idle(const SeqKettleStep *step)
{
  return step->inputs->len + step->outputs->len > 0 && !any_is_enabled(step->inputs) &&
         !any_is_enabled(step->outputs);
}

/**
 * seq_kettle_is_format:
 * @format: the format of a document or sequence
 *
 * Returns: whether it is that of Pentaho or Hop, which the other seq_kettle functions are for
 */
gboolean
seq_kettle_is_format(const char *format)
{
  return g_strcmp0(format, SEQ_FORMAT_PENTAHO) == 0 || g_strcmp0(format, SEQ_FORMAT_HOP) == 0;
}
