/* Spreads the work on a project's files over the machine's cores. */
#pragma once

#include <glib.h>

/* How many threads are worth starting for so many files; at least 1. */
guint seq_cores_count_for(guint files);

/* Runs `work` in up to `threads` threads at once, this one among them, and waits for all. Each takes jobs
 * until none is left. */
void seq_cores_run(guint threads, GThreadFunc work, gpointer data);
