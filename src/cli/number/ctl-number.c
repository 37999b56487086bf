#include "cli/ctl-command.h"

const CtlCommand ctl_number_commands[] = {
  { NULL },
};
