/* The five settings of a Clover sequence, and what the engine makes of them. */
#pragma once

#include "seqfile/format/clover/seq-clover-document-private.h"
#include "seqfile/format/clover/seq-properties-private.h"

#define SEQ_CLOVER_PERSISTENT "SIMPLE_SEQUENCE"
#define SEQ_CLOVER_IN_MEMORY "PRIMITIVE_SEQUENCE"

/* The two places differ in their escapes, their defaults, and what a bad number does. */
typedef enum {
  SEQ_CLOVER_IN_XML,
  SEQ_CLOVER_IN_CONFIG,
} SeqCloverSyntax;

typedef struct {
  const char *field;
  const char *key; /* the attribute or property */
} SeqCloverSetting;

/* In the alphabetical order of the keys. */
extern const SeqCloverSetting seq_clover_settings[5];

/* A field's text as the file must hold it, for the engine to read that text. */
char *seq_clover_write_field(const char *field, const char *text, SeqCloverSyntax syntax);

/* Fills in the sequence from `written`, the file's own text by field. `sequence->persistent` is set. */
void seq_clover_define(SeqDocument *document, SeqSequence *sequence, const SeqFields *written,
                       SeqCloverSyntax syntax);

/* The same from a .cfg, for a link to it or for the file by itself. */
void seq_clover_define_from_config(SeqDocument *document, SeqSequence *sequence, const SeqProperties *config);

/* A setting with parameters and escapes resolved. What cannot be resolved becomes a problem, and then
 * `out_known` is FALSE and the result is the engine's literal text, or NULL. */
char *seq_clover_resolve(SeqDocument *document, SeqSequence *sequence, const char *field, const char *text,
                         gboolean has_escapes, gboolean *out_known);
