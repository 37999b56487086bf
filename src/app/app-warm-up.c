#include "config.h"

#include "app/app-warm-up.h"

#include "app/blank-theme.h"

static void
read_icon_theme_cb(GTask *task, gpointer theme, gpointer unused, GCancellable *cancellable)
{
  g_task_return_boolean(task, gtk_icon_theme_has_icon(theme, APP_ID));
}

/* libadwaita's start makes GTK forget the icon theme. It is read again while the window is being built. */
static void
read_icon_theme(void)
{
  g_autoptr(GTask) task =
      g_task_new(gtk_icon_theme_get_for_display(gdk_display_get_default()), NULL, NULL, NULL);

  g_task_run_in_thread(task, read_icon_theme_cb);
}

/* The latest resource wins, and GTK has registered its own by the time that it opens a display. */
static gboolean
hide_theme_cb(GSignalInvocationHint *hint, guint count, const GValue *values, gpointer application)
{
  blank_theme_register_resource();
  g_signal_connect(application, "startup", blank_theme_unregister_resource, NULL);
  return FALSE;
}

void
app_warm_up_install(GApplication *application)
{
  /* GTK parses its whole theme just before libadwaita discards it, which it does unless GTK_THEME is set. */
  if (g_getenv("GTK_THEME") == NULL) {
    g_type_class_ref(GDK_TYPE_DISPLAY_MANAGER);
    g_signal_add_emission_hook(g_signal_lookup("display-opened", GDK_TYPE_DISPLAY_MANAGER), 0, hide_theme_cb,
                               application, NULL);
  }
  g_signal_connect(application, "startup", G_CALLBACK(read_icon_theme), NULL);
}
