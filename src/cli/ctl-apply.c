#include "cli/ctl-apply.h"

#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cli/ctl-output.h"

#define PAUSE_US (50 * 1000)

/* How often to plan again when another program wrote a file first. */
#define RETRIES 50

/* What the user has answered, which holds while the command plans again. */
typedef struct {
  const char *alternative_option;
  gboolean take_alternative;
  GStrv agreed; /* warnings */
  gboolean asked;
} Consent;

static gboolean
can_ask(void)
{
  return isatty(STDIN_FILENO) && isatty(STDERR_FILENO);
}

static char *
ask(const char *question)
{
  char answer[256];

  ctl_prompt(question);
  return g_strstrip(g_strdup(fgets(answer, sizeof answer, stdin) != NULL ? answer : ""));
}

static gboolean
ask_yes_or_no(const char *question)
{
  g_autofree char *prompt = g_strdup_printf(_("%s? [y/N]"), question);
  g_autofree char *answer = ask(prompt);

  return g_ascii_strcasecmp(answer, "y") == 0 || g_ascii_strcasecmp(answer, "yes") == 0 ||
         (*answer != '\0' && rpmatch(answer) == 1);
}

static char *
ask_context_name(CtlCall *call, const char *context)
{
  if (context == NULL || ctl_call_has(call, "confirm-context"))
    return g_strdup(ctl_call_get(call, "confirm-context"));
  if (!can_ask()) {
    ctl_tell(_("To work in this context from a script, add --confirm-context with its name."));
    return NULL;
  }
  ctl_tell(_("The context “%s” is protected."), context);
  return ask(_("Type its name to go on:"));
}

char *
ctl_ask_context_name(CtlCall *call, SeqProject *project)
{
  g_autofree char *context = seq_project_dup_protected_context(project);

  return ask_context_name(call, context);
}

gboolean
ctl_wait_if_busy(CtlCall *call, GError **error)
{
  gint64 left = call->wait_until - g_get_monotonic_time();
  g_autofree char *progress = NULL;

  if (!g_error_matches(*error, SEQ_ERROR, SEQ_ERROR_BUSY) || left <= 0)
    return FALSE;
  if (!call->has_waited)
    ctl_tell(_("Waiting: %s"), (*error)->message);
  call->has_waited = TRUE;
  progress = g_strdup_printf(_("%d s left to wait"), (int)(left / G_USEC_PER_SEC) + 1);
  ctl_progress(progress, -1);
  g_usleep((gulong)MIN(left, PAUSE_US));
  g_clear_error(error);
  return TRUE;
}

static void
tell_all(GStrv lines)
{
  for (guint i = 0; lines[i] != NULL; i++)
    ctl_tell("%s", lines[i]);
  g_strfreev(lines);
}

static void
print_dry_run(SeqChange *change)
{
  g_autofree char *diff = seq_change_dup_diff(change);
  g_auto(GStrv) steps = seq_change_dup_steps(change);

  ctl_print_diff(diff);
  for (guint i = 0; steps[i] != NULL; i++)
    ctl_print("%s", steps[i]);
  tell_all(seq_change_dup_notes(change));
  tell_all(seq_change_dup_warnings(change));
  if (seq_change_is_empty(change))
    ctl_tell("%s", _("Nothing to change"));
}

static gboolean
refuse(SeqChange *change, const Consent *consent, GError **error)
{
  const char *label;

  if (can_ask())
    g_set_error_literal(error, SEQ_ERROR, SEQ_ERROR_UNCONFIRMED, _("Nothing was changed"));
  else if (seq_change_get_alternative(change, &label) != NULL && consent->alternative_option != NULL)
    g_set_error(error, SEQ_ERROR, SEQ_ERROR_UNCONFIRMED,
                _("Nothing was changed. Add --%s (%s), or --yes to go on anyway."),
                consent->alternative_option, label);
  else
    g_set_error_literal(error, SEQ_ERROR, SEQ_ERROR_UNCONFIRMED,
                        _("Nothing was changed. Add --yes to go on."));
  return FALSE;
}

/* The change, or its alternative, that the user agrees to. */
static SeqChange *
settle(CtlCall *call, SeqChange *change, Consent *consent, GError **error)
{
  g_auto(GStrv) warnings = seq_change_dup_warnings(change);
  const char *label;
  SeqChange *alternative = seq_change_get_alternative(change, &label);

  if (warnings[0] == NULL || (consent->agreed != NULL && g_strv_equal((const char *const *)warnings,
                                                                      (const char *const *)consent->agreed)))
    return change;
  if (ctl_call_has(call, "yes")) {
    g_strfreev(consent->agreed);
    consent->agreed = g_steal_pointer(&warnings);
    return change;
  }
  tell_all(g_strdupv(warnings));
  consent->asked = TRUE;
  if (can_ask() && alternative != NULL && ask_yes_or_no(label)) {
    consent->take_alternative = TRUE;
    return settle(call, alternative, consent, error);
  }
  if (!can_ask() || !ask_yes_or_no(seq_change_get_title(change))) {
    refuse(change, consent, error);
    return NULL;
  }
  g_strfreev(consent->agreed);
  consent->agreed = g_steal_pointer(&warnings);
  return change;
}

static void
report(SeqChange *change, const Consent *consent)
{
  g_auto(GStrv) paths = seq_change_dup_paths(change);
  g_auto(GStrv) steps = seq_change_dup_steps(change);
  g_autofree char *summary = seq_change_dup_summary(change);

  if (!consent->asked && paths[0] != NULL)
    tell_all(seq_change_dup_warnings(change));
  tell_all(seq_change_dup_notes(change));
  if (paths[0] != NULL || steps[0] == NULL)
    ctl_tell("%s", summary);
  tell_all(g_steal_pointer(&steps));
}

static void
print_moves(SeqChange *change)
{
  g_autoptr(JsonBuilder) json = json_builder_new();
  g_auto(GStrv) steps = seq_change_dup_steps(change);

  json_builder_begin_array(json_builder_set_member_name(json_builder_begin_object(json), "moves"));
  for (guint i = 0; steps[i] != NULL; i++) {
    SeqPosition before;
    gint64 next;
    SeqSequence *sequence = seq_change_get_move(change, i, &before, &next);

    if (sequence == NULL)
      continue;
    json_builder_begin_object(json);
    ctl_json_add_text(json, "name", seq_sequence_get_title(sequence));
    ctl_json_add_text(json, "store", seq_sequence_get_definition(sequence, NULL)->store_label);
    ctl_json_add_number(json, "before", before.next);
    ctl_json_add_number(json, "after", next);
    json_builder_end_object(json);
  }
  ctl_print_json(json_builder_end_object(json_builder_end_array(json)));
}

static gboolean
try_once(CtlCall *call, CtlPlanFunc plan, Consent *consent, GError **error)
{
  g_autoptr(SeqChange) planned = plan(call, error);
  g_autofree char *context = NULL;
  SeqChange *change = planned;

  if (planned == NULL)
    return FALSE;
  if (consent->take_alternative && seq_change_get_alternative(planned, NULL) != NULL)
    change = seq_change_get_alternative(planned, NULL);
  if (ctl_call_has(call, "dry-run")) {
    (ctl_call_has(call, "json") ? print_moves : print_dry_run)(change);
    return TRUE;
  }
  if ((change = settle(call, change, consent, error)) == NULL)
    return FALSE;
  context = ask_context_name(call, seq_change_get_protected_context(change));
  seq_change_confirm(change, context);
  if (!seq_change_apply(change, NULL, error))
    return FALSE;
  report(change, consent);
  if (ctl_call_has(call, "json"))
    print_moves(change);
  return TRUE;
}

gboolean
ctl_apply(CtlCall *call, CtlPlanFunc plan, const char *alternative_option, GError **error)
{
  Consent consent = { alternative_option,
                      alternative_option != NULL && ctl_call_has(call, alternative_option) };
  guint retries = 0;
  gboolean done;

  while (!(done = try_once(call, plan, &consent, error))) {
    /* What the user was asked about no longer stands, so that is not tried again behind their back. */
    if (g_error_matches(*error, SEQ_ERROR, SEQ_ERROR_CHANGED) && !consent.asked && retries++ < RETRIES)
      g_clear_error(error);
    else if (!ctl_wait_if_busy(call, error))
      break;
  }
  g_strfreev(consent.agreed);
  return done;
}
