#pragma once

#include "cli/ctl-command.h"

void ctl_print_overview(void);

/* Lists the commands whose name begins with the word `group`. Returns how many. */
guint ctl_print_group(const char *group);

void ctl_print_help(const CtlCommand *command);
