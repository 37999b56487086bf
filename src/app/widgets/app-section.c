#include "app/widgets/app-section.h"

#include <glib/gi18n.h>

#define SHORT_TEXT 40
#define SHORT_WORD 20
#define WORD_ENDS " /"

/* To measure a text that may break anywhere takes the square of its length: 30 ms for a sentence. */
static void
choose_wrapping(GtkLabel *label)
{
  const char *text = gtk_label_get_text(label);
  gboolean by_words = strlen(text) > SHORT_TEXT;

  for (const char *word = text; *word != '\0' && by_words; word += strspn(word, WORD_ENDS)) {
    by_words = strcspn(word, WORD_ENDS) <= SHORT_WORD;
    word += strcspn(word, WORD_ENDS);
  }
  gtk_label_set_wrap_mode(label, by_words ? PANGO_WRAP_WORD : PANGO_WRAP_WORD_CHAR);
}

GtkWidget *
app_label_new(const char *text, const char *style)
{
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, NULL);
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();

  /* A hyphen would read as part of a path, or as a minus. */
  pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
  gtk_label_set_attributes(GTK_LABEL(label), attributes);
  choose_wrapping(GTK_LABEL(label));
  g_signal_connect(label, "notify::label", G_CALLBACK(choose_wrapping), NULL);
  if (style != NULL)
    gtk_widget_add_css_class(label, style);
  return label;
}

GtkWidget *
app_line_new(const char *text, const char *style)
{
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);

  if (style != NULL)
    gtk_widget_add_css_class(label, style);
  return label;
}

void
app_set_accessible_name(gpointer widget, const char *name)
{
  gtk_accessible_update_property(widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void
app_name_inner_buttons(GtkWidget *widget, const char *icon, const char *name)
{
  if (GTK_IS_BUTTON(widget) && g_strcmp0(gtk_button_get_icon_name(GTK_BUTTON(widget)), icon) == 0)
    app_set_accessible_name(widget, name);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
       child = gtk_widget_get_next_sibling(child))
    app_name_inner_buttons(child, icon, name);
}

static void
follow_mapping_cb(GtkWidget *widget)
{
  gtk_accessible_update_state(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_STATE_HIDDEN,
                              !gtk_widget_get_mapped(widget), -1);
}

void
app_hide_while_unmapped(GtkWidget *widget)
{
  g_signal_connect_after(widget, "map", G_CALLBACK(follow_mapping_cb), NULL);
  g_signal_connect_after(widget, "unmap", G_CALLBACK(follow_mapping_cb), NULL);
  follow_mapping_cb(widget);
}

void
app_set_style(gpointer widget, const char *style, gboolean enabled)
{
  if (enabled)
    gtk_widget_add_css_class(widget, style);
  else
    gtk_widget_remove_css_class(widget, style);
}

GtkWidget *
app_icon_new(const char *icon)
{
  return g_object_new(GTK_TYPE_IMAGE, "icon-name", icon, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                      NULL);
}

GtkWidget *
app_icon_button_new(const char *icon, const char *label)
{
  GtkWidget *button = gtk_button_new_from_icon_name(icon);

  gtk_widget_add_css_class(button, "flat");
  gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
  gtk_widget_set_tooltip_text(button, label);
  app_set_accessible_name(button, label);
  return button;
}

GtkWidget *
app_remark_new(const char *icon, const char *style, const char *text)
{
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *image = app_icon_new(icon);

  gtk_widget_add_css_class(box, "remark");
  gtk_widget_set_valign(image, GTK_ALIGN_START);
  if (style != NULL)
    gtk_widget_add_css_class(image, style);
  gtk_box_append(GTK_BOX(box), image);
  gtk_widget_set_hexpand(app_section_add_text(box, text, NULL), TRUE);
  return box;
}

void
app_box_add_remarks(GtkWidget *box, const char *icon, const char *style, GStrv texts, guint at_most)
{
  guint count = g_strv_length(texts);

  for (guint i = 0; i < MIN(count, at_most); i++)
    gtk_box_append(GTK_BOX(box), app_remark_new(icon, style, texts[i]));
  if (count > at_most) {
    guint left = count - at_most;
    g_autofree char *more = g_strdup_printf(ngettext("and %u more", "and %u more", left), left);

    gtk_box_append(GTK_BOX(box), app_label_new(more, "dim-label"));
  }
}

static void
remove_from(GtkWidget *box, GtkWidget *child)
{
  while (child != NULL) {
    GtkWidget *next = gtk_widget_get_next_sibling(child);

    gtk_box_remove(GTK_BOX(box), child);
    child = next;
  }
}

void
app_box_clear(GtkWidget *box)
{
  remove_from(box, gtk_widget_get_first_child(box));
}

GtkWidget *
app_section_new(const char *title)
{
  GtkWidget *section = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);

  gtk_widget_add_css_class(section, "section");
  app_section_add_text(section, title, "heading");
  return section;
}

void
app_section_set_title(GtkWidget *section, const char *title)
{
  gtk_label_set_text(GTK_LABEL(gtk_widget_get_first_child(section)), title);
}

void
app_section_clear(GtkWidget *section)
{
  remove_from(section, gtk_widget_get_next_sibling(gtk_widget_get_first_child(section)));
}

void
app_section_add(GtkWidget *section, GtkWidget *widget)
{
  gtk_box_append(GTK_BOX(section), widget);
}

GtkWidget *
app_section_add_text(GtkWidget *section, const char *text, const char *style)
{
  GtkWidget *label = app_label_new(text, style);

  app_section_add(section, label);
  return label;
}

void
app_section_add_value(GtkWidget *section, const char *name, const char *value)
{
  GtkWidget *row;
  GtkWidget *name_label;
  GtkWidget *value_label;
  gboolean is_long;

  if (value == NULL)
    return;
  is_long = g_utf8_strlen(name, -1) + g_utf8_strlen(value, -1) > 28;
  row = gtk_box_new(is_long ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL, is_long ? 0 : 12);
  name_label = app_label_new(name, "dim-label");
  value_label = app_label_new(value, "numeric");
  gtk_widget_set_hexpand(name_label, TRUE);
  /* The pointer can copy it, but it is no stop for Tab. */
  gtk_label_set_selectable(GTK_LABEL(value_label), TRUE);
  gtk_widget_set_focusable(value_label, FALSE);
  gtk_box_append(GTK_BOX(row), name_label);
  gtk_box_append(GTK_BOX(row), value_label);
  app_section_add(section, row);
}

GtkWidget *
app_section_add_link(GtkWidget *section, const char *title, const char *subtitle)
{
  GtkWidget *button = gtk_button_new();
  GtkWidget *lines = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  g_autofree char *name = g_strjoin(", ", title, subtitle, NULL);

  gtk_box_append(GTK_BOX(lines), app_line_new(title, NULL));
  if (subtitle != NULL)
    gtk_box_append(GTK_BOX(lines), app_line_new(subtitle, "subline"));
  gtk_button_set_child(GTK_BUTTON(button), lines);
  gtk_widget_add_css_class(button, "flat");
  gtk_widget_add_css_class(button, "section-link");
  gtk_widget_set_tooltip_text(button, name);
  app_set_accessible_name(button, name);
  app_section_add(section, button);
  return button;
}

GtkWidget *
app_empty_page_new(const char *icon, const char *title, const char *description)
{
  g_autofree char *markup = g_markup_escape_text(description, -1);
  GtkWidget *page = g_object_new(ADW_TYPE_STATUS_PAGE, "icon-name", icon, "title", title, "description",
                                 markup, "vexpand", TRUE, NULL);

  gtk_widget_add_css_class(page, "compact");
  return page;
}
