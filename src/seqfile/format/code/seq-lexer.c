#include "seqfile/format/code/seq-lexer-private.h"

static inline gboolean
is_word_byte(char byte)
{
  return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || (guchar)byte >= 0x80;
}

static const char *
skip_word(const char *at, const char *end)
{
  guint depth = 0;

  for (; at < end; at++) {
    if (*at == '$' && at + 1 < end && at[1] == '{') {
      depth++;
      at++;
    } else if (depth > 0 && *at == '}') {
      depth--;
    } else if (!is_word_byte(*at) && (depth == 0 || *at != '.')) {
      break;
    }
  }
  return at;
}

static const char *
skip_past(const char *at, const char *end, const char *mark)
{
  const char *found = seq_text_find(at, end, mark, 0);

  return found != NULL ? found + strlen(mark) : end;
}

static const char *
skip_line(const char *at, const char *end)
{
  while (at < end && *at != '\n' && *at != '\r')
    at++;
  return at;
}

/* An unclosed string ends with its line, so that it hides no more code. */
static const char *
skip_string(const char *at, const char *end)
{
  char quote = *at;

  if (end - at >= 3 && memcmp(at, "\"\"\"", 3) == 0)
    return skip_past(at + 3, end, "\"\"\"");
  for (at++; at < end && *at != '\n' && *at != '\r'; at++) {
    if (*at == quote)
      return at + 1;
    if (*at == '\\' && at + 1 < end)
      at++;
  }
  return at;
}

SeqToken
seq_lexer_next(SeqLexer *self)
{
  const char *at = self->at;
  const char *end = self->end;
  SeqToken token;

  while (at < end && g_ascii_isspace(*at))
    at++;
  if (at == end)
    token = (SeqToken){ SEQ_TOKEN_END, at, at };
  else if (is_word_byte(*at))
    token = (SeqToken){ SEQ_TOKEN_WORD, at, skip_word(at, end) };
  else if (*at == '"' || *at == '\'')
    token = (SeqToken){ SEQ_TOKEN_STRING, at, skip_string(at, end) };
  else if (*at == '/' && at + 1 < end && at[1] == '/')
    token = (SeqToken){ SEQ_TOKEN_COMMENT, at, skip_line(at, end) };
  else if (*at == '/' && at + 1 < end && at[1] == '*')
    token = (SeqToken){ SEQ_TOKEN_COMMENT, at, skip_past(at + 2, end, "*/") };
  else
    token = (SeqToken){ SEQ_TOKEN_SIGN, at, at + 1 };
  self->at = token.end;
  return token;
}

SeqToken
seq_lexer_next_code(SeqLexer *self)
{
  SeqToken token;

  do
    token = seq_lexer_next(self);
  while (token.kind == SEQ_TOKEN_COMMENT);
  return token;
}

gboolean
seq_lexer_accept(SeqLexer *self, const char *text)
{
  SeqLexer ahead = *self;

  if (!seq_token_is(seq_lexer_next_code(&ahead), text))
    return FALSE;
  *self = ahead;
  return TRUE;
}

SeqToken
seq_token_unquote(SeqToken token)
{
  if (token.kind == SEQ_TOKEN_STRING) {
    token.end -= token.end - token.start > 1 && token.end[-1] == token.start[0];
    token.start++;
  }
  return token;
}
