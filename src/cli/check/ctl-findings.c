#include "cli/check/ctl-findings.h"

#include <glib/gi18n-lib.h>

#include "cli/ctl-output.h"

#define SARIF_ROOT "PROJECT"

void
ctl_print_findings(GPtrArray *findings, const char *root)
{
  for (guint i = 0; i < findings->len; i++) {
    SeqFinding *finding = findings->pdata[i];
    const char *reason = seq_finding_get_accepted_reason(finding);
    g_autofree char *accepted = reason != NULL ? g_strdup_printf(_(" (accepted: %s)"), reason) : NULL;

    ctl_print("%s:%u: %s: %s%s [%s]", seq_path_relative(root, seq_finding_get_path(finding)),
              seq_finding_get_line(finding), seq_severity_get_name(seq_finding_get_severity(finding)),
              seq_finding_get_message(finding), accepted != NULL ? accepted : "",
              seq_finding_get_rule(finding));
  }
}

static JsonBuilder *
begin_object(JsonBuilder *json, const char *member)
{
  return json_builder_begin_object(json_builder_set_member_name(json, member));
}

static JsonBuilder *
begin_array(JsonBuilder *json, const char *member)
{
  return json_builder_begin_array(json_builder_set_member_name(json, member));
}

void
ctl_print_findings_as_json(GPtrArray *findings, const char *root)
{
  g_autoptr(JsonBuilder) json = json_builder_new();

  begin_array(json_builder_begin_object(json), "findings");
  for (guint i = 0; i < findings->len; i++) {
    SeqFinding *finding = findings->pdata[i];

    ctl_json_add_text(json_builder_begin_object(json), "rule", seq_finding_get_rule(finding));
    ctl_json_add_text(json, "severity", seq_severity_get_name(seq_finding_get_severity(finding)));
    ctl_json_add_text(json, "file", seq_path_relative(root, seq_finding_get_path(finding)));
    json_builder_add_int_value(json_builder_set_member_name(json, "line"), seq_finding_get_line(finding));
    ctl_json_add_text(json, "message", seq_finding_get_message(finding));
    ctl_json_add_text(json, "subject", seq_finding_get_subject(finding));
    ctl_json_add_text(json, "fix", seq_finding_get_fix_label(finding));
    ctl_json_add_text(json, "accepted", seq_finding_get_accepted_reason(finding));
    json_builder_end_object(json);
  }
  ctl_print_json(json_builder_end_object(json_builder_end_array(json)));
}

static void
add_sarif_text(JsonBuilder *json, const char *member, const char *text)
{
  ctl_json_add_text(begin_object(json, member), "text", text);
  json_builder_end_object(json);
}

static void
add_sarif_tool(JsonBuilder *json, GPtrArray *findings)
{
  g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);

  ctl_json_add_text(begin_object(begin_object(json, "tool"), "driver"), "name", "seqctl");
  begin_array(json, "rules");
  for (guint i = 0; i < findings->len; i++) {
    const char *rule = seq_finding_get_rule(findings->pdata[i]);

    if (g_hash_table_add(listed, (gpointer)rule)) {
      ctl_json_add_text(json_builder_begin_object(json), "id", rule);
      add_sarif_text(json, "shortDescription", seq_finding_get_rule_summary(findings->pdata[i]));
      json_builder_end_object(json);
    }
  }
  json_builder_end_object(json_builder_end_object(json_builder_end_array(json)));
}

static void
add_sarif_location(JsonBuilder *json, SeqFinding *finding, const char *root)
{
  const char *path = seq_path_relative(root, seq_finding_get_path(finding));
  gboolean is_outside = g_path_is_absolute(path);
  g_autofree char *uri =
      is_outside ? g_filename_to_uri(path, NULL, NULL) : g_uri_escape_string(path, "/", FALSE);

  begin_object(json_builder_begin_object(begin_array(json, "locations")), "physicalLocation");
  ctl_json_add_text(begin_object(json, "artifactLocation"), "uri", uri);
  if (!is_outside)
    ctl_json_add_text(json, "uriBaseId", SARIF_ROOT);
  json_builder_set_member_name(begin_object(json_builder_end_object(json), "region"), "startLine");
  json_builder_end_object(json_builder_add_int_value(json, seq_finding_get_line(finding)));
  json_builder_end_array(json_builder_end_object(json_builder_end_object(json)));
}

static void
add_sarif_result(JsonBuilder *json, SeqFinding *finding, const char *root)
{
  const char *reason = seq_finding_get_accepted_reason(finding);

  ctl_json_add_text(json_builder_begin_object(json), "ruleId", seq_finding_get_rule(finding));
  ctl_json_add_text(json, "level", seq_severity_get_name(seq_finding_get_severity(finding)));
  add_sarif_text(json, "message", seq_finding_get_message(finding));
  add_sarif_location(json, finding, root);
  if (reason != NULL) {
    ctl_json_add_text(json_builder_begin_object(begin_array(json, "suppressions")), "kind", "external");
    ctl_json_add_text(json, "justification", reason);
    json_builder_end_array(json_builder_end_object(json));
  }
  json_builder_end_object(json);
}

void
ctl_print_findings_as_sarif(GPtrArray *findings, const char *root)
{
  g_autoptr(JsonBuilder) json = json_builder_new();
  g_autofree char *folder = g_build_filename(root, "/", NULL);
  g_autofree char *base = g_filename_to_uri(folder, NULL, NULL);

  ctl_json_add_text(json_builder_begin_object(json), "version", "2.1.0");
  add_sarif_tool(json_builder_begin_object(begin_array(json, "runs")), findings);
  ctl_json_add_text(begin_object(begin_object(json, "originalUriBaseIds"), SARIF_ROOT), "uri", base);
  begin_array(json_builder_end_object(json_builder_end_object(json)), "results");
  for (guint i = 0; i < findings->len; i++)
    add_sarif_result(json, findings->pdata[i], root);
  json_builder_end_object(json_builder_end_array(json));
  ctl_print_json(json_builder_end_object(json_builder_end_array(json)));
}
