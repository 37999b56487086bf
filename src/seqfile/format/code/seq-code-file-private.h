/* The code that a node keeps outside its graph. */
#pragma once

#include "seqfile/format/code/seq-mention-private.h"
#include "seqfile/format/seq-loader-private.h"

typedef struct {
  SeqSource *source;
  GArray *mentions;
} SeqCodeFile;

extern const SeqParser seq_code_file_parser;

typedef enum {
  SEQ_SETTING_OTHER, /* may hold code, or an id */
  SEQ_SETTING_INERT, /* identifies or draws the node, or names its data */
  SEQ_SETTING_CODE,
  SEQ_SETTING_CODE_URL,
  SEQ_SETTING_CLASS, /* names compiled code */
  SEQ_SETTING_FIELD_LIST,
} SeqSettingKind;

/* What a node's attribute holds, by its name. */
SeqSettingKind seq_setting_kind_of(const char *name, gsize length);
