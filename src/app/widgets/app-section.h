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
/* Flat, with `label` as its tooltip and accessible name. */
GtkWidget *app_icon_button_new(const char *icon, const char *label);
void app_set_accessible_name(gpointer widget, const char *name);
