/* The canvas's place in the window: its tool bar, menu and actions. */
#include "app/canvas/app-attach-dialog.h"
#include "app/canvas/app-code-dialog.h"
#include "app/canvas/app-new-dialogs.h"
#include "app/frame/app-actions.h"
#include "draw/draw-picture.h"

#include <string.h>

/* The one in front, once it has a diagram. */
static AppCanvas *
get_canvas(AppWindow *window)
{
  AppTab *tab = app_window_get_tab(window);
  GtkWidget *pane = tab != NULL ? app_tab_get_canvas(tab) : NULL;
  AppCanvas *canvas = pane != NULL ? APP_CANVAS(gtk_widget_get_first_child(pane)) : NULL;

  return canvas != NULL && app_canvas_get_diagram(canvas) != NULL ? canvas : NULL;
}

static gboolean
has_diagram(AppWindow *window)
{
  return get_canvas(window) != NULL;
}

static const SeqNode *
get_node(AppWindow *window)
{
  return has_diagram(window) ? app_canvas_get_spot(get_canvas(window)).node : NULL;
}

static gboolean
has_node(AppWindow *window)
{
  return get_node(window) != NULL;
}

static gboolean
can_attach(AppWindow *window)
{
  SeqDiagram *diagram = has_diagram(window) ? app_canvas_get_diagram(get_canvas(window)) : NULL;

  return diagram != NULL && seq_diagram_get_edges(diagram)->len > 0 &&
         (seq_diagram_inserts_counters(diagram) ||
          seq_document_get_sequences(seq_diagram_get_document(diagram))->len > 0);
}

static void
attach(AppWindow *window)
{
  AppCanvas *canvas = get_canvas(window);
  gboolean is_new = seq_diagram_inserts_counters(app_canvas_get_diagram(canvas));

  app_attach_dialog_open(canvas, is_new ? NULL : app_window_get_selected(window),
                         app_canvas_get_spot(canvas));
}

static gboolean
can_detach(AppWindow *window)
{
  return has_node(window) && (get_node(window)->flags & SEQ_NODE_DETACHABLE);
}

static SeqChange *
plan_detach(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_detach(request->project, request->path, request->text, cancellable, error);
}

static void
detach(AppWindow *window)
{
  AppRequest *request = app_request_new(window);

  request->path = g_strdup(app_tab_get_path(app_window_get_tab(window)));
  request->text = g_strdup(get_node(window)->id);
  app_window_run_change(window, plan_detach, request);
}

static void
show_code(AppWindow *window)
{
  app_code_dialog_open(window, app_canvas_get_diagram(get_canvas(window)), get_node(window));
}

static void
arrange(AppWindow *window)
{
  gboolean arranging;

  g_object_get(get_canvas(window), "arranging", &arranging, NULL);
  g_object_set(get_canvas(window), "arranging", !arranging, NULL);
}

static void
zoom_in(AppWindow *window)
{
  app_canvas_zoom_in(get_canvas(window));
}

static void
zoom_out(AppWindow *window)
{
  app_canvas_zoom_out(get_canvas(window));
}

static void
zoom_fit(AppWindow *window)
{
  app_canvas_fit(get_canvas(window));
}

typedef struct {
  SeqDiagram *diagram;
  char *path;
  gboolean dark;
} Export;

static void
free_export(gpointer data)
{
  Export *export = data;

  g_object_unref(export->diagram);
  g_free(export->path);
  g_free(export);
}

static gpointer
export_work(gpointer data, GCancellable *cancellable, GError **error)
{
  const Export *export = data;

  draw_picture_write(export->diagram, export->path, draw_palette_get(export->dark, FALSE), 0, error);
  return NULL;
}

static void
export_done(gpointer window, gpointer result, const GError *error, gpointer data)
{
  g_autofree char *name = g_filename_display_basename(((Export *)data)->path);
  g_autofree char *message = g_strdup_printf(_("Exported %s"), name);

  if (error != NULL)
    app_show_error(window, _("Could Not Export the Picture"), error);
  else
    app_window_show_toast(window, message);
}

static void
picture_chosen(gpointer canvas, const char *path)
{
  static const AppTask task = { export_work, export_done, NULL, free_export };
  Export export = { app_canvas_get_diagram(canvas), NULL,
                    adw_style_manager_get_dark(adw_style_manager_get_default()) };

  if (export.diagram == NULL)
    return;
  g_object_ref(export.diagram);
  export.path = g_strdup(path);
  app_window_run_task(app_window_of(canvas), _("Drawing the picture…"), &task,
                      g_memdup2(&export, sizeof export));
}

static void
export_picture(AppWindow *window)
{
  static const char *const extensions[] = { ".svg", ".png", NULL };
  g_autofree char *stem = g_filename_display_basename(app_tab_get_path(app_window_get_tab(window)));
  g_autofree char *name = g_strdup_printf("%.*s.svg", (int)(strrchr(stem, '.') - stem), stem);
  AppChoice choice = {
    .mode = APP_CHOOSE_NEW_FILE,
    .title = _("Export Picture"),
    .verb = _("_Export"),
    .folder = seq_project_get_root(app_window_get_project(window)),
    .name = name,
    .filter = _("SVG and PNG Pictures"),
    .extensions = extensions,
  };

  app_choose(get_canvas(window), &choice, picture_chosen);
}

static const AppAction actions[] = {
  { "attach", N_("Number a _Field…"), N_("Fill a field from a sequence"), "<Control>k",
    APP_IN_ROW_MENU | APP_IN_GROUP_MENU, can_attach, attach },
  { "show-code", N_("Show _Code"), N_("Show the node’s code"), NULL, 0, has_node, show_code },
  { "detach", N_("_Detach"), N_("Remove the numbering step and join its edges"), "<Control><Shift>k", 0,
    can_detach, detach },
  { "export-picture", N_("Export _Picture…"), N_("Save the diagram as SVG or PNG"), NULL, APP_IN_MAIN_MENU,
    has_diagram, export_picture },
  { "arrange", N_("_Arrange"), N_("Move nodes"), "<Control>g", 0, has_diagram, arrange },
  { "zoom-in", N_("Zoom _In"), NULL, "<Control>plus|<Control>equal|<Control>KP_Add", 0, has_diagram,
    zoom_in },
  { "zoom-out", N_("Zoom _Out"), NULL, "<Control>minus|<Control>KP_Subtract", 0, has_diagram, zoom_out },
  { "zoom-fit", N_("Zoom to _Fit"), NULL, "<Control>0", 0, has_diagram, zoom_fit },
  { "new-graph", N_("New _Graph…"), N_("Create a Clover graph"), NULL, APP_IN_NEW_MENU, NULL, app_new_graph },
  { "new-project", N_("New _Project…"), N_("Create a Clover project"), NULL,
    APP_IN_NEW_MENU | APP_IN_START_PAGE | APP_WITHOUT_PROJECT, NULL, app_new_project },
  { NULL },
};

/* The first rows of `actions`. */
#define MENU_ITEMS 4

GMenuModel *
app_canvas_create_menu(GtkWidget *opener)
{
  GMenu *menu = g_menu_new();

  for (int i = 0; i < MENU_ITEMS; i++) {
    g_autofree char *name = g_strconcat("win.", actions[i].name, NULL);

    g_menu_append(menu, _(actions[i].label), name);
  }
  return G_MENU_MODEL(menu);
}

static gpointer
add_tool(GtkWidget *bar, GType type, const char *icon, const char *label, const char *action)
{
  GtkWidget *tool =
      g_object_new(type, "icon-name", icon, "tooltip-text", label, "focus-on-click", FALSE, NULL);

  app_set_accessible_name(tool, label);
  if (action != NULL)
    gtk_actionable_set_action_name(GTK_ACTIONABLE(tool), action);
  gtk_box_append(GTK_BOX(bar), tool);
  return tool;
}

static void
open_tab(AppWindow *window, AppTab *tab)
{
  AppCanvas *canvas = app_canvas_new(tab);
  GtkWidget *pane = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);

  gtk_widget_add_css_class(bar, "toolbar");
  add_tool(bar, GTK_TYPE_BUTTON, "zoom-in-symbolic", _("Zoom In"), "win.zoom-in");
  add_tool(bar, GTK_TYPE_BUTTON, "zoom-out-symbolic", _("Zoom Out"), "win.zoom-out");
  add_tool(bar, GTK_TYPE_BUTTON, "zoom-fit-best-symbolic", _("Zoom to Fit"), "win.zoom-fit");
  g_object_bind_property(
      canvas, "arranging",
      add_tool(bar, GTK_TYPE_TOGGLE_BUTTON, "document-edit-symbolic", _("Arrange Nodes"), NULL), "active",
      G_BINDING_BIDIRECTIONAL);
  gtk_box_append(GTK_BOX(bar),
                 app_menu_button_new("view-more-symbolic", _("Diagram Menu"), app_canvas_create_menu));

  gtk_box_append(GTK_BOX(pane), GTK_WIDGET(canvas));
  gtk_box_append(GTK_BOX(pane), bar);
  app_tab_set_canvas(tab, pane);
}

const AppFeature app_canvas_feature = { .actions = actions, .open_tab = open_tab };
