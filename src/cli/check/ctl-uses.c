/* uses, risks and leftovers */
#include <glib/gi18n-lib.h>

#include "cli/check/ctl-check.h"
#include "cli/ctl-output.h"
#include "cli/ctl-paths.h"

static void
add_json_use(JsonBuilder *json, SeqUse *use, const char *root)
{
  static const char *const actions[] = { "next", "current", "reset", "reference", "unknown" };
  static const char *const states[] = { "live", "disabled", "comment", "string" };

  ctl_json_add_text(json_builder_begin_object(json), "file", seq_path_relative(root, seq_use_get_path(use)));
  json_builder_add_int_value(json_builder_set_member_name(json, "line"), seq_use_get_line(use));
  ctl_json_add_text(json, "node", seq_use_get_node(use));
  ctl_json_add_text(json, "text", seq_use_get_text(use));
  ctl_json_add_text(json, "job", seq_path_relative(root, seq_use_get_job_path(use)));
  ctl_json_add_text(json, "function", seq_use_get_function(use));
  ctl_json_add_text(json, "action", actions[seq_use_get_action(use)]);
  ctl_json_add_text(json, "state", states[seq_use_get_state(use)]);
  ctl_json_add_flag(json, "32_bit", seq_use_is_32_bit(use));
  json_builder_end_object(json);
}

static gboolean
is_unknown(SeqUse *use)
{
  return seq_use_get_action(use) == SEQ_USE_UNKNOWN && seq_use_get_state(use) == SEQ_USE_LIVE;
}

static gboolean
is_inactive(SeqUse *use)
{
  return seq_use_get_action(use) != SEQ_USE_UNKNOWN && seq_use_get_state(use) != SEQ_USE_LIVE;
}

static void
print_uses_as_json(GPtrArray *uses, const char *root)
{
  static const struct {
    const char *name;
    gboolean (*holds)(SeqUse *use);
  } lists[] = { { "uses", seq_use_is_live }, { "inactive", is_inactive }, { "unknown", is_unknown } };
  g_autoptr(JsonBuilder) json = json_builder_new();

  json_builder_begin_object(json);
  for (guint i = 0; i < G_N_ELEMENTS(lists); i++) {
    json_builder_begin_array(json_builder_set_member_name(json, lists[i].name));
    for (guint j = 0; j < uses->len; j++) {
      if (lists[i].holds(uses->pdata[j]))
        add_json_use(json, uses->pdata[j], root);
    }
    json_builder_end_array(json);
  }
  ctl_print_json(json_builder_end_object(json));
}

static void
print_uses(GPtrArray *uses, const char *root)
{
  for (guint i = 0; i < uses->len; i++) {
    SeqUse *use = uses->pdata[i];
    g_autofree char *what = seq_use_describe(use);
    g_autofree char *where = seq_use_describe_origin(use, root);

    ctl_print("%s:%u: %s: %s [%s]", seq_path_relative(root, seq_use_get_path(use)), seq_use_get_line(use),
              where, seq_use_get_text(use), what);
  }
  if (uses->len == 0)
    ctl_tell("%s", _("No uses"));
}

/* A bare name that no file defines may still be a database's sequence that steps name. */
static GPtrArray *
list_uses(CtlCall *call, SeqProject **out_project, GError **error)
{
  const char *ref = call->arguments[0];
  g_autoptr(GError) cause = NULL;
  g_autoptr(SeqSequence) sequence = ctl_call_find(call, ref, out_project, &cause);
  g_autofree char *file = seq_ref_dup_path(ref);
  g_autoptr(SeqIndex) index = NULL;
  g_autoptr(GPtrArray) uses = NULL;

  if (sequence != NULL)
    return seq_project_list_uses(*out_project, sequence, NULL, error);
  if (file == NULL && g_error_matches(cause, SEQ_ERROR, SEQ_ERROR_NOT_FOUND) &&
      (*out_project = ctl_call_get_project(call, NULL, NULL)) != NULL &&
      (index = seq_project_scan(*out_project, NULL, NULL)) != NULL &&
      (uses = seq_index_list_outside_uses(index, ref))->len > 0)
    return g_steal_pointer(&uses);
  g_propagate_error(error, g_steal_pointer(&cause));
  return NULL;
}

gboolean
ctl_run_uses(CtlCall *call, GError **error)
{
  SeqProject *project;
  g_autoptr(GPtrArray) uses = list_uses(call, &project, error);

  if (uses != NULL && ctl_call_has(call, "json"))
    print_uses_as_json(uses, seq_project_get_root(project));
  else if (uses != NULL)
    print_uses(uses, seq_project_get_root(project));
  return uses != NULL;
}

/* Lists of lines: members of one JSON object, or lines under headings. */
typedef struct {
  const char *member;
  const char *heading;
  GStrv lines;
} List;

/* Frees the lines. */
static void
print_lists(CtlCall *call, const List *lists, guint count)
{
  g_autoptr(JsonBuilder) json = json_builder_new();
  gboolean as_text = !ctl_call_has(call, "json");

  json_builder_begin_object(json);
  for (const List *list = lists; list < lists + count; list++) {
    json_builder_begin_array(json_builder_set_member_name(json, list->member));
    if (as_text && list->lines[0] != NULL)
      ctl_print("%s", list->heading);
    for (GStrv line = list->lines; *line != NULL; line++) {
      g_autofree char *valid = g_utf8_make_valid(*line, -1);

      json_builder_add_string_value(json, valid);
      if (as_text)
        ctl_print("  %s", valid);
    }
    json_builder_end_array(json);
    g_strfreev(list->lines);
  }
  if (!as_text)
    ctl_print_json(json_builder_end_object(json));
}

/* Takes the sequences. */
static GStrv
take_refs(GPtrArray *sequences, SeqProject *project)
{
  GStrv refs = g_new0(char *, sequences->len + 1);

  for (guint i = 0; i < sequences->len; i++)
    refs[i] = ctl_dup_ref(sequences->pdata[i], seq_project_get_root(project));
  g_ptr_array_unref(sequences);
  return refs;
}

gboolean
ctl_run_risks(CtlCall *call, GError **error)
{
  SeqProject *project;
  g_autoptr(SeqSequence) sequence = ctl_call_find(call, call->arguments[0], &project, error);
  g_autoptr(SeqIndex) index =
      sequence != NULL ? seq_project_scan_with_neighbours(project, NULL, error) : NULL;
  g_autoptr(SeqStatus) status = index != NULL ? seq_status_read(sequence, 0, FALSE, NULL) : NULL;

  if (index == NULL)
    return FALSE;
  print_lists(
      call,
      (const List[]){
          { "links", _("Linked by:"), take_refs(seq_index_list_definition_links(index, sequence), project) },
          { "sharers", _("Shares its position with:"),
            take_refs(seq_index_list_sharers(index, sequence), project) },
          { "risks", _("What can cause repeats or gaps:"),
            seq_index_describe_risks(index, sequence, &status->position) },
      },
      3);
  return TRUE;
}

gboolean
ctl_run_leftovers(CtlCall *call, GError **error)
{
  SeqProject *project = ctl_call_get_project(call, NULL, error);
  g_autoptr(SeqIndex) index = project != NULL ? seq_project_scan_with_neighbours(project, NULL, error) : NULL;
  g_autoptr(GStrvBuilder) unlinked = g_strv_builder_new();
  g_autoptr(GStrvBuilder) strays = g_strv_builder_new();
  g_auto(GStrv) states = NULL;
  const char *root;

  if (index == NULL)
    return FALSE;
  root = seq_project_get_root(project);
  for (guint i = 0; i < seq_index_get_sequences(index)->len; i++) {
    SeqSequence *sequence = seq_index_get_sequences(index)->pdata[i];

    if (seq_index_is_unlinked(index, sequence))
      g_strv_builder_add(unlinked, seq_path_relative(root, seq_sequence_get_path(sequence)));
  }
  states = seq_index_find_stray_states(index);
  for (GStrv path = states; *path != NULL; path++)
    g_strv_builder_add(strays, seq_path_relative(root, *path));
  print_lists(call,
              (const List[]){
                  { "configs", _("Definitions that no graph links:"), g_strv_builder_end(unlinked) },
                  { "state_files", _("State files that nothing names:"), g_strv_builder_end(strays) },
              },
              2);
  return TRUE;
}
