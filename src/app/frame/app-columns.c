#include "app/frame/app-columns.h"

#include "app/frame/app-item-private.h"
#include "app/widgets/app-rows.h"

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
dup_name(AppWindow *window, AppItem *item, AppCell *cell)
{
  cell->detail = app_item_get_detail(item);
  if (item->is_heading) {
    cell->icon = item->collapsed ? "pan-end-symbolic" : "pan-down-symbolic";
  } else if (item->sequence != NULL) {
    cell->icon =
        seq_sequence_is_linked(item->sequence) ? "seqedit-link-symbolic" : "seqedit-sequence-symbolic";
    cell->icon_style = "dim-label";
  }
  return g_strdup(app_item_get_title(item));
}

static char *
dup_status(AppWindow *window, AppItem *item, AppCell *cell)
{
  AppMark mark = app_item_get_mark(item, window);

  cell->icon = mark.summary != NULL ? app_standing_get_icon(mark.standing) : NULL;
  cell->icon_style = app_standing_get_style(mark.standing);
  cell->explanation = mark.message;
  return g_strdup(mark.summary);
}

/* It has one of the last three. */
typedef struct {
  guint places;
  AppSheetColumn look;
  char *(*dup_text)(AppWindow *window, AppItem *item);
  char *(*dup_with_icon)(AppWindow *window, AppItem *item, AppCell *cell);
  const AppColumn *of_feature;
} Column;

enum {
  IN_OUTLINE = 1 << 0,
  IN_TABLE = 1 << 1,
  IN_BOTH = IN_OUTLINE | IN_TABLE
};

#define FEATURE_RANK 2

/* Features' columns go before the last. */
static const Column built_in[] = {
  { IN_BOTH, { N_("Name"), 0, 11, .has_icons = TRUE }, .dup_with_icon = dup_name },
  { IN_TABLE, { N_("Defined In"), 1, 12, .has_paths = TRUE }, dup_defined_in },
  { IN_TABLE, { N_("Where"), 3 }, dup_where },
  { IN_OUTLINE, { N_("Where"), 1, 13 }, dup_where_with_link },
  { IN_OUTLINE, { N_("Persistent"), 6 }, dup_persistent },
  { IN_OUTLINE, { N_("Start"), 5, .numeric = TRUE }, dup_start },
  { IN_BOTH, { N_("Step"), 4, .numeric = TRUE }, dup_step },
  { IN_BOTH, { N_("Next Value"), 0, .numeric = TRUE }, dup_next },
  { IN_TABLE, { N_("State File"), 5, 9, .has_paths = TRUE }, dup_state_file },
  { IN_BOTH, { N_("Status"), 0, 12, .has_icons = TRUE, .expands = TRUE }, .dup_with_icon = dup_status },
};

static void
add_feature_columns(GArray *columns)
{
  for (const AppFeature *const *feature = app_features; *feature != NULL; feature++) {
    for (const AppColumn *extra = (*feature)->columns; extra != NULL && extra->title != NULL; extra++) {
      Column column = { .look = { extra->title, FEATURE_RANK, .numeric = extra->numeric },
                        .of_feature = extra };

      g_array_append_val(columns, column);
    }
  }
}

GArray *
app_columns_install(AppSheet *sheet, AppWindow *window, gboolean is_table)
{
  GArray *columns = g_array_new(FALSE, FALSE, sizeof(Column));
  g_autofree AppSheetColumn *looks = NULL;

  for (guint i = 0; i < G_N_ELEMENTS(built_in); i++) {
    if (is_table && i == G_N_ELEMENTS(built_in) - 1)
      add_feature_columns(columns);
    if (built_in[i].places & (is_table ? IN_TABLE : IN_OUTLINE))
      g_array_append_val(columns, built_in[i]);
  }
  looks = g_new(AppSheetColumn, columns->len);
  for (guint i = 0; i < columns->len; i++) {
    looks[i] = g_array_index(columns, Column, i).look;
    looks[i].title = _(looks[i].title);
  }
  app_sheet_set_columns(sheet, looks, columns->len, app_window_get_page_width(window));
  return columns;
}

char *
app_columns_dup_cell(GArray *columns, guint position, AppWindow *window, AppItem *item, AppCell *cell)
{
  const Column *column = &g_array_index(columns, Column, position);

  if (column->of_feature != NULL)
    return item->sequence != NULL ? column->of_feature->dup_text(window, item->sequence) : NULL;
  return column->dup_text != NULL ? column->dup_text(window, item)
                                  : column->dup_with_icon(window, item, cell);
}

static char *
describe(AppItem *item, AppWindow *window, gboolean with_file)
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

gboolean
app_item_present(AppItem *item, AppWindow *window, GtkWidget *row, gboolean with_file)
{
  g_autofree char *description = describe(item, window, with_file);

  app_set_accessible_name(row, description);
  app_set_style(row, "group-heading", item->is_heading);
  app_rows_set_expanded(row, item->is_heading, !item->collapsed);
  return item->is_heading;
}
