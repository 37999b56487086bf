#include "seqfile/model/seq-fields.h"

#include <string.h>

typedef struct {
  char *key; /* the value follows its NUL, in the same block */
  const char *value;
} Field;

struct _SeqFields {
  Field *fields; /* in the order that they were first set */
  guint count;
  GHashTable *positions; /* only once there are too many to search */
};

#define SEARCHED_AT_MOST 16

G_DEFINE_BOXED_TYPE(SeqFields, seq_fields, seq_fields_copy, seq_fields_free)

/**
 * seq_fields_new:
 *
 * Returns: (transfer full): an empty set of fields
 */
SeqFields *
seq_fields_new(void)
{
  return g_new0(SeqFields, 1);
}

/**
 * seq_fields_copy:
 * @self: some fields
 *
 * Returns: (transfer full): the same fields
 */
SeqFields *
seq_fields_copy(const SeqFields *self)
{
  SeqFields *copy = seq_fields_new();

  seq_fields_update(copy, self);
  return copy;
}

void
seq_fields_free(SeqFields *self)
{
  for (guint i = 0; i < self->count; i++)
    g_free(self->fields[i].key);
  g_free(self->fields);
  g_clear_pointer(&self->positions, g_hash_table_unref);
  g_free(self);
}

static Field *
find(const SeqFields *self, const char *key)
{
  gpointer position;

  if (self->positions != NULL)
    return g_hash_table_lookup_extended(self->positions, key, NULL, &position)
               ? &self->fields[GPOINTER_TO_UINT(position)]
               : NULL;
  for (guint i = 0; i < self->count; i++) {
    if (strcmp(self->fields[i].key, key) == 0)
      return &self->fields[i];
  }
  return NULL;
}

static void
remove_field(SeqFields *self, Field *field)
{
  g_clear_pointer(&self->positions, g_hash_table_unref);
  g_free(field->key);
  self->count--;
  memmove(field, field + 1, (gsize)(self->fields + self->count - field) * sizeof *field);
}

static void
index_field(SeqFields *self, guint position)
{
  if (self->positions != NULL) {
    g_hash_table_replace(self->positions, self->fields[position].key, GUINT_TO_POINTER(position));
  } else if (self->count > SEARCHED_AT_MOST) {
    self->positions = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < self->count; i++)
      g_hash_table_insert(self->positions, self->fields[i].key, GUINT_TO_POINTER(i));
  }
}

/**
 * seq_fields_set:
 * @self: some fields
 * @key: such as %SEQ_FIELD_START
 * @value: (nullable): the text; %NULL takes the key out
 */
void
seq_fields_set(SeqFields *self, const char *key, const char *value)
{
  Field *field = find(self, key);
  g_autofree char *replaced = NULL;
  gsize key_size = strlen(key) + 1;
  gsize value_size;
  char *block;

  if (value == NULL) {
    if (field != NULL)
      remove_field(self, field);
    return;
  }
  value_size = strlen(value) + 1;
  block = g_malloc(key_size + value_size);
  memcpy(block, key, key_size);
  memcpy(block + key_size, value, value_size);

  if (field != NULL) {
    replaced = field->key;
  } else {
    if (self->count == 0 || (self->count >= 8 && (self->count & (self->count - 1)) == 0))
      self->fields = g_renew(Field, self->fields, MAX(8, 2 * self->count));
    field = &self->fields[self->count++];
  }
  *field = (Field){ block, block + key_size };
  index_field(self, (guint)(field - self->fields));
}

/**
 * seq_fields_get:
 * @self: some fields
 * @key: a key
 *
 * Returns: (nullable): its value, or %NULL if the key is missing
 */
const char *
seq_fields_get(const SeqFields *self, const char *key)
{
  const Field *field = find(self, key);

  return field != NULL ? field->value : NULL;
}

/**
 * seq_fields_is_filled:
 * @self: some fields
 * @key: a key
 *
 * Returns: whether the key is there and its value is not empty
 */
gboolean
seq_fields_is_filled(const SeqFields *self, const char *key)
{
  const char *value = seq_fields_get(self, key);

  return value != NULL && *value != '\0';
}

guint
seq_fields_get_count(const SeqFields *self)
{
  return self->count;
}

/**
 * seq_fields_get_key:
 * @self: some fields
 * @position: from 0, in the order that the keys were first set
 *
 * Returns: the key
 */
const char *
seq_fields_get_key(const SeqFields *self, guint position)
{
  g_return_val_if_fail(position < self->count, NULL);

  return self->fields[position].key;
}

/**
 * seq_fields_update:
 * @self: some fields
 * @changes: fields to set in them
 */
void
seq_fields_update(SeqFields *self, const SeqFields *changes)
{
  for (guint i = 0; i < changes->count; i++)
    seq_fields_set(self, changes->fields[i].key, changes->fields[i].value);
}

/**
 * seq_fields_diff:
 * @self: some fields
 * @wanted: fields to compare with them
 *
 * Returns: (transfer full): those of @wanted that differ; an empty value equals a missing one
 */
SeqFields *
seq_fields_diff(const SeqFields *self, const SeqFields *wanted)
{
  SeqFields *changes = seq_fields_new();

  for (guint i = 0; i < wanted->count; i++) {
    const char *old = seq_fields_get(self, wanted->fields[i].key);

    if (strcmp(old != NULL ? old : "", wanted->fields[i].value) != 0)
      seq_fields_set(changes, wanted->fields[i].key, wanted->fields[i].value);
  }
  return changes;
}
