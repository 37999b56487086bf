/* The steps that number rows: where their settings stand in the file, and what those mean. */
#pragma once

#include "seqfile/format/kettle/seq-kettle-document-private.h"
#include "seqfile/format/kettle/seq-kettle-keys-private.h"

#define SEQ_STEP_ADD_SEQUENCE "Sequence"
#define SEQ_STEP_FIELDS_CHANGE "FieldsChangeSequence"
#define SEQ_STEP_GROUP_BY "GroupBy"
#define SEQ_STEP_SLAVE_SEQUENCE "GetSlaveSequence"
#define SEQ_STEP_SERVER_SEQUENCE "GetServerSequence"

/* Further keys of a step's resolved fields: the counter that it draws from, unless it is idle; how many
 * copies of it run, if not one; and, before a key, where the variables in that field come from. */
#define SEQ_RESOLVED_COUNTER_KEY "counter-key"
#define SEQ_RESOLVED_COPIES "copies"
#define SEQ_RESOLVED_ORIGIN "origin:"

typedef struct {
  const char *key; /* NULL for a flag that follows from the kind */
  const char *element;
  const char *initial; /* what the tools give a new step; for a flag, the kind that turns it on */
} SeqStepSetting;

typedef struct {
  const char *type;
  const char *kind;  /* NULL where flags choose it */
  const char *title; /* what the tools call a new one */
  const char *keys;  /* the element that lists the watched fields, or NULL */
  const SeqStepSetting *settings;
} SeqStepType;

/* NULL for a type that numbers nothing. */
const SeqStepType *seq_step_type_find(const char *type);

/* The type of a new step of that kind; NULL if the tool has none. */
const SeqStepType *seq_step_type_for_kind(const SeqKettleTool *tool, const char *kind);

/* Adds a sequence to the document for each step that is one. */
void seq_kettle_read_sequences(SeqKettleDocument *self);

/* The step's settings as written, whether or not it numbers rows now. */
SeqFields *seq_kettle_read_fields(SeqKettleDocument *self, const SeqKettleStep *step);

/* Fills in all that follows from the sequence's `fields`. `step` is NULL for one that is yet to be added. */
void seq_kettle_resolve(SeqKettleDocument *document, const SeqKettleStep *step, SeqSequence *sequence);

/* Where the variables in a field come from; NULL if it has none. */
const char *seq_kettle_get_origin(SeqSequence *sequence, const char *key);

SeqSequence *seq_kettle_draft(SeqDocument *document, SeqSequence *original, const SeqFields *fields,
                              SeqFields *hints);
