/* Stands for a row of a long list until that is first drawn. GTK makes 200 rows at once, of which few are seen. */
#pragma once

#include <gtk/gtk.h>

/* `height` is a guess. It keeps a reference to `object`. */
GtkWidget *app_lazy_new(GtkWidget *(*create)(GtkWidget *place, gpointer object), gpointer object, int height);
