#pragma once

#include "seqfile/project/index/seq-index.h"

G_BEGIN_DECLS

#define SEQ_TYPE_WATCHER (seq_watcher_get_type())

/**
 * SeqWatcher:
 *
 * Keeps a project's index fresh: it scans in the background when made, and again when file monitors
 * report something. Its signals come in the main context that it was made in:
 *
 * - "index-changed": seq_watcher_get_index() has a new index
 * - "positions-changed": a state file was written, created or deleted
 */
SEQ_API
G_DECLARE_FINAL_TYPE(SeqWatcher, seq_watcher, SEQ, WATCHER, GObject)

SEQ_API SeqWatcher *seq_watcher_new(SeqProject *project);
SEQ_API SeqIndex *seq_watcher_get_index(SeqWatcher *self);
SEQ_API void seq_watcher_refresh(SeqWatcher *self);

G_END_DECLS
