#pragma once

#include <gio/gio.h>

/* Marks what the shared library exports. Everything else is hidden. */
#ifdef __GI_SCANNER__
#define SEQ_API
#else
#define SEQ_API __attribute__((visibility("default")))
#endif
