/* The commands of this folder. */
#pragma once

#include "cli/ctl-call.h"

gboolean ctl_run_check(CtlCall *call, GError **error);
gboolean ctl_run_accept(CtlCall *call, GError **error);
gboolean ctl_run_fix(CtlCall *call, GError **error);
gboolean ctl_run_uses(CtlCall *call, GError **error);
gboolean ctl_run_risks(CtlCall *call, GError **error);
gboolean ctl_run_leftovers(CtlCall *call, GError **error);
gboolean ctl_run_rename(CtlCall *call, GError **error);
gboolean ctl_run_share(CtlCall *call, GError **error);
gboolean ctl_run_move(CtlCall *call, GError **error);
gboolean ctl_run_separate(CtlCall *call, GError **error);
