#include "cli/ctl-call.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "cli/ctl-commands.h"
#include "cli/ctl-output.h"

#define SECONDS_AT_MOST 1e9

/* Where GLib puts what was given for one option. */
typedef struct {
  GStrv texts;
  gboolean present;
} Value;

gboolean
ctl_fail_usage(GError **error, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_propagate_error(error, g_error_new_valist(G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, format, arguments));
  va_end(arguments);
  return FALSE;
}

static void
free_value(gpointer data)
{
  g_strfreev(((Value *)data)->texts);
  g_free(data);
}

/* Values are taken as file names, which GLib passes on as bytes in any locale. */
static void
add_option(CtlCall *call, GOptionContext *context, const char *name, char letter, gboolean takes_value)
{
  Value *value = g_new0(Value, 1);
  GOptionEntry entries[] = {
    { name, letter, 0, takes_value ? G_OPTION_ARG_FILENAME_ARRAY : G_OPTION_ARG_NONE,
      takes_value ? (gpointer)&value->texts : (gpointer)&value->present },
    G_OPTION_ENTRY_NULL,
  };

  g_hash_table_insert(call->values, (gpointer)name, value);
  g_option_context_add_main_entries(context, entries, NULL);
}

static gboolean
check_pairs(CtlCall *call, const char *option, GError **error)
{
  for (const char *const *pair = ctl_call_get_all(call, option); pair != NULL && *pair != NULL; pair++) {
    if (strchr(*pair, '=') == NULL || **pair == '=' || !g_utf8_validate(*pair, -1, NULL))
      return ctl_fail_usage(error, _("--%s needs NAME=VALUE"), option);
  }
  return TRUE;
}

static gboolean
read_wait(CtlCall *call, GError **error)
{
  const char *text = ctl_call_get(call, "wait");
  char *end = NULL;
  double seconds = text != NULL ? g_ascii_strtod(text, &end) : 0;

  if (text != NULL && (end == text || *end != '\0' || !(seconds >= 0)))
    return ctl_fail_usage(error, _("--wait needs a number of seconds, not “%s”"), text);
  call->wait_until = g_get_monotonic_time() + (gint64)(MIN(seconds, SECONDS_AT_MOST) * G_USEC_PER_SEC);
  return TRUE;
}

static gboolean
check_arguments(CtlCall *call, GError **error)
{
  const CtlCommand *command = call->command;

  if (ctl_call_has(call, "help"))
    return TRUE;
  if (call->argument_count < (guint)command->min_arguments)
    return ctl_fail_usage(error, _("“%s” needs %s"), command->name, command->arguments);
  /* An unset variable in a script must not come to mean the working folder. */
  if (g_strcmp0(ctl_call_get(call, "project"), "") == 0 ||
      (g_strv_contains(call->arguments, "") && strstr(command->arguments ?: "", "PATH") != NULL))
    return ctl_fail_usage(error, _("A path is empty"));
  if (call->argument_count > (guint)command->max_arguments)
    return ctl_fail_usage(error, _("“%s” is one argument too many"), call->arguments[command->max_arguments]);
  return check_pairs(call, "parameter", error) && check_pairs(call, "sandbox", error) &&
         read_wait(call, error);
}

/* Says what a word that begins with "--" may have meant, where GLib would only call it unknown. */
static gboolean
check_spelling(GPtrArray *options, const char *word, GError **error)
{
  g_autofree char *name = g_strndup(word, strcspn(word, "="));
  const char *nearest =
      word[1] == '-' && ctl_find_option(options, name) == NULL ? ctl_suggest_option(options, name + 2) : NULL;

  return nearest == NULL ||
         ctl_fail_usage(error, _("There is no option %s. Did you mean --%s?"), name, nearest);
}

/* Adds the option at `words` to `argv`, and returns how many words it took. */
static guint
take_option(GPtrArray *options, char **words, GPtrArray *argv)
{
  const char *word = words[0];
  const CtlOption *option;

  /* GLib knows neither -n5 nor -yn 5. */
  if (word[1] != '-') {
    for (const char *letter = word + 1; *letter != '\0'; letter++) {
      g_ptr_array_add(argv, g_strdup_printf("-%c", *letter));
      option = ctl_find_option(options, argv->pdata[argv->len - 1]);
      if (option != NULL && option->value != NULL && letter[1] != '\0') {
        g_ptr_array_add(argv, g_strdup(letter + 1));
        return 1;
      }
    }
  } else {
    g_ptr_array_add(argv, g_strdup(word));
  }
  option = ctl_find_option(options, argv->pdata[argv->len - 1]);
  if (option == NULL || option->value == NULL || words[1] == NULL)
    return 1;
  g_ptr_array_add(argv, g_strdup(words[1]));
  return 2;
}

/* GLib takes time in the square of the number of arguments that it removes, so it gets only the options. */
static GStrv
split_words(CtlCall *call, GPtrArray *options, char **words, GError **error)
{
  g_autoptr(GPtrArray) argv = g_ptr_array_new_null_terminated(8, g_free, TRUE);
  gboolean options_end = FALSE;

  g_ptr_array_add(argv, g_strdup("seqctl"));
  while (*words != NULL) {
    if (!options_end && strcmp(*words, "--") == 0) {
      options_end = TRUE;
      words++;
    } else if (options_end || (*words)[0] != '-' || (*words)[1] == '\0') {
      g_ptr_array_add(call->words, *words++);
    } else if (check_spelling(options, *words, error)) {
      words += take_option(options, words, argv);
    } else {
      return NULL;
    }
  }
  call->argument_count = call->words->len;
  g_ptr_array_add(call->words, NULL);
  call->arguments = (const char *const *)call->words->pdata;
  return (GStrv)g_ptr_array_free(g_steal_pointer(&argv), FALSE);
}

gboolean
ctl_call_parse(CtlCall *call, char **words, GError **error)
{
  g_autoptr(GOptionContext) context = g_option_context_new(NULL);
  g_autoptr(GPtrArray) options = ctl_list_options(call->command);
  g_auto(GStrv) argv = NULL;

  call->values = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_value);
  call->projects = g_ptr_array_new_with_free_func(g_object_unref);
  call->words = g_ptr_array_new();
  g_option_context_set_help_enabled(context, FALSE);
  for (guint i = 0; i < options->len; i++) {
    const CtlOption *option = options->pdata[i];

    add_option(call, context, option->name, option->letter, option->value != NULL);
  }
  argv = split_words(call, options, words, error);
  return argv != NULL && g_option_context_parse_strv(context, &argv, error) && check_arguments(call, error);
}

void
ctl_call_clear(CtlCall *call)
{
  g_clear_pointer(&call->values, g_hash_table_unref);
  g_clear_pointer(&call->projects, g_ptr_array_unref);
  g_clear_pointer(&call->words, g_ptr_array_unref);
}

gboolean
ctl_call_has(CtlCall *call, const char *option)
{
  const Value *value = g_hash_table_lookup(call->values, option);

  return value != NULL && (value->present || value->texts != NULL);
}

const char *const *
ctl_call_get_all(CtlCall *call, const char *option)
{
  const Value *value = g_hash_table_lookup(call->values, option);

  return value != NULL ? (const char *const *)value->texts : NULL;
}

const char *
ctl_call_get(CtlCall *call, const char *option)
{
  const char *const *texts = ctl_call_get_all(call, option);

  return texts != NULL ? texts[g_strv_length((GStrv)texts) - 1] : NULL;
}

gboolean
ctl_call_get_number(CtlCall *call, const char *option, gint64 *value, GError **error)
{
  const char *text = ctl_call_get(call, option);
  g_autoptr(GError) cause = NULL;

  return text == NULL || seq_number_parse(text, value, &cause) ||
         ctl_fail_usage(error, "--%s: %s", option, cause->message);
}

void
ctl_call_copy_options(CtlCall *call, const CtlOption *options, SeqFields *fields)
{
  for (const CtlOption *option = options; option->name != NULL; option++) {
    if (ctl_call_has(call, option->name))
      seq_fields_set(fields, option->name, option->value != NULL ? ctl_call_get(call, option->name) : "true");
  }
}

char *
ctl_call_dup_path(CtlCall *call, const char *path)
{
  const char *root = ctl_call_get(call, "project");
  g_autoptr(SeqProject) project = root != NULL ? seq_project_new(root) : NULL;

  return project != NULL ? seq_project_locate(project, path) : g_canonicalize_filename(path, NULL);
}

static void
set_pairs(CtlCall *call, const char *option, SeqProject *project,
          void (*set)(SeqProject *, const char *, const char *))
{
  for (const char *const *pair = ctl_call_get_all(call, option); pair != NULL && *pair != NULL; pair++) {
    g_auto(GStrv) parts = g_strsplit(*pair, "=", 2);

    set(project, parts[0], parts[1]);
  }
}

static void
scan_progress_cb(SeqProject *project, guint done, guint total, gpointer user_data)
{
  ctl_progress(done < total ? _("Reading the project") : NULL, (double)done / total);
}

SeqProject *
ctl_call_get_project(CtlCall *call, const char *path, GError **error)
{
  const char *root = ctl_call_get(call, "project");
  g_autoptr(SeqProject) project =
      root != NULL ? seq_project_new(root) : seq_project_new_for_path(path ? path : ".");
  g_autofree char *interruption = NULL;

  for (guint i = 0; i < call->projects->len; i++) {
    if (strcmp(seq_project_get_root(call->projects->pdata[i]), seq_project_get_root(project)) == 0)
      return call->projects->pdata[i];
  }
  if (root != NULL && !g_file_test(root, G_FILE_TEST_IS_DIR)) {
    g_set_error(error, SEQ_ERROR, SEQ_ERROR_NOT_FOUND, _("The project %s is not a folder"), root);
    return NULL;
  }
  set_pairs(call, "parameter", project, seq_project_set_parameter);
  set_pairs(call, "sandbox", project, seq_project_set_sandbox);
  if (!seq_project_set_context(project, ctl_call_get(call, "context"), error))
    return NULL;

  /* Before the planning, which must see the files whole. */
  if ((interruption = seq_project_describe_interruption(project)) != NULL) {
    if ((call->command->flags & CTL_CHANGES) == 0 || ctl_call_has(call, "dry-run"))
      ctl_tell("seqctl: %s", interruption);
    else if (seq_project_finish_interrupted(project, NULL, error))
      ctl_tell(_("Finished a change that had been interrupted."));
    else
      return NULL;
  }
  g_signal_connect(project, "scan-progress", G_CALLBACK(scan_progress_cb), NULL);
  g_ptr_array_add(call->projects, project);
  return g_steal_pointer(&project);
}

static GPtrArray *
find_refs(CtlCall *call, const char *const *refs, SeqProject **out_project, GError **error)
{
  g_autofree char *path = refs[0] != NULL ? seq_ref_dup_path(refs[0]) : NULL;
  SeqProject *project = ctl_call_get_project(call, path, error);

  if (out_project != NULL)
    *out_project = project;
  return project != NULL ? seq_project_find_all(project, refs, NULL, error) : NULL;
}

GPtrArray *
ctl_call_find_all(CtlCall *call, guint count, SeqProject **out_project, GError **error)
{
  g_autofree const char **refs = g_new0(const char *, count + 1);

  memcpy(refs, call->arguments, count * sizeof *refs);
  return find_refs(call, refs, out_project, error);
}

SeqSequence *
ctl_call_find(CtlCall *call, const char *ref, SeqProject **out_project, GError **error)
{
  g_autoptr(GPtrArray) found = find_refs(call, (const char *[]){ ref, NULL }, out_project, error);

  return found != NULL ? g_object_ref(found->pdata[0]) : NULL;
}
