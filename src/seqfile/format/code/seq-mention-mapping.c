/* The mappings of the XML, JSON and tree readers, and a data generator's list of fields. */
#include "seqfile/format/code/seq-mention-private.h"

/* Reads one tag's attributes, and returns where they end. */
static const char *
scan_tag(GArray *mentions, const char *at, const char *end, SeqUseState state)
{
  SeqMention mention = { SEQ_MENTION_ID, SEQ_USE_NEXT, state };
  SeqLexer lexer = { at, end };

  for (;;) {
    SeqToken name = seq_lexer_next(&lexer);
    SeqToken value;

    if (name.kind == SEQ_TOKEN_END || *name.start == '>' || *name.start == '<') {
      at = name.start;
      break;
    }
    if (name.kind != SEQ_TOKEN_WORD || !seq_lexer_accept(&lexer, "="))
      continue;
    while (lexer.at < end && g_ascii_isspace(*lexer.at))
      lexer.at++;
    /* Unlike a string in code, a value may span lines, and a backslash is no escape. */
    value = (SeqToken){ SEQ_TOKEN_STRING, lexer.at + 1, NULL };
    if (lexer.at == end || (*lexer.at != '"' && *lexer.at != '\''))
      continue;
    if ((value.end = memchr(value.start, *lexer.at, (gsize)(end - value.start))) == NULL)
      return end;
    lexer.at = value.end + 1;

    if (seq_token_is(name, "sequenceId")) {
      mention.whole = (SeqToken){ SEQ_TOKEN_WORD, name.start, lexer.at };
      mention.target = value;
    } else if (seq_token_is(name, "sequenceField")) {
      mention.field = value;
    } else if (seq_token_is(name, "outPort")) {
      mention.port = value;
    }
  }
  if (mention.target.end > mention.target.start)
    g_array_append_val(mentions, mention);
  return at;
}

GArray *
seq_mentions_in_mapping(const char *code, gsize length)
{
  GArray *mentions = g_array_new(FALSE, FALSE, sizeof(SeqMention));
  const char *end = code + length;
  const char *comment_end = code;

  for (const char *at = code; (at = memchr(at, '<', (gsize)(end - at))) != NULL;) {
    if (at < comment_end) {
      at = scan_tag(mentions, at + 1, comment_end, SEQ_USE_IN_COMMENT);
    } else if (end - at >= 4 && memcmp(at, "<!--", 4) == 0) {
      comment_end = memmem(at, (gsize)(end - at), "-->", 3);
      comment_end = comment_end != NULL ? comment_end : end;
      at++;
    } else {
      at = scan_tag(mentions, at + 1, end, SEQ_USE_LIVE);
    }
  }
  return mentions;
}

GArray *
seq_mentions_in_field_list(const char *list, gsize length)
{
  GArray *mentions = g_array_new(FALSE, FALSE, sizeof(SeqMention));
  SeqLexer lexer = { list, list + length };

  for (SeqToken field; (field = seq_lexer_next(&lexer)).kind != SEQ_TOKEN_END;) {
    SeqMention mention = { SEQ_MENTION_FIRST, SEQ_USE_NEXT, .whole = field };
    SeqLexer ahead = lexer;

    if (field.kind != SEQ_TOKEN_WORD || seq_lexer_accept(&lexer, "."))
      continue;
    mention.field = (SeqToken){ SEQ_TOKEN_WORD, field.start + (*field.start == '$'), field.end };
    seq_lexer_accept(&ahead, ":");
    if (seq_lexer_accept(&ahead, "=") && (mention.target = seq_lexer_next(&ahead)).kind == SEQ_TOKEN_WORD) {
      mention.kind = SEQ_MENTION_ID;
      mention.whole.end = ahead.at;
      lexer = ahead;
    }
    g_array_append_val(mentions, mention);
  }
  return mentions;
}
