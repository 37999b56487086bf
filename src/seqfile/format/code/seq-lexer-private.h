/* The tokens of CTL and Java, as far as finding calls needs them. */
#pragma once

#include <glib.h>
#include <string.h>

typedef enum {
  SEQ_TOKEN_END,
  SEQ_TOKEN_WORD,   /* a name, keyword, number or field; a ${PARAMETER} is part of a word */
  SEQ_TOKEN_STRING, /* with its quotes */
  SEQ_TOKEN_COMMENT,
  SEQ_TOKEN_SIGN, /* any other single byte */
} SeqTokenKind;

typedef struct {
  SeqTokenKind kind;
  const char *start;
  const char *end;
} SeqToken;

typedef struct {
  const char *at;
  const char *end;
} SeqLexer;

SeqToken seq_lexer_next(SeqLexer *self);

/* The next token that is no comment. */
SeqToken seq_lexer_next_code(SeqLexer *self);

/* Moves past the next token that is no comment, if it is `text`. */
gboolean seq_lexer_accept(SeqLexer *self, const char *text);

/* A string's text, without its quotes; any other token as it is. */
SeqToken seq_token_unquote(SeqToken token);

static inline gboolean
seq_token_is(SeqToken token, const char *text)
{
  return (gsize)(token.end - token.start) == strlen(text) && memcmp(token.start, text, strlen(text)) == 0;
}

/* As memmem(), but much quicker on short text. `rare` is the position of the needle's least common byte. */
static inline const char *
seq_text_find(const char *start, const char *end, const char *needle, gsize rare)
{
  gsize length = strlen(needle);

  while ((gsize)(end - start) >= length &&
         (start = memchr(start + rare, needle[rare], (gsize)(end - start) - length + 1)) != NULL) {
    start -= rare;
    if (memcmp(start, needle, length) == 0)
      return start;
    start++;
  }
  return NULL;
}
