#include "seqfile/project/positions/seq-snapshot-file-private.h"

#include <glib/gi18n-lib.h>
#include <json-glib/json-glib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-number.h"

#define FORMAT "seqedit-positions"
#define VERSION 1

static void
clear_saved(gpointer data)
{
  SeqSaved *saved = data;

  g_free(saved->store);
  g_free(saved->name);
}

GArray *
seq_snapshot_new(void)
{
  GArray *snapshot = g_array_new(FALSE, FALSE, sizeof(SeqSaved));

  g_array_set_clear_func(snapshot, clear_saved);
  return snapshot;
}

static JsonObject *
format_saved(const SeqSaved *saved)
{
  JsonObject *object = json_object_new();
  g_autofree char *next = seq_number_format(saved->position.next);

  json_object_set_string_member(object, "name", saved->name);
  json_object_set_string_member(object, "store", saved->store);
  if (saved->position.exists)
    json_object_set_string_member(object, "next", next);
  else
    json_object_set_null_member(object, "next");
  return object;
}

char *
seq_snapshot_format(const GArray *snapshot)
{
  g_autoptr(GDateTime) now = g_date_time_new_now_utc();
  g_autofree char *time = g_date_time_format_iso8601(now);
  g_autoptr(JsonNode) root = json_node_new(JSON_NODE_OBJECT);
  g_autofree char *text = NULL;
  JsonObject *object = json_object_new();
  JsonArray *positions = json_array_sized_new(snapshot->len);

  for (guint i = 0; i < snapshot->len; i++)
    json_array_add_object_element(positions, format_saved(&g_array_index(snapshot, SeqSaved, i)));
  json_object_set_string_member(object, "format", FORMAT);
  json_object_set_int_member(object, "version", VERSION);
  json_object_set_string_member(object, "saved", time);
  json_object_set_array_member(object, "positions", positions);
  json_node_take_object(root, object);
  text = json_to_string(root, TRUE);
  return g_strconcat(text, "\n", NULL);
}

static JsonNode *
get_member(JsonNode *node, const char *name)
{
  return node != NULL && JSON_NODE_HOLDS_OBJECT(node)
             ? json_object_get_member(json_node_get_object(node), name)
             : NULL;
}

static const char *
get_text(JsonNode *node, const char *name)
{
  JsonNode *member = get_member(node, name);

  return member != NULL && JSON_NODE_HOLDS_VALUE(member) ? json_node_get_string(member) : NULL;
}

/* A bare JSON number is refused, since tools round those beyond 2^53. */
static gboolean
parse_saved(JsonNode *node, GArray *snapshot)
{
  const char *store = get_text(node, "store");
  const char *name = get_text(node, "name");
  const char *next = get_text(node, "next");
  JsonNode *next_node = get_member(node, "next");
  SeqSaved saved = { .position = { .exists = next != NULL, .known = next != NULL } };

  if (store == NULL || next_node == NULL ||
      !(next != NULL ? seq_number_parse(next, &saved.position.next, NULL) : JSON_NODE_HOLDS_NULL(next_node)))
    return FALSE;
  saved.store = g_strdup(store);
  saved.name = g_strdup(name != NULL ? name : store);
  g_array_append_val(snapshot, saved);
  return TRUE;
}

static gboolean
parse_root(JsonNode *root, const char *label, GArray *snapshot, GError **error)
{
  g_autoptr(GHashTable) stores = g_hash_table_new(g_str_hash, g_str_equal);
  JsonNode *version = get_member(root, "version");
  JsonNode *positions = get_member(root, "positions");

  if (g_strcmp0(get_text(root, "format"), FORMAT) != 0 || positions == NULL ||
      !JSON_NODE_HOLDS_ARRAY(positions))
    return seq_fail(error, SEQ_ERROR_WRONG_FORMAT, _("%s is not a snapshot of positions"), label);
  if (version == NULL || !JSON_NODE_HOLDS_VALUE(version) || json_node_get_int(version) != VERSION)
    return seq_fail(error, SEQ_ERROR_WRONG_FORMAT,
                    _("%s is not a snapshot of version %d. Use the program that saved it."), label, VERSION);
  for (guint i = 0; i < json_array_get_length(json_node_get_array(positions)); i++) {
    if (!parse_saved(json_array_get_element(json_node_get_array(positions), i), snapshot))
      return seq_fail(
          error, SEQ_ERROR_MALFORMED,
          _("%s: Position %u needs a “store”, and a “next” that is null or a 64-bit number in quotes"), label,
          i + 1);
    if (!g_hash_table_add(stores, g_array_index(snapshot, SeqSaved, i).store))
      return seq_fail(error, SEQ_ERROR_AMBIGUOUS, _("%s has two positions for %s. Remove one."), label,
                      g_array_index(snapshot, SeqSaved, i).store);
  }
  return TRUE;
}

/* The parser recurses, so a file of nothing but brackets would overflow the stack. */
static gboolean
is_shallow(const SeqSource *source)
{
  gboolean quoted = FALSE;
  int depth = 0;

  for (gsize i = 0; i < source->length && depth <= 16; i++) {
    char c = source->text[i];

    if (c == '"')
      quoted = !quoted;
    else if (quoted)
      i += c == '\\';
    else
      depth += (c == '[' || c == '{') - (c == ']' || c == '}');
  }
  return depth <= 16;
}

GArray *
seq_snapshot_parse(const SeqSource *source, GError **error)
{
  g_autoptr(JsonParser) parser = json_parser_new_immutable();
  g_autoptr(GArray) snapshot = seq_snapshot_new();
  g_autoptr(GError) cause = NULL;
  gsize mark = seq_bom_length(source->text);

  if (is_shallow(source) &&
      !json_parser_load_from_data(parser, source->text + mark, (gssize)(source->length - mark), &cause)) {
    seq_fail(error, SEQ_ERROR_MALFORMED, _("%s is not a snapshot of positions, which is JSON in UTF-8: %s"),
             source->label, cause->message);
    return NULL;
  }
  return parse_root(json_parser_get_root(parser), source->label, snapshot, error) ? g_steal_pointer(&snapshot)
                                                                                  : NULL;
}
