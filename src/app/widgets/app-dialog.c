#include "app/widgets/app-dialog.h"

#include "app/widgets/app-section.h"
#include "app/widgets/app-sizer.h"

#include <glib/gi18n.h>

#define USUAL_WIDTH 500
#define PARENT_MARGIN 40
#define HEADER_HEIGHT 47
#define FRAME_WIDTH 10 /* without a compositor, a window's width includes its frame */

typedef struct {
  AdwHeaderBar *header;
  GtkWidget *cancel_button;
  GtkWidget *confirm_button;
  GtkWidget *spinner;
  GtkWidget *error_bar;
  GtkLabel *error_label;
  AdwBin *body;
  GtkScrolledWindow *scroller;
  GtkWidget *content;
  AdwEntryRow *context_row; /* made when first needed */
  char *protected_context;
  gboolean ready;
  gboolean checking;
  gboolean confirm_waits;
  gboolean destructive;
  gboolean busy;
} AppDialogPrivate;

G_DEFINE_TYPE_WITH_PRIVATE(AppDialog, app_dialog, ADW_TYPE_WINDOW)

gboolean
app_dialog_has_typed_context(AppDialog *self, const char *context)
{
  AppDialogPrivate *priv = app_dialog_get_instance_private(self);

  return context == NULL || (priv->context_row != NULL &&
                             g_str_equal(gtk_editable_get_text(GTK_EDITABLE(priv->context_row)), context));
}

static void
enable_confirm(AppDialog *self)
{
  AppDialogPrivate *priv = app_dialog_get_instance_private(self);

  gtk_widget_set_sensitive(priv->confirm_button,
                           priv->ready && !priv->busy &&
                               app_dialog_has_typed_context(self, priv->protected_context));
}

void
app_dialog_confirm(AppDialog *self)
{
  AppDialogPrivate *priv = app_dialog_get_instance_private(self);

  priv->confirm_waits = priv->checking;
  if (priv->checking || priv->busy || !gtk_widget_get_visible(priv->confirm_button))
    return;
  app_dialog_set_error(self, NULL);
  if (priv->ready && !app_dialog_has_typed_context(self, priv->protected_context))
    gtk_widget_grab_focus(GTK_WIDGET(priv->context_row));
  else
    g_signal_emit_by_name(self, priv->ready ? "confirm" : "refused");
}

static void
enter_cb(GtkWidget *widget, const char *action, GVariant *parameter)
{
  AppDialogPrivate *priv = app_dialog_get_instance_private(APP_DIALOG(widget));

  if (!priv->destructive)
    app_dialog_confirm(APP_DIALOG(widget));
}

/* Enter confirms from anywhere but a control that it would press or open. */
static gboolean
enter_key_cb(GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  AppDialogPrivate *priv = app_dialog_get_instance_private(APP_DIALOG(widget));
  GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(widget));

  if (!gtk_widget_get_visible(priv->confirm_button) ||
      (focus != NULL && gtk_widget_get_native(focus) != GTK_NATIVE(widget)))
    return FALSE;
  if (GTK_IS_TEXT(focus)) {
    /* Its input method may want the key first. */
    gtk_text_set_activates_default(GTK_TEXT(focus), TRUE);
    return FALSE;
  }
  if (GTK_IS_BUTTON(focus) || GTK_IS_EXPANDER(focus) || GTK_IS_TEXT_VIEW(focus) || ADW_IS_COMBO_ROW(focus) ||
      ADW_IS_EXPANDER_ROW(focus))
    return FALSE;
  enter_cb(widget, NULL, NULL);
  return TRUE;
}

static void
app_dialog_dispose(GObject *object)
{
  AppDialogPrivate *priv = app_dialog_get_instance_private(APP_DIALOG(object));

  g_clear_pointer(&priv->protected_context, g_free);
  gtk_window_set_default_widget(GTK_WINDOW(object), NULL);
  G_OBJECT_CLASS(app_dialog_parent_class)->dispose(object);
}

static void
app_dialog_class_init(AppDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = app_dialog_dispose;
  gtk_widget_class_set_template_from_resource(widget_class, "/org/seqedit/SeqEdit/dialog.ui");
  gtk_widget_class_bind_template_child_private(widget_class, AppDialog, header);
  gtk_widget_class_bind_template_child_private(widget_class, AppDialog, cancel_button);
  gtk_widget_class_bind_template_child_private(widget_class, AppDialog, confirm_button);
  gtk_widget_class_bind_template_child_private(widget_class, AppDialog, spinner);
  gtk_widget_class_bind_template_child_private(widget_class, AppDialog, error_bar);
  gtk_widget_class_bind_template_child_private(widget_class, AppDialog, error_label);
  gtk_widget_class_bind_template_child_private(widget_class, AppDialog, body);
  gtk_widget_class_bind_template_child_private(widget_class, AppDialog, scroller);
  gtk_widget_class_bind_template_callback(widget_class, app_dialog_confirm);
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_DIALOG);
  gtk_widget_class_install_action(widget_class, "default.activate", NULL, enter_cb);
  g_signal_new("confirm", APP_TYPE_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new("failed", APP_TYPE_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new("refused", APP_TYPE_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
add_key(AppDialog *self, GtkPropagationPhase phase, const char *keys, GtkShortcutAction *action)
{
  GtkEventController *controller = gtk_shortcut_controller_new();

  gtk_event_controller_set_propagation_phase(controller, phase);
  gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(controller),
                                       gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys), action));
  gtk_widget_add_controller(GTK_WIDGET(self), controller);
}

static void
map_cb(GtkWidget *dialog)
{
  app_name_inner_buttons(dialog, "view-reveal-symbolic", _("Show Password"));
}

static void
app_dialog_init(AppDialog *self)
{
  AppDialogPrivate *priv = app_dialog_get_instance_private(self);

  gtk_widget_init_template(GTK_WIDGET(self));
  g_signal_connect(self, "map", G_CALLBACK(map_cb), NULL);
  priv->ready = TRUE;
  priv->content = gtk_box_new(GTK_ORIENTATION_VERTICAL, 18);
  gtk_widget_add_css_class(priv->content, "dialog-content");
  add_key(self, GTK_PHASE_CAPTURE, "Return|KP_Enter", gtk_callback_action_new(enter_key_cb, NULL, NULL));
  add_key(self, GTK_PHASE_BUBBLE, "Escape", gtk_named_action_new("window.close"));
}

/* A wished width or height, within that of the main window. */
static int
fit(AppDialog *self, GtkOrientation orientation, int wish)
{
  GtkWindow *window = GTK_WINDOW(self);
  int room;

  while (gtk_window_get_transient_for(window) != NULL)
    window = gtk_window_get_transient_for(window);
  room = gtk_widget_get_size(GTK_WIDGET(window), orientation) - PARENT_MARGIN;
  return MIN(app_scale_to_text(wish), MAX(room, 360));
}

void
app_dialog_setup(AppDialog *self, gpointer parent, const char *title, const char *verb)
{
  AppDialogPrivate *priv = app_dialog_get_instance_private(self);
  GtkWidget *viewport = g_object_new(GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, NULL);

  gtk_window_set_transient_for(GTK_WINDOW(self), GTK_WINDOW(gtk_widget_get_root(parent)));
  gtk_window_set_title(GTK_WINDOW(self), title);
  gtk_viewport_set_child(GTK_VIEWPORT(viewport), app_sizer_new(priv->content, USUAL_WIDTH));
  gtk_scrolled_window_set_child(priv->scroller, viewport);
  gtk_scrolled_window_set_max_content_height(priv->scroller,
                                             fit(self, GTK_ORIENTATION_VERTICAL, 2000) - HEADER_HEIGHT);
  app_dialog_set_width(self, USUAL_WIDTH);

  gtk_button_set_label(GTK_BUTTON(priv->confirm_button), verb != NULL ? verb : "");
  /* Else GTK 4.8 reads the mnemonic's underscore aloud. */
  gtk_accessible_reset_property(GTK_ACCESSIBLE(priv->confirm_button), GTK_ACCESSIBLE_PROPERTY_LABEL);
  gtk_accessible_reset_property(GTK_ACCESSIBLE(priv->cancel_button), GTK_ACCESSIBLE_PROPERTY_LABEL);
  gtk_widget_set_visible(priv->confirm_button, verb != NULL);
  gtk_widget_set_visible(priv->cancel_button, verb != NULL);
  adw_header_bar_set_show_start_title_buttons(priv->header, verb == NULL);
  adw_header_bar_set_show_end_title_buttons(priv->header, verb == NULL);
}

AppDialog *
app_dialog_new(gpointer parent, const char *title, const char *verb)
{
  AppDialog *self = g_object_new(APP_TYPE_DIALOG, NULL);

  app_dialog_setup(self, parent, title, verb);
  return self;
}

void
app_dialog_set_width(AppDialog *self, int width)
{
  AppDialogPrivate *priv = app_dialog_get_instance_private(self);

  width = fit(self, GTK_ORIENTATION_HORIZONTAL, width);
  app_sizer_set_width(APP_SIZER(gtk_widget_get_parent(priv->content)), width - FRAME_WIDTH);
  gtk_window_set_default_size(GTK_WINDOW(self), width, -1);
}

void
app_dialog_add(AppDialog *self, GtkWidget *widget)
{
  AppDialogPrivate *priv = app_dialog_get_instance_private(self);

  gtk_box_append(GTK_BOX(priv->content), widget);
}

AdwPreferencesGroup *
app_dialog_add_group(AppDialog *self, const char *title)
{
  g_autofree char *markup = g_markup_escape_text(title != NULL ? title : "", -1);
  AdwPreferencesGroup *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", markup, NULL);

  app_dialog_add(self, GTK_WIDGET(group));
  return group;
}

void
app_dialog_clear(AppDialog *self)
{
  AppDialogPrivate *priv = app_dialog_get_instance_private(self);

  gtk_window_set_focus(GTK_WINDOW(self), NULL);
  app_box_clear(priv->content);
}

void
app_dialog_set_body(AppDialog *self, GtkWidget *body, int width, int height)
{
  AppDialogPrivate *priv = app_dialog_get_instance_private(self);

  adw_bin_set_child(priv->body, body);
  gtk_window_set_resizable(GTK_WINDOW(self), TRUE);
  gtk_window_set_default_size(GTK_WINDOW(self), fit(self, GTK_ORIENTATION_HORIZONTAL, width),
                              fit(self, GTK_ORIENTATION_VERTICAL, height));
}

void
app_dialog_set_ready(AppDialog *self, gboolean ready)
{
  AppDialogPrivate *priv = app_dialog_get_instance_private(self);

  priv->ready = ready;
  priv->checking = FALSE;
  enable_confirm(self);
  if (priv->confirm_waits)
    app_dialog_confirm(self);
}

void
app_dialog_set_checking(AppDialog *self)
{
  AppDialogPrivate *priv = app_dialog_get_instance_private(self);

  priv->checking = TRUE;
}

void
app_dialog_set_destructive(AppDialog *self, gboolean destructive)
{
  AppDialogPrivate *priv = app_dialog_get_instance_private(self);

  /* An Enter that waits was not meant for what the check has since found. */
  if (destructive && !priv->destructive)
    priv->confirm_waits = FALSE;
  priv->destructive = destructive;
  app_set_style(priv->confirm_button, "destructive-action", destructive);
  app_set_style(priv->confirm_button, "suggested-action", !destructive);
}

void
app_dialog_set_busy(AppDialog *self, gboolean busy)
{
  AppDialogPrivate *priv = app_dialog_get_instance_private(self);

  priv->busy = busy;
  gtk_widget_set_visible(priv->spinner, busy);
  enable_confirm(self);
}

GtkWidget *
app_dialog_set_protection(AppDialog *self, const char *context)
{
  AppDialogPrivate *priv = app_dialog_get_instance_private(self);
  g_autofree char *hint =
      context != NULL ? g_strdup_printf(_("The context “%s” is protected. Type its name to go on."), context)
                      : NULL;

  if (priv->context_row == NULL && context == NULL)
    return NULL;
  /* Below the part that scrolls, so that it is always seen. */
  if (priv->context_row == NULL) {
    GtkWidget *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "margin-start", 18, "margin-end", 18,
                                    "margin-bottom", 18, NULL);

    priv->context_row = app_entry_row_new(_("Context Name"), NULL);
    adw_preferences_group_add(ADW_PREFERENCES_GROUP(group), GTK_WIDGET(priv->context_row));
    gtk_box_append(GTK_BOX(gtk_widget_get_parent(GTK_WIDGET(priv->body))), group);
    g_object_bind_property(priv->context_row, "visible", group, "visible", G_BINDING_DEFAULT);
    g_signal_connect_object(priv->context_row, "changed", G_CALLBACK(enable_confirm), self,
                            G_CONNECT_SWAPPED);
  }
  g_free(priv->protected_context);
  priv->protected_context = g_strdup(context);
  app_entry_row_set_message(priv->context_row, NULL, hint);
  gtk_widget_set_visible(GTK_WIDGET(priv->context_row), context != NULL);
  enable_confirm(self);
  return context != NULL ? GTK_WIDGET(priv->context_row) : NULL;
}

void
app_dialog_set_error(AppDialog *self, const char *message)
{
  AppDialogPrivate *priv = app_dialog_get_instance_private(self);

  gtk_label_set_text(priv->error_label, message != NULL ? message : "");
  gtk_widget_set_visible(priv->error_bar, message != NULL);
}

void
app_dialog_present(AppDialog *self, GtkWidget *focus)
{
  AppDialogPrivate *priv = app_dialog_get_instance_private(self);

  if (focus == NULL)
    focus = priv->destructive ? priv->cancel_button : priv->confirm_button;
  gtk_widget_grab_focus(focus);
  gtk_window_present(GTK_WINDOW(self));
}
