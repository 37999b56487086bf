/* What a piece of CTL, Java or mapping XML says about sequences, apart from any graph. */
#pragma once

#include "seqfile/format/code/seq-lexer-private.h"
#include "seqfile/format/uses/seq-use.h"

typedef enum {
  SEQ_MENTION_NAME,      /* CTL2 */
  SEQ_MENTION_ID,        /* CTL1, Java, mappings */
  SEQ_MENTION_FIRST,     /* the graph's first sequence, whichever it is */
  SEQ_MENTION_COMPUTED,  /* Java that picks a sequence while it runs */
  SEQ_MENTION_IMPORT,    /* the target is the URL of more code */
  SEQ_MENTION_PARAMETER, /* the target is a ${PARAMETER}, which may hold more code */
} SeqMentionKind;

/* The tokens point into the code. Those that do not apply are empty. */
typedef struct {
  SeqMentionKind kind;
  SeqUseAction action;
  SeqUseState state;
  gboolean is_32_bit;
  SeqToken whole;
  SeqToken target;
  SeqToken function;
  SeqToken field; /* the output field that gets the value, where no code sets its type */
  SeqToken port;
} SeqMention;

/* FALSE if the code certainly mentions nothing. Much quicker than the search. */
gboolean seq_code_may_mention(const char *code, gsize length);

/* These give SeqMentions in the order of the text. The first tells the language by itself. */
GArray *seq_mentions_in_code(const char *code, gsize length);
GArray *seq_mentions_in_mapping(const char *code, gsize length);
/* A data generator's list, such as "$id:=Sequence0;line". */
GArray *seq_mentions_in_field_list(const char *list, gsize length);
