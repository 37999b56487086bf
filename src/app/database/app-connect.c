/* Connecting only when the user asks, and only to what they trust. */
#include "app/database/app-database.h"

#define ASKED_KEY "app-database-asked"
#define WISH_KEY "app-database-wish"
#define ROUND_KEY "app-database-round"

typedef struct {
  GtkWidget *parent; /* outlives its task, and the dialog goes with it */
  SeqConnection *connection;
  char *password;
  void (*ready)(SeqConnection *connection, gpointer data);
  gpointer data;
  GtkEditable *password_row;
} Wish;

static Wish *
wish_copy(const Wish *wish)
{
  Wish *copy = g_memdup2(wish, sizeof *wish);

  g_object_ref(copy->connection);
  copy->password = g_strdup(wish->password);
  return copy;
}

static void
wish_free(gpointer data)
{
  Wish *wish = data;

  g_object_unref(wish->connection);
  g_free(wish->password);
  g_free(wish);
}

/* The ODBC strings that the user has connected to in this window. */
static GHashTable *
get_asked(AppWindow *window)
{
  if (g_object_get_data(G_OBJECT(window), ASKED_KEY) == NULL)
    g_object_set_data_full(G_OBJECT(window), ASKED_KEY,
                           g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           (GDestroyNotify)g_hash_table_unref);
  return g_object_get_data(G_OBJECT(window), ASKED_KEY);
}

gboolean
app_may_connect(AppWindow *window, SeqSequence *sequence)
{
  g_autoptr(SeqConnection) connection =
      g_hash_table_size(get_asked(window)) > 0 ? seq_sequence_dup_connection(sequence) : NULL;

  return connection != NULL && g_hash_table_contains(get_asked(window), seq_connection_get_odbc(connection));
}

static void
fulfil(const Wish *wish)
{
  g_hash_table_add(get_asked(app_window_of(wish->parent)),
                   g_strdup(seq_connection_get_odbc(wish->connection)));
  wish->ready(wish->connection, wish->data);
}

/* A password is saved only once the server has taken it. */
static gpointer
agree_work(gpointer data, GCancellable *cancellable, GError **error)
{
  Wish *wish = data;
  g_autoptr(SeqConnection) trial = seq_connection_new_trial(wish->connection, wish->password);
  g_autofree char *product = NULL;

  if (!seq_connection_trust(wish->connection, error) ||
      (product = seq_connection_test(trial, cancellable, error)) == NULL ||
      (wish->password != NULL &&
       !seq_connection_save_password(wish->connection, wish->password, cancellable, error)))
    return NULL;
  return g_steal_pointer(&product);
}

static void
agree_done(gpointer dialog, gpointer product, const GError *error, gpointer wish)
{
  app_dialog_set_busy(dialog, FALSE);
  if (error != NULL) {
    app_dialog_set_error(dialog, error->message);
    return;
  }
  gtk_window_destroy(dialog);
  fulfil(wish);
}

static void
confirm_cb(AppDialog *dialog)
{
  static const AppTask task = { agree_work, agree_done, g_free, wish_free };
  Wish *wish = wish_copy(g_object_get_data(G_OBJECT(dialog), WISH_KEY));
  const char *typed = gtk_editable_get_text(wish->password_row);

  wish->password = *typed != '\0' ? g_strdup(typed) : NULL;
  app_dialog_set_error(dialog, NULL);
  app_dialog_set_busy(dialog, TRUE);
  app_task_run(dialog, &task, wish);
}

static void
ask(const Wish *original, const GError *error)
{
  gboolean untrusted = g_error_matches(error, SEQ_ERROR, SEQ_ERROR_UNTRUSTED);
  Wish *wish = wish_copy(original);
  g_autofree char *title = g_strdup_printf(_("Connect to “%s”"), seq_connection_get_name(wish->connection));
  AppDialog *dialog = app_dialog_new(wish->parent, title, untrusted ? _("_Trust") : _("C_onnect"));
  g_autoptr(GString) keys = g_string_new(seq_connection_get_odbc(wish->connection));
  AdwPreferencesGroup *group;

  if (untrusted)
    app_dialog_add(dialog, app_remark_new("dialog-warning-symbolic", "warning",
                                          _("This connection came with the files, or changed in them. Trust "
                                            "it only if you know this server: your password goes there.")));
  else
    app_dialog_set_error(dialog, error->message);
  g_string_replace(keys, ";", ";\n", 0);
  app_dialog_add(dialog, app_label_new(keys->str, "monospace"));
  group = app_dialog_add_group(dialog, NULL);
  adw_preferences_group_set_description(group, _("If it needs a password, that is saved in your keyring."));
  wish->password_row = g_object_new(ADW_TYPE_PASSWORD_ENTRY_ROW, "title", _("Password"), NULL);
  app_set_accessible_name(gtk_editable_get_delegate(wish->password_row), _("Password"));
  adw_preferences_group_add(group, GTK_WIDGET(wish->password_row));
  g_object_set_data_full(G_OBJECT(dialog), WISH_KEY, wish, wish_free);
  g_signal_connect(dialog, "confirm", G_CALLBACK(confirm_cb), NULL);
  g_signal_connect_object(wish->parent, "destroy", G_CALLBACK(gtk_window_destroy), dialog, G_CONNECT_SWAPPED);
  app_dialog_set_ready(dialog, TRUE);
  app_dialog_present(dialog, GTK_WIDGET(wish->password_row));
}

static gpointer
test_work(gpointer wish, GCancellable *cancellable, GError **error)
{
  return seq_connection_test(((Wish *)wish)->connection, cancellable, error);
}

static void
test_done(gpointer parent, gpointer product, const GError *error, gpointer wish)
{
  if (error != NULL)
    ask(wish, error);
  else
    fulfil(wish);
}

void
app_connection_ensure(GtkWidget *parent, SeqConnection *connection,
                      void (*ready)(SeqConnection *connection, gpointer data), gpointer data)
{
  static const AppTask task = { test_work, test_done, g_free, wish_free };
  g_autofree char *label = g_strdup_printf(_("Connecting to “%s”…"), seq_connection_get_name(connection));
  Wish *wish = wish_copy(&(Wish){ parent, connection, .ready = ready, .data = data });

  app_window_show_progress(app_window_of(parent), label, app_task_run(parent, &task, wish));
}

static SeqChange *
plan_trust(const AppRequest *request, GCancellable *cancellable, GError **error)
{
  return seq_project_plan_trust(request->project, NULL, request->sequences, error);
}

/* The sequences that the user last asked for, and who waits for their connections. */
typedef struct {
  GPtrArray *sequences;
  GWeakRef owner;
  void (*progressed)(GtkWidget *owner);
} Round;

static void
round_free(gpointer data)
{
  Round *round = data;

  g_ptr_array_unref(round->sequences);
  g_weak_ref_clear(&round->owner);
  g_free(round);
}

/* One connection after the other, since each may ask for a password. */
static void
connect_next(SeqConnection *previous, gpointer window)
{
  Round *round = g_object_get_data(window, ROUND_KEY);
  g_autoptr(GtkWidget) owner = g_weak_ref_get(&round->owner);

  app_window_refresh_statuses(window, TRUE);
  if (owner != NULL)
    round->progressed(owner);
  for (guint i = 0; i < round->sequences->len; i++) {
    g_autoptr(SeqConnection) connection = seq_sequence_dup_connection(round->sequences->pdata[i]);

    if (connection != NULL && !app_may_connect(window, round->sequences->pdata[i])) {
      app_connection_ensure(window, connection, connect_next, window);
      return;
    }
  }
}

static void
connect_trusted(AppWindow *window, const AppRequest *request, SeqChange *change)
{
  connect_next(NULL, window);
}

void
app_connect_sequences(AppWindow *window, GPtrArray *sequences, GtkWidget *owner,
                      void (*progressed)(GtkWidget *owner))
{
  g_autoptr(AppRequest) request = app_request_new(window);
  Round *round = g_new(Round, 1);

  round->sequences = g_ptr_array_ref(sequences);
  round->progressed = progressed;
  g_weak_ref_init(&round->owner, owner);
  g_object_set_data_full(G_OBJECT(window), ROUND_KEY, round, round_free);
  app_request_set_sequences(request, sequences);
  request->verb = _("_Trust");
  request->preview = TRUE;
  request->done = connect_trusted;
  for (guint i = 0; i < sequences->len; i++) {
    if (!seq_sequence_is_trusted(sequences->pdata[i])) {
      app_window_run_change(window, plan_trust, g_steal_pointer(&request));
      return;
    }
  }
  connect_next(NULL, window);
}
