#include "seqfile/model/seq-definition.h"

#include <glib/gi18n-lib.h>

/* Wide enough for any sum or product of two 64-bit numbers that is formed here. */
typedef __int128 Wide;

G_DEFINE_BOXED_TYPE(SeqDefinition, seq_definition, seq_definition_copy, seq_definition_free)

/**
 * seq_definition_new:
 * @name: (nullable): what messages call it
 * @start: the first value
 * @step: the difference between neighbours
 *
 * Returns: (transfer full): a counter, whose position is not kept
 */
SeqDefinition *
seq_definition_new(const char *name, gint64 start, gint64 step)
{
  SeqDefinition *self = g_new0(SeqDefinition, 1);

  self->kind = SEQ_KIND_COUNTER;
  self->name = g_strdup(name);
  self->start = start;
  self->initial = start;
  self->step = step;
  self->cached = 1;
  self->settings = seq_fields_new();
  return self;
}

/**
 * seq_definition_copy:
 * @self: a definition
 *
 * Returns: (transfer full): the same definition
 */
SeqDefinition *
seq_definition_copy(const SeqDefinition *self)
{
  SeqDefinition *copy = g_memdup2(self, sizeof *self);

  copy->name = g_strdup(self->name);
  copy->store_key = g_strdup(self->store_key);
  copy->store_label = g_strdup(self->store_label);
  copy->settings = seq_fields_copy(self->settings);
  return copy;
}

void
seq_definition_free(SeqDefinition *self)
{
  g_free(self->name);
  g_free(self->store_key);
  g_free(self->store_label);
  seq_fields_free(self->settings);
  g_free(self);
}

/**
 * seq_definition_set_state_file:
 * @self: a definition
 * @path: (type filename): the state file, which need not exist
 * @label: (nullable): what messages call it; the default is @path
 *
 * Keeps the position in a Clover state file.
 */
void
seq_definition_set_state_file(SeqDefinition *self, const char *path, const char *label)
{
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);

  self->kind = SEQ_KIND_FILE;
  seq_fields_set(self->settings, SEQ_FIELD_FILE, absolute);
  g_free(self->store_label);
  self->store_label = g_strdup(label != NULL ? label : path);
  g_free(self->store_key);
  self->store_key = g_steal_pointer(&absolute);
}

/**
 * seq_definition_is_ahead:
 * @self: a definition
 * @value: a value
 * @other: another
 *
 * Returns: whether the sequence comes to @value after @other
 */
gboolean
seq_definition_is_ahead(const SeqDefinition *self, gint64 value, gint64 other)
{
  return self->step < 0 ? value < other : value > other;
}

/**
 * seq_definition_cycles:
 * @self: a definition
 *
 * Returns: whether it returns to its start after its maximum. One that is not ahead of the start is ignored.
 */
gboolean
seq_definition_cycles(const SeqDefinition *self)
{
  return self->has_max && self->step != 0 && seq_definition_is_ahead(self, self->max, self->start);
}

static Wide
values_until(const SeqDefinition *self, gint64 next, gint64 bound)
{
  if (self->step == 0 || seq_definition_is_ahead(self, next, bound))
    return 0;
  return ((Wide)bound - next) / self->step + 1;
}

/**
 * seq_definition_count_until:
 * @self: a definition
 * @next: the next value
 * @bound: the last value allowed
 *
 * Returns: how many values lie from @next up to and including @bound; at most %G_MAXUINT64
 */
guint64
seq_definition_count_until(const SeqDefinition *self, gint64 next, gint64 bound)
{
  Wide count = values_until(self, next, bound);

  return count > (Wide)G_MAXUINT64 ? G_MAXUINT64 : (guint64)count;
}

/**
 * seq_definition_count_left:
 * @self: a definition
 * @next: the next value
 *
 * Returns: how many values come before it cycles, or before the 64-bit range ends
 */
guint64
seq_definition_count_left(const SeqDefinition *self, gint64 next)
{
  gint64 end = self->step < 0 ? G_MININT64 : G_MAXINT64;

  return seq_definition_count_until(self, next, seq_definition_cycles(self) ? self->max : end);
}

static gboolean
narrow(Wide value, gint64 *out_value)
{
  if (value < G_MININT64 || value > G_MAXINT64)
    return FALSE;
  *out_value = (gint64)value;
  return TRUE;
}

/**
 * seq_definition_skip:
 * @self: a definition
 * @next: the next value
 * @count: how many values to pass over
 * @out_value: (out): the next value after that, cycling if the definition does
 *
 * Returns: %FALSE if that lies outside 64 bits
 */
gboolean
seq_definition_skip(const SeqDefinition *self, gint64 next, guint64 count, gint64 *out_value)
{
  if (seq_definition_cycles(self)) {
    Wide left = values_until(self, next, self->max);
    Wide period = values_until(self, self->start, self->max);

    if ((Wide)count >= left && period > 0)
      return narrow(self->start + (((Wide)count - left) % period) * self->step, out_value);
  }
  return narrow(next + (Wide)count * self->step, out_value);
}

/**
 * seq_definition_first_past:
 * @self: a definition
 * @next: the next value
 * @bound: a value to get past
 * @out_value: (out): the first of @next and the values after it that lies beyond @bound
 *
 * Returns: %FALSE if there is none within 64 bits
 */
gboolean
seq_definition_first_past(const SeqDefinition *self, gint64 next, gint64 bound, gint64 *out_value)
{
  return self->step != 0 && narrow(next + values_until(self, next, bound) * self->step, out_value);
}

/**
 * seq_definition_describe_following:
 * @self: a definition
 * @next: the next value
 * @count: how many to list
 *
 * Returns: (transfer full): the values after @next, such as "then 2, 3, 4, …"
 */
char *
seq_definition_describe_following(const SeqDefinition *self, gint64 next, guint count)
{
  g_autoptr(GString) values = g_string_new(NULL);
  gint64 value = next;
  guint listed = 0;

  for (; listed < count && seq_definition_skip(self, value, 1, &value); listed++)
    g_string_append_printf(values, "%s%" G_GINT64_FORMAT, listed > 0 ? ", " : "", value);
  if (listed == 0)
    return g_strdup(_("then no more: the 64-bit range ends"));
  if (listed < count)
    return g_strdup_printf(_("then %s, and there the 64-bit range ends"), values->str);
  return g_strdup_printf(_("then %s, …"), values->str);
}
