/* Read-only, highlighted views of code and diffs. Passwords in the text are masked. */
#pragma once

#include <gtk/gtk.h>

/* Bytes of the text. */
typedef struct {
  gsize start;
  gsize end;
} AppRange;

typedef struct {
  const char *text;     /* UTF-8 */
  const char *language; /* a GtkSourceView id such as "xml", "java", "sql" or "diff"; or NULL */
  guint line;           /* scrolled to and highlighted, from 1; 0 for the first mark or the top */
  const AppRange *marks;
  guint mark_count;
} AppSource;

/* Scrolls by itself. */
GtkWidget *app_source_view_new(const AppSource *source);
/* The same in a dialog; `parent` is any widget of a window. */
void app_show_source(gpointer parent, const char *title, const AppSource *source);
/* For the text of a definition or parameter file, which is XML or lines of names and values. */
const char *app_source_guess_language(const char *text);
