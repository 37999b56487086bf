#include "cli/ctl-command.h"

const CtlCommand ctl_design_commands[] = {
  { NULL },
};
