/* draw: runs the program that has the graphics libraries. */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "cli/ctl-output.h"
#include "cli/design/ctl-design.h"
#include "cli/design/ctl-draw-config.h"

#define LEAST_SCALE 0.05
#define MOST_SCALE 16.0

/* From where seqctl itself lies: under a prefix that may have moved, or in a build folder. */
static char *
find_helper(void)
{
  static const char *const folders[] = { PRIVATE_LIB_DIR_FROM_BIN, "../draw" };
  g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *bin = self != NULL ? g_path_get_dirname(self) : NULL;

  for (gsize i = 0; bin != NULL && i < G_N_ELEMENTS(folders); i++) {
    g_autofree char *path = g_build_filename(bin, folders[i], "seqctl-draw", NULL);

    if (g_file_test(path, G_FILE_TEST_IS_EXECUTABLE))
      return g_steal_pointer(&path);
  }
  return g_strdup(PRIVATE_LIB_DIR "/seqctl-draw");
}

static void
pass_pairs(CtlCall *call, const char *option, GStrvBuilder *arguments)
{
  g_autofree char *flag = g_strconcat("--", option, NULL);

  for (const char *const *pair = ctl_call_get_all(call, option); pair != NULL && *pair != NULL; pair++) {
    g_auto(GStrv) parts = g_strsplit(*pair, "=", 2);

    g_strv_builder_add_many(arguments, flag, parts[0], parts[1], NULL);
  }
}

static gboolean
check_options(CtlCall *call, GError **error)
{
  const char *output = ctl_call_get(call, "output");
  const char *scale = ctl_call_get(call, "scale");
  char *end = NULL;
  double factor = scale != NULL ? g_ascii_strtod(scale, &end) : 1;

  if (output == NULL || (!seq_path_has_extension(output, ".svg") && !seq_path_has_extension(output, ".png")))
    return ctl_fail_usage(error, _("-o must name a file that ends in .svg or .png"));
  if (!(factor >= LEAST_SCALE && factor <= MOST_SCALE) || (end != NULL && *end != '\0'))
    return ctl_fail_usage(error, _("--scale takes a number from 0.05 to 16"));
  return TRUE;
}

static gboolean
run_helper(GStrvBuilder *builder, GError **error)
{
  g_auto(GStrv) arguments = g_strv_builder_end(builder);
  g_autofree char *message = NULL;
  int status;

  if (!g_spawn_sync(NULL, arguments, NULL, G_SPAWN_DEFAULT, NULL, NULL, &message, NULL, &status, error))
    return FALSE;
  if (*message == '\0')
    return g_spawn_check_wait_status(status, error);
  g_set_error_literal(error, SEQ_ERROR, SEQ_ERROR_IO, message);
  return FALSE;
}

static gboolean
print_dry_run(CtlCall *call, GError **error)
{
  g_autoptr(SeqDiagram) diagram = ctl_read_diagram(call, call->arguments[0], NULL, error);

  if (diagram != NULL)
    ctl_print(_("Would write %s"), ctl_call_get(call, "output"));
  return diagram != NULL;
}

gboolean
ctl_run_draw(CtlCall *call, GError **error)
{
  g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
  g_autofree char *helper = find_helper();
  g_autofree char *path = ctl_call_dup_path(call, call->arguments[0]);
  const char *context = ctl_call_get(call, "context");
  const char *scale = ctl_call_get(call, "scale");
  SeqProject *project;

  if (!check_options(call, error) || (project = ctl_call_get_project(call, path, error)) == NULL)
    return FALSE;
  if (ctl_call_has(call, "dry-run"))
    return print_dry_run(call, error);
  g_strv_builder_add_many(arguments, helper, seq_project_get_root(project), context != NULL ? context : "",
                          path, ctl_call_get(call, "output"), ctl_call_has(call, "dark") ? "dark" : "light",
                          scale != NULL ? scale : "0", NULL);
  pass_pairs(call, "parameter", arguments);
  pass_pairs(call, "sandbox", arguments);
  return run_helper(arguments, error);
}
