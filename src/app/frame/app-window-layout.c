/* The panes of a window that has a project. */
#include "app/frame/app-list.h"
#include "app/frame/app-table.h"
#include "app/frame/app-window-private.h"
#include "app/widgets/app-sizer.h"

static AdwFlap *
create_flap(GtkWidget *pane, int width, GtkPackType side, GtkWidget *content, GtkWidget *toggle)
{
  GtkWidget *sizer = app_sizer_new(pane, app_scale_to_text(width));
  AdwFlap *flap =
      g_object_new(ADW_TYPE_FLAP, "flap", sizer, "content", content, "flap-position", side, "separator",
                   gtk_separator_new(GTK_ORIENTATION_VERTICAL), "fold-threshold-policy",
                   ADW_FOLD_THRESHOLD_POLICY_NATURAL, "swipe-to-open", FALSE, NULL);

  gtk_widget_set_size_request(sizer, app_scale_to_text(width), -1);
  gtk_widget_add_css_class(sizer, "background");
  app_hide_while_unmapped(sizer);
  gtk_widget_set_hexpand(content, TRUE);
  g_object_bind_property(flap, "reveal-flap", toggle, "active",
                         G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  return flap;
}

static void
search_toggled_cb(AppWindow *self, GtkToggleButton *toggle)
{
  if (gtk_toggle_button_get_active(toggle))
    app_window_begin_search(self);
  else
    gtk_search_bar_set_search_mode(self->search_bar, FALSE);
}

static void
page_attached_cb(GtkWidget *tab_bar)
{
  app_name_inner_buttons(tab_bar, "window-close-symbolic", _("Close Tab"));
}

void
app_window_build_panes(AppWindow *self)
{
  GtkWidget *middle = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  AdwTabBar *tab_bar = g_object_new(ADW_TYPE_TAB_BAR, "autohide", FALSE, "expand-tabs", FALSE, NULL);

  self->tabs = adw_tab_view_new();
  /* Lists and text need these. */
  adw_tab_view_remove_shortcuts(
      self->tabs, ADW_TAB_VIEW_SHORTCUT_CONTROL_HOME | ADW_TAB_VIEW_SHORTCUT_CONTROL_END |
                      ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_HOME | ADW_TAB_VIEW_SHORTCUT_CONTROL_SHIFT_END);
  adw_tab_bar_set_view(tab_bar, self->tabs);
  g_signal_connect_object(self->tabs, "page-attached", G_CALLBACK(page_attached_cb), tab_bar,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gtk_widget_set_vexpand(GTK_WIDGET(self->tabs), TRUE);
  gtk_widget_add_css_class(middle, "view");
  gtk_widget_add_css_class(GTK_WIDGET(tab_bar), "inline");
  gtk_box_append(GTK_BOX(middle), GTK_WIDGET(tab_bar));
  gtk_box_append(GTK_BOX(middle), GTK_WIDGET(self->tabs));

  self->explorer = app_explorer_new(self);
  self->inspector = app_inspector_new(self);
  self->explorer_flap =
      create_flap(GTK_WIDGET(self->explorer), APP_EXPLORER_WIDTH, GTK_PACK_START,
                  app_sizer_new(middle, app_scale_to_text(APP_PAGE_WIDTH)), self->explorer_toggle);
  self->inspector_flap = create_flap(GTK_WIDGET(self->inspector), APP_INSPECTOR_WIDTH, GTK_PACK_END,
                                     GTK_WIDGET(self->explorer_flap), self->inspector_toggle);
  adw_bin_set_child(self->body, GTK_WIDGET(self->inspector_flap));
  g_signal_connect_swapped(self->search_toggle, "toggled", G_CALLBACK(search_toggled_cb), self);
  gtk_widget_set_visible(self->start_controls, TRUE);
  gtk_widget_set_visible(self->end_controls, TRUE);
}

int
app_window_get_page_width(AppWindow *self)
{
  static const int panes[] = { APP_EXPLORER_WIDTH, APP_INSPECTOR_WIDTH };
  int width = gtk_widget_get_width(GTK_WIDGET(self->tabs));

  if (width > 0)
    return width;
  g_object_get(self, "default-width", &width, NULL);
  for (guint i = 0; i < G_N_ELEMENTS(panes) && width > app_scale_to_text(APP_PAGE_WIDTH + panes[i]); i++)
    width -= app_scale_to_text(panes[i]) + 1;
  return width;
}

static GtkEditable *
get_search_entry(AppWindow *self)
{
  return GTK_EDITABLE(adw_clamp_get_child(ADW_CLAMP(gtk_search_bar_get_child(self->search_bar))));
}

void
app_window_apply_search(AppWindow *self)
{
  if (self->search_bar != NULL && self->page != NULL && app_page_get_list(self->page) != NULL)
    app_list_set_search(app_page_get_list(self->page), gtk_editable_get_text(get_search_entry(self)));
}

static void
focus_page(AppWindow *self)
{
  if (self->page != NULL)
    app_page_focus(self->page);
}

static void
search_mode_cb(AppWindow *self)
{
  gboolean searching = gtk_search_bar_get_search_mode(self->search_bar);

  gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->search_toggle), searching);
  if (!searching)
    focus_page(self);
}

static gboolean
search_key_cb(AppWindow *self, guint key)
{
  if (key == GDK_KEY_Down)
    focus_page(self);
  return key == GDK_KEY_Down;
}

static void
build_search_bar(AppWindow *self)
{
  GtkWidget *entry = g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _("Name, file or status"), NULL);
  GtkWidget *middle = gtk_widget_get_parent(GTK_WIDGET(self->tabs));
  GtkEventController *keys = gtk_event_controller_key_new();

  self->search_bar = g_object_new(
      GTK_TYPE_SEARCH_BAR, "child",
      g_object_new(ADW_TYPE_CLAMP, "child", entry, "maximum-size", 400, "hexpand", TRUE, NULL), NULL);
  app_set_accessible_name(entry, _("Search sequences"));
  gtk_search_bar_connect_entry(self->search_bar, GTK_EDITABLE(entry));
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(search_key_cb), self);
  gtk_widget_add_controller(entry, keys);
  g_signal_connect_swapped(entry, "changed", G_CALLBACK(app_window_apply_search), self);
  g_signal_connect_swapped(entry, "activate", G_CALLBACK(focus_page), self);
  g_signal_connect_swapped(self->search_bar, "notify::search-mode-enabled", G_CALLBACK(search_mode_cb), self);
  gtk_box_insert_child_after(GTK_BOX(middle), GTK_WIDGET(self->search_bar),
                             gtk_widget_get_first_child(middle));
}

void
app_window_begin_search(AppWindow *self)
{
  if (self->search_bar == NULL)
    build_search_bar(self);
  if (self->page == NULL || app_page_get_list(self->page) == NULL)
    app_window_open_entry(self, APP_TABLE_ID);
  self->page_wants_focus = FALSE;
  gtk_search_bar_set_search_mode(self->search_bar, TRUE);
  gtk_widget_grab_focus(GTK_WIDGET(get_search_entry(self)));
}
