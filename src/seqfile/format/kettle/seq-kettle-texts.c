#include "seqfile/format/kettle/seq-kettle-texts-private.h"

#include <stdlib.h>
#include <string.h>

#define WORD G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"

/* Words share hashes, to keep the table small. */
#define WORD_HASHES 65521

/* Chains of the elements whose texts have one hash. Each link is an element's position; the root's ends it. */
struct _SeqKettleTexts {
  guint32 mask;
  guint32 *first;     /* by hash */
  guint32 *next;      /* by position */
  GPtrArray *scripts; /* SeqElement, the last first */
  GHashTable *words;  /* the hash of an ASCII word to the scripts that have it, likewise */
};

static gboolean
is_leaf(const SeqElement *element)
{
  return element->descendants == 0 && element->content_start != element->content_end;
}

static gboolean
has_text(const SeqXml *xml, const SeqElement *element, const char *text)
{
  g_autofree char *own = seq_xml_dup_text(xml, element);

  return g_str_equal(own, text) || seq_kettle_names_match(own, text);
}

/* FALSE for a text that is not ASCII, whose hash is right only if it was folded. */
static gboolean
hash_text(const char *text, gsize length, guint32 *out_hash)
{
  guint32 hash = 0;
  guchar all = 0;

  for (gsize i = 0; i < length; i++) {
    all |= (guchar)text[i];
    hash = hash * 33 + ((guchar)text[i] | 0x20);
  }
  *out_hash = hash;
  return all < 0x80;
}

static guint32
hash_folded(const char *text)
{
  g_autofree char *folded = seq_kettle_fold(text);
  guint32 hash;

  hash_text(folded, strlen(folded), &hash);
  return hash;
}

static guint32
hash_element(const SeqXml *xml, const SeqElement *element)
{
  gsize length;
  const char *plain = seq_xml_peek_text(xml, element, &length);
  g_autofree char *decoded = NULL;
  guint32 hash;

  if (plain != NULL && hash_text(plain, length, &hash))
    return hash;
  decoded = seq_xml_dup_text(xml, element);
  return hash_folded(decoded);
}

/* Of the JavaScript, Java, SQL, formula and Java expression steps. */
static gboolean
is_script(const SeqElement *element)
{
  return seq_element_is(element, "jsScript_script") || seq_element_is(element, "class_source") ||
         seq_element_is(element, "sql") || seq_element_is(element, "formula_string") ||
         seq_element_is(element, "condition");
}

/* Moves `cursor` past the next word; FALSE if there is none. */
static gboolean
next_word(const char **cursor, gpointer *out_key)
{
  const char *start = *cursor + strcspn(*cursor, WORD);
  guint32 hash;

  *cursor = start + strspn(start, WORD);
  hash_text(start, (gsize)(*cursor - start), &hash);
  *out_key = GUINT_TO_POINTER(hash % WORD_HASHES);
  return *cursor > start;
}

static void
add_script(SeqKettleTexts *self, const SeqXml *xml, const SeqElement *element)
{
  g_autofree char *script = seq_xml_dup_text(xml, element);
  gpointer key;

  g_ptr_array_add(self->scripts, (gpointer)element);
  for (const char *at = script; next_word(&at, &key);) {
    GPtrArray *scripts = g_hash_table_lookup(self->words, key);

    if (scripts == NULL)
      g_hash_table_insert(self->words, key, scripts = g_ptr_array_new());
    if (scripts->len == 0 || scripts->pdata[scripts->len - 1] != element)
      g_ptr_array_add(scripts, (gpointer)element);
  }
}

static SeqKettleTexts *
texts_new(const SeqXml *xml)
{
  const SeqElement *root = seq_xml_get_root(xml);
  SeqKettleTexts *self = g_new(SeqKettleTexts, 1);

  self->mask = (1U << g_bit_storage(root->descendants / 4)) - 1;
  self->first = g_new0(guint32, self->mask + 1);
  self->next = g_new(guint32, root->descendants + 1);
  self->scripts = g_ptr_array_new();
  self->words = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
  for (guint32 position = root->descendants; position > 0; position--) {
    guint32 *first;

    if (!is_leaf(root + position) || seq_element_is(root + position, "valuename"))
      continue;
    first = &self->first[hash_element(xml, root + position) & self->mask];
    self->next[position] = *first;
    *first = position;
    if (is_script(root + position))
      add_script(self, xml, root + position);
  }
  return self;
}

void
seq_kettle_texts_free(SeqKettleTexts *self)
{
  g_free(self->first);
  g_free(self->next);
  g_ptr_array_unref(self->scripts);
  g_hash_table_unref(self->words);
  g_free(self);
}

static const SeqKettleTexts *
get_texts(SeqKettleDocument *self)
{
  if (g_once_init_enter(&self->texts))
    g_once_init_leave(&self->texts, texts_new(self->xml));
  return self->texts;
}

GPtrArray *
seq_kettle_find_text(SeqKettleDocument *self, const char *text)
{
  const SeqKettleTexts *texts = get_texts(self);
  const SeqElement *root = seq_xml_get_root(self->xml);
  guint32 hash = hash_folded(text);
  GPtrArray *elements = g_ptr_array_new();

  for (guint32 position = texts->first[hash & texts->mask]; position > 0; position = texts->next[position]) {
    if (hash_element(self->xml, root + position) == hash && has_text(self->xml, root + position, text))
      g_ptr_array_add(elements, (gpointer)(root + position));
  }
  return elements;
}

/* Those that have the rarest word of `text`; NULL if there are none. */
static GPtrArray *
find_likely_scripts(const SeqKettleTexts *self, const char *text)
{
  GPtrArray *fewest = self->scripts;
  gpointer key;

  while (fewest != NULL && next_word(&text, &key)) {
    GPtrArray *scripts = g_hash_table_lookup(self->words, key);

    if (scripts == NULL || scripts->len < fewest->len)
      fewest = scripts;
  }
  return fewest;
}

GPtrArray *
seq_kettle_find_in_scripts(SeqKettleDocument *self, const char *word)
{
  GPtrArray *scripts = find_likely_scripts(get_texts(self), word);
  g_autofree char *escaped = g_regex_escape_string(word, -1);
  g_autofree char *pattern = g_strconcat("(?<!\\w)", escaped, "(?!\\w)", NULL);
  g_autoptr(GRegex) regex = scripts != NULL ? g_regex_new(pattern, G_REGEX_CASELESS, 0, NULL) : NULL;
  GPtrArray *elements = g_ptr_array_new();

  for (guint i = regex != NULL ? scripts->len : 0; i-- > 0;) {
    g_autofree char *script = seq_xml_dup_text(self->xml, scripts->pdata[i]);

    if (g_regex_match(regex, script, 0, NULL))
      g_ptr_array_add(elements, scripts->pdata[i]);
  }
  return elements;
}

static int
compare_with_step(const void *key, const void *member)
{
  const SeqElement *element = key;
  const SeqElement *step = (*(const SeqKettleStep *const *)member)->element;

  return element < step ? -1 : element > step + step->descendants;
}

const SeqKettleStep *
seq_kettle_find_owner(SeqKettleDocument *self, const SeqElement *element)
{
  const SeqKettleStep **found = self->steps->len > 0 ? bsearch(element, self->steps->pdata, self->steps->len,
                                                               sizeof(gpointer), compare_with_step)
                                                     : NULL;

  return found != NULL ? *found : NULL;
}
