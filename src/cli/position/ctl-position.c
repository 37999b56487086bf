#include "cli/position/ctl-position.h"

#include "cli/ctl-csv.h"
#include "cli/database/ctl-past-column.h"

static const CtlOption next_options[] = {
  { "count", 'n', "COUNT", N_("How many values to draw; the default is 1") },
  { "dry-run", 0, NULL, N_("Print how the position would move, and draw nothing") },
  { NULL },
};

static const CtlOption reset_options[] = {
  { "to", 0, "N", N_("The next value; the default is the start") },
  { NULL },
};

static const CtlOption advance_options[] = {
  { "past", 0, "N", N_("Skip every value up to and including N") },
  { "to", 0, "N", N_("Make N the next value") },
  CTL_PAST_COLUMN_OPTIONS,
  CTL_CSV_OPTIONS,
  { NULL },
};

/* clang-format off */
const CtlCommand ctl_position_commands[] = {
  { "peek", "REF", 1, 1, CTL_REPORTS, N_("Print the next value, and draw nothing"),
    "seqctl peek graph/load.grf#orders", NULL, ctl_run_peek },
  { "next", "REF", 1, 1, CTL_DRAWS, N_("Draw values, and print one a line"),
    "seqctl next orders\n"
    "seqctl next seq/orders.cfg -n 1000 --wait 60", next_options, ctl_run_next },
  { "reset", "REF...", 1, CTL_MANY, CTL_CHANGES, N_("Go back to the start, or to a given next value"),
    "seqctl reset orders\n"
    "seqctl reset graph/load.grf#orders --to 5000 --yes", reset_options, ctl_run_reset },
  { "undo-reset", "REF...", 1, CTL_MANY, CTL_CHANGES, N_("Move forward to the position before the last reset"),
    "seqctl undo-reset orders", NULL, ctl_run_undo_reset },
  { "advance", "REF...", 1, CTL_MANY, CTL_CHANGES, N_("Move forward, and never back"),
    "seqctl advance orders --past 700", advance_options, ctl_run_advance },
  { "history", "REF", 1, 1, CTL_REPORTS, N_("List each move, with the next value before and after"),
    "seqctl history orders", NULL, ctl_run_history },
  { "snapshot save", "FILE [PATH...]", 1, CTL_MANY, CTL_CHANGES, N_("Save positions to a file"),
    "seqctl snapshot save before.json\n"
    "seqctl snapshot save before.json graph/load.grf", NULL, ctl_run_snapshot_save },
  { "snapshot diff", "FILE [PATH...]", 1, CTL_MANY, CTL_REPORTS, N_("List the positions that moved since a snapshot"),
    "seqctl snapshot diff before.json", NULL, ctl_run_snapshot_diff },
  { "snapshot restore", "FILE [PATH...]", 1, CTL_MANY, CTL_CHANGES, N_("Put positions back as they were saved"),
    "seqctl snapshot restore before.json --dry-run\n"
    "seqctl snapshot restore before.json --yes", NULL, ctl_run_snapshot_restore },
  { NULL },
};
/* clang-format on */

void
ctl_json_add_position(JsonBuilder *json, const char *name, const SeqPosition *position)
{
  if (position->exists && position->known)
    ctl_json_add_number(json, name, position->next);
  else
    ctl_json_add_text(json, name, NULL);
}
