#include "app/widgets/app-source.h"

#include "app/widgets/app-dialog.h"
#include "app/widgets/app-section.h"

#include <glib/gi18n.h>
#include <gtksourceview/gtksource.h>
#include <seqfile.h>

/* Of a longer text, the part around the place of interest is shown. */
#define SHOWN_BYTES (2 * 1024 * 1024)

static void
follow_style_cb(GtkSourceBuffer *buffer, GParamSpec *property, AdwStyleManager *style)
{
  const char *name = adw_style_manager_get_dark(style) ? "Adwaita-dark" : "Adwaita";

  gtk_source_buffer_set_style_scheme(buffer, gtk_source_style_scheme_manager_get_scheme(
                                                 gtk_source_style_scheme_manager_get_default(), name));
}

static gsize
find_focus(const AppSource *source)
{
  const char *place = source->text;

  if (source->line == 0)
    return source->mark_count > 0 ? source->marks[0].start : 0;
  for (guint line = 1; line < source->line && strchr(place, '\n') != NULL; line++)
    place = strchr(place, '\n') + 1;
  return (gsize)(place - source->text);
}

/* Whole lines, so that masking sees each password with its name. */
static AppRange
find_shown(const char *text, gsize focus)
{
  gsize length = strlen(text);
  AppRange shown = { 0, length };

  if (length <= SHOWN_BYTES)
    return shown;
  shown.start = focus > SHOWN_BYTES / 2 ? focus - SHOWN_BYTES / 2 : 0;
  while (shown.start > 0 && text[shown.start - 1] != '\n')
    shown.start--;
  shown.end = MIN(length, focus + SHOWN_BYTES / 2);
  shown.end += strcspn(text + shown.end, "\n");
  return shown;
}

/* The place in the buffer of a byte of the text before it was masked. */
static void
locate(GtkTextBuffer *buffer, const char *text, gsize offset, GtkTextIter *out_iter)
{
  const char *line_start = text;
  g_autofree char *before = NULL;
  g_autofree char *masked = NULL;
  int line = 0;

  for (const char *end; (end = memchr(line_start, '\n', (gsize)(text + offset - line_start))) != NULL; line++)
    line_start = end + 1;
  before = g_utf8_make_valid(line_start, text + offset - line_start);
  masked = seq_secrets_mask(before);
  gtk_text_buffer_get_iter_at_line_offset(buffer, out_iter, line, (int)g_utf8_strlen(masked, -1));
}

static void
fill(GtkTextBuffer *buffer, const AppSource *source, AppRange shown, gsize focus)
{
  const GdkRGBA amber = { 0.96F, 0.76F, 0.07F, 0.4F };
  GtkTextTag *tag = gtk_text_buffer_create_tag(buffer, NULL, "background-rgba", &amber, NULL);
  const char *text = source->text + shown.start;
  g_autofree char *valid = g_utf8_make_valid(text, (gssize)(shown.end - shown.start));
  g_autofree char *masked = seq_secrets_mask(valid);
  GtkTextIter start;
  GtkTextIter end;

  gtk_text_buffer_set_text(buffer, masked, -1);
  for (guint i = 0; i < source->mark_count; i++) {
    if (source->marks[i].start < shown.start || source->marks[i].end > shown.end)
      continue;
    locate(buffer, text, source->marks[i].start - shown.start, &start);
    locate(buffer, text, source->marks[i].end - shown.start, &end);
    gtk_text_buffer_apply_tag(buffer, tag, &start, &end);
  }
  locate(buffer, text, MIN(focus, shown.end) - shown.start, &start);
  gtk_text_buffer_place_cursor(buffer, &start);
}

/* Not before the view has a size. */
static gboolean
scroll_to_cursor_cb(GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  GtkTextView *view = GTK_TEXT_VIEW(widget);

  if (gtk_widget_get_height(widget) == 0)
    return G_SOURCE_CONTINUE;
  gtk_text_view_scroll_to_mark(view, gtk_text_buffer_get_insert(gtk_text_view_get_buffer(view)), 0, TRUE, 0,
                               0.3);
  return G_SOURCE_REMOVE;
}

static GtkSourceBuffer *
buffer_new(const char *language)
{
  AdwStyleManager *style = adw_style_manager_get_default();
  GtkSourceBuffer *buffer;

  gtk_source_init();
  buffer =
      g_object_new(GTK_SOURCE_TYPE_BUFFER, "enable-undo", FALSE, "highlight-matching-brackets", FALSE, NULL);
  if (language != NULL)
    gtk_source_buffer_set_language(buffer, gtk_source_language_manager_get_language(
                                               gtk_source_language_manager_get_default(), language));
  g_signal_connect_object(style, "notify::dark", G_CALLBACK(follow_style_cb), buffer, G_CONNECT_SWAPPED);
  follow_style_cb(buffer, NULL, style);
  return buffer;
}

GtkWidget *
app_source_view_new(const AppSource *source)
{
  g_autoptr(GtkSourceBuffer) buffer = buffer_new(source->language);
  gsize focus = find_focus(source);
  AppRange shown = find_shown(source->text, focus);
  gboolean is_diff = g_strcmp0(source->language, "diff") == 0;
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *view;

  fill(GTK_TEXT_BUFFER(buffer), source, shown, focus);
  view = g_object_new(GTK_SOURCE_TYPE_VIEW, "buffer", buffer, "editable", FALSE, "monospace", TRUE,
                      "accepts-tab", FALSE, "wrap-mode", GTK_WRAP_WORD_CHAR, "show-line-numbers",
                      !is_diff && shown.start == 0, "highlight-current-line", source->line > 0, "tab-width",
                      4, "top-margin", 8, "bottom-margin", 8, "left-margin", 8, "right-margin", 8, NULL);
  gtk_widget_add_css_class(view, "source");
  app_set_accessible_name(view, is_diff ? _("Changes") : _("Source"));
  if (focus > 0)
    gtk_widget_add_tick_callback(view, scroll_to_cursor_cb, NULL, NULL);
  if (shown.start > 0 || source->text[shown.end] != '\0')
    gtk_box_append(GTK_BOX(box),
                   app_label_new(_("This text is long, so only a part of it is shown."), "notice"));
  gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "vexpand", TRUE, NULL));
  return box;
}

void
app_show_source(gpointer parent, const char *title, const AppSource *source)
{
  AppDialog *dialog = app_dialog_new(parent, title, NULL);

  app_dialog_set_body(dialog, app_source_view_new(source), 900, 600);
  gtk_window_present(GTK_WINDOW(dialog));
}

const char *
app_source_guess_language(const char *text)
{
  return text[strcspn(text, "<=")] == '<' ? "xml" : "ini";
}
