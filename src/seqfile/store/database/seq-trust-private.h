/* What this user has agreed to, kept outside any project: a small file for each statement, named by its
 * checksum, in $XDG_STATE_HOME/seqedit/trust. */
#pragma once

#include <glib.h>

/* Joins the parts so that no two lists give the same statement. */
char *seq_trust_state(const char *what, ...) G_GNUC_NULL_TERMINATED;

gboolean seq_trust_has(const char *statement);
gboolean seq_trust_add(const char *statement, GError **error);
/* Until the process ends. */
void seq_trust_add_for_now(const char *statement);
void seq_trust_remove(const char *statement);
