#pragma once

#include "seqfile/model/seq-fields.h"

G_BEGIN_DECLS

/* Keys in #SeqFields that say how a delimited file is written. Without them, the file's start decides. */
#define SEQ_CSV_DELIMITER "delimiter" /* one character, or "tab" */
#define SEQ_CSV_ENCODING "encoding"   /* an iconv name */
#define SEQ_CSV_SKIP "skip"           /* how many lines lie above the table */
#define SEQ_CSV_NO_HEADER "no-header" /* any text switches it on */
#define SEQ_CSV_NO_QUOTES "no-quotes" /* likewise */

G_END_DECLS
