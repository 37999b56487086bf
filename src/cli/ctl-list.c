/* list and expr */
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <string.h>

#include "cli/ctl-call.h"
#include "cli/ctl-output.h"

typedef struct {
  CtlCall *call;
  GPtrArray *sequences;
  GPtrArray *projects; /* one for each sequence */
  GPtrArray *statuses;
  SeqIndex *index; /* of the last folder */
  gboolean unreadable;
} Listing;

static void
listing_clear(Listing *listing)
{
  g_ptr_array_unref(listing->sequences);
  g_ptr_array_unref(listing->projects);
  g_ptr_array_unref(listing->statuses);
  g_clear_object(&listing->index);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Listing, listing_clear)

static void
add_sequences(Listing *listing, SeqProject *project, GPtrArray *sequences, SeqIndex *index,
              const char *problem)
{
  gboolean connect = ctl_call_has(listing->call, "connect");

  if (problem != NULL)
    ctl_tell("%s", problem);
  for (guint i = 0; i < sequences->len; i++) {
    SeqSequence *sequence = sequences->pdata[i];

    g_ptr_array_add(listing->sequences, g_object_ref(sequence));
    g_ptr_array_add(listing->projects, project);
    g_ptr_array_add(
        listing->statuses,
        seq_status_read(sequence, index ? seq_index_count_sharers(index, sequence) : 0, connect, NULL));
  }
}

static gboolean
add_file(Listing *listing, SeqProject *project, const char *path, GError **error)
{
  g_autoptr(SeqDocument) document = seq_project_load_document(project, path, error);

  if (document != NULL)
    add_sequences(listing, project, seq_document_get_sequences(document), NULL,
                  seq_document_get_problem(document));
  return document != NULL;
}

static gboolean
add_folder(Listing *listing, SeqProject *project, const char *folder, GError **error)
{
  GPtrArray *files;

  g_clear_object(&listing->index);
  if ((listing->index = seq_project_scan(project, NULL, error)) == NULL)
    return FALSE;
  files = seq_index_get_files(listing->index);
  for (guint i = 0; i < files->len; i++) {
    SeqIndexedFile *file = files->pdata[i];
    const GError *unreadable = seq_indexed_file_get_error(file);

    if (g_path_is_absolute(seq_path_relative(folder, seq_indexed_file_get_path(file))))
      continue;
    if (unreadable != NULL)
      ctl_tell("seqctl: %s", unreadable->message);
    listing->unreadable |= unreadable != NULL;
    add_sequences(listing, project, seq_indexed_file_get_sequences(file), listing->index,
                  seq_indexed_file_get_problem(file));
  }
  return TRUE;
}

static gboolean
add_path(Listing *listing, const char *argument, GError **error)
{
  g_autofree char *path = ctl_call_dup_path(listing->call, argument);
  SeqProject *project = ctl_call_get_project(listing->call, path, error);
  g_autoptr(GError) cause = NULL;

  if (project == NULL)
    return FALSE;
  if (!g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
    g_set_error(&cause, SEQ_ERROR, SEQ_ERROR_NOT_FOUND, _("%s does not exist"), argument);
  else if (g_file_test(path, G_FILE_TEST_IS_DIR))
    add_folder(listing, project, path, &cause);
  else
    add_file(listing, project, path, &cause);
  if (cause != NULL)
    ctl_tell("seqctl: %s", cause->message);
  listing->unreadable |= cause != NULL;
  return TRUE;
}

static const char *
shown_path(SeqProject *project, const char *path)
{
  return path != NULL ? seq_path_relative(seq_project_get_root(project), path) : NULL;
}

static void
add_json_row(JsonBuilder *json, SeqProject *project, SeqSequence *sequence, const SeqStatus *status)
{
  const SeqFields *resolved = seq_sequence_get_resolved(sequence);
  const char *state_path = seq_sequence_get_state_path(sequence);
  g_autofree char *next = status->position.known ? seq_number_format(status->position.next) : NULL;

  json_builder_begin_object(json);
  ctl_json_add_text(json, "file", shown_path(project, seq_sequence_get_path(sequence)));
  ctl_json_add_text(json, "id", seq_sequence_get_id(sequence));
  ctl_json_add_text(json, "name", seq_sequence_get_name(sequence));
  ctl_json_add_text(json, "kind", seq_sequence_get_kind(sequence));
  ctl_json_add_flag(json, "linked", seq_sequence_is_linked(sequence));
  ctl_json_add_text(json, "config", shown_path(project, seq_sequence_get_config_path(sequence)));
  ctl_json_add_flag(json, "persistent", seq_sequence_is_persistent(sequence));
  ctl_json_add_text(json, "start", seq_fields_get(resolved, SEQ_FIELD_START));
  ctl_json_add_text(json, "step", seq_fields_get(resolved, SEQ_FIELD_STEP));
  ctl_json_add_text(json, "cached", seq_fields_get(resolved, SEQ_FIELD_CACHED));
  ctl_json_add_text(json, "max", seq_fields_get(resolved, SEQ_FIELD_MAX));
  ctl_json_add_text(json, "state_file", shown_path(project, state_path));
  if (state_path != NULL)
    ctl_json_add_flag(json, "state_exists",
                      status->position.exists ||
                          (status->problem != NULL && g_file_test(state_path, G_FILE_TEST_EXISTS)));
  else
    ctl_json_add_text(json, "state_exists", NULL);
  ctl_json_add_text(json, "next", next);
  ctl_json_add_text(json, "problem", status->problem);
  json_builder_add_int_value(json_builder_set_member_name(json, "line"), seq_sequence_get_line(sequence));
  ctl_json_add_flag(json, "in_use", status->position.in_use);
  json_builder_end_object(json);
}

static void
print_json(const Listing *listing)
{
  g_autoptr(JsonBuilder) json = json_builder_new();

  json_builder_begin_array(json_builder_set_member_name(json_builder_begin_object(json), "sequences"));
  for (guint i = 0; i < listing->sequences->len; i++)
    add_json_row(json, listing->projects->pdata[i], listing->sequences->pdata[i],
                 listing->statuses->pdata[i]);
  ctl_print_json(json_builder_end_object(json_builder_end_array(json)));
}

static GStrv
make_table_row(SeqProject *project, SeqSequence *sequence, const SeqStatus *status)
{
  const SeqFields *resolved = seq_sequence_get_resolved(sequence);
  const char *config = shown_path(project, seq_sequence_get_config_path(sequence));
  const char *own_ref_start =
      seq_path_relative(seq_sequence_get_root(sequence), seq_sequence_get_path(sequence));
  g_autofree char *own_ref = seq_sequence_dup_ref(sequence);
  g_autofree char *ref = g_strconcat(shown_path(project, seq_sequence_get_path(sequence)),
                                     own_ref + strlen(own_ref_start), NULL);
  g_autofree char *next = status->position.known ? seq_number_format(status->position.next) : NULL;
  const char *cells[] = {
    ref,
    seq_sequence_get_name(sequence),
    seq_sequence_is_linked(sequence)   ? (config != NULL ? config : seq_sequence_get_config_url(sequence))
    : seq_sequence_is_shared(sequence) ? _("shared")
                                       : _("internal"),
    seq_fields_get(resolved, SEQ_FIELD_START),
    seq_fields_get(resolved, SEQ_FIELD_STEP),
    next,
    shown_path(project, seq_sequence_get_state_path(sequence)),
    status->summary,
  };
  GStrv row = g_new0(char *, G_N_ELEMENTS(cells) + 1);

  for (gsize i = 0; i < G_N_ELEMENTS(cells); i++)
    row[i] = g_strdup(cells[i] != NULL && *cells[i] != '\0' ? cells[i] : "-");
  return row;
}

static void
print_table(const Listing *listing)
{
  const char *header[] = { _("REF"),        _("NAME"),       _("DEFINED"), _("START"), _("STEP"),
                           _("NEXT VALUE"), _("STATE FILE"), _("STATUS"),  NULL };
  g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);

  if (listing->sequences->len == 0) {
    if (!listing->unreadable)
      ctl_tell("%s", _("No sequences"));
    return;
  }
  g_ptr_array_add(rows, g_strdupv((GStrv)header));
  for (guint i = 0; i < listing->sequences->len; i++)
    g_ptr_array_add(rows, make_table_row(listing->projects->pdata[i], listing->sequences->pdata[i],
                                         listing->statuses->pdata[i]));
  ctl_print_table(rows, "lllrrrll");
  for (guint i = 0; i < listing->statuses->len; i++) {
    const SeqStatus *status = listing->statuses->pdata[i];

    if (status->problem != NULL)
      ctl_tell("%s", status->problem);
  }
}

static gboolean
print_csv(Listing *listing, GError **error)
{
  SeqProject *project = listing->projects->len > 0 ? listing->projects->pdata[0] : NULL;
  g_autofree char *csv = NULL;

  if (project != NULL && listing->index == NULL &&
      (listing->index = seq_project_scan(project, NULL, error)) == NULL)
    return FALSE;
  csv = seq_sequences_dup_csv(listing->sequences, listing->index,
                              project ? seq_project_get_root(project) : "/");
  fputs(csv, stdout);
  return TRUE;
}

static gboolean
run_list(CtlCall *call, GError **error)
{
  g_auto(Listing) listing = { call, g_ptr_array_new_with_free_func(g_object_unref), g_ptr_array_new(),
                              g_ptr_array_new_with_free_func((GDestroyNotify)seq_status_free) };
  const char *whole_project = ctl_call_has(call, "project") ? ctl_call_get(call, "project") : ".";

  if (ctl_call_has(call, "json") && ctl_call_has(call, "csv"))
    return ctl_fail_usage(error, _("--%s and --%s exclude each other"), "json", "csv");
  for (guint i = 0; i < MAX(call->argument_count, 1); i++) {
    if (!add_path(&listing, call->argument_count > 0 ? call->arguments[i] : whole_project, error))
      return FALSE;
  }
  if (ctl_call_has(call, "json"))
    print_json(&listing);
  else if (!ctl_call_has(call, "csv"))
    print_table(&listing);
  else if (!print_csv(&listing, error))
    return FALSE;
  return !listing.unreadable;
}

static gboolean
run_expr(CtlCall *call, GError **error)
{
  g_autoptr(SeqSequence) sequence = ctl_call_find(call, call->arguments[0], NULL, error);
  SeqLanguage language = ctl_call_has(call, "java") ? SEQ_LANGUAGE_JAVA : SEQ_LANGUAGE_DEFAULT;
  g_autofree char *expression =
      sequence != NULL ? seq_sequence_dup_expression(sequence, language, error) : NULL;
  g_autoptr(JsonBuilder) json = NULL;

  if (expression == NULL)
    return FALSE;
  if (!ctl_call_has(call, "json")) {
    ctl_print("%s", expression);
    return TRUE;
  }
  json = json_builder_new();
  ctl_json_add_text(json_builder_begin_object(json), "expression", expression);
  ctl_print_json(json_builder_end_object(json));
  return TRUE;
}

const CtlCommand ctl_list_commands[] = {
  {
      "list",
      "[PATH...]",
      0,
      CTL_MANY,
      CTL_REPORTS,
      N_("List the sequences of files or whole folders"),
      "seqctl list .\nseqctl list graph/load.grf --json",
      (const CtlOption[]){
          { "csv", 0, NULL, N_("Print a table for a spreadsheet, with use counts") },
          { "connect", 0, NULL, N_("Connect to databases for their next values") },
          { NULL },
      },
      run_list,
  },
  {
      "expr",
      "REF",
      1,
      1,
      CTL_REPORTS,
      N_("Print the expression that draws from a sequence"),
      "seqctl expr graph/load.grf#orders\nseqctl expr graph/load.grf#orders --java",
      (const CtlOption[]){
          { "java", 0, NULL, N_("For a Java transform, in place of CTL2") },
          { NULL },
      },
      run_expr,
  },
  { NULL },
};
