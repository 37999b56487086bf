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

/* The one of `options` that the word is; of several letters, the last. */
const CtlOption *ctl_find_option(GPtrArray *options, const char *word);

/* "-P, --parameter NAME=VALUE" */
char *ctl_option_dup_form(const CtlOption *option);

typedef struct {
  const char *example;
  const char *meaning; /* N_() */
} CtlRefForm;

/* Ends with an empty row. */
extern const CtlRefForm ctl_ref_forms[];
