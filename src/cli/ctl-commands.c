#include "cli/ctl-commands.h"

#include <glib/gi18n-lib.h>
#include <string.h>

const CtlFamily ctl_families[] = {
  { ctl_list_commands, N_("Definitions:") },
  { ctl_edit_commands },
  { ctl_share_commands },
  { ctl_position_commands, N_("Positions:") },
  { ctl_check_commands, N_("Across a project:") },
  { ctl_design_commands, N_("Graphs and rows:") },
  { ctl_number_commands },
  { ctl_database_commands, N_("Databases and contexts:") },
  { ctl_kettle_commands, N_("Pentaho and Hop:") },
  { NULL },
};

static const struct {
  CtlFlags flags; /* 0 for all commands */
  CtlOption option;
} SHARED_OPTIONS[] = {
  { CTL_REPORTS, { "json", 0, NULL, N_("Print JSON") } },
  { CTL_CHANGES, { "dry-run", 0, NULL, N_("Print what would change, and change nothing") } },
  { CTL_CHANGES, { "yes", 'y', NULL, N_("Agree to what can repeat numbers or lose something") } },
  { 0, { "wait", 0, "SECONDS", N_("Wait this long for a sequence that is busy") } },
  { CTL_CHANGES | CTL_DRAWS, { "confirm-context", 0, "NAME", N_("The name of the protected context") } },
  { 0, { "project", 0, "DIR", N_("The project's root, where relative paths in its files start") } },
  { 0, { "parameter", 'P', "NAME=VALUE", N_("Give a parameter, as at launch") } },
  { 0, { "sandbox", 0, "NAME=DIR", N_("Say where sandbox://NAME/ is") } },
  { 0, { "context", 0, "NAME", N_("Work in this context") } },
  { 0, { "help", 'h', NULL, N_("Show this help") } },
};

const CtlRefForm ctl_ref_forms[] = {
  { "graph/load.grf#orders", N_("by its id, or else its name, in that file") },
  { "graph/load.grf#@2", N_("that file's second sequence") },
  { "seq/orders.cfg", N_("the file's only sequence") },
  { "orders", N_("a shared sequence of the project, or else a global one") },
  { NULL },
};

GPtrArray *
ctl_list_all_commands(void)
{
  GPtrArray *commands = g_ptr_array_new();

  for (const CtlFamily *family = ctl_families; family->commands != NULL; family++) {
    for (const CtlCommand *command = family->commands; command->name != NULL; command++)
      g_ptr_array_add(commands, (gpointer)command);
  }
  return commands;
}

const CtlCommand *
ctl_find_command(char **words, int *out_count)
{
  g_autoptr(GPtrArray) commands = ctl_list_all_commands();

  for (*out_count = words[1] != NULL ? 2 : 1; *out_count > 0; --*out_count) {
    g_autofree char *name = g_strjoin(" ", words[0], *out_count == 2 ? words[1] : NULL, NULL);

    for (guint i = 0; i < commands->len; i++) {
      if (strcmp(((const CtlCommand *)commands->pdata[i])->name, name) == 0)
        return commands->pdata[i];
    }
  }
  return NULL;
}

/* How many letters must be added, dropped or changed. */
static guint
count_edits(const char *a, const char *b)
{
  guint length = (guint)strlen(b);
  g_autofree guint *costs = g_new(guint, length + 1);

  for (guint k = 0; k <= length; k++)
    costs[k] = k;
  for (; *a != '\0'; a++) {
    guint diagonal = costs[0]++;

    for (guint k = 1; k <= length; k++) {
      guint changed = diagonal + (g_ascii_tolower(*a) != b[k - 1]);

      diagonal = costs[k];
      costs[k] = MIN(changed, MIN(costs[k], costs[k - 1]) + 1);
    }
  }
  return costs[length];
}

/* Commands and options both begin with their name. */
static const char *
find_nearest(GPtrArray *named, const char *typed)
{
  const char *nearest = NULL;
  guint fewest = (guint)MIN(strlen(typed) + 1, 3);

  for (guint i = 0; i < named->len; i++) {
    const char *name = *(const char *const *)named->pdata[i];
    guint edits = strlen(typed) >= 3 && g_str_has_prefix(name, typed) ? 1 : count_edits(typed, name);

    if (edits < fewest) {
      fewest = edits;
      nearest = name;
    }
  }
  return nearest;
}

const char *
ctl_suggest_command(const char *typed)
{
  g_autoptr(GPtrArray) commands = ctl_list_all_commands();

  return find_nearest(commands, typed);
}

const char *
ctl_suggest_option(GPtrArray *options, const char *typed)
{
  return find_nearest(options, typed);
}

int
ctl_count_leading_options(char **words)
{
  g_autoptr(GPtrArray) options = ctl_list_shared_options();
  int count = 0;

  while (words[count] != NULL && words[count][0] == '-') {
    const CtlOption *option = ctl_find_option(options, words[count]);

    if (option != NULL && option->letter == 'h')
      break;
    count += option != NULL && option->value != NULL && words[count + 1] != NULL ? 2 : 1;
  }
  return count;
}

GPtrArray *
ctl_list_shared_options(void)
{
  return ctl_list_options(&(CtlCommand){ .flags = CTL_REPORTS | CTL_CHANGES });
}

GPtrArray *
ctl_list_options(const CtlCommand *command)
{
  GPtrArray *options = g_ptr_array_new();

  for (const CtlOption *option = command->options; option != NULL && option->name != NULL; option++)
    g_ptr_array_add(options, (gpointer)option);
  for (gsize i = 0; i < G_N_ELEMENTS(SHARED_OPTIONS); i++) {
    if (SHARED_OPTIONS[i].flags == 0 || (SHARED_OPTIONS[i].flags & command->flags) != 0)
      g_ptr_array_add(options, (gpointer)&SHARED_OPTIONS[i].option);
  }
  return options;
}

const CtlOption *
ctl_find_option(GPtrArray *options, const char *word)
{
  for (guint i = 0; i < options->len && word[0] == '-'; i++) {
    const CtlOption *option = options->pdata[i];

    if (word[1] == '-' ? strcmp(word + 2, option->name) == 0
                       : word[1] == option->letter && word[1] != '\0' && word[2] == '\0')
      return option;
  }
  return NULL;
}

char *
ctl_option_dup_form(const CtlOption *option)
{
  g_autofree char *letter = option->letter != 0 ? g_strdup_printf("-%c, ", option->letter) : g_strdup("");

  return g_strconcat(letter, "--", option->name, option->value != NULL ? " " : NULL, option->value, NULL);
}
