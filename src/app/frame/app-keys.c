#include "app/frame/app-actions.h"

/* What a text field does with these comes first. */
static gboolean
is_text_key(const AppAction *action)
{
  static const char *const names[] = { "select-all", "copy-expression", "undo", "redo", NULL };

  return g_strv_contains(names, action->name) ||
         (strstr(action->keys, "<Control>") == NULL && strstr(action->keys, "<Alt>") == NULL &&
          action->keys[0] != 'F');
}

static gboolean
key_cb(GtkWidget *window, GVariant *arguments, gpointer user_data)
{
  const AppAction *action = user_data;
  GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(window));
  gboolean in_text = GTK_IS_EDITABLE(focus) || GTK_IS_TEXT_VIEW(focus) ||
                     (GTK_IS_LABEL(focus) && gtk_label_get_selection_bounds(GTK_LABEL(focus), NULL, NULL));

  if ((in_text && is_text_key(action)) ||
      (focus != NULL && gtk_widget_get_native(focus) != GTK_NATIVE(window)))
    return FALSE;
  g_action_group_activate_action(G_ACTION_GROUP(window), action->name, NULL);
  return TRUE;
}

/* Keys with Ctrl work wherever the focus is. Plain ones, such as Enter, go to the focused widget first. */
void
app_keys_install(AppWindow *window)
{
  GtkEventController *first = gtk_shortcut_controller_new();
  GtkEventController *last = gtk_shortcut_controller_new();
  GPtrArray *all = app_actions_get_all();

  gtk_event_controller_set_propagation_phase(first, GTK_PHASE_CAPTURE);
  for (guint i = 0; i < all->len; i++) {
    const AppAction *action = all->pdata[i];

    if (action->keys != NULL)
      gtk_shortcut_controller_add_shortcut(
          GTK_SHORTCUT_CONTROLLER(strstr(action->keys, "<Control>") != NULL ? first : last),
          gtk_shortcut_new(gtk_shortcut_trigger_parse_string(action->keys),
                           gtk_callback_action_new(key_cb, (gpointer)action, NULL)));
  }
  gtk_widget_add_controller(GTK_WIDGET(window), first);
  gtk_widget_add_controller(GTK_WIDGET(window), last);
}

static void
add_help_row(AdwPreferencesGroup *group, const char *title, const char *keys)
{
  g_autofree char *first_key = g_strndup(keys, strcspn(keys, "|"));
  GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title", title, NULL);
  GtkWidget *label = gtk_shortcut_label_new(first_key);

  gtk_widget_set_valign(label, GTK_ALIGN_CENTER);
  adw_action_row_add_suffix(ADW_ACTION_ROW(row), label);
  adw_preferences_group_add(group, row);
}

static AdwPreferencesGroup *
add_help_group(AppDialog *dialog, const char *heading, gboolean for_sequences)
{
  const AppActionFlags on_sequences = APP_IN_NEW_MENU | APP_IN_ROW_MENU | APP_IN_GROUP_MENU;
  AdwPreferencesGroup *group = app_dialog_add_group(dialog, heading);
  GPtrArray *all = app_actions_get_all();

  for (guint i = 0; i < all->len; i++) {
    const AppAction *action = all->pdata[i];
    g_autofree char *title = app_action_dup_title(action);

    if (g_str_has_suffix(title, "…"))
      title[strlen(title) - strlen("…")] = '\0';
    if (action->keys != NULL && ((action->flags & on_sequences) != 0) == for_sequences)
      add_help_row(group, title, action->keys);
  }
  return group;
}

static gboolean
add_general_help_cb(gpointer dialog)
{
  if (gtk_widget_get_visible(dialog)) {
    AdwPreferencesGroup *general = add_help_group(dialog, _("General"), FALSE);

    add_help_row(general, _("Next Tab"), "<Control>Page_Down");
    add_help_row(general, _("Previous Tab"), "<Control>Page_Up");
    add_help_row(general, _("Main Menu"), "F10");
  }
  return G_SOURCE_REMOVE;
}

void
app_keys_show_help(AppWindow *window)
{
  AppDialog *dialog = app_dialog_new(window, _("Keyboard Shortcuts"), NULL);

  add_help_row(add_help_group(dialog, _("Sequences"), TRUE), _("Context Menu"), "<Shift>F10");
  gtk_window_present(GTK_WINDOW(dialog));
  /* The rest lies below the fold, and making all rows at once would stall the window. */
  g_idle_add_full(G_PRIORITY_LOW, add_general_help_cb, g_object_ref(dialog), g_object_unref);
}
