#include "app/frame/app-item-private.h"

G_DEFINE_FINAL_TYPE(AppItem, app_item, G_TYPE_OBJECT)

static const struct {
  const char *icon;
  const char *style;
} standings[] = {
  [SEQ_STANDING_STORED] = { "seqedit-stored-symbolic", "success" },
  [SEQ_STANDING_UNSTARTED] = { "seqedit-unstarted-symbolic", "dim-label" },
  [SEQ_STANDING_RESTARTS] = { "seqedit-restarts-symbolic", "dim-label" },
  [SEQ_STANDING_SHARED] = { "seqedit-shared-symbolic", "accent" },
  [SEQ_STANDING_IN_USE] = { "media-playback-start-symbolic", "accent" },
  [SEQ_STANDING_NOT_CONNECTED] = { "network-offline-symbolic", "dim-label" },
  [SEQ_STANDING_WARNING] = { "dialog-warning-symbolic", "warning" },
  [SEQ_STANDING_ERROR] = { "dialog-error-symbolic", "error" },
};

const char *
app_standing_get_icon(SeqStanding standing)
{
  return standings[standing].icon;
}

const char *
app_standing_get_style(SeqStanding standing)
{
  return standings[standing].style;
}

static void
app_item_finalize(GObject *object)
{
  AppItem *self = APP_ITEM(object);

  g_clear_object(&self->sequence);
  g_clear_pointer(&self->status, seq_status_free);
  g_free(self->title);
  g_free(self->state_path);
  g_free(self->haystack);
  g_free(self->identity);
  G_OBJECT_CLASS(app_item_parent_class)->finalize(object);
}

static void
app_item_class_init(AppItemClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = app_item_finalize;
}

static void
app_item_init(AppItem *self)
{
}

AppItem *
app_item_new(SeqSequence *sequence)
{
  AppItem *self = g_object_new(APP_TYPE_ITEM, NULL);

  self->sequence = g_object_ref(sequence);
  return self;
}

AppItem *
app_item_new_note(const char *title, const char *state_path, const SeqStatus *status)
{
  AppItem *self = g_object_new(APP_TYPE_ITEM, NULL);

  self->title = g_strdup(title);
  self->state_path = g_strdup(state_path);
  self->status = status != NULL ? seq_status_copy(status) : NULL;
  return self;
}

AppItem *
app_item_new_heading(const char *title)
{
  AppItem *self = app_item_new_note(title, NULL, NULL);

  self->is_heading = TRUE;
  return self;
}

SeqSequence *
app_item_get_sequence(AppItem *self)
{
  return self->sequence;
}

static void
set_sequence(AppItem *self, SeqSequence *sequence)
{
  if (sequence == self->sequence)
    return;
  /* One store's value must never be shown for another. */
  if (g_strcmp0(seq_sequence_get_store_key(sequence), seq_sequence_get_store_key(self->sequence)) != 0)
    g_clear_pointer(&self->status, seq_status_free);
  g_set_object(&self->sequence, sequence);
  g_clear_pointer(&self->haystack, g_free);
}

const char *
app_item_get_title(AppItem *self)
{
  return self->sequence != NULL ? seq_sequence_get_title(self->sequence) : self->title;
}

const char *
app_item_get_detail(AppItem *self)
{
  const char *name = self->sequence != NULL ? seq_sequence_get_name(self->sequence) : NULL;
  const char *title = app_item_get_title(self);

  if (self->is_heading)
    return self->member_count;
  if (name != NULL && strcmp(name, title) != 0)
    return name;
  if (self->sequence != NULL && self->name_repeats &&
      g_strcmp0(seq_sequence_get_id(self->sequence), title) != 0)
    return seq_sequence_get_id(self->sequence);
  return NULL;
}

const char *
app_item_get_state_path(AppItem *self)
{
  return self->sequence != NULL ? seq_sequence_get_state_path(self->sequence) : self->state_path;
}

const SeqStatus *
app_item_get_status(AppItem *self)
{
  return self->status;
}

static gboolean
statuses_are_equal(const SeqStatus *a, const SeqStatus *b)
{
  return a->standing == b->standing && a->position.known == b->position.known &&
         a->position.next == b->position.next && a->position.exists == b->position.exists &&
         a->position.exact == b->position.exact && a->position.in_use == b->position.in_use &&
         g_strcmp0(a->summary, b->summary) == 0 && g_strcmp0(a->problem, b->problem) == 0;
}

gboolean
app_item_set_status(AppItem *self, const SeqStatus *status)
{
  if (self->status != NULL && statuses_are_equal(self->status, status))
    return FALSE;
  g_clear_pointer(&self->status, seq_status_free);
  g_clear_pointer(&self->haystack, g_free);
  self->status = seq_status_copy(status);
  return TRUE;
}

static void
add_hay(GString *hay, const char *text)
{
  if (text != NULL)
    g_string_append_c(g_string_append(hay, text), '\n');
}

static char *
make_haystack(AppItem *self)
{
  g_autoptr(GString) hay = g_string_new(NULL);
  g_autofree char *valid = NULL;

  add_hay(hay, app_item_get_title(self));
  add_hay(hay, app_item_get_detail(self));
  add_hay(hay, self->status != NULL ? self->status->summary : NULL);
  if (self->sequence != NULL) {
    const char *root = seq_sequence_get_root(self->sequence);
    const char *paths[] = { seq_sequence_get_path(self->sequence),
                            seq_sequence_get_config_path(self->sequence),
                            seq_sequence_get_state_path(self->sequence) };

    for (guint i = 0; i < G_N_ELEMENTS(paths); i++)
      add_hay(hay, paths[i] != NULL ? seq_path_relative(root, paths[i]) : NULL);
  }
  valid = g_utf8_make_valid(hay->str, -1);
  return g_str_is_ascii(valid) ? g_ascii_strdown(valid, -1) : g_utf8_casefold(valid, -1);
}

GStrv
app_search_split(const char *text)
{
  g_autofree char *folded = g_utf8_casefold(text, -1);

  return g_strsplit(g_strstrip(folded), " ", -1);
}

gboolean
app_item_matches(AppItem *self, GStrv words)
{
  if (*words != NULL && self->haystack == NULL)
    self->haystack = make_haystack(self);
  for (; *words != NULL; words++) {
    if (strstr(self->haystack, *words) == NULL)
      return FALSE;
  }
  return TRUE;
}

/* Its file and id; the ordinal tells apart those whose id repeats. */
static char *
make_identity(SeqSequence *sequence, GHashTable *taken)
{
  const char *id = seq_sequence_is_shared(sequence) ? NULL : seq_sequence_get_id(sequence);
  g_autofree char *plain = g_strconcat(seq_sequence_get_path(sequence), "\n", id, NULL);

  if (!g_hash_table_contains(taken, plain))
    return g_steal_pointer(&plain);
  return g_strdup_printf("%s\n%u", plain, seq_sequence_get_ordinal(sequence));
}

static void
find_repeated_names(GPtrArray *items)
{
  g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);

  for (guint i = 0; i < items->len; i++) {
    AppItem *item = items->pdata[i];
    AppItem *earlier = g_hash_table_lookup(named, app_item_get_title(item));

    item->name_repeats = earlier != NULL && strcmp(seq_sequence_get_path(earlier->sequence),
                                                   seq_sequence_get_path(item->sequence)) == 0;
    if (item->name_repeats)
      earlier->name_repeats = TRUE;
    g_hash_table_insert(named, (gpointer)app_item_get_title(item), item);
  }
}

GPtrArray *
app_items_renew(GPtrArray *former, GPtrArray *sequences)
{
  g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
  GPtrArray *items = g_ptr_array_new_full(sequences->len, g_object_unref);

  for (guint i = 0; i < former->len; i++) {
    AppItem *item = former->pdata[i];

    if (item->identity != NULL)
      g_hash_table_insert(known, item->identity, item);
  }
  for (guint i = 0; i < sequences->len; i++) {
    g_autofree char *identity = make_identity(sequences->pdata[i], taken);
    AppItem *item = g_hash_table_lookup(known, identity);

    if (item != NULL) {
      set_sequence(g_object_ref(item), sequences->pdata[i]);
    } else {
      item = app_item_new(sequences->pdata[i]);
      item->identity = g_steal_pointer(&identity);
    }
    g_hash_table_add(taken, item->identity);
    g_ptr_array_add(items, item);
  }
  find_repeated_names(items);
  return items;
}

GPtrArray *
app_items_dup_sequences(GPtrArray *items)
{
  GPtrArray *sequences = g_ptr_array_new_full(items->len, g_object_unref);

  for (guint i = 0; i < items->len; i++) {
    AppItem *item = items->pdata[i];

    if (item->sequence != NULL)
      g_ptr_array_add(sequences, g_object_ref(item->sequence));
  }
  return sequences;
}
