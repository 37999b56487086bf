#pragma once

#include "cli/ctl-call.h"

/* The diagram of a file that an argument names. `out_project` is nullable. */
SeqDiagram *ctl_read_diagram(CtlCall *call, const char *file, SeqProject **out_project, GError **error);

gboolean ctl_run_nodes(CtlCall *call, GError **error);
gboolean ctl_run_edges(CtlCall *call, GError **error);
gboolean ctl_run_draw(CtlCall *call, GError **error);
