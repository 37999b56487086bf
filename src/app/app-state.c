#include "app/app-state.h"

#include <seqfile.h>

#define VERSION 1
#define RECENT_AT_MOST 8
#define PROJECTS_AT_MOST 50
#define WRITE_DELAY_SECONDS 5

static GKeyFile *state;
static guint write_source;

static char *
dup_state_path(void)
{
  return g_build_filename(g_get_user_state_dir(), "seqedit", "window.ini", NULL);
}

static GKeyFile *
get_state(void)
{
  g_autofree char *path = NULL;

  if (state != NULL)
    return state;
  path = dup_state_path();
  state = g_key_file_new();
  if (!g_key_file_load_from_file(state, path, G_KEY_FILE_NONE, NULL) ||
      g_key_file_get_integer(state, "seqedit", "version", NULL) != VERSION) {
    g_key_file_unref(state);
    state = g_key_file_new();
    g_key_file_set_integer(state, "seqedit", "version", VERSION);
  }
  return state;
}

void
app_state_flush(void)
{
  g_autofree char *path = dup_state_path();
  g_autofree char *folder = g_path_get_dirname(path);
  g_autofree char *text = NULL;

  if (write_source == 0)
    return;
  g_clear_handle_id(&write_source, g_source_remove);
  text = g_key_file_to_data(state, NULL, NULL);
  g_mkdir_with_parents(folder, 0700);
  /* Without a sync, which would stall the window for something that may be lost. */
  g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}

static gboolean
write_cb(gpointer unused)
{
  app_state_flush();
  return G_SOURCE_REMOVE;
}

static void
write_soon(void)
{
  if (write_source == 0)
    write_source = g_timeout_add_seconds(WRITE_DELAY_SECONDS, write_cb, NULL);
}

void
app_state_restore_size(GtkWindow *window)
{
  int width = g_key_file_get_integer(get_state(), "window", "width", NULL);
  int height = g_key_file_get_integer(get_state(), "window", "height", NULL);

  if (width > 0 && height > 0)
    gtk_window_set_default_size(window, width, height);
  if (g_key_file_get_boolean(get_state(), "window", "maximized", NULL))
    gtk_window_maximize(window);
}

void
app_state_save_size(GtkWindow *window)
{
  int width;
  int height;

  gtk_window_get_default_size(window, &width, &height);
  g_key_file_set_integer(get_state(), "window", "width", width);
  g_key_file_set_integer(get_state(), "window", "height", height);
  g_key_file_set_boolean(get_state(), "window", "maximized", gtk_window_is_maximized(window));
  write_soon();
}

/* Paths are kept as URIs, since a key file holds only UTF-8. */
static GStrv
dup_paths(const char *group, const char *key)
{
  g_auto(GStrv) uris = g_key_file_get_string_list(get_state(), group, key, NULL, NULL);
  g_autoptr(GStrvBuilder) paths = g_strv_builder_new();

  for (GStrv uri = uris; uri != NULL && *uri != NULL; uri++) {
    g_autofree char *path = g_filename_from_uri(*uri, NULL, NULL);

    if (path != NULL)
      g_strv_builder_add(paths, path);
  }
  return g_strv_builder_end(paths);
}

static void
set_paths(const char *group, const char *key, const char *const *paths, guint count)
{
  g_autoptr(GPtrArray) uris = g_ptr_array_new_full(count + 1, g_free);

  for (guint i = 0; i < count; i++)
    g_ptr_array_add(uris, g_filename_to_uri(paths[i], NULL, NULL));
  g_key_file_set_string_list(get_state(), group, key, (const char *const *)uris->pdata, uris->len);
  write_soon();
}

GStrv
app_state_dup_recent(void)
{
  return dup_paths("recent", "paths");
}

static void
set_recent(const char *path, gboolean listed)
{
  g_auto(GStrv) former = app_state_dup_recent();
  const char *paths[RECENT_AT_MOST] = { path };
  guint count = listed ? 1 : 0;

  for (GStrv other = former; *other != NULL && count < RECENT_AT_MOST; other++) {
    if (!g_str_equal(*other, path))
      paths[count++] = *other;
  }
  set_paths("recent", "paths", paths, count);
}

void
app_state_add_recent(const char *path)
{
  set_recent(path, TRUE);
}

void
app_state_forget_recent(const char *path)
{
  set_recent(path, FALSE);
}

GStrv
app_state_dup_tabs(const char *root)
{
  g_autofree char *key = g_uri_escape_string(root, "/", FALSE);

  return dup_paths("tabs", key);
}

void
app_state_save_tabs(const char *root, GStrv files)
{
  g_autofree char *key = g_uri_escape_string(root, "/", FALSE);
  g_auto(GStrv) keys = NULL;
  gsize count = 0;

  /* A key that is set anew goes to the end, so the first is the longest unused. */
  g_key_file_remove_key(get_state(), "tabs", key, NULL);
  set_paths("tabs", key, (const char *const *)files, g_strv_length(files));
  keys = g_key_file_get_keys(get_state(), "tabs", &count, NULL);
  if (count > PROJECTS_AT_MOST)
    g_key_file_remove_key(get_state(), "tabs", keys[0], NULL);
}

char *
app_dup_folder_label(const char *path)
{
  g_autofree char *folder = g_path_get_dirname(path);
  const char *in_home = seq_path_relative(g_get_home_dir(), folder);
  g_autofree char *label = g_path_is_absolute(in_home) ? g_strdup(folder)
                           : g_str_equal(in_home, ".") ? g_strdup("~")
                                                       : g_build_filename("~", in_home, NULL);

  return g_filename_display_name(label);
}
