#pragma once

#include "seqfile/store/database/seq-session-private.h"
#include "seqfile/store/database/seq-survey.h"

/* Reads all of a kind in a schema into a table with string keys; NULL if that fails. */
typedef GHashTable *(*SeqSurveyFunc)(SeqSession *session, const char *schema);

/* What this thread's survey knows of `key`. NULL is "ask the database yourself". */
gconstpointer seq_survey_lookup(SeqSession *session, SeqSurveyFunc read_all, const char *schema,
                                const char *key);
