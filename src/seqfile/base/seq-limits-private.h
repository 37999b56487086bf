/* Input past one of these is refused. docs/formats.md lists them for users. */
#pragma once

#include <glib.h>

#define SEQ_MIB ((gsize)1024 * 1024)

#define SEQ_LIMIT_DOCUMENT_BYTES (256 * SEQ_MIB)
#define SEQ_LIMIT_XML_DEPTH 256
#define SEQ_LIMIT_XML_VALUE_BYTES ((gsize)10 * 1000 * 1000)
#define SEQ_LIMIT_SMALL_FILE_BYTES (16 * SEQ_MIB)
#define SEQ_LIMIT_PARAMETER_BYTES SEQ_MIB
#define SEQ_LIMIT_PARAMETER_DEPTH 64
#define SEQ_LIMIT_CSV_RECORD_BYTES (64 * SEQ_MIB)
