#include "seqfile/format/kettle/seq-json-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-limits-private.h"

#define BLANKS " \t\r\n"

static const char *
skip_bom(const char *text)
{
  return text + seq_bom_length(text);
}

/* Past the string that starts at `at`. */
static const char *
skip_string(const char *at)
{
  for (at++; *at != '\0' && *at != '"'; at++) {
    if (*at == '\\' && at[1] != '\0')
      at++;
  }
  return *at == '"' ? at + 1 : at;
}

/* Past the value that starts at `at`; NULL if it nests too deeply. */
static const char *
skip_value(const char *at)
{
  guint depth = 0;

  if (*at != '{' && *at != '[')
    return *at == '"' ? skip_string(at) : at + strcspn(at, ",}]" BLANKS);
  do {
    depth += (guint)(*at == '{' || *at == '[') - (guint)(*at == '}' || *at == ']');
    at = *at == '"' ? skip_string(at) : at + 1;
  } while (depth > 0 && depth <= SEQ_LIMIT_XML_DEPTH && *at != '\0');
  return depth <= SEQ_LIMIT_XML_DEPTH ? at : NULL;
}

static gpointer
parse(const char *path, const char *label, GBytes *bytes, GError **error)
{
  g_autoptr(SeqSource) source = seq_source_new(path, label, bytes, NULL, error);
  g_autoptr(JsonParser) parser = json_parser_new_immutable();
  const char *text;
  SeqJson *self;

  if (source == NULL)
    return NULL;
  text = skip_bom(source->text);
  text += strspn(text, BLANKS);
  /* The parser's own message is left out, since it may quote a password. */
  if (*text != '{' || skip_value(text) == NULL || !json_parser_load_from_data(parser, text, -1, NULL)) {
    seq_fail(error, SEQ_ERROR_MALFORMED,
             _("%s: this is not a valid JSON object; repair it, or save it again in Hop"), label);
    return NULL;
  }
  self = g_new0(SeqJson, 1);
  self->source = g_steal_pointer(&source);
  self->root = json_parser_steal_root(parser);
  return self;
}

static void
free_json(gpointer data)
{
  SeqJson *self = data;

  seq_source_unref(self->source);
  json_node_unref(self->root);
  g_free(self);
}

const SeqParser seq_json_parser = { SEQ_LIMIT_SMALL_FILE_BYTES, parse, free_json };

JsonNode *
seq_json_member(JsonNode *object, const char *name)
{
  if (object == NULL || !JSON_NODE_HOLDS_OBJECT(object))
    return NULL;
  return json_object_get_member(json_node_get_object(object), name);
}

const char *
seq_json_string(JsonNode *node)
{
  return node != NULL && JSON_NODE_HOLDS_VALUE(node) ? json_node_get_string(node) : NULL;
}

const char *
seq_json_text(JsonNode *object, const char *name)
{
  return seq_json_string(seq_json_member(object, name));
}

guint
seq_json_length(JsonNode *array)
{
  return array != NULL && JSON_NODE_HOLDS_ARRAY(array) ? json_array_get_length(json_node_get_array(array))
                                                       : 0;
}

JsonNode *
seq_json_element(JsonNode *array, guint position)
{
  return json_array_get_element(json_node_get_array(array), position);
}

char *
seq_json_quote(const char *text)
{
  g_autoptr(JsonNode) node = json_node_init_string(json_node_alloc(), text);

  return json_to_string(node, FALSE);
}

/* The value of a member of the object that starts at `at`, or NULL. */
static const char *
find_member(const char *at, const char *name)
{
  g_autofree char *key = seq_json_quote(name);

  if (at == NULL || *at != '{')
    return NULL;
  for (at += 1 + strspn(at + 1, BLANKS); *at == '"'; at += strspn(at, "," BLANKS)) {
    gboolean found = strncmp(at, key, strlen(key)) == 0;

    at = skip_string(at);
    at += strspn(at, ":" BLANKS);
    if (found)
      return at;
    at = skip_value(at);
  }
  return NULL;
}

gboolean
seq_json_set_text(const SeqJson *self, const char *const *path, const char *name, const char *text,
                  SeqEdits *edits)
{
  const char *base = self->source->text;
  const char *object = skip_bom(base) + strspn(skip_bom(base), BLANKS);
  g_autofree char *quoted = seq_json_quote(text);
  const char *value;

  for (; *path != NULL; path++)
    object = find_member(object, *path);
  if (object == NULL || *object != '{' || object[1 + strspn(object + 1, BLANKS)] != '"')
    return FALSE;
  value = find_member(object, name);
  if (value != NULL) {
    seq_edits_splice(edits, self->source, (gsize)(value - base), (gsize)(skip_value(value) - base), quoted);
  } else {
    g_autofree char *lead = g_strndup(object + 1, strspn(object + 1, BLANKS));
    g_autofree char *member = g_strdup_printf("%s\"%s\": %s,", lead, name, quoted);
    gsize offset = (gsize)(object + 1 - base);

    seq_edits_splice(edits, self->source, offset, offset, member);
  }
  return TRUE;
}
