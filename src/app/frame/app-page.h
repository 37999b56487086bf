/* What a tab holds. On its own it wraps a feature's page; a file's tab and the table derive from it. */
#pragma once

#include "app/frame/app-window.h"

typedef struct _AppList AppList;

#define APP_TYPE_PAGE (app_page_get_type())
G_DECLARE_DERIVABLE_TYPE(AppPage, app_page, APP, PAGE, AdwBin)

struct _AppPageClass {
  AdwBinClass parent_class;

  /* It is in front, and the index may be new. With `all`, do not rely on the index to show what changed. */
  void (*reload)(AppPage *self, gboolean all);
};

/* `id` is an entry's id or a file's path. */
gpointer app_page_new(GType type, AppWindow *window, const char *id);
AppWindow *app_page_get_window(AppPage *self);
const char *app_page_get_id(AppPage *self);
void app_page_reload(AppPage *self, gboolean all);
/* Returns whether it has something to give the keyboard to. */
gboolean app_page_focus(AppPage *self);

/* A page with a list takes its selection from that. */
void app_page_set_list(AppPage *self, AppList *list);
AppList *app_page_get_list(AppPage *self);

/* The selection, as AppItems and as their SeqSequences. Setting it emits "selection-changed". */
void app_page_set_selected_items(AppPage *self, GPtrArray *items);
GPtrArray *app_page_get_selected_items(AppPage *self);
GPtrArray *app_page_get_selection(AppPage *self);

/* Every AppItem whose status the page shows. */
GPtrArray *app_page_get_items(AppPage *self);
