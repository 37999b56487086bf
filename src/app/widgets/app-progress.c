#include "app/widgets/app-progress.h"

#include "app/widgets/app-section.h"
#include "app/widgets/app-task.h"

#include <glib/gi18n.h>

#define TICK_MS 100
#define QUIET_US (400 * 1000)

typedef struct {
  char *label;
  GCancellable *cancellable;
  gint64 started;
} Work;

struct _AppProgress {
  AdwBin parent_instance;

  GPtrArray *works; /* the oldest is shown */
  guint tick_source;
  GtkLabel *label;
  GtkProgressBar *bar;
};

G_DEFINE_FINAL_TYPE(AppProgress, app_progress, ADW_TYPE_BIN)

static void
work_free(gpointer data)
{
  Work *work = data;

  g_free(work->label);
  g_object_unref(work->cancellable);
  g_free(work);
}

static void
cancel_cb(AppProgress *self)
{
  if (self->works->len > 0)
    g_cancellable_cancel(((Work *)self->works->pdata[0])->cancellable);
}

static void
build(AppProgress *self)
{
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *cancel = gtk_button_new_with_label(_("Cancel"));

  self->label = GTK_LABEL(app_line_new(NULL, NULL));
  self->bar = g_object_new(GTK_TYPE_PROGRESS_BAR, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  app_set_accessible_name(self->bar, _("Progress"));
  g_signal_connect_swapped(cancel, "clicked", G_CALLBACK(cancel_cb), self);
  gtk_widget_add_css_class(box, "progress-bar");
  gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->label));
  gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->bar));
  gtk_box_append(GTK_BOX(box), cancel);
  adw_bin_set_child(ADW_BIN(self), box);
}

static void
show_work(AppProgress *self, const Work *work)
{
  double fraction = app_task_get_progress(work->cancellable);

  if (self->bar == NULL)
    build(self);
  gtk_label_set_text(self->label, work->label);
  if (fraction < 0)
    gtk_progress_bar_pulse(self->bar);
  else
    gtk_progress_bar_set_fraction(self->bar, fraction);
}

static gboolean
tick_cb(gpointer user_data)
{
  AppProgress *self = user_data;
  const Work *work = NULL;

  while (self->works->len > 0 && g_cancellable_is_cancelled((work = self->works->pdata[0])->cancellable))
    g_ptr_array_remove_index(self->works, 0);
  if (self->works->len == 0 || work == NULL) {
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
    self->tick_source = 0;
    return G_SOURCE_REMOVE;
  }
  if (g_get_monotonic_time() - work->started > QUIET_US || gtk_widget_get_visible(GTK_WIDGET(self))) {
    show_work(self, work);
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
  }
  return G_SOURCE_CONTINUE;
}

void
app_progress_add(AppProgress *self, const char *label, GCancellable *cancellable)
{
  Work *work = g_new(Work, 1);

  *work = (Work){ g_strdup(label), g_object_ref(cancellable), g_get_monotonic_time() };
  g_ptr_array_add(self->works, work);
  if (self->tick_source == 0)
    self->tick_source = g_timeout_add(TICK_MS, tick_cb, self);
}

void
app_progress_remove(AppProgress *self, GCancellable *cancellable)
{
  for (guint i = self->works->len; i-- > 0;) {
    if (((Work *)self->works->pdata[i])->cancellable == cancellable)
      g_ptr_array_remove_index(self->works, i);
  }
}

static void
app_progress_dispose(GObject *object)
{
  AppProgress *self = APP_PROGRESS(object);

  g_clear_handle_id(&self->tick_source, g_source_remove);
  g_clear_pointer(&self->works, g_ptr_array_unref);
  G_OBJECT_CLASS(app_progress_parent_class)->dispose(object);
}

static void
app_progress_class_init(AppProgressClass *klass)
{
  G_OBJECT_CLASS(klass)->dispose = app_progress_dispose;
}

static void
app_progress_init(AppProgress *self)
{
  self->works = g_ptr_array_new_with_free_func(work_free);
  gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}
