#pragma once

#include <gio/gio.h>

/* The set of those `paths` (real ones) that git tracks; empty where git is not installed. */
GHashTable *seq_git_select_tracked(GPtrArray *paths, GCancellable *cancellable);
