#include "seqfile/format/code/seq-use-finder-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-limits-private.h"
#include "seqfile/base/seq-memory-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/format/clover/seq-clover-element-private.h"
#include "seqfile/format/code/seq-clover-node-private.h"

/* How much of a long line is kept on either side of a use. */
#define CONTEXT_BYTES 160

/* A file or parameter counts again for each node that has it. */
#define BORROWED_AT_MOST 250000

#define USES_AT_ONCE 10000
#define SPARE_BYTES (64 * SEQ_MIB)

/* Where a mention stands. Code from a parameter has no place of its own, and takes the parameter's. */
typedef struct {
  const SeqCode *code;
  const SeqMention *mention;
  gboolean is_indirect;
} Place;

void
seq_use_finder_init(SeqUseFinder *self, SeqDocument *document, GPtrArray *uses)
{
  GPtrArray *sequences = document->sequences;

  *self = (SeqUseFinder){ document, seq_clover_graph_get_xml(SEQ_CLOVER_GRAPH(document)), uses };
  self->by_id = g_hash_table_new(g_str_hash, g_str_equal);
  self->by_name = g_hash_table_new(g_str_hash, g_str_equal);
  self->known = g_hash_table_new(NULL, NULL);

  /* As in the engine, the last of each id hides the others, and the last of each name answers to it. */
  for (guint i = 0; i < sequences->len; i++) {
    SeqSequence *sequence = sequences->pdata[i];

    if (sequence->id != NULL)
      g_hash_table_insert(self->by_id, sequence->id, sequence);
  }
  for (guint i = 0; i < sequences->len; i++) {
    SeqSequence *sequence = sequences->pdata[i];
    const char *name = seq_sequence_get_name(sequence);

    if (sequence->id == NULL || sequence->name_is_taken ||
        g_hash_table_lookup(self->by_id, sequence->id) != sequence)
      continue;
    if (name != NULL && strstr(name, "${") == NULL)
      g_hash_table_insert(self->by_name, (gpointer)name, sequence);
    else if (sequence->problems->len > 0)
      self->has_unknown_names = TRUE;
  }
}

void
seq_use_finder_clear(SeqUseFinder *self)
{
  g_hash_table_unref(self->by_id);
  g_hash_table_unref(self->by_name);
  g_hash_table_unref(self->known);
  g_clear_pointer(&self->edges, g_hash_table_unref);
  g_clear_pointer(&self->metadata, g_hash_table_unref);
  g_clear_pointer(&self->fields, g_hash_table_unref);
  g_clear_pointer(&self->node_id, g_ref_string_release);
  g_clear_pointer(&self->node_name, g_ref_string_release);
  g_clear_pointer(&self->setting_name, g_ref_string_release);
}

static char *
dup_token(SeqToken token)
{
  return token.end > token.start ? g_utf8_make_valid(token.start, token.end - token.start) : NULL;
}

static char *
expand_token(SeqUseFinder *self, SeqToken token, GError **error)
{
  g_autofree char *text = token.end > token.start ? dup_token(token) : g_strdup("");

  return strstr(text, "${") != NULL ? seq_document_expand(self->document, text, error)
                                    : g_steal_pointer(&text);
}

static SeqToken
shorten(SeqToken token)
{
  if (token.end - token.start > 2 * CONTEXT_BYTES)
    token.end = token.start + 2 * CONTEXT_BYTES;
  return token;
}

static char *
dup_line(const SeqCode *code, SeqToken where)
{
  const char *first = where.start - MIN(where.start - code->text, CONTEXT_BYTES);
  const char *last = where.end + MIN(code->text + code->length - where.end, CONTEXT_BYTES);

  while (where.start > first && where.start[-1] != '\n' && where.start[-1] != '\r')
    where.start--;
  while (where.end < last && *where.end != '\n' && *where.end != '\r')
    where.end++;
  return g_strstrip(g_strdelimit(g_utf8_make_valid(where.start, where.end - where.start), "\t\r\n", ' '));
}

/* Takes `text`, which may be NULL. */
static void
set_shared(GRefString **shared, char *text)
{
  g_clear_pointer(shared, g_ref_string_release);
  *shared = text != NULL ? g_ref_string_new(text) : NULL;
  g_free(text);
}

static GRefString *
share(GRefString *text)
{
  return text != NULL ? g_ref_string_acquire(text) : NULL;
}

static void
describe_origin(SeqUseFinder *self, SeqUse *use)
{
  if (self->described_setting != self->setting.start) {
    self->described_setting = self->setting.start;
    set_shared(&self->setting_name, dup_token(self->setting));
  }
  use->setting = share(self->setting_name);
  if (!seq_element_is(self->node, "Node"))
    return;
  if (self->described_node != self->node) {
    self->described_node = self->node;
    set_shared(&self->node_id, seq_xml_dup_attribute(self->xml, self->node, "id"));
    set_shared(&self->node_name, seq_clover_dup_setting(self->xml, self->node, "guiName"));
    self->node_is_off = seq_clover_node_is_off(self->document, self->node);
  }
  use->node = share(self->node_id);
  use->node_name = share(self->node_name);
  use->state = self->node_is_off ? SEQ_USE_DISABLED : SEQ_USE_LIVE;
}

static SeqUse *
add_use(SeqUseFinder *self, const SeqCode *code, SeqToken where, SeqUseAction action)
{
  gsize start = (gsize)(where.start - code->text);
  gsize offset = code->value != NULL ? seq_xml_text_locate(code->value, start)
                                     : (gsize)(where.start - code->source->text);
  SeqUse *use = seq_use_new(self->document, code->source, offset, action);

  describe_origin(self, use);
  use->code_start = start;
  use->code_end = (gsize)(where.end - code->text);
  g_ptr_array_add(self->uses, use);
  return use;
}

SeqUse *
seq_use_finder_add_unknown(SeqUseFinder *self, const SeqCode *code, SeqToken where, char *reason)
{
  SeqUse *use = add_use(self, code, where, SEQ_USE_UNKNOWN);

  use->text = reason;
  return use;
}

static void
add_failure(SeqUseFinder *self, const Place *place, const GError *error, gboolean may_call_by_name)
{
  seq_use_finder_add_unknown(self, place->code, place->mention->whole, g_strdup(error->message))->by_name =
      may_call_by_name;
}

static GHashTable *
map_elements(SeqUseFinder *self, const char *name, const char *key)
{
  GHashTable *elements = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  const SeqElement *root = seq_xml_get_root(self->xml);

  for (const SeqElement *element = root; element <= root + root->descendants; element++) {
    char *value = seq_element_is(element, name) ? seq_xml_dup_attribute(self->xml, element, key) : NULL;

    if (value != NULL)
      g_hash_table_insert(elements, value, (gpointer)element);
  }
  return elements;
}

static void
free_fields(gpointer fields)
{
  if (fields != NULL)
    seq_fields_free(fields);
}

static const SeqFields *
get_fields(SeqUseFinder *self, const SeqElement *metadata)
{
  if (!g_hash_table_contains(self->fields, metadata))
    g_hash_table_insert(self->fields, (gpointer)metadata,
                        seq_clover_metadata_dup_fields(self->document, metadata));
  return g_hash_table_lookup(self->fields, metadata);
}

static gboolean
fills_32_bit_field(SeqUseFinder *self, SeqUse *use, const SeqMention *mention)
{
  g_autofree char *field = dup_token(mention->field);
  g_autofree char *port = dup_token(mention->port);
  g_autofree char *start = NULL;
  g_autofree char *metadata = NULL;
  const SeqFields *fields = NULL;

  if (field == NULL || use->node == NULL)
    return FALSE;
  if (self->edges == NULL) {
    self->edges = map_elements(self, "Edge", "fromNode");
    self->metadata = map_elements(self, "Metadata", "id");
    self->fields = g_hash_table_new_full(NULL, NULL, NULL, free_fields);
  }
  start = g_strconcat(use->node, ":", port != NULL ? port : "0", NULL);
  metadata = seq_xml_dup_attribute(self->xml, g_hash_table_lookup(self->edges, start), "metadata");
  if (metadata != NULL)
    fields = get_fields(self, g_hash_table_lookup(self->metadata, metadata));
  return fields != NULL && g_strcmp0(seq_fields_get(fields, field), "integer") == 0;
}

static SeqSequence *
find_sequence(SeqUseFinder *self, SeqMentionKind kind, const char *target)
{
  if (kind == SEQ_MENTION_FIRST && self->document->sequences->len > 0)
    target = SEQ_SEQUENCE(self->document->sequences->pdata[0])->id;
  if (target == NULL)
    return NULL;
  return g_hash_table_lookup(kind == SEQ_MENTION_NAME ? self->by_name : self->by_id, target);
}

/* Notes where the name is written, if that is plainly there to be replaced. */
static void
locate_target(SeqUse *use, const SeqCode *code, SeqToken target)
{
  if (!seq_token_is(target, use->target))
    return;
  if (code->value == NULL) {
    use->target_start = (gsize)(target.start - code->source->text);
    use->target_end = (gsize)(target.end - code->source->text);
  } else if (!seq_xml_text_locate_range(code->value, (gsize)(target.start - code->text),
                                        (gsize)(target.end - code->text), &use->target_start,
                                        &use->target_end, NULL)) {
    use->target_start = use->target_end = 0;
  }
}

static void
add_call(SeqUseFinder *self, const Place *place, const SeqMention *mention)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *target = expand_token(self, mention->target, &error);
  SeqSequence *sequence = target != NULL ? find_sequence(self, mention->kind, target) : NULL;
  SeqUse *use;

  if (sequence == NULL && mention->state != SEQ_USE_LIVE)
    return;
  if (target == NULL) {
    add_failure(self, place, error, mention->kind == SEQ_MENTION_NAME);
    return;
  }
  use = add_use(self, place->code, place->mention->whole, mention->action);
  g_set_object(&use->sequence, sequence);
  use->target = g_steal_pointer(&target);
  use->by_name = mention->kind == SEQ_MENTION_NAME;
  use->is_undefined = sequence == NULL && !(use->by_name && self->has_unknown_names);
  use->state = mention->state != SEQ_USE_LIVE ? mention->state : use->state;
  use->is_32_bit = mention->is_32_bit || fills_32_bit_field(self, use, mention);
  use->function =
      dup_token(shorten(mention->function.start != NULL ? mention->function : place->mention->function));
  use->text = dup_line(place->code, shorten(place->mention->whole));
  if (use->by_name && !place->is_indirect)
    locate_target(use, place->code, mention->target);
}

/* Counts mentions that stand elsewhere. The first time that they are too many, an unknown use says so. */
static gboolean
borrow(SeqUseFinder *self, const Place *place, guint count)
{
  if (self->borrowed > BORROWED_AT_MOST)
    return FALSE;
  self->borrowed += count;
  if (self->borrowed <= BORROWED_AT_MOST)
    return TRUE;
  seq_use_finder_add_unknown(
      self, place->code, place->mention->whole,
      g_strdup(_("The job takes more than the limit of 250,000 references from files and parameters")))
      ->by_name = TRUE;
  return FALSE;
}

static void
queue_file(SeqUseFinder *self, const Place *place, SeqToken target)
{
  g_autofree char *url = dup_token(target);
  g_autoptr(GError) error = NULL;
  g_autofree char *path = url != NULL ? seq_document_resolve_url(self->document, url, &error) : NULL;
  const SeqCodeFile *file =
      path != NULL ? seq_document_parse_input(self->document, &seq_code_file_parser, path, &error) : NULL;

  if (error != NULL)
    add_failure(self, place, error, !seq_path_has_extension(url, ".java"));
  else if (file != NULL && g_hash_table_add(self->known, (gpointer)file) &&
           borrow(self, place, file->mentions->len))
    g_queue_push_tail(&self->files, (gpointer)file);
}

/* Once the memory runs low, an unknown use stands for all the rest. */
static gboolean
has_room(SeqUseFinder *self, const Place *place)
{
  g_autoptr(GError) error = NULL;

  if (!self->is_out_of_memory && self->uses->len % USES_AT_ONCE == USES_AT_ONCE - 1 &&
      !seq_memory_check(SPARE_BYTES, self->document->label, &error)) {
    add_failure(self, place, error, TRUE);
    self->is_out_of_memory = TRUE;
  }
  return !self->is_out_of_memory;
}

static void
add_mention(SeqUseFinder *self, const Place *place, const SeqMention *mention)
{
  if (!has_room(self, place))
    return;
  if (mention->kind == SEQ_MENTION_IMPORT)
    queue_file(self, place, mention->target);
  else if (mention->kind == SEQ_MENTION_COMPUTED)
    seq_use_finder_add_unknown(self, place->code, place->mention->whole,
                               g_strdup(_("The code picks a sequence while it runs")));
  else if (mention->kind != SEQ_MENTION_PARAMETER)
    add_call(self, place, mention);
}

static gboolean
is_all_code(SeqUseFinder *self, const SeqCode *code, const SeqMention *parameter)
{
  return (gsize)(parameter->whole.end - parameter->whole.start) == code->length &&
         seq_setting_kind_of(self->setting.start, (gsize)(self->setting.end - self->setting.start)) ==
             SEQ_SETTING_CODE;
}

/* A parameter inside code nearly always stands for a value, so only one that is all of a node's code is
 * missed when it is unknown. A limit is told once. */
static void
add_parameter(SeqUseFinder *self, const SeqCode *code, const SeqMention *parameter)
{
  Place place = { code, parameter, TRUE };
  g_autoptr(GError) error = NULL;
  g_autofree char *text = expand_token(self, parameter->target, &error);
  g_autoptr(GArray) mentions = NULL;

  if (text == NULL) {
    if (error->code == SEQ_ERROR_LIMIT ? !self->is_past_limit : is_all_code(self, code, parameter))
      add_failure(self, &place, error, TRUE);
    self->is_past_limit |= error->code == SEQ_ERROR_LIMIT;
    return;
  }
  if (g_hash_table_contains(self->by_id, text)) {
    add_call(self, &place, &(SeqMention){ SEQ_MENTION_ID, SEQ_USE_REFERENCE, .target = parameter->target });
  } else if (seq_code_may_mention(text, strlen(text))) {
    mentions = seq_mentions_in_code(text, strlen(text));
    for (guint i = 0; i < mentions->len && borrow(self, &place, 1); i++)
      add_mention(self, &place, &g_array_index(mentions, SeqMention, i));
  }
}

static void
add_mentions(SeqUseFinder *self, const SeqCode *code, const SeqMention *mentions, guint count)
{
  for (guint i = 0; i < count; i++) {
    if (mentions[i].kind == SEQ_MENTION_PARAMETER)
      add_parameter(self, code, &mentions[i]);
    else
      add_mention(self, &(Place){ code, &mentions[i] }, &mentions[i]);
  }
}

void
seq_use_finder_add(SeqUseFinder *self, const SeqCode *code, const SeqMention *mentions, guint count)
{
  add_mentions(self, code, mentions, count);
  for (const SeqCodeFile *file; (file = g_queue_pop_head(&self->files)) != NULL;) {
    add_mentions(self, &(SeqCode){ file->source, file->source->text, file->source->length },
                 (const SeqMention *)(gpointer)file->mentions->data, file->mentions->len);
  }
  g_hash_table_remove_all(self->known);
}
