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
offer_sequences_of_file(const char *typed)
{
  g_autofree char *path = seq_ref_dup_path(typed);
  g_autofree char *prefix = g_strconcat(path, "#", NULL);
  g_autoptr(SeqProject) project = seq_project_new_for_path(path);
  g_autoptr(SeqDocument) document = seq_project_load_document(project, path, NULL);
  GPtrArray *sequences = document != NULL ? seq_document_get_sequences(document) : NULL;

  for (guint i = 0; sequences != NULL && i < sequences->len; i++)
    offer(typed, prefix, seq_sequence_get_title(sequences->pdata[i]));
}

static void
offer_refs(const char *typed)
{
  g_autoptr(SeqProject) project = NULL;
  g_auto(GStrv) names = NULL;
  g_autofree char *path = seq_ref_dup_path(typed);

  if (path != NULL && seq_file_role_for_path(path) == SEQ_FILE_JOB) {
    offer_sequences_of_file(typed);
    return;
  }
  if (path == NULL) {
    project = seq_project_new_for_path(".");
    names = seq_project_dup_shared_names(project);
  }
  for (guint i = 0; names != NULL && names[i] != NULL; i++)
    offer(typed, "", names[i]);
  ctl_print(FILES);
}

static void
offer_value(const CtlOption *option, const char *typed)
{
  static const char *const paths[] = { "FILE", "DIR", "GRAPH", "URL", "OUT", "PATH", NULL };

  if (strcmp(option->value, "REF") == 0)
    offer_refs(typed);
  else if (g_strv_contains(paths, option->value))
    ctl_print(FILES);
}

void
ctl_complete(char **words)
{
  guint count = g_strv_length(words);
  const char *typed = count > 0 ? words[count - 1] : "";
  int name_words = 0;
  const CtlCommand *command = count > 1 ? ctl_find_command(words, &name_words) : NULL;
  g_autoptr(GPtrArray) options = NULL;
  const CtlOption *open_option;

  if (command == NULL || (guint)name_words == count) {
    if (count <= 2)
      offer_commands(count == 2 && strcmp(words[0], "help") != 0 ? words[0] : NULL, typed);
    return;
  }
  options = ctl_list_options(command);
  open_option = ctl_find_option(options, words[count - 2]);
  if (open_option != NULL && open_option->value != NULL) {
    offer_value(open_option, typed);
  } else if (typed[0] == '-') {
    for (guint i = 0; i < options->len; i++)
      offer(typed, "--", ((const CtlOption *)options->pdata[i])->name);
  } else if (command->arguments != NULL && strstr(command->arguments, "REF") != NULL) {
    offer_refs(typed);
  } else {
    ctl_print(FILES);
  }
}
