/* What `seqctl draw` runs, with arguments that it has checked:
 *
 *   seqctl-draw ROOT CONTEXT JOB OUTPUT light|dark SCALE [--parameter NAME VALUE | --sandbox NAME FOLDER]...
 *
 * A failure's message goes to standard output, for seqctl to show as its own. */
#include <glib/gi18n-lib.h>
#include <locale.h>
#include <stdio.h>

#include "draw/draw-picture.h"

enum {
  ROOT = 1,
  CONTEXT,
  JOB,
  OUTPUT,
  STYLE,
  SCALE,
  SETTINGS,
};

static gboolean
draw(int argc, char **argv, GError **error)
{
  g_autoptr(SeqProject) project = seq_project_new(argv[ROOT]);
  g_autoptr(SeqDocument) document = NULL;
  g_autoptr(SeqDiagram) diagram = NULL;

  for (int i = SETTINGS; i + 2 < argc; i += 3) {
    if (g_str_equal(argv[i], "--sandbox"))
      seq_project_set_sandbox(project, argv[i + 1], argv[i + 2]);
    else
      seq_project_set_parameter(project, argv[i + 1], argv[i + 2]);
  }
  return seq_project_set_context(project, *argv[CONTEXT] != '\0' ? argv[CONTEXT] : NULL, error) &&
         (document = seq_project_load_document(project, argv[JOB], error)) != NULL &&
         (diagram = seq_document_read_diagram(document, error)) != NULL &&
         draw_picture_write(diagram, argv[OUTPUT], draw_palette_get(g_str_equal(argv[STYLE], "dark"), FALSE),
                            g_ascii_strtod(argv[SCALE], NULL), error);
}

int
main(int argc, char **argv)
{
  g_autoptr(GError) error = NULL;

  setlocale(LC_ALL, "");
  if (argc < SETTINGS) {
    g_printerr("%s\n", _("This program is a part of “seqctl draw”. Run that instead."));
    return 2;
  }
  if (draw(argc, argv, &error))
    return 0;
  fputs(error->message, stdout);
  return 1;
}
