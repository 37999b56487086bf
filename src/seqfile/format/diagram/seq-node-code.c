#include "seqfile/format/diagram/seq-diagram-ops-private.h"

#include <glib/gi18n-lib.h>

static void
clear_code(gpointer data)
{
  SeqNodeCode *code = data;

  g_free(code->title);
  g_free(code->text);
  g_array_unref(code->marks);
}

static void
unref_code(gpointer code)
{
  g_atomic_rc_box_release_full(code, clear_code);
}

G_DEFINE_BOXED_TYPE(SeqNodeCode, seq_node_code, g_atomic_rc_box_acquire, unref_code)

SeqNodeCode *
seq_node_code_add(GPtrArray *pieces, const char *title, const char *text, gssize length, const char *language)
{
  SeqNodeCode *code = g_atomic_rc_box_new(SeqNodeCode);

  code->title = g_utf8_make_valid(title, -1);
  code->text = length < 0 ? g_strdup(text) : g_strndup(text, (gsize)length);
  code->language = language;
  code->marks = g_array_new(FALSE, FALSE, sizeof(guint));
  g_ptr_array_add(pieces, code);

  /* One byte for each that is not UTF-8, so that the marks stay in place. */
  for (const char *at = code->text; !g_utf8_validate(at, -1, &at);)
    code->text[at - code->text] = '?';
  return code;
}

void
seq_node_code_add_settings(GPtrArray *pieces, SeqDiagram *diagram, const SeqElement *element)
{
  seq_node_code_add(pieces, _("Settings"), diagram->document->source->text + element->start,
                    element->end - element->start, "xml");
}

static int
compare_marked_first(gconstpointer a, gconstpointer b)
{
  return ((*(SeqNodeCode *const *)b)->marks->len > 0) - ((*(SeqNodeCode *const *)a)->marks->len > 0);
}

/**
 * seq_diagram_list_code:
 * @self: a diagram
 * @node: one of its nodes
 *
 * Blocks, since it reads the files of code that the node names.
 *
 * Returns: (transfer container) (element-type SeqNodeCode): the node's code, beginning with the pieces that
 *   use sequences
 */
GPtrArray *
seq_diagram_list_code(SeqDiagram *self, const SeqNode *node)
{
  GPtrArray *pieces = g_ptr_array_new_with_free_func(unref_code);

  seq_diagram_get_ops(self)->list_code(self, node, pieces);
  g_ptr_array_sort(pieces, compare_marked_first);
  return pieces;
}
