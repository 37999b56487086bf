#include "cli/ctl-command.h"

const CtlCommand ctl_database_commands[] = {
  { NULL },
};
