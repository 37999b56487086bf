/* The list of all findings, and the view of one that the inspector shows too. */
#include "app/uses/app-uses.h"
#include "app/widgets/app-lazy.h"

#define FINDING_KEY "app-finding"
#define MADE_AT_ONCE 12
#define ROW_HEIGHT 88

G_DECLARE_FINAL_TYPE(AppProblemsPage, app_problems_page, APP, PROBLEMS_PAGE, AdwBin)

struct _AppProblemsPage {
  AdwBin parent_instance;

  AppWindow *window;
  GListStore *shown;
  GtkSingleSelection *selection;
  GtkLabel *counts;
  GtkToggleButton *notes;
  GtkToggleButton *accepted;
  GtkStack *stack;
};

G_DEFINE_FINAL_TYPE(AppProblemsPage, app_problems_page, ADW_TYPE_BIN)

static void
button_cb(GtkWidget *button, gpointer act)
{
  ((void (*)(AppWindow *, SeqFinding *))act)(app_window_of(button),
                                             g_object_get_data(G_OBJECT(button), FINDING_KEY));
}

static void
add_button(GtkWidget *box, const char *label, SeqFinding *finding, void (*act)(AppWindow *, SeqFinding *))
{
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "label", label, "valign", GTK_ALIGN_CENTER, NULL);

  if (act != app_finding_fix)
    gtk_widget_add_css_class(button, "flat");
  g_object_set_data_full(G_OBJECT(button), FINDING_KEY, g_object_ref(finding), g_object_unref);
  g_signal_connect(button, "clicked", G_CALLBACK(button_cb), act);
  gtk_box_append(GTK_BOX(box), button);
}

static void
show_finding(AppWindow *window, SeqFinding *finding)
{
  app_show_line(window, seq_finding_get_path(finding), seq_finding_get_line(finding), NULL);
}

static GtkWidget *
footer_new(AppWindow *window, SeqFinding *finding, gboolean with_place)
{
  GtkWidget *footer = gtk_box_new(with_place ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL, 6);
  g_autofree char *file = app_window_dup_label(window, seq_finding_get_path(finding));
  g_autofree char *place =
      g_strdup_printf("%s:%u · %s", file, seq_finding_get_line(finding), seq_finding_get_rule(finding));
  gboolean is_accepted = seq_finding_get_accepted_reason(finding) != NULL;

  if (with_place) {
    gtk_box_append(GTK_BOX(footer), app_line_new(place, "subline"));
    gtk_widget_set_hexpand(gtk_widget_get_first_child(footer), TRUE);
  } else {
    gtk_widget_set_halign(footer, GTK_ALIGN_START);
  }
  if (!is_accepted && seq_finding_get_fix_label(finding) != NULL)
    add_button(footer, seq_finding_get_fix_label(finding), finding, app_finding_fix);
  if (with_place && is_accepted)
    add_button(footer, _("Report Again"), finding, app_finding_revoke);
  else if (with_place)
    add_button(footer, _("Accept…"), finding, app_accept_show);
  gtk_widget_set_visible(footer, gtk_widget_get_first_child(footer) != NULL);
  return footer;
}

GtkWidget *
app_finding_view_new(AppWindow *window, SeqFinding *finding, gboolean with_place)
{
  static const char *const icons[] = { "dialog-information-symbolic", "dialog-warning-symbolic",
                                       "dialog-error-symbolic" };
  static const char *const styles[] = { "accent", "warning", "error" };
  SeqSeverity severity = seq_finding_get_severity(finding);
  const char *reason = seq_finding_get_accepted_reason(finding);
  g_autofree char *message = g_utf8_make_valid(seq_finding_get_message(finding), -1);
  g_autofree char *accepted = reason != NULL ? g_strdup_printf(_("Accepted: %s"), reason) : NULL;
  GtkWidget *view = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
  GtkWidget *rest =
      g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "margin-start", 24, NULL);

  gtk_box_append(GTK_BOX(view), app_remark_new(reason != NULL ? "object-select-symbolic" : icons[severity],
                                               reason != NULL ? "dim-label" : styles[severity], message));
  if (accepted != NULL)
    gtk_box_append(GTK_BOX(rest), app_label_new(accepted, "dim-label"));
  gtk_box_append(GTK_BOX(rest), footer_new(window, finding, with_place));
  gtk_box_append(GTK_BOX(view), rest);
  return view;
}

static GtkWidget *
create_row(GtkWidget *place, gpointer finding)
{
  GtkWidget *view = app_finding_view_new(app_window_of(place), finding, TRUE);

  g_object_set(view, "margin-start", 12, "margin-end", 12, "margin-top", 10, "margin-bottom", 2, NULL);
  return view;
}

static void
bind_cb(AppProblemsPage *self, GtkListItem *item)
{
  SeqFinding *finding = gtk_list_item_get_item(item);
  g_autofree char *message = g_utf8_make_valid(seq_finding_get_message(finding), -1);

  gtk_list_item_set_child(item, gtk_list_item_get_position(item) < MADE_AT_ONCE
                                    ? create_row(GTK_WIDGET(self->window), finding)
                                    : app_lazy_new(create_row, finding, ROW_HEIGHT));
  app_set_accessible_name(gtk_widget_get_parent(gtk_list_item_get_child(item)), message);
}

static void
activate_cb(AppProblemsPage *self, guint position)
{
  g_autoptr(SeqFinding) finding = g_list_model_get_item(G_LIST_MODEL(self->shown), position);

  show_finding(self->window, finding);
}

static void
selected_cb(AppProblemsPage *self)
{
  SeqFinding *finding = gtk_single_selection_get_selected_item(self->selection);
  g_autoptr(GPtrArray) sequences = g_ptr_array_new_with_free_func(g_object_unref);

  if (finding != NULL && seq_finding_get_sequence(finding) != NULL)
    g_ptr_array_add(sequences, g_object_ref(seq_finding_get_sequence(finding)));
  if (gtk_widget_get_root(GTK_WIDGET(self)) != NULL)
    app_window_set_page_selection(self->window, GTK_WIDGET(self), sequences);
}

static void
show_counts(AppProblemsPage *self, const guint *counts, guint accepted)
{
  guint errors = counts[SEQ_SEVERITY_ERROR];
  guint warnings = counts[SEQ_SEVERITY_WARNING];
  g_autofree char *first = g_strdup_printf(ngettext("%u error", "%u errors", errors), errors);
  g_autofree char *second = g_strdup_printf(ngettext("%u warning", "%u warnings", warnings), warnings);
  g_autofree char *both = g_strjoin(", ", first, second, NULL);
  g_autofree char *notes = g_strdup_printf(_("_Notes (%u)"), counts[SEQ_SEVERITY_NOTE]);
  g_autofree char *others = g_strdup_printf(_("_Accepted (%u)"), accepted);

  gtk_label_set_text(self->counts, both);
  gtk_button_set_label(GTK_BUTTON(self->notes), notes);
  gtk_button_set_label(GTK_BUTTON(self->accepted), others);
}

static void
refill(AppProblemsPage *self)
{
  GPtrArray *findings = app_problems_get_findings(app_problems_of(self->window));
  g_autoptr(GPtrArray) shown = g_ptr_array_new();
  guint counts[SEQ_SEVERITY_ERROR + 1] = { 0 };
  guint accepted = 0;

  for (guint i = 0; findings != NULL && i < findings->len; i++) {
    SeqSeverity severity = seq_finding_get_severity(findings->pdata[i]);
    gboolean is_open = seq_finding_get_accepted_reason(findings->pdata[i]) == NULL;

    ++*(is_open ? &counts[severity] : &accepted);
    if (is_open ? severity > SEQ_SEVERITY_NOTE || gtk_toggle_button_get_active(self->notes)
                : gtk_toggle_button_get_active(self->accepted))
      g_ptr_array_add(shown, findings->pdata[i]);
  }
  show_counts(self, counts, accepted);
  g_list_store_splice(self->shown, 0, g_list_model_get_n_items(G_LIST_MODEL(self->shown)), shown->pdata,
                      shown->len);
  gtk_stack_set_visible_child_name(self->stack, findings == NULL ? "waiting"
                                                : shown->len > 0 ? "list"
                                                                 : "empty");
}

static GtkToggleButton *
add_toggle(AppProblemsPage *self, GtkWidget *bar, const char *tooltip, gboolean active)
{
  GtkWidget *toggle = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "use-underline", TRUE, "active", active,
                                   "tooltip-text", tooltip, NULL);

  g_signal_connect_object(toggle, "toggled", G_CALLBACK(refill), self, G_CONNECT_SWAPPED);
  gtk_box_append(GTK_BOX(bar), toggle);
  return GTK_TOGGLE_BUTTON(toggle);
}

static GtkWidget *
bar_new(AppProblemsPage *self)
{
  GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);

  gtk_widget_add_css_class(bar, "toolbar");
  self->counts = GTK_LABEL(app_line_new("", "heading"));
  g_object_set(self->counts, "hexpand", TRUE, "margin-start", 6, NULL);
  gtk_box_append(GTK_BOX(bar), GTK_WIDGET(self->counts));
  self->notes = add_toggle(self, bar, _("Show what is only worth knowing"), TRUE);
  self->accepted =
      add_toggle(self, bar, _("Show the findings that were accepted, with their reasons"), FALSE);
  return bar;
}

static GtkWidget *
list_new(AppProblemsPage *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  GtkWidget *list;

  self->shown = g_list_store_new(SEQ_TYPE_FINDING);
  self->selection = gtk_single_selection_new(G_LIST_MODEL(self->shown));
  gtk_single_selection_set_autoselect(self->selection, FALSE);
  list = gtk_list_view_new(GTK_SELECTION_MODEL(g_object_ref(self->selection)), factory);
  gtk_list_view_set_show_separators(GTK_LIST_VIEW(list), TRUE);
  app_set_accessible_name(list, _("Findings"));
  g_signal_connect_object(factory, "bind", G_CALLBACK(bind_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(list, "activate", G_CALLBACK(activate_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(self->selection, "notify::selected-item", G_CALLBACK(selected_cb), self,
                          G_CONNECT_SWAPPED);
  return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
}

static void
app_problems_page_finalize(GObject *object)
{
  g_clear_object(&APP_PROBLEMS_PAGE(object)->selection);
  G_OBJECT_CLASS(app_problems_page_parent_class)->finalize(object);
}

static void
app_problems_page_class_init(AppProblemsPageClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = app_problems_page_finalize;
}

static void
app_problems_page_init(AppProblemsPage *self)
{
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);

  self->stack = g_object_new(GTK_TYPE_STACK, "vexpand", TRUE, NULL);
  gtk_stack_add_named(self->stack, app_empty_page_new("system-search-symbolic", _("Checking…"), ""),
                      "waiting");
  gtk_stack_add_named(self->stack,
                      app_empty_page_new("object-select-symbolic", _("No Problems"),
                                         _("The project is checked again whenever a file changes.")),
                      "empty");
  gtk_stack_add_named(self->stack, list_new(self), "list");
  gtk_box_append(GTK_BOX(box), bar_new(self));
  gtk_box_append(GTK_BOX(box), gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
  gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->stack));
  adw_bin_set_child(ADW_BIN(self), box);
}

GtkWidget *
app_problems_page_new(AppWindow *window, const char *id)
{
  AppProblemsPage *self = g_object_new(app_problems_page_get_type(), NULL);
  GtkWidget *box = adw_bin_get_child(ADW_BIN(self));

  self->window = window;
  gtk_box_insert_child_after(GTK_BOX(box), app_check_options_new(app_problems_of(window)),
                             gtk_widget_get_first_child(box));
  g_signal_connect_object(app_problems_of(window), "changed", G_CALLBACK(refill), self, G_CONNECT_SWAPPED);
  refill(self);
  return GTK_WIDGET(self);
}
