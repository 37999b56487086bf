#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-path.h"
#include "seqfile/base/seq-secrets.h"
#include "seqfile/format/seq-expansion-private.h"
#include "seqfile/format/uses/seq-use-ops-private.h"

G_DEFINE_FINAL_TYPE(SeqUse, seq_use, G_TYPE_OBJECT)

static void
seq_use_finalize(GObject *object)
{
  SeqUse *self = SEQ_USE(object);

  g_free(self->job_path);
  g_free(self->path);
  g_clear_object(&self->sequence);
  g_free(self->store_key);
  g_free(self->target);
  g_clear_pointer(&self->node, g_ref_string_release);
  g_clear_pointer(&self->node_name, g_ref_string_release);
  g_clear_pointer(&self->setting, g_ref_string_release);
  g_free(self->function);
  g_free(self->text);
  g_free(self->masked_text);
  G_OBJECT_CLASS(seq_use_parent_class)->finalize(object);
}

static void
seq_use_class_init(SeqUseClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = seq_use_finalize;
}

static void
seq_use_init(SeqUse *self)
{
}

SeqUse *
seq_use_new(SeqDocument *document, SeqSource *source, gsize offset, SeqUseAction action)
{
  SeqUse *self = g_object_new(SEQ_TYPE_USE, NULL);

  self->job_path = g_strdup(document->path);
  self->path = g_strdup(source->path);
  self->line = seq_source_line_at(source, offset);
  self->action = action;
  return self;
}

gboolean
seq_use_is_code(SeqUse *self)
{
  return self->state == SEQ_USE_LIVE || self->state == SEQ_USE_DISABLED;
}

gboolean
seq_use_resets(SeqUse *self)
{
  return self->action == SEQ_USE_RESET;
}

GPtrArray *
seq_uses_select(GPtrArray *uses, gboolean (*is_wanted)(SeqUse *use))
{
  GPtrArray *selected = g_ptr_array_new();

  for (guint i = 0; i < uses->len; i++) {
    if (seq_use_is_live(uses->pdata[i]) && is_wanted(uses->pdata[i]))
      g_ptr_array_add(selected, uses->pdata[i]);
  }
  return selected;
}

guint64
seq_count_left_in_32_bits(SeqSequence *sequence, gint64 next)
{
  const SeqDefinition *definition = sequence->definition;

  if (next > G_MAXINT32 || next < G_MININT32 || definition->step == 0)
    return 0;
  return seq_definition_count_until(definition, next, definition->step > 0 ? G_MAXINT32 : G_MININT32);
}

GPtrArray *
seq_document_list_uses(SeqDocument *self)
{
  const SeqUseOps *ops = SEQ_DOCUMENT_GET_CLASS(self)->uses;
  GPtrArray *uses = g_ptr_array_new_with_free_func(g_object_unref);

  seq_document_renew_budget(self);
  if (ops != NULL)
    ops->find(self, uses);
  return uses;
}

/**
 * seq_use_get_action:
 * @self: a use
 *
 * Returns: what it does
 */
SeqUseAction
seq_use_get_action(SeqUse *self)
{
  return self->action;
}

/**
 * seq_use_get_state:
 * @self: a use
 *
 * Returns: whether it can run, and if not, why
 */
SeqUseState
seq_use_get_state(SeqUse *self)
{
  return self->state;
}

/**
 * seq_use_is_live:
 * @self: a use
 *
 * Returns: whether it is a known use that can run
 */
gboolean
seq_use_is_live(SeqUse *self)
{
  return self->state == SEQ_USE_LIVE && self->action != SEQ_USE_UNKNOWN;
}

/**
 * seq_use_is_32_bit:
 * @self: a use
 *
 * Returns: whether it takes the value as a 32-bit integer
 */
gboolean
seq_use_is_32_bit(SeqUse *self)
{
  return self->is_32_bit;
}

/**
 * seq_use_get_job_path:
 * @self: a use
 *
 * Returns: (type filename): the job whose node runs the code
 */
const char *
seq_use_get_job_path(SeqUse *self)
{
  return self->job_path;
}

/**
 * seq_use_get_path:
 * @self: a use
 *
 * Returns: (type filename): the file that holds the code: the job, or a file that it refers to
 */
const char *
seq_use_get_path(SeqUse *self)
{
  return self->path;
}

/**
 * seq_use_get_line:
 * @self: a use
 *
 * Returns: the line in that file, from 1
 */
guint
seq_use_get_line(SeqUse *self)
{
  return self->line;
}

/**
 * seq_use_get_node:
 * @self: a use
 *
 * Returns: (nullable): the node's id, or the step's name
 */
const char *
seq_use_get_node(SeqUse *self)
{
  return self->node;
}

/**
 * seq_use_get_function:
 * @self: a use
 *
 * Returns: (nullable): the function that encloses it
 */
const char *
seq_use_get_function(SeqUse *self)
{
  return self->function;
}

/**
 * seq_use_get_text:
 * @self: a use
 *
 * Returns: its line of code, without passwords; for %SEQ_USE_UNKNOWN, why the code cannot be read
 */
const char *
seq_use_get_text(SeqUse *self)
{
  if (g_once_init_enter(&self->masked_text))
    g_once_init_leave(&self->masked_text, seq_secrets_mask(self->text));
  return self->masked_text;
}

/**
 * seq_use_describe:
 * @self: a use
 *
 * Returns: (transfer full): what it does, in a few words, such as "draws, 32-bit" or "in a comment"
 */
char *
seq_use_describe(SeqUse *self)
{
  static const char *const actions[] = {
    [SEQ_USE_NEXT] = N_("draws"),      [SEQ_USE_CURRENT] = N_("reads"),
    [SEQ_USE_RESET] = N_("resets"),    [SEQ_USE_REFERENCE] = N_("refers to it"),
    [SEQ_USE_UNKNOWN] = N_("unknown"),
  };
  static const char *const states[] = {
    [SEQ_USE_DISABLED] = N_("in a disabled node"),
    [SEQ_USE_IN_COMMENT] = N_("in a comment"),
    [SEQ_USE_IN_STRING] = N_("in a string"),
  };

  if (self->state != SEQ_USE_LIVE)
    return g_strdup(_(states[self->state]));
  /* Translators: %s is "draws" or "reads" */
  return self->is_32_bit ? g_strdup_printf(_("%s, 32-bit"), _(actions[self->action]))
                         : g_strdup(_(actions[self->action]));
}

/**
 * seq_use_describe_origin:
 * @self: a use
 * @root: (type filename): what a path is to be relative to
 *
 * Returns: (transfer full): who runs it: the job if the code is in another file, the node, and the function
 */
char *
seq_use_describe_origin(SeqUse *self, const char *root)
{
  const char *node = self->node_name != NULL ? self->node_name : self->node;
  GString *origin = g_string_new(NULL);

  if (strcmp(self->path, self->job_path) != 0)
    g_string_append_printf(origin, "%s, ", seq_path_relative(root, self->job_path));
  g_string_append(origin, node != NULL ? node : _("a parameter"));
  if (self->function != NULL)
    g_string_append_printf(origin, ", %s()", self->function);
  return g_string_free(origin, FALSE);
}
