/* All commands, and the options that each takes. */
#pragma once

#include "cli/ctl-command.h"

typedef struct {
  const CtlCommand *commands;
  const char *heading; /* N_(); NULL goes on under the one before */
} CtlFamily;

/* Ends with an empty row. */
extern const CtlFamily ctl_families[];

/* CtlCommand, in the order of the help. */
GPtrArray *ctl_list_all_commands(void);

/* The command that `words` begin with, and how many of them name it. */
const CtlCommand *ctl_find_command(char **words, int *out_count);

/* The name nearest to a mistyped one, or NULL. */
const char *ctl_suggest_command(const char *typed);
const char *ctl_suggest_option(GPtrArray *options, const char *typed);

/* How many words are options that stand before the command, and their values. --help ends them. */
int ctl_count_leading_options(char **words);

/* CtlOption: those that several commands take. */
GPtrArray *ctl_list_shared_options(void);

/* CtlOption: the command's own, those of its flags, and those of all commands. */
GPtrArray *ctl_list_options(const CtlCommand *command);

/* The one of `options` that the word is, or NULL. */
const CtlOption *ctl_find_option(GPtrArray *options, const char *word);

/* "-P, --parameter NAME=VALUE" */
char *ctl_option_dup_form(const CtlOption *option);

typedef struct {
  const char *example;
  const char *meaning; /* N_() */
} CtlRefForm;

/* Ends with an empty row. */
extern const CtlRefForm ctl_ref_forms[];
