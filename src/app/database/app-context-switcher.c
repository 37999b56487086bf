/* The header's menu of contexts. It is there only while the project has some. */
#include "app/database/app-database.h"

#define SWITCHER_KEY "app-context-switcher"
#define NAMES_KEY "app-context-names"

static void
change_state_cb(GSimpleAction *action, GVariant *state, gpointer window)
{
  const char *name = g_variant_get_string(state, NULL);
  g_autoptr(GError) error = NULL;

  if (!seq_project_set_context(app_window_get_project(window), *name != '\0' ? name : NULL, &error))
    app_show_error(window, _("Could Not Switch the Context"), error);
  app_setup_read(window);
  app_window_reload(window);
}

static GtkMenuButton *
add_switcher(AppWindow *window)
{
  static const GActionEntry entry = { "context", NULL, "s", "''", change_state_cb };
  GtkWidget *content = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 14, NULL);
  GtkMenuButton *button =
      g_object_new(GTK_TYPE_MENU_BUTTON, "child", content, "always-show-arrow", TRUE, NULL);

  gtk_box_append(GTK_BOX(content), app_icon_new("changes-prevent-symbolic"));
  gtk_box_append(GTK_BOX(content), label);
  g_action_map_add_action_entries(G_ACTION_MAP(window), &entry, 1, window);
  g_object_set_data(G_OBJECT(window), SWITCHER_KEY, button);
  app_window_add_header_widget(window, GTK_WIDGET(button));
  return button;
}

static void
add_choice(GMenu *menu, const char *label, const char *name)
{
  g_autoptr(GString) text = g_string_new(label);
  g_autoptr(GMenuItem) item = NULL;

  g_string_replace(text, "_", "__", 0);
  item = g_menu_item_new(text->str, NULL);
  g_menu_item_set_action_and_target(item, "win.context", "s", name);
  g_menu_append_item(menu, item);
}

/* An open menu is left alone as long as it is right. */
static void
update_menu(GtkMenuButton *button, GStrv names)
{
  const char *const *shown = g_object_get_data(G_OBJECT(button), NAMES_KEY);
  g_autoptr(GMenu) menu = g_menu_new();
  g_autoptr(GMenu) more = g_menu_new();

  if (shown != NULL && g_strv_equal(shown, (const char *const *)names))
    return;
  g_object_set_data_full(G_OBJECT(button), NAMES_KEY, g_strdupv(names), (GDestroyNotify)g_strfreev);
  add_choice(menu, _("No context"), "");
  for (; *names != NULL; names++)
    add_choice(menu, *names, *names);
  g_menu_append(more, _("_Values in Every Context"), "win.values");
  g_menu_append(more, _("_New Context…"), "win.new-context");
  g_menu_append(more, _("_Edit Context…"), "win.edit-context");
  g_menu_append(more, _("_Remove Context…"), "win.remove-context");
  g_menu_append_section(menu, NULL, G_MENU_MODEL(more));
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

void
app_context_switcher_update(AppWindow *window)
{
  const AppSetup *setup = app_setup_get(window);
  GtkMenuButton *button = g_object_get_data(G_OBJECT(window), SWITCHER_KEY);
  g_autofree char *context = seq_project_dup_context(app_window_get_project(window));
  const char *label = context != NULL ? context : _("No context");
  gboolean is_protected = setup->protected_context != NULL;
  g_autofree char *name =
      g_strdup_printf(is_protected ? _("Context: %s, protected") : _("Context: %s"), label);
  GtkWidget *content;

  if (button == NULL && setup->contexts[0] == NULL)
    return;
  button = button != NULL ? button : add_switcher(window);
  content = gtk_menu_button_get_child(button);
  update_menu(button, setup->contexts);
  g_simple_action_set_state(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(window), "context")),
                            g_variant_new_string(context != NULL ? context : ""));
  gtk_widget_set_visible(GTK_WIDGET(button), setup->contexts[0] != NULL);
  gtk_widget_set_visible(gtk_widget_get_first_child(content), is_protected);
  gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(content)), label);
  app_set_style(content, "error", is_protected);
  gtk_widget_set_tooltip_text(GTK_WIDGET(button), name);
  app_set_accessible_name(button, name);
  app_window_refresh_actions(window);
}
