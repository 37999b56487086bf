#pragma once

#include "seqfile/base/seq-edits-private.h"
#include "seqfile/project/change/seq-change.h"

struct _SeqChange {
  GObject parent_instance;

  SeqProject *project;
  char *title;
  char *record_folder; /* the root of the project whose files it edits */
  SeqEdits *edits;     /* sealed */
  GHashTable *grounds;
  GPtrArray *steps;
  GPtrArray *premises;
  GPtrArray *notes;
  GPtrArray *warnings;
  char *protected_context;
  SeqChange *alternative;
  char *alternative_label;
  gboolean confirmed;
  gboolean context_confirmed;
  gboolean applied;
};
