#include "app/canvas/app-attach-dialog.h"

#include "app/frame/app-review.h"

#define NAMESAKE_LETTERS 4

#define APP_TYPE_ATTACH_DIALOG (app_attach_dialog_get_type())
G_DECLARE_FINAL_TYPE(AppAttachDialog, app_attach_dialog, APP, ATTACH_DIALOG, AppDialog)

/* On an edge, or in the code of the node that it leaves. */
typedef struct {
  SeqDiagram *diagram;
  const SeqEdge *edge;
  gboolean in_code;
} Place;

struct _AppAttachDialog {
  AppDialog parent_instance;

  SeqDiagram *diagram;
  GPtrArray *sequences; /* as in `sequence_row` */
  GArray *places;       /* Place, as in `place_row` */
  SeqFields *known;     /* as in `field_row`; NULL where the user gives the field */

  AdwPreferencesGroup *group;
  AdwComboRow *sequence_row;
  AdwComboRow *place_row;
  AdwComboRow *field_row;
  AdwEntryRow *name_row;
  AdwComboRow *type_row;
  GtkWidget *outlook;
  AdwEntryRow *counter_rows[3]; /* for a new counter step, as in `counter_keys` */
};

G_DEFINE_FINAL_TYPE(AppAttachDialog, app_attach_dialog, APP_TYPE_DIALOG)

static const char *const counter_keys[] = { SEQ_FIELD_START, SEQ_FIELD_STEP, SEQ_FIELD_MAX };

static Place *
copy_place(const Place *place)
{
  g_object_ref(place->diagram);
  return g_memdup2(place, sizeof *place);
}

static void
free_place(gpointer place)
{
  g_object_unref(((Place *)place)->diagram);
  g_free(place);
}

static const Place *
get_place(AppAttachDialog *self)
{
  return &g_array_index(self->places, Place, adw_combo_row_get_selected(self->place_row));
}

static SeqSequence *
get_sequence(AppAttachDialog *self)
{
  return g_ptr_array_index(self->sequences, adw_combo_row_get_selected(self->sequence_row));
}

static const SeqNode *
get_node(SeqDiagram *diagram, guint index)
{
  return g_ptr_array_index(seq_diagram_get_nodes(diagram), index);
}

static SeqChange *
plan_attach(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  const Place *place = request->data;
  const SeqEdge *edge = place->edge;
  const char *field = seq_fields_get(request->fields, SEQ_FIELD_NAME);

  if (request->sequences->len == 0)
    return seq_project_plan_insert_counter(request->project, request->path, edge->id, request->fields,
                                           cancellable, error);
  if (place->in_code)
    return seq_project_plan_assign(request->project, request->path, request->sequences->pdata[0],
                                   get_node(place->diagram, edge->from)->id, edge->from_port, field,
                                   request->text, cancellable, error);
  return seq_project_plan_attach(request->project, request->path, request->sequences->pdata[0], edge->id,
                                 field, request->text, cancellable, error);
}

static void
take_entry(SeqFields *fields, const char *key, AdwEntryRow *row)
{
  g_autofree char *text = g_strdup(gtk_editable_get_text(GTK_EDITABLE(row)));

  seq_fields_set(fields, key, g_strstrip(text));
}

static AppRequest *
make_request(AppAttachDialog *self)
{
  AppRequest *request = app_request_new(app_window_of(self));

  request->path = g_strdup(seq_document_get_path(seq_diagram_get_document(self->diagram)));
  request->data = copy_place(get_place(self));
  request->free_data = free_place;
  request->fields = seq_fields_new();
  g_ptr_array_unref(request->sequences);
  request->sequences = g_ptr_array_new_with_free_func(g_object_unref);

  if (self->sequence_row != NULL)
    g_ptr_array_add(request->sequences, g_object_ref(get_sequence(self)));
  for (gsize i = 0; self->sequence_row == NULL && i < G_N_ELEMENTS(counter_keys); i++)
    take_entry(request->fields, counter_keys[i], self->counter_rows[i]);
  if (self->known != NULL)
    seq_fields_set(request->fields, SEQ_FIELD_NAME,
                   seq_fields_get_key(self->known, adw_combo_row_get_selected(self->field_row)));
  else
    take_entry(request->fields, SEQ_FIELD_NAME, self->name_row);
  if (self->known == NULL && self->type_row != NULL)
    request->text = g_strdup(gtk_string_object_get_string(adw_combo_row_get_selected_item(self->type_row)));
  return request;
}

static void
confirm_cb(AppAttachDialog *self)
{
  AppRequest *request = make_request(self);

  request->dialog = APP_DIALOG(self);
  app_window_run_change(app_window_of(self), plan_attach, request);
}

/* Tells of a refusal, and of what is worth knowing, before the user confirms. */
static void
update_outlook(AppAttachDialog *self)
{
  gboolean has_field = self->known != NULL
                           ? adw_combo_row_get_selected(self->field_row) < seq_fields_get_count(self->known)
                           : *gtk_editable_get_text(GTK_EDITABLE(self->name_row)) != '\0';

  gtk_widget_set_visible(self->outlook, has_field);
  if (has_field)
    app_outlook_update(self->outlook, plan_attach, make_request(self), FALSE);
  else
    app_dialog_set_ready(APP_DIALOG(self), FALSE);
}

/* The field that is most like a key, and begins as the sequence's name does. FALSE if none is like a key. */
static gboolean
suggest_field(const SeqFields *fields, const char *sequence_name, guint *out_index)
{
  gboolean found = FALSE;

  for (guint i = 0; i < seq_fields_get_count(fields); i++) {
    const char *name = seq_fields_get_key(fields, i);
    gboolean is_namesake = g_ascii_strncasecmp(name, sequence_name, NAMESAKE_LETTERS) == 0;

    if (!g_regex_match_simple("(?i:(^|_)(id|key|no))$|[a-z]I[dD]$", name, 0, 0) || (found && !is_namesake))
      continue;
    *out_index = i;
    found = TRUE;
    if (is_namesake)
      break;
  }
  return found;
}

static gpointer
fields_work(gpointer data, GCancellable *cancellable, GError **error)
{
  const Place *place = data;

  return seq_diagram_dup_number_fields(place->diagram, place->edge);
}

static void
fields_done(gpointer owner, gpointer fields, const GError *error, gpointer data)
{
  AppAttachDialog *self = owner;
  g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
  guint count = fields != NULL ? seq_fields_get_count(fields) : 0;
  guint suggested = 0;

  g_clear_pointer(&self->known, seq_fields_free);
  self->known = fields != NULL ? seq_fields_copy(fields) : NULL;
  for (guint i = 0; i < count; i++) {
    const char *name = seq_fields_get_key(fields, i);

    gtk_string_list_take(labels, g_strdup_printf("%s (%s)", name, seq_fields_get(fields, name)));
  }
  adw_combo_row_set_model(self->field_row, G_LIST_MODEL(labels));
  gtk_widget_set_visible(GTK_WIDGET(self->field_row), count > 0);
  if (count > 0 && suggest_field(fields, seq_sequence_get_title(get_sequence(self)), &suggested))
    adw_combo_row_set_selected(self->field_row, suggested);
  else if (count > 0) /* so that Enter opens the list, and does not overwrite whichever field is first */
    gtk_widget_grab_focus(GTK_WIDGET(self->field_row));
  gtk_widget_set_visible(GTK_WIDGET(self->name_row), fields == NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->type_row), fields == NULL);
  if (fields == NULL)
    gtk_widget_grab_focus(GTK_WIDGET(self->name_row));
  app_dialog_set_error(APP_DIALOG(self), fields != NULL && count == 0
                                             ? _("No field there can hold a number. Choose another place.")
                                             : NULL);
  update_outlook(self);
}

static void
read_fields(AppAttachDialog *self)
{
  static const AppTask task = { fields_work, fields_done, (GDestroyNotify)seq_fields_free, free_place };

  app_dialog_set_checking(APP_DIALOG(self));
  app_task_run(self, &task, copy_place(get_place(self)));
}

/* Rows also lose their selection as they are built and destroyed. */
static void
row_changed_cb(AppAttachDialog *self, GParamSpec *spec, AdwComboRow *row)
{
  if (!gtk_widget_get_visible(GTK_WIDGET(self)))
    return;
  if (row == self->place_row && self->field_row != NULL)
    read_fields(self);
  else
    update_outlook(self);
}

static AdwComboRow *
add_combo(AppAttachDialog *self, const char *title, GtkStringList *labels, guint selected)
{
  AdwComboRow *row =
      g_object_new(ADW_TYPE_COMBO_ROW, "title", title, "use-markup", FALSE, "model", labels, NULL);

  adw_combo_row_set_selected(row, selected);
  adw_preferences_group_add(self->group, GTK_WIDGET(row));
  g_signal_connect_swapped(row, "notify::selected", G_CALLBACK(row_changed_cb), self);
  return row;
}

static AdwEntryRow *
add_entry(AppAttachDialog *self, const char *title, const char *text)
{
  AdwEntryRow *row = app_entry_row_new(title, text);

  adw_preferences_group_add(self->group, GTK_WIDGET(row));
  g_signal_connect_swapped(row, "changed", G_CALLBACK(update_outlook), self);
  return row;
}

static void
set_up_line_cb(GtkListItemFactory *factory, GtkListItem *item)
{
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                                  "max-width-chars", 60, NULL);

  gtk_expression_bind(
      gtk_property_expression_new(GTK_TYPE_STRING_OBJECT,
                                  gtk_property_expression_new(GTK_TYPE_LIST_ITEM, NULL, "item"), "string"),
      label, "label", item);
  gtk_list_item_set_child(item, label);
}

/* The usual row cuts its choices off at 20 characters. */
static void
widen_combo(AdwComboRow *row)
{
  g_autoptr(GtkListItemFactory) factory = gtk_signal_list_item_factory_new();

  g_signal_connect(factory, "setup", G_CALLBACK(set_up_line_cb), NULL);
  adw_combo_row_set_list_factory(row, factory);
  adw_combo_row_set_use_subtitle(row, TRUE);
}

static void
add_sequences(AppAttachDialog *self, const char *title, SeqSequence *chosen)
{
  GPtrArray *own = seq_document_get_sequences(seq_diagram_get_document(self->diagram));
  g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
  guint selected = 0;

  for (guint i = 0; i < own->len; i++)
    g_ptr_array_add(self->sequences, g_object_ref(own->pdata[i]));
  if (chosen != NULL && !g_ptr_array_find(own, chosen, &selected))
    g_ptr_array_insert(self->sequences, 0, g_object_ref(chosen));
  for (guint i = 0; i < self->sequences->len; i++)
    gtk_string_list_append(labels, seq_sequence_get_title(self->sequences->pdata[i]));
  self->sequence_row = add_combo(self, title, labels, selected);
}

static char *
describe_place(const Place *place)
{
  const SeqNode *from = get_node(place->diagram, place->edge->from);
  const SeqNode *to = get_node(place->diagram, place->edge->to);

  if (!place->in_code)
    return g_strdup_printf(_("Between %s and %s"), from->name, to->name);
  if (from->outputs > 1)
    return g_strdup_printf(_("In the code of %s, for %s"), from->name, to->name);
  return g_strdup_printf(_("In the code of %s"), from->name);
}

static void
add_places(AppAttachDialog *self, AppSpot spot)
{
  GPtrArray *edges = seq_diagram_get_edges(self->diagram);
  g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
  guint selected = G_MAXUINT;

  for (guint i = 0; i < 2 * edges->len; i++) {
    Place place = { self->diagram, edges->pdata[i / 2], i % 2 == 0 };
    const SeqNode *from = get_node(self->diagram, place.edge->from);

    if (place.in_code && !(from->flags & SEQ_NODE_ASSIGNABLE))
      continue;
    if (from == spot.node ||
        (!place.in_code && (place.edge == spot.edge || (spot.node == NULL && spot.edge == NULL))))
      selected = MIN(selected, self->places->len);
    g_array_append_val(self->places, place);
    gtk_string_list_take(labels, describe_place(&place));
  }
  self->place_row = add_combo(self, _("Place"), labels, selected != G_MAXUINT ? selected : 0);
  widen_combo(self->place_row);
}

static void
copy_cb(GtkWidget *button, gpointer language)
{
  AppAttachDialog *self = APP_ATTACH_DIALOG(gtk_widget_get_root(button));
  g_autoptr(GError) error = NULL;
  g_autofree char *expression =
      seq_sequence_dup_expression(get_sequence(self), GPOINTER_TO_INT(language), &error);

  if (expression != NULL)
    app_window_copy_text(app_window_of(self), expression, _("Copied the code"));
  else
    app_dialog_set_error(APP_DIALOG(self), error->message);
}

static void
add_copy_buttons(AppAttachDialog *self)
{
  GtkWidget *box = g_object_new(GTK_TYPE_BOX, "spacing", 6, "halign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *ctl = gtk_button_new_with_mnemonic(_("Copy as C_TL2"));
  GtkWidget *java = gtk_button_new_with_mnemonic(_("Copy as _Java"));

  g_signal_connect(ctl, "clicked", G_CALLBACK(copy_cb), GINT_TO_POINTER(SEQ_LANGUAGE_DEFAULT));
  g_signal_connect(java, "clicked", G_CALLBACK(copy_cb), GINT_TO_POINTER(SEQ_LANGUAGE_JAVA));
  gtk_box_append(GTK_BOX(box), ctl);
  gtk_box_append(GTK_BOX(box), java);
  app_dialog_add(APP_DIALOG(self), box);
}

static void
build_for_sequence(AppAttachDialog *self, SeqSequence *sequence, AppSpot spot)
{
  g_autoptr(GtkStringList) types = gtk_string_list_new(seq_diagram_get_number_types(self->diagram));

  add_sequences(self, _("Sequence"), sequence);
  add_places(self, spot);
  self->field_row = add_combo(self, _("Field"), NULL, 0);
  adw_action_row_set_subtitle(ADW_ACTION_ROW(self->field_row), _("Its present value is replaced"));
  self->name_row = add_entry(self, _("Field Name"), "");
  self->type_row = add_combo(self, _("Type"), types, 0);
  app_entry_row_set_message(self->name_row, NULL, _("The graph does not say which fields pass here."));
  gtk_widget_set_visible(GTK_WIDGET(self->name_row), FALSE);
  gtk_widget_set_visible(GTK_WIDGET(self->type_row), FALSE);
  add_copy_buttons(self);
  read_fields(self);
}

static void
build_for_counter(AppAttachDialog *self, SeqSequence *model, AppSpot spot)
{
  const char *titles[] = { _("Start"), _("Increment"), _("Maximum") };
  const char *initial[] = { "1", "1", "" };

  if (model != NULL)
    add_sequences(self, _("Count Like"), model);
  add_places(self, spot);
  self->name_row = add_entry(self, _("Field Name"), "id");
  for (gsize i = 0; model == NULL && i < G_N_ELEMENTS(counter_keys); i++)
    self->counter_rows[i] = add_entry(self, titles[i], initial[i]);
  update_outlook(self);
}

static void
app_attach_dialog_finalize(GObject *object)
{
  AppAttachDialog *self = APP_ATTACH_DIALOG(object);

  g_object_unref(self->diagram);
  g_ptr_array_unref(self->sequences);
  g_array_unref(self->places);
  g_clear_pointer(&self->known, seq_fields_free);
  G_OBJECT_CLASS(app_attach_dialog_parent_class)->finalize(object);
}

static void
app_attach_dialog_class_init(AppAttachDialogClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = app_attach_dialog_finalize;
}

static void
app_attach_dialog_init(AppAttachDialog *self)
{
  self->sequences = g_ptr_array_new_with_free_func(g_object_unref);
  self->places = g_array_new(FALSE, FALSE, sizeof(Place));
  g_signal_connect(self, "confirm", G_CALLBACK(confirm_cb), NULL);
}

void
app_attach_dialog_open(AppCanvas *canvas, SeqSequence *sequence, AppSpot spot)
{
  AppAttachDialog *self = g_object_new(APP_TYPE_ATTACH_DIALOG, NULL);
  gboolean inserts = seq_diagram_inserts_counters(app_canvas_get_diagram(canvas));

  self->diagram = g_object_ref(app_canvas_get_diagram(canvas));
  app_dialog_setup(APP_DIALOG(self), canvas, inserts ? _("Insert Counter") : _("Number a Field"),
                   inserts ? _("_Insert") : _("_Apply"));
  self->group = app_dialog_add_group(APP_DIALOG(self), NULL);
  self->outlook = app_outlook_new();
  app_dialog_add(APP_DIALOG(self), self->outlook);
  if (inserts)
    build_for_counter(self, sequence, spot);
  else
    build_for_sequence(self, sequence, spot);
  app_dialog_present(APP_DIALOG(self), inserts ? GTK_WIDGET(self->name_row) : NULL);
}
