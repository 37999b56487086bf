#include "app/frame/app-actions.h"

#include "app/frame/app-list.h"
#include "app/frame/app-window-private.h"

struct _AppActions {
  AppWindow *window;
  GPtrArray *commands;
  guint holds;
  guint moves;
  GQueue waiting;
  guint settle_source;
};

struct _AppHold {
  AppWindow *window; /* weak */
};

typedef struct {
  void (*callback)(gpointer data);
  gpointer data;
  GDestroyNotify free_data;
} Waiting;

/* Unlike a GSimpleAction it hears of an activation while it is disabled, since it may be enabled by the time
 * that its turn comes. */
#define APP_TYPE_COMMAND (app_command_get_type())
G_DECLARE_FINAL_TYPE(AppCommand, app_command, APP, COMMAND, GObject)

struct _AppCommand {
  GObject parent_instance;

  AppActions *actions; /* NULL once the window is gone */
  const AppAction *action;
  gboolean enabled;
};

typedef struct {
  AppCommand *command;
  guint moves;
  AppPage *page; /* weak */
  GPtrArray *items;
} Firing;

enum {
  PROP_NAME = 1,
  PROP_PARAMETER_TYPE,
  PROP_ENABLED,
  PROP_STATE_TYPE,
  PROP_STATE
};

static gboolean
is_enabled(AppActions *self, const AppAction *action)
{
  if (app_window_get_project(self->window) == NULL && !(action->flags & APP_WITHOUT_PROJECT))
    return FALSE;
  return action->is_enabled == NULL || action->is_enabled(self->window);
}

static void
run(AppCommand *command)
{
  if (!is_enabled(command->actions, command->action))
    return;
  /* Opening a dialog begins other work than the notice is about. */
  if (g_str_has_suffix(command->action->label, "…"))
    app_window_set_notice(command->actions->window, NULL);
  command->action->activate(command->actions->window);
}

static void
firing_free(gpointer data)
{
  Firing *firing = data;

  g_clear_weak_pointer(&firing->page);
  g_clear_pointer(&firing->items, g_ptr_array_unref);
  g_free(firing);
}

static void
run_firing(gpointer data)
{
  Firing *firing = data;
  AppActions *actions = firing->command->actions;

  if (firing->moves != actions->moves) {
    if (firing->page == NULL)
      return;
    app_window_show_page(actions->window, firing->page);
    if (app_page_get_list(firing->page) != NULL)
      app_list_select(app_page_get_list(firing->page), firing->items);
  }
  run(firing->command);
}

static Waiting *
waiting_new(void (*callback)(gpointer), gpointer data, GDestroyNotify free_data)
{
  return g_memdup2(&(Waiting){ callback, data, free_data }, sizeof(Waiting));
}

static void
waiting_free(gpointer data)
{
  Waiting *waiting = data;

  waiting->free_data(waiting->data);
  g_free(waiting);
}

static void
command_activate(GAction *action, GVariant *parameter)
{
  AppCommand *command = APP_COMMAND(action);
  AppActions *self = command->actions;
  AppPage *page;
  Firing *firing;

  if (self == NULL)
    return;
  if ((self->holds == 0 && self->waiting.length == 0) || (command->action->flags & APP_WITHOUT_PROJECT)) {
    run(command);
    return;
  }
  page = app_window_get_page(self->window);
  firing = g_new0(Firing, 1);
  firing->command = command;
  firing->moves = self->moves;
  g_set_weak_pointer(&firing->page, page);
  firing->items = page != NULL ? g_ptr_array_ref(app_page_get_selected_items(page)) : NULL;
  g_queue_push_tail(&self->waiting, waiting_new(run_firing, firing, firing_free));
}

static const char *
command_get_name(GAction *action)
{
  return APP_COMMAND(action)->action->name;
}

static gboolean
command_get_enabled(GAction *action)
{
  return APP_COMMAND(action)->enabled;
}

static const GVariantType *
command_get_no_type(GAction *action)
{
  return NULL;
}

static GVariant *
command_get_no_state(GAction *action)
{
  return NULL;
}

static void
command_change_state(GAction *action, GVariant *value)
{
}

static void
action_interface_init(GActionInterface *iface)
{
  iface->get_name = command_get_name;
  iface->get_enabled = command_get_enabled;
  iface->get_parameter_type = iface->get_state_type = command_get_no_type;
  iface->get_state = iface->get_state_hint = command_get_no_state;
  iface->change_state = command_change_state;
  iface->activate = command_activate;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(AppCommand, app_command, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_ACTION, action_interface_init))

static void
app_command_get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  if (id == PROP_NAME)
    g_value_set_string(value, command_get_name(G_ACTION(object)));
  else if (id == PROP_ENABLED)
    g_value_set_boolean(value, command_get_enabled(G_ACTION(object)));
}

static void
app_command_class_init(AppCommandClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS(klass);

  object_class->get_property = app_command_get_property;
  g_object_class_override_property(object_class, PROP_NAME, "name");
  g_object_class_override_property(object_class, PROP_PARAMETER_TYPE, "parameter-type");
  g_object_class_override_property(object_class, PROP_ENABLED, "enabled");
  g_object_class_override_property(object_class, PROP_STATE_TYPE, "state-type");
  g_object_class_override_property(object_class, PROP_STATE, "state");
}

static void
app_command_init(AppCommand *self)
{
}

static gboolean
settle_cb(gpointer user_data)
{
  AppActions *self = user_data;
  g_autoptr(AppWindow) window = g_object_ref(self->window);

  self->settle_source = 0;
  while (self->holds == 0 && self->waiting.length > 0) {
    Waiting *waiting = g_queue_pop_head(&self->waiting);

    waiting->callback(waiting->data);
    waiting_free(waiting);
  }
  return G_SOURCE_REMOVE;
}

static void
settle_soon(AppActions *self)
{
  if (self->holds == 0 && self->waiting.length > 0 && self->settle_source == 0)
    self->settle_source = g_idle_add_full(G_PRIORITY_HIGH, settle_cb, self, NULL);
}

AppHold *
app_window_hold(AppWindow *self)
{
  AppHold *hold = g_new0(AppHold, 1);

  g_set_weak_pointer(&hold->window, self);
  self->actions->holds++;
  return hold;
}

void
app_hold_release(AppHold *hold)
{
  if (hold->window != NULL && hold->window->actions != NULL) {
    hold->window->actions->holds--;
    settle_soon(hold->window->actions);
  }
  g_clear_weak_pointer(&hold->window);
  g_free(hold);
}

void
app_actions_when_settled(AppActions *self, void (*callback)(gpointer data), gpointer data,
                         GDestroyNotify free_data)
{
  g_queue_push_head(&self->waiting, waiting_new(callback, data, free_data));
  settle_soon(self);
}

void
app_actions_note_move(AppActions *self)
{
  self->moves++;
}

void
app_actions_refresh(AppActions *self)
{
  for (guint i = 0; i < self->commands->len; i++) {
    AppCommand *command = self->commands->pdata[i];
    gboolean enabled = is_enabled(self, command->action);

    if (enabled != command->enabled) {
      command->enabled = enabled;
      g_object_notify(G_OBJECT(command), "enabled");
    }
  }
}

GPtrArray *
app_actions_get_all(void)
{
  static GPtrArray *all;

  if (all != NULL)
    return all;
  all = g_ptr_array_new();
  for (const AppFeature *const *feature = app_features; *feature != NULL; feature++) {
    for (const AppAction *action = (*feature)->actions; action != NULL && action->name != NULL; action++)
      g_ptr_array_add(all, (gpointer)action);
  }
  return all;
}

char *
app_action_dup_title(const AppAction *action)
{
  GString *title = g_string_new(_(action->label));

  g_string_replace(title, "_", "", 1);
  return g_string_free(title, FALSE);
}

AppActions *
app_actions_new(AppWindow *window)
{
  AppActions *self = g_new0(AppActions, 1);
  GPtrArray *all = app_actions_get_all();

  self->window = window;
  self->commands = g_ptr_array_new_with_free_func(g_object_unref);
  for (guint i = 0; i < all->len; i++) {
    AppCommand *command = g_object_new(APP_TYPE_COMMAND, NULL);

    command->actions = self;
    command->action = all->pdata[i];
    g_ptr_array_add(self->commands, command);
    g_action_map_add_action(G_ACTION_MAP(window), G_ACTION(command));
  }
  return self;
}

void
app_actions_free(AppActions *self)
{
  for (guint i = 0; i < self->commands->len; i++)
    APP_COMMAND(self->commands->pdata[i])->actions = NULL;
  g_clear_handle_id(&self->settle_source, g_source_remove);
  g_queue_clear_full(&self->waiting, waiting_free);
  g_ptr_array_unref(self->commands);
  g_free(self);
}
