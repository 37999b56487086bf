/* What a list keeps in its rows. */
#pragma once

#include "app/frame/app-item.h"

struct _AppItem {
  GObject parent_instance;

  SeqSequence *sequence;
  SeqStatus *status;
  char *title;      /* of a note or a heading */
  char *state_path; /* of a note */
  char *haystack;   /* what a search looks through; made when first needed */

  char *identity; /* equal in each reading of its file */
  gboolean name_repeats;

  gboolean is_heading;
  gboolean collapsed;
  GPtrArray *members; /* of a heading, while rows are being arranged */
  char member_count[sizeof "4294967295"];
};

AppItem *app_item_new_heading(const char *title);
/* What to show beside the title, or NULL. */
const char *app_item_get_detail(AppItem *self);

/* An item for each sequence. Those of `former` that stand for the same sequences are used again. */
GPtrArray *app_items_renew(GPtrArray *former, GPtrArray *sequences);
GPtrArray *app_items_dup_sequences(GPtrArray *items);
