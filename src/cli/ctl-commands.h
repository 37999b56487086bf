/* All commands, and the options that each takes. */
#pragma once

#include "cli/ctl-command.h"

/* CtlCommand, in the order of the help. */
GPtrArray *ctl_list_all_commands(void);

/* The command that `words` begin with, and how many of them name it. */
const CtlCommand *ctl_find_command(char **words, int *out_count);

/* The name nearest to a mistyped one, or NULL. */
const char *ctl_suggest_command(const char *typed);

/* CtlOption: the command's own, those of its flags, and those of all commands. */
GPtrArray *ctl_list_options(const CtlCommand *command);

/* Whether the word is an option whose value is the next word. */
gboolean ctl_option_takes_next(GPtrArray *options, const char *word);
