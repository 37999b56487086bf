/* The commands that ctl-position.c lists. */
#pragma once

#include <glib/gi18n.h>

#include "cli/ctl-apply.h"
#include "cli/ctl-output.h"

gboolean ctl_run_peek(CtlCall *call, GError **error);
gboolean ctl_run_next(CtlCall *call, GError **error);

gboolean ctl_run_reset(CtlCall *call, GError **error);
gboolean ctl_run_undo_reset(CtlCall *call, GError **error);
gboolean ctl_run_advance(CtlCall *call, GError **error);
gboolean ctl_run_history(CtlCall *call, GError **error);

gboolean ctl_run_snapshot_save(CtlCall *call, GError **error);
gboolean ctl_run_snapshot_diff(CtlCall *call, GError **error);
gboolean ctl_run_snapshot_restore(CtlCall *call, GError **error);

/* A member with the stored next value, or null. */
void ctl_json_add_position(JsonBuilder *json, const char *name, const SeqPosition *position);
