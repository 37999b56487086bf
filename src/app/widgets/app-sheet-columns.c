/* How wide a sheet's columns are, which of them fit, and how they order its rows. */
#include "app/widgets/app-sheet-private.h"

#include <seqfile.h>

#define WIDEST_CHARS 48
#define SPARE_AT_MOST 24
#define SAMPLED_ROWS 500

typedef struct {
  gpointer row;
  gint64 number;
  char *text; /* NULL for a number */
} SortKey;

static char *
dup_whole_text(AppSheet *self, gpointer row, guint column)
{
  AppCell cell = { 0 };
  g_autofree char *text = self->source->dup_cell(self->owner, row, column, &cell);

  return g_strjoin("  ", text != NULL ? text : "", cell.detail, NULL);
}

static int
compare_keys(gconstpointer first, gconstpointer second, gpointer sheet)
{
  const SortKey *a = APP_SHEET(sheet)->descending ? second : first;
  const SortKey *b = APP_SHEET(sheet)->descending ? first : second;

  if ((a->text == NULL) != (b->text == NULL))
    return a->text == NULL ? -1 : 1;
  return a->text == NULL ? (a->number > b->number) - (a->number < b->number) : strcmp(a->text, b->text);
}

void
app_sheet_sort(AppSheet *self, GPtrArray *rows)
{
  g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(SortKey));

  for (guint i = 0; self->sorted_by >= 0 && i < rows->len; i++) {
    g_autofree char *text = dup_whole_text(self, rows->pdata[i], (guint)self->sorted_by);
    g_autofree char *folded = g_utf8_casefold(text, -1);
    SortKey key = { rows->pdata[i] };

    if (!app_sheet_get_column(self, (guint)self->sorted_by)->spec.numeric ||
        !seq_number_parse(text, &key.number, NULL))
      key.text = g_utf8_collate_key_for_filename(folded, -1);
    g_array_append_val(keys, key);
  }
  g_array_sort_with_data(keys, compare_keys, self);
  for (guint i = 0; i < keys->len; i++) {
    rows->pdata[i] = g_array_index(keys, SortKey, i).row;
    g_free(g_array_index(keys, SortKey, i).text);
  }
}

const char *
app_sheet_get_arrow(AppSheet *self, guint column)
{
  if ((int)column != self->sorted_by)
    return NULL;
  return self->descending ? "↓" : "↑";
}

static int
get_text_width(PangoLayout *layout, const char *text)
{
  int width;

  pango_layout_set_text(layout, text, -1);
  pango_layout_get_pixel_size(layout, &width, NULL);
  return width;
}

/* Of a long list a sample will do, but for the numbers that always stay: those are never shortened. */
static char *
dup_longest_text(AppSheet *self, GPtrArray *rows, guint column, gboolean without_folders)
{
  const AppSheetColumn *spec = &app_sheet_get_column(self, column)->spec;
  guint stride = spec->numeric && spec->rank == 0 ? 1 : 1 + rows->len / SAMPLED_ROWS;
  char *longest = g_strdup("");

  for (guint i = 0; i < rows->len && strlen(longest) < WIDEST_CHARS; i += stride) {
    g_autofree char *text = dup_whole_text(self, rows->pdata[i], column);
    const char *slash = without_folders ? strrchr(text, G_DIR_SEPARATOR) : NULL;
    const char *shown = slash != NULL ? slash + 1 : text;

    if (strlen(shown) > strlen(longest)) {
      g_free(longest);
      longest = g_strdup(shown);
    }
  }
  return longest;
}

void
app_sheet_measure_columns(AppSheet *self, GPtrArray *rows)
{
  g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(self->owner, NULL);
  int digit = get_text_width(layout, "0");

  for (guint i = 0; i < self->columns->len; i++) {
    AppSizedColumn *column = app_sheet_get_column(self, i);
    g_autofree char *longest = dup_longest_text(self, rows, i, column->spec.has_paths);
    g_autofree char *path = column->spec.has_paths ? dup_longest_text(self, rows, i, FALSE) : NULL;
    g_autofree char *heading = g_strjoin("  ", column->spec.title, app_sheet_get_arrow(self, i), NULL);
    int title = get_text_width(layout, heading) + 2 * APP_CELL_MARGIN;
    int around = (column->spec.has_icons ? APP_CELL_ICON_ROOM : 0) + 2 * APP_CELL_MARGIN;
    int least = column->spec.least_chars * digit;
    /* Another text of that length may be a little wider. */
    int text = column->spec.numeric && seq_number_parse(longest, &(gint64){ 0 }, NULL)
                   ? (int)strlen(longest) * digit + digit / 2
                   : MIN(get_text_width(layout, longest) + digit, WIDEST_CHARS * digit);

    column->wished_width = MAX(around + text, title);
    column->whole_width =
        MAX(column->wished_width, path != NULL ? around + get_text_width(layout, path) + digit : 0);
    column->least_width = MAX(around + (least > 0 ? MIN(text, least) : text), title);
  }
}

/* In the order of their ranks, columns get their least widths if they fit. Returns the sum of those. */
static int
choose_columns(AppSheet *self, int *out_wished)
{
  int least = 0;

  *out_wished = 0;
  for (int rank = 0; rank < (int)self->columns->len; rank++) {
    for (guint i = 0; i < self->columns->len; i++) {
      AppSizedColumn *column = app_sheet_get_column(self, i);
      gboolean fits = rank == 0 || least + column->least_width <= self->width;

      if (column->spec.rank != rank)
        continue;
      column->width = fits ? column->least_width : 0;
      least += column->width;
      *out_wished += fits ? column->wished_width : 0;
    }
  }
  return least;
}

/* Paths get their folders, column by column, while there is room. Returns what is left of it. */
static int
widen_paths(AppSheet *self, int room)
{
  for (guint i = 0; i < self->columns->len; i++) {
    AppSizedColumn *column = app_sheet_get_column(self, i);
    int more = column->whole_width - column->wished_width;

    if (column->width > 0 && more <= room) {
      column->width += more;
      room -= more;
    }
  }
  return room;
}

void
app_sheet_fit_columns(AppSheet *self)
{
  int wished;
  int least = choose_columns(self, &wished);
  double share = wished > least ? CLAMP((double)(self->width - least) / (wished - least), 0, 1) : 0;
  int spare = widen_paths(self, self->width - wished) / (int)MAX(self->columns->len, 1);

  for (guint i = 0; i < self->columns->len; i++) {
    AppSizedColumn *column = app_sheet_get_column(self, i);

    if (column->width > 0)
      column->width +=
          (int)(share * (column->wished_width - column->least_width)) + CLAMP(spare, 0, SPARE_AT_MOST);
  }
}
