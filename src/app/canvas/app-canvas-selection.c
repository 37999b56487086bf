/* The spot, the selected nodes, and their ties to the outline and to screen readers. */
#include "app/canvas/app-canvas-private.h"

#include <string.h>

static void
append_part(GString *text, char *part)
{
  g_string_append_printf(text, ", %s", part);
  g_free(part);
}

char *
app_canvas_describe(AppCanvas *self, AppSpot spot)
{
  GString *text;

  if (spot.edge != NULL) {
    text = g_string_new(NULL);
    g_string_printf(text, _("Edge from %s to %s"), draw_scene_node(self->scene, spot.edge->from)->name,
                    draw_scene_node(self->scene, spot.edge->to)->name);
    if (draw_scene_node(self->scene, spot.edge->from)->outputs > 1)
      append_part(text, g_strdup_printf(_("output %u"), spot.edge->from_port));
    if (draw_scene_node(self->scene, spot.edge->to)->inputs > 1)
      append_part(text, g_strdup_printf(_("input %u"), spot.edge->to_port));
  } else {
    text = g_string_new(spot.node->name);
    append_part(text, g_strdup(spot.node->type));
    if (spot.node->phase != NULL)
      append_part(text, g_strdup_printf(_("phase %s"), spot.node->phase));
    for (guint i = 0; i < spot.node->sequences->len; i++)
      append_part(text,
                  g_strdup_printf(_("uses %s"), seq_sequence_get_title(spot.node->sequences->pdata[i])));
  }
  if (spot.edge != NULL ? spot.edge->disabled : (spot.node->flags & SEQ_NODE_DISABLED) != 0)
    append_part(text, g_strdup(_("disabled")));
  return g_string_free(text, FALSE);
}

/* A new widget each time, since a move of the focus is what makes a screen reader speak. */
void
app_canvas_renew_cursor(AppCanvas *self)
{
  GtkWidget *old = g_steal_pointer(&self->cursor);
  AppSpot spot = self->spot;

  if (self->scene == NULL) {
    g_clear_pointer(&old, gtk_widget_unparent);
    return;
  }
  if (spot.node == NULL && spot.edge == NULL)
    spot.node = app_canvas_find_first_node(self);
  if (spot.node != NULL || spot.edge != NULL) {
    g_autofree char *description = app_canvas_describe(self, spot);

    self->cursor = g_object_new(ADW_TYPE_BIN, "accessible-role", GTK_ACCESSIBLE_ROLE_BUTTON, "focusable",
                                TRUE, "can-target", FALSE, NULL);
    app_set_accessible_name(self->cursor, description);
    gtk_widget_set_parent(self->cursor, GTK_WIDGET(self));
    if (old != NULL && gtk_widget_is_focus(old))
      gtk_widget_grab_focus(self->cursor);
  }
  g_clear_pointer(&old, gtk_widget_unparent);
}

void
app_canvas_follow_outline(AppCanvas *self, gboolean reveal)
{
  GPtrArray *selection = app_tab_get_selection(self->tab);
  g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
  const DrawBox *first = NULL;

  if (self->scene == NULL || self->loading)
    return;
  for (guint i = 0; i < selection->len; i++)
    g_hash_table_add(chosen, selection->pdata[i]);
  for (guint i = 0; i < self->scene->nodes->len; i++) {
    GPtrArray *sequences = draw_scene_node(self->scene, i)->sequences;

    self->highlighted[i] = FALSE;
    for (guint j = 0; j < sequences->len; j++)
      self->highlighted[i] |= g_hash_table_contains(chosen, sequences->pdata[j]);
    if (self->highlighted[i] && first == NULL)
      first = &self->scene->boxes[i];
    if (self->highlighted[i] && draw_box_meets(self->scene->boxes[i], app_canvas_get_area(self)))
      reveal = FALSE;
  }
  if (reveal && first != NULL)
    app_canvas_reveal(self, *first);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* Nodes without sequences leave the outline alone, so that a sequence can be chosen first and its place next. */
static void
tell_outline(AppCanvas *self)
{
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) sequences = g_ptr_array_new_with_free_func(g_object_unref);

  for (guint i = 0; i < self->scene->nodes->len; i++) {
    GPtrArray *used = draw_scene_node(self->scene, i)->sequences;

    for (guint j = 0; self->selected[i] && j < used->len; j++) {
      if (g_hash_table_add(seen, used->pdata[j]))
        g_ptr_array_add(sequences, g_object_ref(used->pdata[j]));
    }
  }
  if (sequences->len > 0 && !self->loading) {
    self->choosing = TRUE;
    app_tab_set_selection(self->tab, sequences);
    self->choosing = FALSE;
  }
  app_window_refresh_actions(app_window_of(self));
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void
app_canvas_go_to(AppCanvas *self, AppSpot spot, AppSelect select)
{
  if (self->scene == NULL || self->scene->nodes->len == 0)
    return;
  app_canvas_save_shift(self);
  if (select == APP_SELECT_ONLY)
    memset(self->selected, 0, self->scene->nodes->len);
  if (select != APP_SELECT_KEEP && spot.node != NULL)
    self->selected[spot.node->index] ^= 1;
  self->spot = spot;
  app_canvas_renew_cursor(self);
  gtk_widget_grab_focus(self->cursor);
  tell_outline(self);
}

void
app_canvas_select_box(AppCanvas *self, DrawBox box)
{
  app_canvas_save_shift(self);
  for (guint i = 0; i < self->scene->nodes->len; i++)
    self->selected[i] |= draw_box_meets(self->scene->boxes[i], box);
  tell_outline(self);
}
