/* A row of an outline or of the table: a sequence with its latest status, or a note about something else. */
#pragma once

#include <seqfile.h>

#define APP_TYPE_ITEM (app_item_get_type())
G_DECLARE_FINAL_TYPE(AppItem, app_item, APP, ITEM, GObject)

AppItem *app_item_new(SeqSequence *sequence);
/* A row that is no sequence, such as a state file that nothing names. `state_path` and `status` may be NULL. */
AppItem *app_item_new_note(const char *title, const char *state_path, const SeqStatus *status);

SeqSequence *app_item_get_sequence(AppItem *self); /* NULL for a note */
const char *app_item_get_title(AppItem *self);
const char *app_item_get_state_path(AppItem *self);
const SeqStatus *app_item_get_status(AppItem *self); /* NULL until it is read */
/* Returns whether it differs from the one before. */
gboolean app_item_set_status(AppItem *self, const SeqStatus *status);

/* Whether each word of a search is in its name, its files or its status. */
gboolean app_item_matches(AppItem *self, GStrv words);
GStrv app_search_split(const char *text);

/* The icon of a standing, and its style class or NULL. */
const char *app_standing_get_icon(SeqStanding standing);
const char *app_standing_get_style(SeqStanding standing);
