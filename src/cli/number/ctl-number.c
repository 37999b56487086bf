#include <glib/gi18n-lib.h>
#include <unistd.h>

#include "cli/ctl-apply.h"
#include "cli/ctl-csv.h"
#include "cli/ctl-output.h"

/* Those after the first two are named as the library's settings. */
static const CtlOption options[] = {
  { "output", 'o', "OUT", N_("Write this file, whole or not at all; it may be the input") },
  { "sequence", 0, "REF", N_("Draw the numbers from this sequence") },
  { SEQ_NUMBERING_COLUMN, 0, "NAME", N_("Name the column (default: id)") },
  { SEQ_FIELD_START, 0, "N", N_("Count from N (default: 1)") },
  { SEQ_FIELD_STEP, 0, "N", N_("Count by N (default: 1)") },
  { SEQ_FIELD_MAX, 0, "N", N_("Go back to the start after N") },
  { SEQ_NUMBERING_RESTART_ON, 0, "COLUMNS", N_("Start again when any of these differs from the row before") },
  { SEQ_NUMBERING_GROUP_BY, 0, "COLUMNS", N_("Count within each group, sorted or not") },
  { SEQ_NUMBERING_FILL, 0, NULL, N_("Number only the empty cells of an existing column") },
  CTL_CSV_OPTIONS,
  { "dry-run", 0, NULL, N_("Check the input and say what would happen; draw and write nothing") },
  { NULL },
};

static SeqFields *
collect_settings(CtlCall *call)
{
  static const char *const lists[] = { SEQ_NUMBERING_RESTART_ON, SEQ_NUMBERING_GROUP_BY, NULL };
  SeqFields *fields = seq_fields_new();

  ctl_call_copy_options(call, options + 2, fields);
  for (const char *const *list = lists; *list != NULL; list++) {
    g_autofree char *joined =
        ctl_call_has(call, *list) ? g_strjoinv("\n", (char **)ctl_call_get_all(call, *list)) : NULL;

    seq_fields_set(fields, *list, joined);
  }
  return fields;
}

static gboolean
choose_sequence(CtlCall *call, SeqNumbering *numbering, char **out_typed_context, GError **error)
{
  g_autoptr(SeqSequence) sequence = NULL;
  SeqProject *project;

  if (!ctl_call_has(call, "sequence"))
    return TRUE;
  if (ctl_call_has(call, SEQ_FIELD_START) || ctl_call_has(call, SEQ_FIELD_STEP) ||
      ctl_call_has(call, SEQ_FIELD_MAX))
    return ctl_fail_usage(error,
                          _("--sequence has its own start, step and maximum; leave out those options"));
  sequence = ctl_call_find(call, ctl_call_get(call, "sequence"), &project, error);
  if (sequence == NULL || !seq_numbering_set_sequence(numbering, project, sequence, error))
    return FALSE;
  if (seq_sequence_is_persistent(sequence) && !ctl_call_has(call, "dry-run"))
    *out_typed_context = ctl_ask_context_name(call, project);
  return TRUE;
}

static void
progress_cb(SeqNumbering *numbering, guint64 rows, double fraction, gpointer user_data)
{
  g_autofree char *count = seq_number_format((gint64)rows);
  g_autofree char *text = g_strdup_printf(ngettext("%s row numbered", "%s rows numbered", rows), count);

  ctl_progress(rows > 0 ? text : _("Checking the rows"), fraction);
}

static gboolean
busy_cb(SeqNumbering *numbering, const GError *cause, CtlCall *call)
{
  g_autoptr(GError) error = g_error_copy(cause);

  return ctl_wait_if_busy(call, &error);
}

static void
print_report(CtlCall *call, const SeqNumberingReport *report, gboolean has_output)
{
  gboolean dry = ctl_call_has(call, "dry-run");
  g_autofree char *summary = seq_numbering_report_describe(report, dry);
  g_auto(GStrv) doubts = seq_numbering_report_dup_doubts(report);

  if (report->header_line > 0)
    ctl_tell(_("The header is on line %u; what lies above it stays as it is. If that is wrong, use --skip."),
             (guint)report->header_line);
  for (GStrv doubt = doubts; *doubt != NULL; doubt++)
    ctl_tell("%s", *doubt);
  if (dry)
    ctl_print("%s", summary);
  else if (has_output)
    ctl_tell("%s", summary);
}

static const char *
unless_dash(const char *path)
{
  return g_strcmp0(path, "-") != 0 ? path : NULL;
}

static gboolean
run_number(CtlCall *call, GError **error)
{
  const char *input = unless_dash(call->arguments[0]);
  const char *output = unless_dash(ctl_call_get(call, "output"));
  g_autoptr(SeqFields) fields = collect_settings(call);
  g_autoptr(GError) cause = NULL;
  g_autoptr(SeqNumbering) numbering = seq_numbering_new(fields, NULL, &cause);
  g_autofree char *typed_context = NULL;
  SeqNumberingReport report;
  gboolean done;

  if (numbering == NULL)
    return ctl_fail_usage(error, "%s", cause->message);
  if (call->argument_count == 0 && isatty(STDIN_FILENO))
    return ctl_fail_usage(error, _("Name the file to number, or pipe its rows in"));
  if (!choose_sequence(call, numbering, &typed_context, error))
    return FALSE;

  /* Progress would run through rows that go to the same terminal. */
  if (output != NULL || !isatty(STDOUT_FILENO))
    g_signal_connect(numbering, "progress", G_CALLBACK(progress_cb), NULL);
  g_signal_connect(numbering, "busy", G_CALLBACK(busy_cb), call);
  done = ctl_call_has(call, "dry-run")
             ? seq_numbering_dry_run(numbering, input, &report, NULL, error)
             : seq_numbering_run(numbering, input, output, typed_context, &report, NULL, error);
  ctl_progress(NULL, 0);
  if (done)
    print_report(call, &report, output != NULL);
  return done;
}

const CtlCommand ctl_number_commands[] = {
  { "number", "[FILE]", 0, 1, CTL_DRAWS, N_("Number the rows of a CSV file or pipe"),
    "seqctl number orders.csv -o orders.csv --sequence orders\n"
    "seqctl number lines.csv --column line --start 10 --step 10 --restart-on order\n"
    "seqctl number customers.csv --fill --column customer_id",
    options, run_number },
  { NULL },
};
