/* Moving nodes. They are shown shifted at once, and the file follows when the drag or the nudging ends. */
#include "app/canvas/app-canvas-private.h"

#define SAVE_AFTER_MS 500

typedef struct {
  GWeakRef canvas;
  int dx;
  int dy;
} Move;

void
app_canvas_shift(AppCanvas *self, int dx, int dy)
{
  self->shift_x = dx;
  self->shift_y = dy;
  draw_scene_shift(self->scene, self->selected, dx, dy);
  app_canvas_note_motion(self);
}

static void
nudged_cb(gpointer data)
{
  APP_CANVAS(data)->nudge_timer = 0;
  app_canvas_save_shift(data);
}

/* A run of key presses is one change, and so one undo. */
void
app_canvas_nudge(AppCanvas *self, int dx, int dy)
{
  app_canvas_shift(self, self->shift_x + dx, self->shift_y + dy);
  g_clear_handle_id(&self->nudge_timer, g_source_remove);
  self->nudge_timer = g_timeout_add_once(SAVE_AFTER_MS, nudged_cb, self);
}

static SeqChange *
plan_move(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  const Move *move = request->data;

  return seq_project_plan_arrange(request->project, request->path, (const char *const *)request->paths,
                                  move->dx, move->dy, cancellable, error);
}

/* If the change was refused, no new diagram comes, and the nodes go back. */
static void
settle_cb(gpointer data)
{
  g_autofree Move *move = data;
  g_autoptr(AppCanvas) self = g_weak_ref_get(&move->canvas);

  g_weak_ref_clear(&move->canvas);
  if (self != NULL && self->scene != NULL && !self->loading)
    app_canvas_shift(self, self->shift_x, self->shift_y);
}

static void
free_move(gpointer move)
{
  g_idle_add_once(settle_cb, move);
}

static GStrv
dup_selected_ids(AppCanvas *self)
{
  g_autoptr(GStrvBuilder) ids = g_strv_builder_new();

  for (guint i = 0; self->scene != NULL && i < self->scene->nodes->len; i++) {
    if (self->selected[i])
      g_strv_builder_add(ids, draw_scene_node(self->scene, i)->id);
  }
  return g_strv_builder_end(ids);
}

void
app_canvas_save_shift(AppCanvas *self)
{
  g_auto(GStrv) ids = NULL;
  AppRequest *request;
  Move *move;

  g_clear_handle_id(&self->nudge_timer, g_source_remove);
  if (self->shift_x == 0 && self->shift_y == 0)
    return;
  ids = dup_selected_ids(self);
  if (ids[0] != NULL) {
    move = g_memdup2(&(Move){ .dx = self->shift_x, .dy = self->shift_y }, sizeof *move);
    g_weak_ref_init(&move->canvas, self);
    request = app_request_new(app_window_of(self));
    request->path = g_strdup(app_tab_get_path(self->tab));
    request->paths = g_steal_pointer(&ids);
    request->data = move;
    request->free_data = free_move;
    app_window_run_change(app_window_of(self), plan_move, request);
  }
  self->shift_x = self->shift_y = 0;
}
