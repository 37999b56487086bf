#pragma once

#include "cli/ctl-command.h"

/* Lists the commands whose name begins with the word `group`, or all for NULL. Returns how many. */
guint ctl_print_overview(const char *group);
void ctl_print_help(const CtlCommand *command);
