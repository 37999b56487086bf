/* The options that say how a delimited file is written. Each is named as the library's setting. */
#pragma once

#include <glib/gi18n-lib.h>

#include "cli/ctl-call.h"

#define CTL_CSV_OPTIONS                                                                                      \
  { SEQ_CSV_NO_HEADER, 0, NULL, N_("The first row is data; columns go by their numbers") },                  \
      { SEQ_CSV_SKIP, 0, "N", N_("Exactly N lines of title lie above the table") },                          \
      { SEQ_CSV_DELIMITER, 0, "CHARACTER", N_("What separates the cells, such as ; or tab") },               \
      { SEQ_CSV_NO_QUOTES, 0, NULL, N_("Treat quotes as ordinary characters") },                             \
  {                                                                                                          \
    SEQ_CSV_ENCODING, 0, "NAME", N_("The file’s encoding, for column names that are not ASCII")              \
  }
