#include "app/frame/app-inspector.h"

#include "app/frame/app-window-private.h"

#define FILES_AT_MOST 12

typedef struct {
  const AppInspectorSection *spec;
  GtkWidget *widget;
} Section;

struct _AppInspector {
  AdwBin parent_instance;

  AppWindow *window;
  GtkWidget *pages; /* of these three at most one is visible; each is built when first needed */
  GtkWidget *empty;
  GtkWidget *single;
  GtkWidget *batch;
  GArray *sections;
  GtkWidget *batch_title;
  GtkWidget *batch_files;
  guint update_source;
};

G_DEFINE_FINAL_TYPE(AppInspector, app_inspector, ADW_TYPE_BIN)

static GtkWidget *
add_page(AppInspector *self)
{
  GtkWidget *page = gtk_box_new(GTK_ORIENTATION_VERTICAL, 20);

  gtk_widget_add_css_class(page, "inspector");
  gtk_box_append(GTK_BOX(self->pages), page);
  return page;
}

static int
compare_sections(gconstpointer a, gconstpointer b)
{
  return ((const Section *)a)->spec->order - ((const Section *)b)->spec->order;
}

static void
build_single(AppInspector *self)
{
  self->single = add_page(self);
  for (const AppFeature *const *feature = app_features; *feature != NULL; feature++) {
    for (const AppInspectorSection *spec = (*feature)->sections; spec != NULL && spec->create != NULL; spec++)
      g_array_append_val(self->sections, ((Section){ spec, spec->create(self->window) }));
  }
  g_array_sort(self->sections, compare_sections);
  for (guint i = 0; i < self->sections->len; i++)
    gtk_box_append(GTK_BOX(self->single), g_array_index(self->sections, Section, i).widget);
}

static void
show_single(AppInspector *self, AppItem *item)
{
  if (self->single == NULL)
    build_single(self);
  for (guint i = 0; i < self->sections->len; i++) {
    Section *section = &g_array_index(self->sections, Section, i);

    gtk_widget_set_visible(section->widget, section->spec->update(section->widget, self->window, item));
  }
}

static void
list_files(AppInspector *self, GPtrArray *sequences)
{
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  g_auto(GStrv) labels = NULL;
  const char *(*const getters[])(SeqSequence *) = { seq_sequence_get_path, seq_sequence_get_config_path,
                                                    seq_sequence_get_state_path };

  for (guint kind = 0; kind < G_N_ELEMENTS(getters); kind++) {
    for (guint i = 0; i < sequences->len; i++) {
      const char *path = getters[kind](sequences->pdata[i]);

      if (path != NULL && g_hash_table_add(seen, (gpointer)path)) {
        g_autofree char *label = app_window_dup_label(self->window, path);

        g_strv_builder_add(builder, label);
      }
    }
  }
  labels = g_strv_builder_end(builder);
  app_section_clear(self->batch_files);
  app_box_add_remarks(self->batch_files, "text-x-generic-symbolic", "dim-label", labels, FILES_AT_MOST);
}

static void
show_batch(AppInspector *self, GPtrArray *sequences)
{
  g_autofree char *title =
      g_strdup_printf(ngettext("%u Sequence", "%u Sequences", sequences->len), sequences->len);

  if (self->batch == NULL) {
    self->batch = add_page(self);
    self->batch_title = app_label_new(NULL, "title-3");
    self->batch_files = app_section_new(_("Files Involved"));
    gtk_box_append(GTK_BOX(self->batch), self->batch_title);
    gtk_box_append(GTK_BOX(self->batch), app_actions_create_buttons(APP_IN_BATCH));
    gtk_box_append(GTK_BOX(self->batch), self->batch_files);
  }
  gtk_label_set_text(GTK_LABEL(self->batch_title), title);
  list_files(self, sequences);
}

static void
show_empty(AppInspector *self)
{
  if (self->empty != NULL)
    return;
  self->empty = add_page(self);
  gtk_widget_set_vexpand(self->empty, TRUE);
  gtk_widget_set_valign(self->empty, GTK_ALIGN_CENTER);
  gtk_box_append(GTK_BOX(self->empty),
                 app_label_new(_("Select a sequence to see its next value and its definition"), "dim-label"));
  g_object_set(gtk_widget_get_first_child(self->empty), "xalign", 0.5, "justify", GTK_JUSTIFY_CENTER, NULL);
}

static AppItem *
find_selected_item(AppWindow *window)
{
  GPtrArray *items = app_page_get_selected_items(window->page);

  for (guint i = 0;; i++) {
    if (app_item_get_sequence(items->pdata[i]) != NULL)
      return items->pdata[i];
  }
}

static gboolean
update_cb(gpointer user_data)
{
  AppInspector *self = user_data;
  GPtrArray *sequences = app_window_get_selection(self->window);
  GtkWidget *shown;

  self->update_source = 0;
  if (sequences->len == 0)
    show_empty(self);
  else if (sequences->len == 1)
    show_single(self, find_selected_item(self->window));
  else
    show_batch(self, sequences);
  shown = sequences->len == 0 ? self->empty : sequences->len == 1 ? self->single : self->batch;
  for (GtkWidget *page = gtk_widget_get_first_child(self->pages); page != NULL;
       page = gtk_widget_get_next_sibling(page))
    gtk_widget_set_visible(page, page == shown);
  return G_SOURCE_REMOVE;
}

void
app_inspector_refresh(AppInspector *self)
{
  if (self->update_source == 0 && gtk_widget_get_mapped(GTK_WIDGET(self)))
    self->update_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, update_cb, self, NULL);
}

static void
app_inspector_map(GtkWidget *widget)
{
  GTK_WIDGET_CLASS(app_inspector_parent_class)->map(widget);
  app_inspector_refresh(APP_INSPECTOR(widget));
}

static void
app_inspector_unmap(GtkWidget *widget)
{
  g_clear_handle_id(&APP_INSPECTOR(widget)->update_source, g_source_remove);
  GTK_WIDGET_CLASS(app_inspector_parent_class)->unmap(widget);
}

static void
app_inspector_finalize(GObject *object)
{
  g_array_unref(APP_INSPECTOR(object)->sections);
  G_OBJECT_CLASS(app_inspector_parent_class)->finalize(object);
}

static void
app_inspector_class_init(AppInspectorClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = app_inspector_finalize;
  GTK_WIDGET_CLASS(klass)->map = app_inspector_map;
  GTK_WIDGET_CLASS(klass)->unmap = app_inspector_unmap;
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(klass), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
app_inspector_init(AppInspector *self)
{
  GtkWidget *viewport;

  self->sections = g_array_new(FALSE, FALSE, sizeof(Section));
  self->pages = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  viewport = g_object_new(GTK_TYPE_VIEWPORT, "child", self->pages, "scroll-to-focus", TRUE, NULL);
  adw_bin_set_child(ADW_BIN(self), g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", viewport,
                                                "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
  app_set_accessible_name(self, _("Inspector"));
}

AppInspector *
app_inspector_new(AppWindow *window)
{
  AppInspector *self = g_object_new(APP_TYPE_INSPECTOR, NULL);

  self->window = window;
  return self;
}
