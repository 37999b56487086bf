#include "config.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "cli/ctl-call.h"
#include "cli/ctl-commands.h"
#include "cli/ctl-complete.h"
#include "cli/ctl-help.h"
#include "cli/ctl-manual.h"
#include "cli/ctl-output.h"

enum {
  EXIT_DONE,
  EXIT_FAILED,
  EXIT_USAGE,
  EXIT_BUSY,
};

static int
report(const CtlCommand *command, const GError *error)
{
  g_autofree char *message = error != NULL ? seq_secrets_mask(error->message) : NULL;

  if (error == NULL)
    return EXIT_FAILED;
  ctl_tell("seqctl: %s", message);
  if (error->domain == G_OPTION_ERROR) {
    ctl_tell(_("See “seqctl %s --help”."), command->name);
    return EXIT_USAGE;
  }
  return g_error_matches(error, SEQ_ERROR, SEQ_ERROR_BUSY) ? EXIT_BUSY : EXIT_FAILED;
}

static int
run(const CtlCommand *command, char **words)
{
  g_auto(CtlCall) call = { command };
  g_autoptr(GError) error = NULL;

  if (!ctl_call_parse(&call, words, &error))
    return report(command, error);
  if (ctl_call_has(&call, "help")) {
    ctl_print_help(command);
    return EXIT_DONE;
  }
  return command->run(&call, &error) ? EXIT_DONE : report(command, error);
}

static gboolean
asks_for_help(const char *word)
{
  return word != NULL &&
         (strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0);
}

static int
explain_unknown(char **words, gboolean help)
{
  g_autofree char *both = g_strjoin(" ", words[0], words[1], NULL);
  const char *suggestion = ctl_suggest_command(both);

  if ((words[1] == NULL || asks_for_help(words[1])) && ctl_print_group(words[0]) > 0)
    return help || words[1] != NULL ? EXIT_DONE : EXIT_USAGE;
  if (suggestion == NULL && ctl_print_group(words[0]) > 0) {
    ctl_tell(_("seqctl: there is no command “%s”. See “seqctl --help”."), both);
    return EXIT_USAGE;
  }
  if (suggestion == NULL)
    suggestion = ctl_suggest_command(words[0]);
  if (suggestion != NULL)
    ctl_tell(_("seqctl: there is no command “%s”. Did you mean “%s”?"),
             strchr(suggestion, ' ') != NULL ? both : words[0], suggestion);
  else
    ctl_tell(_("seqctl: there is no command “%s”. See “seqctl --help”."), words[0]);
  return EXIT_USAGE;
}

static gboolean
answer_about_itself(char **words)
{
  if (g_strcmp0(words[0], "--version") == 0)
    ctl_print("seqctl %s", PACKAGE_VERSION);
  else if (g_strcmp0(words[0], "--complete") == 0)
    ctl_complete(words + 1);
  else if (asks_for_help(words[0]) && g_strcmp0(words[1], "--man") == 0)
    ctl_print_manual_page();
  else if (asks_for_help(words[0]) && g_strcmp0(words[1], "--markdown") == 0)
    ctl_print_markdown_reference();
  else
    return FALSE;
  return TRUE;
}

static int
dispatch(char **words)
{
  int leading = ctl_count_leading_options(words);
  gboolean help = asks_for_help(words[leading]);
  char **named = words + leading + help;
  const CtlCommand *command;
  int count;

  if (answer_about_itself(words))
    return EXIT_DONE;
  if (named[0] == NULL) {
    ctl_print_overview();
    return help ? EXIT_DONE : EXIT_USAGE;
  }
  if ((command = ctl_find_command(named, &count)) == NULL)
    return explain_unknown(named, help);
  if (help) {
    ctl_print_help(command);
    return EXIT_DONE;
  }
  memmove(words + count, words, (gsize)leading * sizeof *words);
  return run(command, words + count);
}

int
main(int argc, char **argv)
{
  int status;

  /* Only words follow the locale. Each further category would also cost a file to load. */
  setlocale(LC_CTYPE, "");
  setlocale(LC_MESSAGES, "");
  textdomain(GETTEXT_PACKAGE);
  /* Service managers and some languages start programs with it ignored. */
  signal(SIGPIPE, SIG_DFL);

  status = dispatch(argv + (argc > 0));
  if ((fflush(stdout) != 0 || ferror(stdout)) && status == EXIT_DONE) {
    if (errno != EPIPE)
      ctl_tell(_("seqctl: the output cannot be written: %s"), g_strerror(errno));
    return EXIT_FAILED;
  }
  return status;
}
