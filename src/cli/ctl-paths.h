/* The sequences that a command's PATH arguments stand for: those of files, or of whole folders. */
#pragma once

#include "cli/ctl-call.h"

typedef struct {
  GPtrArray *sequences;
  GPtrArray *projects; /* one for each sequence; the call owns them */
  SeqIndex *index;     /* of the last folder; NULL if only files were named */
  gboolean unreadable; /* some file could not be read, which has been reported */
} CtlPaths;

/* No `paths` stand for the working folder, or the --project. */
gboolean ctl_paths_read(CtlPaths *self, CtlCall *call, const char *const *paths, GError **error);
void ctl_paths_clear(CtlPaths *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CtlPaths, ctl_paths_clear)
