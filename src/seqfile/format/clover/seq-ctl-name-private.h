#pragma once

#include <glib.h>

/* Whether CTL2 can spell the name: an ASCII identifier that is no keyword. */
gboolean seq_ctl_can_spell(const char *name);
