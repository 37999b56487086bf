#include "app/frame/app-window-private.h"

#define DEPTH 200

void
app_undo_clear(AppUndo *self)
{
  g_queue_clear_full(&self->to_undo, g_object_unref);
  g_queue_clear_full(&self->to_redo, g_object_unref);
  g_clear_object(&self->last);
  g_clear_pointer(&self->last_heading, g_free);
}

static GQueue *
get_stack(AppWindow *window, AppDirection direction)
{
  return direction == APP_UNDO ? &window->undo.to_undo : &window->undo.to_redo;
}

SeqChange *
app_undo_peek(AppWindow *window, AppDirection direction)
{
  return g_queue_peek_head(get_stack(window, direction));
}

static void
show_stacks(AppWindow *window)
{
  SeqChange *to_undo = app_undo_peek(window, APP_UNDO);
  SeqChange *to_redo = app_undo_peek(window, APP_REDO);
  g_autofree char *undo =
      to_undo != NULL ? g_strdup_printf(_("Undo: %s"), seq_change_get_title(to_undo)) : g_strdup(_("Undo"));
  g_autofree char *redo =
      to_redo != NULL ? g_strdup_printf(_("Redo: %s"), seq_change_get_title(to_redo)) : g_strdup(_("Redo"));

  gtk_widget_set_tooltip_text(window->undo_button, undo);
  gtk_widget_set_tooltip_text(window->redo_button, redo);
  app_window_refresh_actions(window);
}

void
app_undo_drop(AppWindow *window, AppDirection direction)
{
  if (direction == APP_DO)
    return;
  g_object_unref(g_queue_pop_head(get_stack(window, direction)));
  show_stacks(window);
}

static char *
dup_heading(const char *title, AppDirection direction)
{
  return direction == APP_UNDO   ? g_strdup_printf(_("Undone: %s"), title)
         : direction == APP_REDO ? g_strdup_printf(_("Redone: %s"), title)
                                 : g_strdup_printf(_("Done: %s"), title);
}

void
app_undo_record(AppWindow *window, AppDirection direction, SeqChange *applied)
{
  GQueue *stack = get_stack(window, direction == APP_UNDO ? APP_REDO : APP_UNDO);

  if (direction == APP_DO)
    g_queue_clear_full(&window->undo.to_redo, g_object_unref);
  app_undo_drop(window, direction);
  if (seq_change_can_invert(applied))
    g_queue_push_head(stack, g_object_ref(applied));
  if (stack->length > DEPTH)
    g_object_unref(g_queue_pop_tail(stack));
  g_set_object(&window->undo.last, applied);
  g_free(window->undo.last_heading);
  window->undo.last_heading = dup_heading(seq_change_get_title(applied), direction);
  show_stacks(window);
}
