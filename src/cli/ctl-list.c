/* list and expr */
#include <glib/gi18n-lib.h>

#include "cli/ctl-output.h"
#include "cli/ctl-paths.h"

typedef struct {
  CtlPaths found;
  GPtrArray *statuses;
  char *base;
} Listing;

static void
listing_clear(Listing *listing)
{
  ctl_paths_clear(&listing->found);
  g_clear_pointer(&listing->statuses, g_ptr_array_unref);
  g_free(listing->base);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Listing, listing_clear)

static GPtrArray *
read_statuses(const CtlPaths *found, gboolean connect)
{
  GPtrArray *statuses = g_ptr_array_new_with_free_func((GDestroyNotify)seq_status_free);

  seq_survey_begin();
  for (guint i = 0; i < found->sequences->len; i++) {
    SeqSequence *sequence = found->sequences->pdata[i];
    SeqIndex *index = g_hash_table_lookup(found->indexes, found->projects->pdata[i]);
    guint sharers = index != NULL ? seq_index_count_sharers(index, sequence) : 0;

    g_ptr_array_add(statuses, seq_status_read(sequence, sharers, connect, NULL));
  }
  seq_survey_end();
  return statuses;
}

static const char *
shown_path(const char *base, const char *path)
{
  return path != NULL ? seq_path_relative(base, path) : NULL;
}

static void
add_json_row(JsonBuilder *json, const char *base, SeqSequence *sequence, const SeqStatus *status)
{
  const SeqFields *resolved = seq_sequence_get_resolved(sequence);
  const char *state_path = seq_sequence_get_state_path(sequence);
  g_autofree char *next = status->position.known ? seq_number_format(status->position.next) : NULL;

  json_builder_begin_object(json);
  ctl_json_add_text(json, "file", shown_path(base, seq_sequence_get_path(sequence)));
  ctl_json_add_text(json, "id", seq_sequence_get_id(sequence));
  ctl_json_add_text(json, "name", seq_sequence_get_name(sequence));
  ctl_json_add_text(json, "kind", seq_sequence_get_kind(sequence));
  ctl_json_add_flag(json, "linked", seq_sequence_is_linked(sequence));
  ctl_json_add_text(json, "config", shown_path(base, seq_sequence_get_config_path(sequence)));
  ctl_json_add_flag(json, "persistent", seq_sequence_is_persistent(sequence));
  ctl_json_add_text(json, "start", seq_fields_get(resolved, SEQ_FIELD_START));
  ctl_json_add_text(json, "step", seq_fields_get(resolved, SEQ_FIELD_STEP));
  ctl_json_add_text(json, "cached", seq_fields_get(resolved, SEQ_FIELD_CACHED));
  ctl_json_add_text(json, "max", seq_fields_get(resolved, SEQ_FIELD_MAX));
  ctl_json_add_text(json, "state_file", shown_path(base, state_path));
  if (state_path != NULL)
    ctl_json_add_flag(json, "state_exists", status->position.exists);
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
  for (guint i = 0; i < listing->found.sequences->len; i++)
    add_json_row(json, seq_project_get_root(listing->found.projects->pdata[i]),
                 listing->found.sequences->pdata[i], listing->statuses->pdata[i]);
  ctl_print_json(json_builder_end_object(json_builder_end_array(json)));
}

static GStrv
make_table_row(const char *base, SeqSequence *sequence, const SeqStatus *status)
{
  const SeqFields *resolved = seq_sequence_get_resolved(sequence);
  const char *config = shown_path(base, seq_sequence_get_config_path(sequence));
  g_autofree char *ref = ctl_dup_ref(sequence, base);
  g_autofree char *next = status->position.known ? seq_number_format(status->position.next) : NULL;
  const char *cells[] = {
    ref,
    seq_sequence_get_name(sequence),
    seq_sequence_is_linked(sequence)   ? (config != NULL ? config : _("linked"))
    : seq_sequence_is_shared(sequence) ? _("shared")
                                       : _("internal"),
    seq_fields_get(resolved, SEQ_FIELD_START),
    seq_fields_get(resolved, SEQ_FIELD_STEP),
    next,
    shown_path(base, seq_sequence_get_state_path(sequence)),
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

  if (listing->found.sequences->len == 0) {
    if (!listing->found.unreadable)
      ctl_tell("%s", _("No sequences"));
    return;
  }
  g_ptr_array_add(rows, g_strdupv((GStrv)header));
  for (guint i = 0; i < listing->found.sequences->len; i++)
    g_ptr_array_add(
        rows, make_table_row(listing->base, listing->found.sequences->pdata[i], listing->statuses->pdata[i]));
  ctl_print_table(rows, "lllrrrll");
  for (guint i = 0; i < listing->statuses->len; i++) {
    const SeqStatus *status = listing->statuses->pdata[i];

    if (status->problem != NULL)
      ctl_tell("%s", status->problem);
  }
}

/* Each project counts the uses of its own sequences. */
static gboolean
print_csv(Listing *listing, GError **error)
{
  CtlPaths *found = &listing->found;
  guint next = 0;

  do {
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    gboolean is_first = next == 0;
    SeqProject *project = next < found->projects->len ? found->projects->pdata[next] : NULL;
    SeqIndex *index = NULL;
    g_autofree char *csv = NULL;

    if (project != NULL && (index = ctl_paths_scan(found, project, error)) == NULL)
      return FALSE;
    for (; next < found->projects->len && found->projects->pdata[next] == project; next++)
      g_ptr_array_add(rows, found->sequences->pdata[next]);
    csv = seq_sequences_dup_csv(rows, index, listing->base, is_first);
    ctl_print_data(csv);
  } while (next < found->projects->len);
  return TRUE;
}

static gboolean
run_list(CtlCall *call, GError **error)
{
  g_auto(Listing) listing = { 0 };

  if (ctl_call_has(call, "json") && ctl_call_has(call, "csv"))
    return ctl_fail_usage(error, _("--%s and --%s exclude each other"), "json", "csv");
  if (!ctl_paths_read(&listing.found, call, call->arguments, error))
    return FALSE;
  listing.base = ctl_dup_base(call);
  if (ctl_call_has(call, "csv"))
    return print_csv(&listing, error) && !listing.found.unreadable;
  listing.statuses = read_statuses(&listing.found, ctl_call_has(call, "connect"));
  if (ctl_call_has(call, "json"))
    print_json(&listing);
  else
    print_table(&listing);
  return !listing.found.unreadable;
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
