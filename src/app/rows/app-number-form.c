#include "app/rows/app-number-form.h"

#define LISTED_COLUMNS 200

enum {
  START,
  STEP,
  MAXIMUM,
  COLUMN,
  KEYS,
  SKIP,
  ENCODING,
  ENTRY_COUNT
};

static const struct {
  const char *key; /* of KEYS, the mode decides */
  const char *title;
} entries[ENTRY_COUNT] = {
  [START] = { SEQ_FIELD_START, N_("Start") },
  [STEP] = { SEQ_FIELD_STEP, N_("Step") },
  [MAXIMUM] = { SEQ_FIELD_MAX, N_("Maximum") },
  [COLUMN] = { SEQ_NUMBERING_COLUMN, N_("Column") },
  [KEYS] = { NULL, N_("Group columns") },
  [SKIP] = { SEQ_CSV_SKIP, N_("Title lines") },
  [ENCODING] = { SEQ_CSV_ENCODING, N_("Encoding") },
};

typedef struct {
  const char *value;
  const char *title;
} Choice;

enum {
  ALL_ROWS,
  EMPTY_CELLS
};

static const Choice modes[] = {
  [ALL_ROWS] = { NULL, N_("All rows") },
  [EMPTY_CELLS] = { SEQ_NUMBERING_FILL, N_("Empty cells only") },
  { SEQ_NUMBERING_GROUP_BY, N_("Within each group") },
  { SEQ_NUMBERING_RESTART_ON, N_("Restart on change") },
};

static const Choice delimiters[] = {
  { "", N_("Automatic") }, { ",", N_("Comma") }, { ";", N_("Semicolon") },
  { "\t", N_("Tab") },     { "|", N_("Bar") },
};

struct _AppNumberForm {
  GtkBox parent_instance;

  SeqProject *project;
  GPtrArray *sequences;
  GStrv columns;

  AdwComboRow *source;
  AdwComboRow *mode;
  AdwComboRow *delimiter;
  AdwEntryRow *entries[ENTRY_COUNT];
  GtkSwitch *no_header;
  GtkSwitch *no_quotes;
  GtkWidget *column_picker;
};

G_DEFINE_FINAL_TYPE(AppNumberForm, app_number_form, GTK_TYPE_BOX)

static const char *
get_text(AppNumberForm *self, guint entry)
{
  return gtk_editable_get_text(GTK_EDITABLE(self->entries[entry]));
}

SeqSequence *
app_number_form_get_sequence(AppNumberForm *self)
{
  guint selected = adw_combo_row_get_selected(self->source);

  return selected > 0 && selected <= self->sequences->len ? self->sequences->pdata[selected - 1] : NULL;
}

static void
set_label(SeqFields *labels, const char *key, const char *title)
{
  g_autofree char *quoted = g_strdup_printf(_("“%s”"), title);

  seq_fields_set(labels, key, quoted);
}

static SeqFields *
make_labels(void)
{
  SeqFields *labels = seq_fields_new();

  for (guint i = 0; i < ENTRY_COUNT; i++) {
    if (entries[i].key != NULL)
      set_label(labels, entries[i].key, _(entries[i].title));
  }
  set_label(labels, SEQ_NUMBERING_FILL, _(modes[EMPTY_CELLS].title));
  set_label(labels, SEQ_NUMBERING_GROUP_BY, _(entries[KEYS].title));
  set_label(labels, SEQ_NUMBERING_RESTART_ON, _(entries[KEYS].title));
  set_label(labels, SEQ_CSV_DELIMITER, _("Delimiter"));
  set_label(labels, SEQ_CSV_NO_HEADER, _("No header"));
  set_label(labels, SEQ_CSV_NO_QUOTES, _("Ignore quotes"));
  return labels;
}

SeqNumbering *
app_number_form_make_numbering(AppNumberForm *self, GError **error)
{
  g_autoptr(SeqFields) fields = seq_fields_new();
  g_autoptr(SeqFields) labels = make_labels();
  g_autoptr(SeqNumbering) numbering = NULL;
  SeqSequence *sequence = app_number_form_get_sequence(self);
  guint mode = adw_combo_row_get_selected(self->mode);

  for (guint i = sequence != NULL ? COLUMN : START; i < ENTRY_COUNT; i++) {
    if (entries[i].key != NULL && self->entries[i] != NULL)
      seq_fields_set(fields, entries[i].key, get_text(self, i));
  }
  if (mode != ALL_ROWS)
    seq_fields_set(fields, modes[mode].value, mode == EMPTY_CELLS ? "true" : get_text(self, KEYS));
  if (self->delimiter != NULL) {
    seq_fields_set(fields, SEQ_CSV_DELIMITER, delimiters[adw_combo_row_get_selected(self->delimiter)].value);
    seq_fields_set(fields, SEQ_CSV_NO_HEADER, gtk_switch_get_active(self->no_header) ? "true" : "");
    seq_fields_set(fields, SEQ_CSV_NO_QUOTES, gtk_switch_get_active(self->no_quotes) ? "true" : "");
  }

  numbering = seq_numbering_new(fields, labels, error);
  if (numbering == NULL ||
      (sequence != NULL && !seq_numbering_set_sequence(numbering, self->project, sequence, error)))
    return NULL;
  return g_steal_pointer(&numbering);
}

static void
changed_cb(AppNumberForm *self)
{
  guint mode = adw_combo_row_get_selected(self->mode);
  gboolean counts = app_number_form_get_sequence(self) == NULL;

  for (guint i = START; i <= MAXIMUM; i++)
    gtk_widget_set_visible(GTK_WIDGET(self->entries[i]), counts);
  gtk_widget_set_visible(GTK_WIDGET(self->entries[KEYS]), mode > EMPTY_CELLS);
  gtk_widget_set_visible(self->column_picker, mode == EMPTY_CELLS);
  app_entry_row_set_message(self->entries[START], NULL,
                            *get_text(self, START) != '\0' ? NULL
                            : mode == EMPTY_CELLS          ? _("If empty, just past the column’s numbers")
                                                           : _("If empty, 1"));
  g_signal_emit_by_name(self, "changed");
}

void
app_number_form_set_columns(AppNumberForm *self, GStrv columns)
{
  g_strfreev(self->columns);
  self->columns = g_strdupv(columns);
}

/* Sets the column to fill, or adds one to the keys. */
static void
pick_cb(GtkWidget *widget, const char *action, GVariant *parameter)
{
  AppNumberForm *self = APP_NUMBER_FORM(widget);
  guint entry = adw_combo_row_get_selected(self->mode) == EMPTY_CELLS ? COLUMN : KEYS;
  const char *before = entry == KEYS ? get_text(self, KEYS) : "";
  guint32 position = g_variant_get_uint32(parameter);
  g_autofree char *number = seq_number_format(position + 1);
  g_autofree char *text = NULL;
  const char *name;

  if (position >= g_strv_length(self->columns))
    return;
  name = strchr(self->columns[position], ',') == NULL ? self->columns[position] : number;
  text = g_strconcat(before, *before != '\0' ? ", " : "", name, NULL);
  gtk_editable_set_text(GTK_EDITABLE(self->entries[entry]), text);
}

static void
list_columns_cb(GtkMenuButton *button, gpointer user_data)
{
  AppNumberForm *self = user_data;
  GMenu *menu = G_MENU(gtk_menu_button_get_menu_model(button));

  g_menu_remove_all(menu);
  for (guint32 i = 0; self->columns[i] != NULL && i < LISTED_COLUMNS; i++) {
    g_autoptr(GString) label = g_string_new(self->columns[i]);
    g_autoptr(GMenuItem) item = NULL;

    g_string_replace(label, "_", "__", 0);
    item = g_menu_item_new(label->str, NULL);
    g_menu_item_set_action_and_target(item, "form.pick", "u", i);
    g_menu_append_item(menu, item);
  }
  if (self->columns[0] == NULL)
    g_menu_append(menu, _("Choose a file first"), "form.none");
}

static GtkWidget *
add_picker(AppNumberForm *self, guint entry, const char *label)
{
  g_autoptr(GMenu) menu = g_menu_new();
  GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "menu-model", menu, "valign", GTK_ALIGN_CENTER,
                                   "has-frame", FALSE, "tooltip-text", label, NULL);

  app_set_accessible_name(button, label);
  gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), list_columns_cb, self, NULL);
  adw_entry_row_add_suffix(self->entries[entry], button);
  return button;
}

static AdwComboRow *
make_combo(const char *title, GtkStringList *items)
{
  AdwComboRow *row = g_object_new(ADW_TYPE_COMBO_ROW, "title", title, "model", items, NULL);

  g_object_unref(items);
  return row;
}

static GtkStringList *
list_choices(const Choice *choices, guint count)
{
  GtkStringList *items = gtk_string_list_new(NULL);

  for (guint i = 0; i < count; i++)
    gtk_string_list_append(items, _(choices[i].title));
  return items;
}

static GtkStringList *
list_sources(AppNumberForm *self)
{
  GtkStringList *items = gtk_string_list_new(NULL);

  gtk_string_list_append(items, _("A new counter"));
  for (guint i = 0; i < self->sequences->len; i++) {
    SeqSequence *sequence = self->sequences->pdata[i];
    g_autofree char *file = g_filename_display_basename(seq_sequence_get_path(sequence));

    gtk_string_list_take(items, g_strdup_printf(_("%s (%s)"), seq_sequence_get_title(sequence), file));
  }
  return items;
}

static GtkSwitch *
add_switch(AppNumberForm *self, AdwExpanderRow *expander, const char *title)
{
  GtkWidget *toggle = g_object_new(GTK_TYPE_SWITCH, "valign", GTK_ALIGN_CENTER, NULL);
  AdwActionRow *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "activatable-widget", toggle, NULL);

  adw_action_row_add_suffix(row, toggle);
  adw_expander_row_add_row(expander, GTK_WIDGET(row));
  g_signal_connect_swapped(toggle, "notify::active", G_CALLBACK(changed_cb), self);
  return GTK_SWITCH(toggle);
}

static GtkWidget *
make_entry(AppNumberForm *self, guint entry)
{
  self->entries[entry] = app_entry_row_new(_(entries[entry].title), entry == COLUMN ? "id"
                                                                    : entry == STEP ? "1"
                                                                                    : "");
  g_signal_connect_swapped(self->entries[entry], "changed", G_CALLBACK(changed_cb), self);
  return GTK_WIDGET(self->entries[entry]);
}

/* These rows are seldom needed, and would make the dialog slow to open. */
static void
format_expanded_cb(AdwExpanderRow *expander, GParamSpec *property, AppNumberForm *self)
{
  if (self->delimiter != NULL)
    return;
  self->delimiter = make_combo(_("Delimiter"), list_choices(delimiters, G_N_ELEMENTS(delimiters)));
  adw_expander_row_add_row(expander, GTK_WIDGET(self->delimiter));
  adw_expander_row_add_row(expander, make_entry(self, SKIP));
  adw_expander_row_add_row(expander, make_entry(self, ENCODING));
  self->no_header = add_switch(self, expander, _("No header"));
  self->no_quotes = add_switch(self, expander, _("Ignore quotes"));
  g_signal_connect_swapped(self->delimiter, "notify::selected", G_CALLBACK(changed_cb), self);
}

static void
add_group(AppNumberForm *self, const gpointer *rows)
{
  GtkWidget *group = adw_preferences_group_new();

  for (; *rows != NULL; rows++)
    adw_preferences_group_add(ADW_PREFERENCES_GROUP(group), *rows);
  gtk_box_append(GTK_BOX(self), group);
}

/* The chosen one comes first, since the index may not have it, or may have it as read at another time. */
static void
collect_sequences(AppNumberForm *self, SeqIndex *index, SeqSequence *chosen)
{
  GPtrArray *all = index != NULL ? seq_index_get_sequences(index) : NULL;

  if (chosen != NULL)
    g_ptr_array_add(self->sequences, g_object_ref(chosen));
  for (guint i = 0; all != NULL && i < all->len; i++) {
    SeqSequence *sequence = all->pdata[i];

    if (!seq_sequence_is_linked(sequence) &&
        (chosen == NULL || seq_sequence_get_ordinal(sequence) != seq_sequence_get_ordinal(chosen) ||
         strcmp(seq_sequence_get_path(sequence), seq_sequence_get_path(chosen)) != 0))
      g_ptr_array_add(self->sequences, g_object_ref(sequence));
  }
}

AppNumberForm *
app_number_form_new(AppWindow *window, SeqSequence *chosen)
{
  AppNumberForm *self =
      g_object_new(APP_TYPE_NUMBER_FORM, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, NULL);
  GtkWidget *format = g_object_new(ADW_TYPE_EXPANDER_ROW, "title", _("File format"), NULL);
  AdwEntryRow **rows = self->entries;

  g_set_object(&self->project, app_window_get_project(window));
  collect_sequences(self, app_window_get_index(window), chosen);
  for (guint i = START; i <= KEYS; i++)
    make_entry(self, i);
  self->column_picker = add_picker(self, COLUMN, _("Choose a Column"));
  add_picker(self, KEYS, _("Add a Column"));
  self->source = make_combo(_("Numbers from"), list_sources(self));
  adw_combo_row_set_selected(self->source, chosen != NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->source), self->sequences->len > 0);
  self->mode = make_combo(_("Number"), list_choices(modes, G_N_ELEMENTS(modes)));

  add_group(self, (const gpointer[]){ self->source, rows[START], rows[STEP], rows[MAXIMUM], NULL });
  add_group(self, (const gpointer[]){ rows[COLUMN], self->mode, rows[KEYS], format, NULL });
  g_signal_connect_swapped(self->source, "notify::selected", G_CALLBACK(changed_cb), self);
  g_signal_connect_swapped(self->mode, "notify::selected", G_CALLBACK(changed_cb), self);
  g_signal_connect(format, "notify::expanded", G_CALLBACK(format_expanded_cb), self);
  changed_cb(self);
  return self;
}

static void
app_number_form_finalize(GObject *object)
{
  AppNumberForm *self = APP_NUMBER_FORM(object);

  g_clear_object(&self->project);
  g_ptr_array_unref(self->sequences);
  g_strfreev(self->columns);
  G_OBJECT_CLASS(app_number_form_parent_class)->finalize(object);
}

static void
app_number_form_class_init(AppNumberFormClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = app_number_form_finalize;
  gtk_widget_class_install_action(GTK_WIDGET_CLASS(klass), "form.pick", "u", pick_cb);
  g_signal_new("changed", APP_TYPE_NUMBER_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
app_number_form_init(AppNumberForm *self)
{
  self->sequences = g_ptr_array_new_with_free_func(g_object_unref);
  self->columns = g_new0(char *, 1);
}
