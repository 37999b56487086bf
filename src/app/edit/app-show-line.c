#include <string.h>

#include "app/edit/app-edit.h"

static gpointer
read_work(gpointer data, GCancellable *cancellable, GError **error)
{
  AppRequest *request = data;

  return seq_project_read_text(request->project, request->path, error);
}

/* Empty where the line is written otherwise in the file, such as with XML's escapes. */
static AppRange
find_in_line(const char *text, guint line, const char *wanted)
{
  const char *start = text;
  const char *found;

  for (guint i = 1; i < line && start != NULL; i++)
    start = (start = strchr(start, '\n')) != NULL ? start + 1 : NULL;
  found = start != NULL && wanted != NULL ? g_strstr_len(start, (gssize)strcspn(start, "\n"), wanted) : NULL;
  return found != NULL ? (AppRange){ (gsize)(found - text), (gsize)(found - text) + strlen(wanted) }
                       : (AppRange){ 0 };
}

static void
read_done(gpointer window, gpointer text, const GError *error, gpointer data)
{
  AppRequest *request = data;
  guint line = GPOINTER_TO_UINT(request->data);
  g_autofree char *file = app_window_dup_label(window, request->path);
  g_autofree char *title = line > 0 ? g_strdup_printf("%s:%u", file, line) : g_strdup(file);
  const char *language;
  AppRange mark;

  if (text == NULL) {
    app_show_error(window, _("Could Not Read the File"), error);
    return;
  }
  language = app_source_guess_language(text);
  /* CTL's comments, strings and keywords are nearly Java's. */
  if (seq_file_role_for_path(request->path) == SEQ_FILE_OTHER && g_strcmp0(language, "xml") != 0)
    language = "java";
  mark = find_in_line(text, line, request->text);
  app_show_source(window, title, &(AppSource){ text, language, line, &mark, mark.end > mark.start });
}

void
app_show_line(AppWindow *window, const char *path, guint line, const char *text)
{
  static const AppTask task = { read_work, read_done, g_free, (GDestroyNotify)app_request_free };
  AppRequest *request = app_request_new(window);

  request->path = g_strdup(path);
  request->text = g_strdup(text);
  request->data = GUINT_TO_POINTER(line);
  app_window_run_task(window, _("Reading the file…"), &task, request);
}
