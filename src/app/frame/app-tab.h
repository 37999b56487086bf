/* A file's tab: its outline, and for a job an area above that.
 *
 * Signals, without arguments:
 *   "document-changed"   app_tab_get_document() is new; the outline already lists its sequences
 *   "selection-changed"
 *
 * A dragged outline row offers a SEQ_TYPE_SEQUENCE. A file dragged from the explorer offers a G_TYPE_FILE,
 * and a shared definition its SEQ_TYPE_SEQUENCE too. */
#pragma once

#include "app/frame/app-page.h"

#define APP_TYPE_TAB (app_tab_get_type())
G_DECLARE_FINAL_TYPE(AppTab, app_tab, APP, TAB, AppPage)

AppTab *app_tab_new(AppWindow *window, const char *path);
const char *app_tab_get_path(AppTab *self);
/* NULL while it loads, and if the file cannot be read. */
SeqDocument *app_tab_get_document(AppTab *self);

/* The area above the outline; NULL takes it away. */
void app_tab_set_canvas(AppTab *self, GtkWidget *canvas);
GtkWidget *app_tab_get_canvas(AppTab *self);

/* SeqSequences of the tab's document. */
GPtrArray *app_tab_get_selection(AppTab *self);
void app_tab_set_selection(AppTab *self, GPtrArray *sequences);
/* Selects the sequence that is defined at a line, once the document is loaded. */
void app_tab_select_line(AppTab *self, guint line);
