#include "app/frame/app-column-texts.h"

#include "app/frame/app-item-private.h"

AppMark
app_item_get_mark(AppItem *item, AppWindow *window)
{
  AppMark gravest = { SEQ_STANDING_STORED, NULL, NULL };

  if (item->status != NULL)
    gravest = (AppMark){ item->status->standing, item->status->summary, item->status->problem };
  for (const AppFeature *const *feature = app_features; item->sequence != NULL && *feature != NULL;
       feature++) {
    AppMark mark = { 0 };

    if ((*feature)->mark_sequence != NULL && (*feature)->mark_sequence(window, item->sequence, &mark) &&
        mark.standing > gravest.standing)
      gravest = mark;
  }
  return gravest;
}

static char *
dup_name(AppWindow *window, AppItem *item)
{
  return g_strjoin(" ", app_item_get_title(item), app_item_get_detail(item), NULL);
}

static char *
dup_defined_in(AppWindow *window, AppItem *item)
{
  return item->sequence != NULL ? app_window_dup_label(window, seq_sequence_get_path(item->sequence)) : NULL;
}

static char *
dup_where(AppWindow *window, AppItem *item)
{
  if (item->sequence == NULL)
    return NULL;
  if (seq_sequence_is_shared(item->sequence))
    return g_strdup(C_("where a sequence is defined", "shared"));
  return g_strdup(seq_sequence_is_linked(item->sequence) ? _("linked") : _("internal"));
}

static char *
dup_where_with_link(AppWindow *window, AppItem *item)
{
  g_autofree char *name = NULL;
  const char *config;

  if (item->sequence == NULL || !seq_sequence_is_linked(item->sequence))
    return dup_where(window, item);
  config = seq_sequence_get_config_path(item->sequence);
  name = g_filename_display_basename(config != NULL ? config : seq_sequence_get_config_url(item->sequence));
  return g_strdup_printf(_("linked to %s"), name);
}

static char *
dup_persistent(AppWindow *window, AppItem *item)
{
  if (item->sequence == NULL)
    return NULL;
  return g_strdup(seq_sequence_is_persistent(item->sequence) ? _("yes") : _("no"));
}

static char *
dup_field(AppItem *item, const char *key)
{
  const char *value;

  if (item->sequence == NULL)
    return NULL;
  value = seq_fields_get(seq_sequence_get_resolved(item->sequence), key);
  if (value == NULL && seq_sequence_get_problem_count(item->sequence) > 0)
    value = seq_fields_get(seq_sequence_get_fields(item->sequence), key);
  return g_strdup(value);
}

static char *
dup_start(AppWindow *window, AppItem *item)
{
  return dup_field(item, SEQ_FIELD_START);
}

static char *
dup_step(AppWindow *window, AppItem *item)
{
  if (item->status != NULL && item->status->position.known && item->status->position.step != 0)
    return seq_number_format(item->status->position.step);
  return dup_field(item, SEQ_FIELD_STEP);
}

static char *
dup_next(AppWindow *window, AppItem *item)
{
  if (item->status == NULL)
    return NULL;
  return item->status->position.known ? seq_number_format(item->status->position.next) : g_strdup("–");
}

static char *
dup_state_file(AppWindow *window, AppItem *item)
{
  const char *path = app_item_get_state_path(item);

  return path != NULL ? app_window_dup_label(window, path) : NULL;
}

static char *
dup_status(AppWindow *window, AppItem *item)
{
  return g_strdup(app_item_get_mark(item, window).summary);
}

#define IN_BOTH (APP_COLUMN_IN_OUTLINE | APP_COLUMN_IN_TABLE)

const AppColumnSpec app_column_specs[] = {
  { N_("Name"), IN_BOTH | APP_COLUMN_IS_NAME, 0, 13, dup_name },
  { N_("Defined In"), APP_COLUMN_IN_TABLE, 1, 12, dup_defined_in },
  { N_("Where"), APP_COLUMN_IN_TABLE, 6, 0, dup_where },
  { N_("Where"), APP_COLUMN_IN_OUTLINE, 1, 13, dup_where_with_link },
  { N_("Persistent"), APP_COLUMN_IN_OUTLINE, 6, 0, dup_persistent },
  { N_("Start"), APP_COLUMN_IN_OUTLINE | APP_COLUMN_NUMERIC, 5, 0, dup_start },
  { N_("Step"), IN_BOTH | APP_COLUMN_NUMERIC, 4, 0, dup_step },
  { N_("Next Value"), IN_BOTH | APP_COLUMN_NUMERIC, 0, 0, dup_next },
  { N_("State File"), APP_COLUMN_IN_TABLE, 5, 10, dup_state_file },
  { N_("Status"), IN_BOTH | APP_COLUMN_IS_STATUS, 0, 14, dup_status },
  { NULL },
};

char *
app_item_describe(AppItem *item, AppWindow *window, gboolean with_file)
{
  GString *text = g_string_new(app_item_get_title(item));
  g_autofree char *where = dup_where_with_link(window, item);
  g_autofree char *value = dup_next(window, item);
  g_autofree char *next = item->status != NULL && item->status->position.known
                              ? g_strdup_printf(_("next value %s"), value)
                              : NULL;
  g_autofree char *file = with_file ? dup_defined_in(window, item) : NULL;
  const char *parts[] = { app_item_get_detail(item), file, where, next,
                          app_item_get_mark(item, window).summary };

  for (guint i = 0; i < G_N_ELEMENTS(parts); i++) {
    if (parts[i] != NULL)
      g_string_append_printf(text, ", %s", parts[i]);
  }
  return g_string_free(text, FALSE);
}
