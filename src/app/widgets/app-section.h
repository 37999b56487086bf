/* A titled part of the inspector, and small widgets that many places need. All text is plain. */
#pragma once

#include <adwaita.h>

GtkWidget *app_section_new(const char *title);
void app_section_set_title(GtkWidget *section, const char *title);
/* Removes all but the title. */
void app_section_clear(GtkWidget *section);
void app_section_add(GtkWidget *section, GtkWidget *widget);
/* A wrapping line; `style` is a style class such as "dim-label", or NULL. */
GtkWidget *app_section_add_text(GtkWidget *section, const char *text, const char *style);
/* A name and its value. A NULL value adds nothing. */
void app_section_add_value(GtkWidget *section, const char *name, const char *value);
/* A flat button of one or two lines, to connect "clicked" to. */
GtkWidget *app_section_add_link(GtkWidget *section, const char *title, const char *subtitle);

/* Left-aligned, and wraps anywhere if it must. */
GtkWidget *app_label_new(const char *text, const char *style);
/* Left-aligned, on one line, shortened in the middle if it must be. */
GtkWidget *app_line_new(const char *text, const char *style);
/* A decoration, which screen readers pass over. */
GtkWidget *app_icon_new(const char *icon);
/* An AdwStatusPage. */
GtkWidget *app_empty_page_new(const char *icon, const char *title, const char *description);
/* An icon with that style class, and a wrapping text. */
GtkWidget *app_remark_new(const char *icon, const char *style, const char *text);
void app_box_add_remarks(GtkWidget *box, const char *icon, const char *style, GStrv texts, guint at_most);
void app_box_clear(GtkWidget *box);
void app_set_style(gpointer widget, const char *style, gboolean enabled);
/* Flat, with `label` as its tooltip and accessible name. */
GtkWidget *app_icon_button_new(const char *icon, const char *label);
void app_set_accessible_name(gpointer widget, const char *name);
/* Names the buttons with that icon which the toolkit has put inside `widget`, and left without a name. */
void app_name_inner_buttons(GtkWidget *widget, const char *icon, const char *name);
/* From screen readers, which GTK 4.8 would show a tab in the background or a folded pane. */
void app_hide_while_unmapped(GtkWidget *widget);
