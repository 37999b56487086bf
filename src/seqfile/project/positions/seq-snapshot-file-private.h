/* A snapshot as JSON. docs/positions.md has the format. */
#pragma once

#include "seqfile/base/seq-source-private.h"
#include "seqfile/store/seq-store.h"

typedef struct {
  char *store; /* from seq_store_key_dup_portable() */
  char *name;
  SeqPosition position; /* `next` counts only if it `exists` */
} SeqSaved;

/* An empty array of SeqSaved. */
GArray *seq_snapshot_new(void);
char *seq_snapshot_format(const GArray *snapshot);
GArray *seq_snapshot_parse(const SeqSource *source, GError **error);
