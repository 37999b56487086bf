#include "cli/ctl-command.h"

const CtlCommand ctl_position_commands[] = {
  { NULL },
};
