/* The sequences that a command's PATH arguments stand for: those of files, or of whole folders. */
#pragma once

#include "cli/ctl-call.h"

typedef struct {
  GPtrArray *sequences;
  GPtrArray *projects; /* one for each sequence; the call owns them */
  GHashTable *indexes; /* by project, for those that were scanned */
  gboolean unreadable; /* some file could not be read, which has been reported */
} CtlPaths;

/* No `paths` stand for the working folder, or the --project. */
gboolean ctl_paths_read(CtlPaths *self, CtlCall *call, const char *const *paths, GError **error);
void ctl_paths_clear(CtlPaths *self);

/* Scans a project once. `self` owns the result. */
SeqIndex *ctl_paths_scan(CtlPaths *self, SeqProject *project, GError **error);

/* What printed paths are relative to: the nearest folder that holds all the projects of the call. */
char *ctl_dup_base(CtlCall *call);

/* The sequence's REF, with a path that starts at `base` if it lies below that. */
char *ctl_dup_ref(SeqSequence *sequence, const char *base);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CtlPaths, ctl_paths_clear)
