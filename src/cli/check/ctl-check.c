#include "cli/ctl-command.h"

const CtlCommand ctl_check_commands[] = {
  { NULL },
};
