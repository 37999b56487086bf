#include "cli/ctl-commands.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static const CtlCommand *const FAMILIES[] = {
  ctl_list_commands,   ctl_edit_commands,   ctl_share_commands,    ctl_position_commands, ctl_check_commands,
  ctl_design_commands, ctl_number_commands, ctl_database_commands, ctl_kettle_commands,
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

  for (gsize i = 0; i < G_N_ELEMENTS(FAMILIES); i++) {
    for (const CtlCommand *command = FAMILIES[i]; command->name != NULL; command++)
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

const char *
ctl_suggest_command(const char *typed)
{
  g_autoptr(GPtrArray) commands = ctl_list_all_commands();
  const char *nearest = NULL;
  guint fewest = 3;

  for (guint i = 0; i < commands->len; i++) {
    const char *name = ((const CtlCommand *)commands->pdata[i])->name;
    guint edits = strlen(typed) >= 3 && g_str_has_prefix(name, typed) ? 1 : count_edits(typed, name);

    if (edits < fewest) {
      fewest = edits;
      nearest = name;
    }
  }
  return nearest;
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

    if (word[1] == '-' ? strcmp(word + 2, option->name) == 0 : word[strlen(word) - 1] == option->letter)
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
