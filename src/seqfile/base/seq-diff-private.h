#pragma once

#include "seqfile/base/seq-edits-private.h"

/* Appends a sealed edit as a unified diff, made from its splices. Passwords are masked. */
void seq_diff_append(GString *out, const SeqFileEdit *edit, const char *label);
