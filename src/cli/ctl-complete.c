#include "cli/ctl-complete.h"

#include <string.h>

#include "cli/ctl-commands.h"
#include "cli/ctl-output.h"

#define FILES ":files"

static void
offer(const char *typed, const char *prefix, const char *rest)
{
  g_autofree char *candidate = rest != NULL ? g_strconcat(prefix, rest, NULL) : NULL;

  if (candidate != NULL && g_str_has_prefix(candidate, typed))
    ctl_print("%s", candidate);
}

/* The first word of each command's name, or after `group` the second. */
static void
offer_commands(const char *group, const char *typed)
{
  g_autoptr(GPtrArray) commands = ctl_list_all_commands();
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < commands->len; i++) {
    g_auto(GStrv) name = g_strsplit(((const CtlCommand *)commands->pdata[i])->name, " ", 2);

    if (group != NULL ? strcmp(group, name[0]) == 0 : g_hash_table_add(seen, g_strdup(name[0])))
      offer(typed, "", name[group != NULL]);
  }
}

static void
offer_all(const char *typed, GStrv names)
{
  for (guint i = 0; names != NULL && names[i] != NULL; i++)
    offer(typed, "", names[i]);
  g_strfreev(names);
}

static void
offer_sequences_of_file(SeqProject *project, const char *path, const char *typed)
{
  g_autofree char *prefix = g_strconcat(path, "#", NULL);
  g_autofree char *absolute = seq_project_locate(project, path);
  g_autoptr(SeqDocument) document = seq_project_load_document(project, absolute, NULL);
  GPtrArray *sequences = document != NULL ? seq_document_get_sequences(document) : NULL;

  for (guint i = 0; sequences != NULL && i < sequences->len; i++)
    offer(typed, prefix, seq_sequence_get_title(sequences->pdata[i]));
}

static void
offer_refs(SeqProject *project, const char *typed)
{
  g_autofree char *path = seq_ref_dup_path(typed);

  if (path != NULL && seq_file_role_for_path(path) == SEQ_FILE_JOB) {
    offer_sequences_of_file(project, path, typed);
    return;
  }
  if (path == NULL)
    offer_all(typed, seq_project_dup_shared_names(project));
  ctl_print(FILES);
}

/* `what` is an option's name, or else a word of the usage line; `value` is how the help calls it. */
static void
offer_value(SeqProject *project, const char *what, const char *value, const char *typed)
{
  static const char *const paths[] = { "FILE", "DIR", "GRAPH", "URL", "OUT", "PATH", "CFG", "NEW", NULL };

  if (g_ascii_strcasecmp(what, "context") == 0)
    offer_all(typed, seq_project_dup_context_names(project, NULL));
  else if (g_ascii_strcasecmp(what, "connection") == 0)
    offer_all(typed, seq_project_dup_connection_names(project, NULL));
  else if (strcmp(value, "RULE") == 0)
    offer_all(typed, seq_check_dup_rules());
  else if (strcmp(value, "REF") == 0)
    offer_refs(project, typed);
  else if (g_strv_contains(paths, value))
    ctl_print(FILES);
}

/* The word of the usage line for the argument at `position`; the last one goes on if it ends in dots. */
static char *
dup_argument_name(const CtlCommand *command, guint position)
{
  g_auto(GStrv) names = g_strsplit(command->arguments != NULL ? command->arguments : "", " ", -1);
  guint count = g_strv_length(names);

  if (count == 0 || position >= (guint)command->max_arguments)
    return g_strdup("");
  return g_strstrip(g_strdelimit(g_strdup(names[MIN(position, count - 1)]), "[].", ' '));
}

static SeqProject *
open_project(char **words)
{
  for (; words[0] != NULL && words[1] != NULL; words++) {
    if (strcmp(words[0], "--project") == 0 && words[2] != NULL)
      return seq_project_new(words[1]);
  }
  return seq_project_new_for_path(".");
}

/* `words` follow the command's name, and end with the one being typed. */
static void
complete_command(SeqProject *project, const CtlCommand *command, char **words)
{
  g_autoptr(GPtrArray) options = command != NULL ? ctl_list_options(command) : ctl_list_shared_options();
  const CtlOption *open_option = NULL;
  g_autofree char *name = NULL;
  guint position = 0;

  for (; words[1] != NULL; words++) {
    const CtlOption *option = open_option == NULL ? ctl_find_option(options, *words) : NULL;

    position += open_option == NULL && **words != '-';
    open_option = option != NULL && option->value != NULL ? option : NULL;
  }
  if (open_option != NULL) {
    offer_value(project, open_option->name, open_option->value, *words);
  } else if (**words == '-') {
    for (guint i = 0; i < options->len; i++)
      offer(*words, "--", ((const CtlOption *)options->pdata[i])->name);
  } else if (command != NULL) {
    name = dup_argument_name(command, position);
    offer_value(project, name, name, *words);
  }
}

void
ctl_complete(char **words)
{
  g_autoptr(SeqProject) project = open_project(words);
  char **named = words + ctl_count_leading_options(words);
  gboolean help = named[0] != NULL && named[1] != NULL && strcmp(named[0], "help") == 0;
  guint count = g_strv_length(named += help);
  int name_words = 0;
  const CtlCommand *command = count > 1 ? ctl_find_command(named, &name_words) : NULL;

  if (count == 0 && words[0] != NULL)
    complete_command(project, NULL, words);
  else if (command != NULL && (guint)name_words < count)
    complete_command(project, command, named + name_words);
  else if (count == 1 || count == 2)
    offer_commands(count == 2 ? named[0] : NULL, named[count - 1]);
}
