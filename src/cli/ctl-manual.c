#include "config.h"

#include "cli/ctl-manual.h"

#include <stdio.h>

#include "cli/ctl-commands.h"

/* How one markup language writes each part. The parts come escaped. */
typedef struct {
  char *(*escape)(const char *text);
  void (*command)(const char *name, const char *arguments, const char *summary);
  void (*begin_options)(void);
  void (*option)(const char *form, const char *help);
  void (*examples)(const char *lines);
} Markup;

static void
print_options(const Markup *markup, GPtrArray *options, guint count)
{
  if (count > 0)
    markup->begin_options();
  for (guint i = 0; i < count; i++) {
    const CtlOption *option = options->pdata[i];
    g_autofree char *plain = ctl_option_dup_form(option);
    g_autofree char *form = markup->escape(plain);
    g_autofree char *help = markup->escape(option->help);

    markup->option(form, help);
  }
}

static void
print_shared_options(const Markup *markup)
{
  g_autoptr(GPtrArray) options = ctl_list_shared_options();

  print_options(markup, options, options->len);
}

static void
print_commands(const Markup *markup)
{
  g_autoptr(GPtrArray) commands = ctl_list_all_commands();

  for (guint i = 0; i < commands->len; i++) {
    const CtlCommand *command = commands->pdata[i];
    g_autoptr(GPtrArray) options = ctl_list_options(command);
    g_autofree char *plain = g_strconcat(command->arguments != NULL ? command->arguments : "",
                                         command->flags & CTL_REPORTS ? " [--json]" : "",
                                         command->flags & CTL_CHANGES ? " [--dry-run] [--yes]" : "", NULL);
    g_autofree char *name = markup->escape(command->name);
    g_autofree char *arguments = markup->escape(g_strstrip(plain));
    g_autofree char *summary = markup->escape(command->summary);
    guint own = 0;

    while (command->options != NULL && command->options[own].name != NULL)
      own++;
    markup->command(name, arguments, summary);
    print_options(markup, options, own);
    if (command->examples != NULL)
      markup->examples(command->examples);
  }
}

static char *
escape_roff(const char *text)
{
  GString *escaped = g_string_new(text);

  g_string_replace(escaped, "\\", "\\e", 0);
  g_string_replace(escaped, "-", "\\-", 0);
  g_string_replace(escaped, "'", "\\(aq", 0);
  g_string_replace(escaped, "\n", "\n\\&", 0);
  return g_string_free(g_string_prepend(escaped, "\\&"), FALSE);
}

static void
roff_command(const char *name, const char *arguments, const char *summary)
{
  printf(".SS \"%s\"\n\\fBseqctl %s\\fR %s\n.PP\n%s.\n", name, name, arguments, summary);
}

static void
roff_begin_options(void)
{
}

static void
roff_option(const char *form, const char *help)
{
  printf(".TP\n\\fB%s\\fR\n%s.\n", form, help);
}

static void
roff_examples(const char *lines)
{
  g_autofree char *escaped = escape_roff(lines);

  printf(".PP\n.RS 4\n.EX\n%s\n.EE\n.RE\n", escaped);
}

void
ctl_print_manual_page(void)
{
  static const Markup roff = { escape_roff, roff_command, roff_begin_options, roff_option, roff_examples };

  puts(".\\\" -*- coding: utf-8 -*-\n"
       ".TH SEQCTL 1 \"\" \"Sequence Editor " PACKAGE_VERSION "\"\n"
       ".SH NAME\nseqctl \\- list, edit and draw from the number sequences of data pipelines\n"
       ".SH SYNOPSIS\n\\fBseqctl\\fR \\fICOMMAND\\fR [\\fIOPTION\\fR...] [\\fIARGUMENT\\fR...]\n"
       ".SH DESCRIPTION\n"
       "Works on CloverDX and CloverETL graphs, Pentaho and Hop transformations, and database sequences.\n"
       "Every position that it shows or takes is the \\fInext value\\fR, the number that the next row gets.\n"
       "A command that can repeat numbers or lose something asks on a terminal, and elsewhere needs\n"
       "\\fB\\-\\-yes\\fR. Results go to standard output, and messages to standard error.\n"
       ".PP\nA \\fIREF\\fR names a sequence:");
  for (const CtlRefForm *ref = ctl_ref_forms; ref->example != NULL; ref++)
    roff_option(ref->example, ref->meaning);
  puts(".SH OPTIONS\nEach command takes those of these that apply to it.");
  print_shared_options(&roff);
  puts(".SH COMMANDS");
  print_commands(&roff);
  puts(".SH EXIT STATUS\n"
       "0 if done; 1 if failed or refused, or \\fBcheck\\fR found an error; 2 for a malformed command line;\n"
       "3 if a running graph holds the sequence. A refused command changes no file.\n"
       ".SH ENVIRONMENT\n"
       ".TP\n\\fBSEQEDIT_PASSWORD_\\fR\\fINAME\\fR\nThe password of the connection \\fINAME\\fR.\n"
       ".TP\n\\fBNO_COLOR\\fR\nTurns colour off.\n"
       ".SH SEE ALSO\n\\fBseqedit\\fR(1)");
}

static char *
escape_markdown(const char *text)
{
  GString *escaped = g_string_new(text);

  g_string_replace(escaped, "|", "\\|", 0);
  return g_string_free(escaped, FALSE);
}

static void
markdown_command(const char *name, const char *arguments, const char *summary)
{
  g_autoptr(GString) line = g_string_new(arguments);

  g_string_replace(line, "\\|", "|", 0);
  printf("\n## %s\n\n`seqctl %s%s%s`\n\n%s.\n", name, name, *arguments != '\0' ? " " : "", line->str,
         summary);
}

static void
markdown_begin_options(void)
{
  puts("\n| Option | Meaning |\n| --- | --- |");
}

static void
markdown_option(const char *form, const char *help)
{
  printf("| `%s` | %s |\n", form, help);
}

static void
markdown_examples(const char *lines)
{
  printf("\n```sh\n%s\n```\n", lines);
}

void
ctl_print_markdown_reference(void)
{
  static const Markup markdown = { escape_markdown, markdown_command, markdown_begin_options, markdown_option,
                                   markdown_examples };

  puts("<!-- Written by `seqctl help --markdown`. -->\n# Command reference\n\n"
       "[Using seqctl](seqctl.md) explains REFs, projects, confirmations and exit statuses. Each command "
       "takes\n"
       "those of these options that apply to it.");
  print_shared_options(&markdown);
  print_commands(&markdown);
}
