#include "seqfile/format/seq-sequence-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/base/seq-secrets.h"

G_DEFINE_FINAL_TYPE(SeqSequence, seq_sequence, G_TYPE_OBJECT)

static void
seq_sequence_finalize(GObject *object)
{
  SeqSequence *self = SEQ_SEQUENCE(object);

  g_free(self->path);
  g_free(self->root);
  g_free(self->id);
  g_free(self->config_url);
  g_free(self->config_path);
  seq_fields_free(self->fields);
  seq_fields_free(self->resolved);
  seq_definition_free(self->definition);
  g_array_unref(self->problems);
  G_OBJECT_CLASS(seq_sequence_parent_class)->finalize(object);
}

static void
seq_sequence_class_init(SeqSequenceClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = seq_sequence_finalize;
}

static void
clear_problem(gpointer data)
{
  g_free((char *)((SeqProblem *)data)->field);
  g_free(((SeqProblem *)data)->message);
}

static void
seq_sequence_init(SeqSequence *self)
{
  self->fields = seq_fields_new();
  self->resolved = seq_fields_new();
  self->definition = seq_definition_new(NULL, 0, 1);
  self->problems = g_array_new(FALSE, FALSE, sizeof(SeqProblem));
  g_array_set_clear_func(self->problems, clear_problem);
}

SeqSequence *
seq_sequence_new(void)
{
  return g_object_new(SEQ_TYPE_SEQUENCE, NULL);
}

void
seq_sequence_add_problem(SeqSequence *self, SeqProblemKind kind, const char *field, gboolean blocks,
                         const char *format, ...)
{
  SeqProblem problem = { kind, g_strdup(field), NULL, blocks };
  g_autofree char *message = NULL;
  va_list arguments;

  va_start(arguments, format);
  message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  problem.message = strpbrk(message, "@=") != NULL ? seq_secrets_mask(message) : g_strdup(message);
  g_array_append_val(self->problems, problem);
}

const SeqProblem *
seq_sequence_find_blocker(SeqSequence *self)
{
  for (guint i = 0; i < self->problems->len; i++) {
    if (g_array_index(self->problems, SeqProblem, i).blocks)
      return &g_array_index(self->problems, SeqProblem, i);
  }
  return NULL;
}

gboolean
seq_sequence_has_problem_like(SeqSequence *self, const SeqProblem *problem)
{
  for (guint i = 0; i < self->problems->len; i++) {
    const SeqProblem *own = &g_array_index(self->problems, SeqProblem, i);

    if (own->kind == problem->kind && g_strcmp0(own->field, problem->field) == 0)
      return TRUE;
  }
  return FALSE;
}

char *
seq_sequence_dup_place(SeqSequence *self)
{
  return g_strdup_printf("%s:%u", seq_path_relative(self->root, self->path), MAX(self->line, 1));
}

gboolean
seq_sequence_fail(SeqSequence *self, GError **error, int code, const char *format, ...)
{
  g_autofree char *place = seq_sequence_dup_place(self);
  g_autofree char *message = NULL;
  va_list arguments;

  va_start(arguments, format);
  message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return seq_fail(error, (SeqError)code, "%s: %s", place, message);
}

/**
 * seq_sequence_get_path:
 * @self: a sequence
 *
 * Returns: (type filename): the absolute path of the file that defines or links it
 */
const char *
seq_sequence_get_path(SeqSequence *self)
{
  return self->path;
}

/**
 * seq_sequence_get_root:
 * @self: a sequence
 *
 * Returns: (type filename): the root of that file's project
 */
const char *
seq_sequence_get_root(SeqSequence *self)
{
  return self->root;
}

/**
 * seq_sequence_get_format:
 * @self: a sequence
 *
 * Returns: the format of its file, such as "clover-graph" or "clover-config"
 */
const char *
seq_sequence_get_format(SeqSequence *self)
{
  return self->format;
}

/**
 * seq_sequence_get_line:
 * @self: a sequence
 *
 * Returns: the line that it starts on, from 1
 */
guint
seq_sequence_get_line(SeqSequence *self)
{
  return self->line;
}

/**
 * seq_sequence_get_ordinal:
 * @self: a sequence
 *
 * Returns: its place among its file's sequences, from 0
 */
guint
seq_sequence_get_ordinal(SeqSequence *self)
{
  return self->ordinal;
}

/**
 * seq_sequence_get_id:
 * @self: a sequence
 *
 * Returns: (nullable): its id in its job; a shared file's sequence has none
 */
const char *
seq_sequence_get_id(SeqSequence *self)
{
  return self->id;
}

/**
 * seq_sequence_get_name:
 * @self: a sequence
 *
 * Returns: (nullable): its name, resolved
 */
const char *
seq_sequence_get_name(SeqSequence *self)
{
  return seq_fields_get(self->resolved, SEQ_FIELD_NAME);
}

/**
 * seq_sequence_get_title:
 * @self: a sequence
 *
 * Returns: what to call it: its name, else its id, else its file's name
 */
const char *
seq_sequence_get_title(SeqSequence *self)
{
  if (seq_fields_is_filled(self->resolved, SEQ_FIELD_NAME))
    return seq_sequence_get_name(self);
  return self->id != NULL ? self->id : strrchr(self->path, '/') + 1;
}

/**
 * seq_sequence_get_kind:
 * @self: a sequence
 *
 * Returns: where its position lives, such as %SEQ_KIND_FILE or %SEQ_KIND_COUNTER
 */
const char *
seq_sequence_get_kind(SeqSequence *self)
{
  return self->definition->kind;
}

/**
 * seq_sequence_dup_ref:
 * @self: a sequence
 *
 * Returns: (transfer full): a REF that names it from its project's root
 */
char *
seq_sequence_dup_ref(SeqSequence *self)
{
  const char *path = seq_path_relative(self->root, self->path);

  if (self->shared)
    return g_strdup(path);
  if (self->id == NULL || self->id_repeats)
    return g_strdup_printf("%s#@%u", path, self->ordinal + 1);
  return g_strconcat(path, "#", self->id, NULL);
}

/**
 * seq_sequence_is_linked:
 * @self: a sequence
 *
 * Returns: whether it is a job's link to a shared file
 */
gboolean
seq_sequence_is_linked(SeqSequence *self)
{
  return self->config_url != NULL;
}

/**
 * seq_sequence_is_shared:
 * @self: a sequence
 *
 * Returns: whether it is the sequence of a shared file, read by itself
 */
gboolean
seq_sequence_is_shared(SeqSequence *self)
{
  return self->shared;
}

/**
 * seq_sequence_is_persistent:
 * @self: a sequence
 *
 * Returns: whether its position is kept between runs
 */
gboolean
seq_sequence_is_persistent(SeqSequence *self)
{
  return self->persistent;
}

/**
 * seq_sequence_get_config_url:
 * @self: a sequence
 *
 * Returns: (nullable): a link's target as written
 */
const char *
seq_sequence_get_config_url(SeqSequence *self)
{
  return self->config_url;
}

/**
 * seq_sequence_get_config_path:
 * @self: a sequence
 *
 * Returns: (nullable) (type filename): a link's target as an absolute path, if it can be resolved
 */
const char *
seq_sequence_get_config_path(SeqSequence *self)
{
  return self->config_path;
}

/**
 * seq_sequence_get_state_path:
 * @self: a sequence
 *
 * Returns: (nullable) (type filename): the absolute path of its state file, which need not exist
 */
const char *
seq_sequence_get_state_path(SeqSequence *self)
{
  return seq_fields_get(self->resolved, SEQ_FIELD_FILE);
}

/**
 * seq_sequence_get_store_key:
 * @self: a sequence
 *
 * Returns: (nullable): a text that is equal for sequences that share a position
 */
const char *
seq_sequence_get_store_key(SeqSequence *self)
{
  return self->definition->store_key;
}

/**
 * seq_sequence_get_fields:
 * @self: a sequence
 *
 * Returns: (transfer none): its settings as written; for a link, those of the linked file
 */
const SeqFields *
seq_sequence_get_fields(SeqSequence *self)
{
  return self->fields;
}

/**
 * seq_sequence_get_resolved:
 * @self: a sequence
 *
 * Returns: (transfer none): its settings as its own tool reads them, without those that are unknown or do
 *   not apply
 */
const SeqFields *
seq_sequence_get_resolved(SeqSequence *self)
{
  return self->resolved;
}

/**
 * seq_sequence_get_definition:
 * @self: a sequence
 * @error: return location for the problem that keeps it from being used
 *
 * Returns: (transfer none): what a store or generator needs
 */
const SeqDefinition *
seq_sequence_get_definition(SeqSequence *self, GError **error)
{
  const SeqProblem *blocker = seq_sequence_find_blocker(self);

  if (blocker == NULL)
    return self->definition;
  seq_sequence_fail(self, error,
                    blocker->kind == SEQ_PROBLEM_UNRESOLVED_PARAMETER ? SEQ_ERROR_UNRESOLVED
                                                                      : SEQ_ERROR_INVALID,
                    _("“%s” cannot be used: %s"), seq_sequence_get_title(self), blocker->message);
  return NULL;
}

guint
seq_sequence_get_problem_count(SeqSequence *self)
{
  return self->problems->len;
}

/**
 * seq_sequence_get_problem:
 * @self: a sequence
 * @position: from 0
 * @out_kind: (out) (optional): the kind of problem
 *
 * Returns: (nullable): the cause and what to do; %NULL past the last problem
 */
const char *
seq_sequence_get_problem(SeqSequence *self, guint position, SeqProblemKind *out_kind)
{
  const SeqProblem *problem;

  if (position >= self->problems->len)
    return NULL;
  problem = &g_array_index(self->problems, SeqProblem, position);
  if (out_kind != NULL)
    *out_kind = problem->kind;
  return problem->message;
}

/**
 * seq_sequence_has_expression:
 * @self: a sequence
 *
 * Returns: whether code draws from its kind at all; a Pentaho counter, for one, is a step by itself
 */
gboolean
seq_sequence_has_expression(SeqSequence *self)
{
  return self->dup_expression != NULL;
}

/**
 * seq_sequence_dup_expression:
 * @self: a sequence
 * @language: the language to write it in
 * @error: return location for why there is none
 *
 * Returns: (transfer full): the code that draws its next value
 */
char *
seq_sequence_dup_expression(SeqSequence *self, SeqLanguage language, GError **error)
{
  if (self->dup_expression != NULL)
    return self->dup_expression(self, language, error);
  seq_sequence_fail(self, error, SEQ_ERROR_REFUSED, _("no expression draws from “%s”"),
                    seq_sequence_get_title(self));
  return NULL;
}
