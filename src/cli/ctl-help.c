#include "cli/ctl-help.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "cli/ctl-commands.h"
#include "cli/ctl-output.h"

static void
print_refs(void)
{
  ctl_print("%s", "");
  ctl_print(_("A REF names a sequence:"));
  for (const CtlRefForm *ref = ctl_ref_forms; ref->example != NULL; ref++)
    ctl_print("  %-24s%s", ref->example, _(ref->meaning));
  ctl_print("%s", "");
  ctl_print(_("Exit status: 0 done, 1 failed or refused, 2 malformed command line, 3 busy."));
  ctl_print(_("“seqctl COMMAND --help” shows a command's options and examples."));
}

static void
print_summary(const CtlCommand *command)
{
  ctl_print("  %-20s%s", command->name, _(command->summary));
}

void
ctl_print_overview(void)
{
  ctl_print(_("Usage: seqctl COMMAND [OPTION...] [ARGUMENT...]"));
  ctl_print("%s", "");
  ctl_print(_("Lists, edits and draws from the number sequences of data pipelines."));
  for (const CtlFamily *family = ctl_families; family->commands != NULL; family++) {
    if (family->heading != NULL) {
      ctl_print("%s", "");
      ctl_print("%s", _(family->heading));
    }
    for (const CtlCommand *command = family->commands; command->name != NULL; command++)
      print_summary(command);
  }
  print_refs();
}

guint
ctl_print_group(const char *group)
{
  g_autoptr(GPtrArray) commands = ctl_list_all_commands();
  guint count = 0;

  for (guint i = 0; i < commands->len; i++) {
    const CtlCommand *command = commands->pdata[i];

    if (g_str_has_prefix(command->name, group) && command->name[strlen(group)] == ' ') {
      print_summary(command);
      count++;
    }
  }
  return count;
}

void
ctl_print_help(const CtlCommand *command)
{
  g_autoptr(GPtrArray) options = ctl_list_options(command);
  g_auto(GStrv) examples = g_strsplit(command->examples != NULL ? command->examples : "", "\n", -1);

  ctl_print(_("Usage: seqctl %s [OPTION...] %s"), command->name,
            command->arguments ? command->arguments : "");
  ctl_print("%s", "");
  ctl_print("%s", _(command->summary));
  ctl_print("%s", "");
  for (guint i = 0; i < options->len; i++) {
    const CtlOption *option = options->pdata[i];
    g_autofree char *form = ctl_option_dup_form(option);

    ctl_print("  %-30s %s", form, _(option->help));
  }
  if (examples[0] != NULL) {
    ctl_print("%s", "");
    ctl_print(_("Examples:"));
  }
  for (guint i = 0; examples[i] != NULL && *examples[i] != '\0'; i++)
    ctl_print("  %s", examples[i]);
}
