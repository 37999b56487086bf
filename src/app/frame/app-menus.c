#include "app/frame/app-actions.h"

/* Of several keys, the first is the one that is shown. */
static char *
dup_first_key(const AppAction *action)
{
  return action->keys != NULL ? g_strndup(action->keys, strcspn(action->keys, "|")) : NULL;
}

static void
append_item(GMenu *section, const AppAction *action, gboolean hide_if_disabled)
{
  g_autofree char *name = g_strconcat("win.", action->name, NULL);
  g_autofree char *key = dup_first_key(action);
  g_autoptr(GMenuItem) item = g_menu_item_new(_(action->label), name);

  if (key != NULL)
    g_menu_item_set_attribute(item, "accel", "s", key);
  if (hide_if_disabled)
    g_menu_item_set_attribute(item, "hidden-when", "s", "action-disabled");
  g_menu_append_item(section, item);
}

static void
end_section(GMenu *menu, GMenu **section)
{
  if (g_menu_model_get_n_items(G_MENU_MODEL(*section)) == 0)
    return;
  g_menu_append_section(menu, NULL, G_MENU_MODEL(*section));
  g_object_unref(*section);
  *section = g_menu_new();
}

/* A feature's items are a section, but for one or two, which join the next. */
GMenuModel *
app_actions_create_menu(AppActionFlags place)
{
  GMenu *menu = g_menu_new();
  g_autoptr(GMenu) section = g_menu_new();
  g_autoptr(GMenu) more = g_menu_new();

  for (const AppFeature *const *feature = app_features; *feature != NULL; feature++) {
    for (const AppAction *action = (*feature)->actions; action != NULL && action->name != NULL; action++) {
      if (action->flags & APP_BEGINS_SECTION)
        end_section(menu, &section);
      if (action->flags & place)
        append_item(place == APP_IN_ROW_MENU && (action->flags & APP_SELDOM_USED) ? more : section, action,
                    (action->flags & APP_HIDE_IF_DISABLED) || (place & (APP_IN_FILE_MENU | APP_IN_ROW_MENU)));
    }
    if (g_menu_model_get_n_items(G_MENU_MODEL(section)) > 2)
      end_section(menu, &section);
  }
  if (g_menu_model_get_n_items(G_MENU_MODEL(more)) > 0)
    g_menu_append_submenu(section, _("More"), G_MENU_MODEL(more));
  end_section(menu, &section);
  return G_MENU_MODEL(menu);
}

static char *
dup_tooltip(const AppAction *action)
{
  g_autofree char *key = dup_first_key(action);
  g_autofree char *key_label = NULL;
  GdkModifierType modifiers;
  guint value;

  if (action->tooltip == NULL)
    return NULL;
  if (key == NULL || !gtk_accelerator_parse(key, &value, &modifiers))
    return g_strdup(_(action->tooltip));
  key_label = gtk_accelerator_get_label(value, modifiers);
  return g_strdup_printf("%s (%s)", _(action->tooltip), key_label);
}

GtkWidget *
app_actions_create_button(const AppAction *action)
{
  g_autofree char *name = g_strconcat("win.", action->name, NULL);
  g_autofree char *title = app_action_dup_title(action);
  g_autofree char *tooltip = dup_tooltip(action);

  return g_object_new(GTK_TYPE_BUTTON, "label", title, "action-name", name, "tooltip-text", tooltip,
                      "focus-on-click", FALSE, NULL);
}

static void
hide_while_disabled(GtkWidget *button, GtkWidget *hidden)
{
  g_object_bind_property(button, "sensitive", hidden, "visible", G_BINDING_SYNC_CREATE);
}

static GMenuModel *
create_row_menu(GtkWidget *button)
{
  return app_actions_create_menu(APP_IN_ROW_MENU);
}

void
app_actions_fill_bar(AppButtonBar *bar)
{
  GPtrArray *all = app_actions_get_all();

  for (guint i = 0; i < all->len; i++) {
    const AppAction *action = all->pdata[i];
    GtkWidget *button;

    if (!(action->flags & APP_IN_BUTTON_BAR))
      continue;
    button = app_actions_create_button(action);
    gtk_widget_add_css_class(button, "flat");
    if (action->flags & APP_HIDE_IF_DISABLED)
      hide_while_disabled(button, button);
    app_button_bar_add(bar, button);
  }
  app_button_bar_add_end(bar, app_menu_button_new("view-more-symbolic", _("More Actions"), create_row_menu));
  app_set_accessible_name(bar, _("Sequence actions"));
}

GtkWidget *
app_actions_create_buttons(AppActionFlags place)
{
  GtkWidget *flow = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE, "column-spacing", 6,
                                 "row-spacing", 6, "max-children-per-line", 2, "accessible-role",
                                 GTK_ACCESSIBLE_ROLE_GROUP, NULL);
  GPtrArray *all = app_actions_get_all();

  gtk_widget_add_css_class(flow, "buttons");
  for (guint i = 0; i < all->len; i++) {
    GtkWidget *button;
    GtkWidget *child;

    if (!(((const AppAction *)all->pdata[i])->flags & place))
      continue;
    button = app_actions_create_button(all->pdata[i]);
    child = g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", button, "focusable", FALSE, NULL);
    hide_while_disabled(button, child);
    gtk_flow_box_append(GTK_FLOW_BOX(flow), child);
  }
  return flow;
}

GtkWidget *
app_actions_create_offer(const char *const *names)
{
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "spacing", 12, "halign", GTK_ALIGN_CENTER, NULL);
  GPtrArray *all = app_actions_get_all();

  for (guint i = 0; i < all->len; i++) {
    const AppAction *action = all->pdata[i];
    GtkWidget *button;

    if (!g_strv_contains(names, action->name))
      continue;
    button = app_actions_create_button(action);
    gtk_widget_add_css_class(button, "pill");
    app_set_style(button, "suggested-action", g_str_equal(action->name, names[0]));
    hide_while_disabled(button, button);
    gtk_box_append(GTK_BOX(box), button);
  }
  return box;
}

static void
create_popup_cb(GtkMenuButton *button, gpointer create)
{
  g_autoptr(GMenuModel) menu = NULL;

  if (gtk_menu_button_get_menu_model(button) != NULL)
    return;
  menu = ((GMenuModel * (*)(GtkWidget *)) create)(GTK_WIDGET(button));
  gtk_menu_button_set_menu_model(button, menu);
}

void
app_menu_button_set_menu(GtkMenuButton *button, const char *label, GMenuModel *(*create)(GtkWidget *button))
{
  app_set_accessible_name(button, label);
  app_set_accessible_name(gtk_widget_get_first_child(GTK_WIDGET(button)), label);
  gtk_menu_button_set_create_popup_func(button, create_popup_cb, (gpointer)create, NULL);
}

GtkWidget *
app_menu_button_new(const char *icon, const char *label, GMenuModel *(*create)(GtkWidget *button))
{
  GtkWidget *button =
      g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", icon, "tooltip-text", label, "has-frame", FALSE, NULL);

  app_menu_button_set_menu(GTK_MENU_BUTTON(button), label, create);
  return button;
}
