/* What the probes share. Each is preloaded into a GTK program. */
#pragma once

#include <gtk/gtk.h>

/* The first widget of that type that is on the screen, or NULL. */
static inline GtkWidget *
probe_find(GtkWidget *widget, const char *type)
{
  GtkWidget *found = g_str_equal(G_OBJECT_TYPE_NAME(widget), type) ? widget : NULL;

  if (!gtk_widget_get_mapped(widget))
    return NULL;
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling(child))
    found = probe_find(child, type);
  return found;
}

/* Hears that signal of every frame clock, in this program but not in those that it starts. */
static inline void
probe_hook(const char *signal, GSignalEmissionHook hook)
{
  g_unsetenv("LD_PRELOAD");
  g_type_class_ref(GDK_TYPE_FRAME_CLOCK);
  g_signal_add_emission_hook(g_signal_lookup(signal, GDK_TYPE_FRAME_CLOCK), 0, hook, NULL, NULL);
}
