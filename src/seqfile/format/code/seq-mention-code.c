/* CTL1, CTL2 and Java. Their calls do not look alike, so one pass finds them all. */
#include "seqfile/base/seq-source-private.h"
#include "seqfile/format/code/seq-mention-private.h"

#define RULE_PREFIX "${seq."

/* How far a call is followed inside a comment or string, where each may open a comment that never ends. */
#define LOOKAHEAD_BYTES 400

typedef struct {
  SeqLexer lexer;
  GArray *mentions;
  gboolean is_ctl1;
  SeqUseState state;
  SeqToken previous;
  SeqToken assigned; /* the variable that this statement sets */
  SeqToken callee;   /* outside functions: the last word before a "(" */
  SeqToken function;
  guint parentheses;
  guint braces;        /* inside `function` */
  GHashTable *handles; /* the name of a Java variable to the position of the mention that set it */
} Scanner;

static gboolean
holds(SeqToken token, const char *text)
{
  return seq_text_find(token.start, token.end, text, 0) != NULL;
}

static gboolean
starts_with(SeqToken token, const char *text)
{
  return (gsize)(token.end - token.start) >= strlen(text) && memcmp(token.start, text, strlen(text)) == 0;
}

gboolean
seq_code_may_mention(const char *code, gsize length)
{
  const char *end = code + length;

  return seq_text_find(code, end, "equence", 1) != NULL || seq_text_find(code, end, "${", 1) != NULL ||
         seq_text_find(code, end, "import", 2) != NULL;
}

static SeqMention *
add(Scanner *self, SeqMentionKind kind, SeqUseAction action, const char *start, const char *end,
    SeqToken target)
{
  SeqMention mention = { kind,   action,        self->state, FALSE, { .start = start, .end = end },
                         target, self->function };

  g_array_append_val(self->mentions, mention);
  return &g_array_index(self->mentions, SeqMention, self->mentions->len - 1);
}

/* For the methods of CTL, of Java's Sequence and of mapping rules alike. */
static SeqUseAction
action_of(SeqToken method)
{
  if (starts_with(method, "next"))
    return SEQ_USE_NEXT;
  if (starts_with(method, "current"))
    return SEQ_USE_CURRENT;
  return starts_with(method, "reset") ? SEQ_USE_RESET : SEQ_USE_REFERENCE;
}

/* sequence(NAME[, TYPE]).METHOD() */
static void
scan_ctl_call(Scanner *self, SeqToken keyword)
{
  SeqLexer ahead = self->lexer;
  SeqToken type = { 0 };
  SeqToken target;
  SeqUseAction action;
  gboolean is_ctl2;

  if (!seq_lexer_accept(&ahead, "(") || (target = seq_lexer_next_code(&ahead)).kind != SEQ_TOKEN_WORD)
    return;
  if (seq_lexer_accept(&ahead, ","))
    type = seq_lexer_next_code(&ahead);
  if (!seq_lexer_accept(&ahead, ")") || !seq_lexer_accept(&ahead, "."))
    return;
  action = action_of(seq_lexer_next_code(&ahead));
  if (action == SEQ_USE_REFERENCE)
    return;
  is_ctl2 = seq_lexer_accept(&ahead, "(") && seq_lexer_accept(&ahead, ")") && !self->is_ctl1;
  add(self, is_ctl2 ? SEQ_MENTION_NAME : SEQ_MENTION_ID, action, keyword.start, ahead.at, target)->is_32_bit =
      action != SEQ_USE_RESET && (type.kind == SEQ_TOKEN_END || starts_with(type, "int"));
  self->lexer = ahead;
}

/* getSequence("ID")[.METHOD] */
static void
scan_java_call(Scanner *self, SeqToken method)
{
  SeqLexer ahead = self->lexer;
  SeqToken call = { 0 };
  SeqToken argument;

  if (!seq_lexer_accept(&ahead, "(") || seq_token_is(argument = seq_lexer_next_code(&ahead), ")"))
    return;
  if (argument.kind != SEQ_TOKEN_STRING || !seq_lexer_accept(&ahead, ")")) {
    if (seq_token_is(self->previous, "."))
      add(self, SEQ_MENTION_COMPUTED, SEQ_USE_UNKNOWN, method.start, method.end, call);
    return;
  }
  if (seq_lexer_accept(&ahead, ".")) {
    call = seq_lexer_next_code(&ahead);
  } else if (self->assigned.kind == SEQ_TOKEN_WORD) {
    if (self->handles == NULL)
      self->handles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_insert(self->handles,
                        g_strndup(self->assigned.start, (gsize)(self->assigned.end - self->assigned.start)),
                        GUINT_TO_POINTER(self->mentions->len));
  }
  add(self, SEQ_MENTION_ID, action_of(call), method.start, ahead.at, seq_token_unquote(argument))->is_32_bit =
      call.kind == SEQ_TOKEN_WORD && holds(call, "Int");
  self->lexer = ahead;
}

/* VARIABLE.METHOD, where the variable holds a sequence: a reset is a use of its own, while a 32-bit draw
 * marks the use that got the sequence. */
static void
scan_handle(Scanner *self, SeqToken variable)
{
  SeqLexer ahead = self->lexer;
  g_autofree char *name = NULL;
  SeqMention *origin;
  gpointer position;
  SeqToken method;

  if (!seq_lexer_accept(&ahead, ".") || action_of(method = seq_lexer_next_code(&ahead)) == SEQ_USE_REFERENCE)
    return;
  name = g_strndup(variable.start, (gsize)(variable.end - variable.start));
  if (!g_hash_table_lookup_extended(self->handles, name, NULL, &position))
    return;
  origin = &g_array_index(self->mentions, SeqMention, GPOINTER_TO_UINT(position));
  if (action_of(method) == SEQ_USE_RESET)
    add(self, SEQ_MENTION_ID, SEQ_USE_RESET, variable.start, method.end, origin->target);
  else if (holds(method, "Int"))
    origin->is_32_bit = TRUE;
}

/* ${seq.ID[.METHOD]} */
static void
scan_rules(Scanner *self, SeqToken text)
{
  const char *at = text.start;

  while ((at = seq_text_find(at, text.end, RULE_PREFIX, 1)) != NULL) {
    SeqLexer rule = { at + strlen(RULE_PREFIX), at + MIN(text.end - at, LOOKAHEAD_BYTES) };
    SeqToken target = seq_lexer_next(&rule);
    SeqToken method = seq_lexer_accept(&rule, ".") ? seq_lexer_next(&rule) : (SeqToken){ 0 };

    if (target.kind == SEQ_TOKEN_WORD && seq_lexer_accept(&rule, "}")) {
      add(self, SEQ_MENTION_ID, action_of(method) == SEQ_USE_CURRENT ? SEQ_USE_CURRENT : SEQ_USE_NEXT, at,
          rule.at, target)
          ->is_32_bit = method.kind == SEQ_TOKEN_WORD && holds(method, "Int");
    }
    at = rule.at;
  }
}

static void
scan_word(Scanner *self, SeqToken word)
{
  if (seq_token_is(word, "sequence") && !seq_token_is(self->previous, "."))
    scan_ctl_call(self, word);
  if (seq_token_is(word, "getSequence"))
    scan_java_call(self, word);
  else if (seq_token_is(word, "getSequences") && seq_token_is(self->previous, "."))
    add(self, SEQ_MENTION_COMPUTED, SEQ_USE_UNKNOWN, word.start, word.end, (SeqToken){ 0 });
  else if (starts_with(word, RULE_PREFIX))
    scan_rules(self, word);
  else if (starts_with(word, "${"))
    add(self, SEQ_MENTION_PARAMETER, SEQ_USE_UNKNOWN, word.start, word.end, word);
  else if (self->handles != NULL)
    scan_handle(self, word);
}

/* A function is the block that follows "NAME(...)" outside any other function. */
static void
follow_structure(Scanner *self, char sign)
{
  static const char *const statements[] = { "if", "for", "foreach", "while", "switch", "catch" };

  if (sign == '=' && self->previous.kind == SEQ_TOKEN_WORD)
    self->assigned = self->previous;
  else if (sign == ';')
    self->assigned = self->callee = (SeqToken){ 0 };

  if (self->braces > 0) {
    self->braces += (guint)((sign == '{') - (sign == '}'));
    if (self->braces == 0)
      self->function = self->callee = (SeqToken){ 0 };
  } else if (sign == '(' && self->parentheses++ == 0) {
    self->callee = self->previous;
  } else if (sign == ')' && self->parentheses > 0) {
    self->parentheses--;
  } else if (sign == '{' && self->parentheses == 0 && self->callee.kind == SEQ_TOKEN_WORD) {
    self->braces = 1;
    self->function = self->callee;
    for (guint i = 0; i < G_N_ELEMENTS(statements); i++) {
      if (seq_token_is(self->callee, statements[i]))
        self->function = (SeqToken){ 0 };
    }
  }
}

/* Text that does not run is no code, so its quotes and comment signs mean nothing: only calls are read. */
static void
scan_inert(Scanner *self, SeqToken text, SeqUseState state)
{
  static const char tail[] = "equence";
  const char *at = text.start;

  while ((at = seq_text_find(at, text.end, tail, 1)) != NULL) {
    SeqToken word = { SEQ_TOKEN_WORD, at, at + strlen(tail) };
    Scanner inert = { { word.end, at + MIN(text.end - at, LOOKAHEAD_BYTES) },
                      self->mentions,
                      self->is_ctl1,
                      state,
                      .function = self->function };

    while (word.start > text.start && at - word.start < 5 && g_ascii_isalnum(word.start[-1]))
      word.start--;
    if (seq_token_is(word, "sequence"))
      scan_ctl_call(&inert, word);
    else if (seq_token_is(word, "getSequence"))
      scan_java_call(&inert, word);
    at = word.end;
  }
}

static void
scan_token(Scanner *self, SeqToken token)
{
  if (token.kind == SEQ_TOKEN_COMMENT) {
    if (self->previous.kind == SEQ_TOKEN_END &&
        (starts_with(token, "//#TL") || starts_with(token, "//#CTL1")))
      self->is_ctl1 = TRUE;
    scan_inert(self, token, SEQ_USE_IN_COMMENT);
    return;
  }
  if (token.kind == SEQ_TOKEN_WORD) {
    scan_word(self, token);
  } else if (token.kind == SEQ_TOKEN_SIGN) {
    follow_structure(self, *token.start);
  } else if (seq_token_is(self->previous, "import")) {
    add(self, SEQ_MENTION_IMPORT, SEQ_USE_UNKNOWN, token.start, token.end, seq_token_unquote(token));
  } else {
    scan_rules(self, token);
    scan_inert(self, token, SEQ_USE_IN_STRING);
  }
  self->previous = token;
}

GArray *
seq_mentions_in_code(const char *code, gsize length)
{
  gsize bom = MIN(seq_bom_length(code), length);
  Scanner scanner = { { code + bom, code + length } };
  SeqToken token = seq_lexer_next(&scanner.lexer);

  if (seq_token_is(token, "<"))
    return seq_mentions_in_mapping(code, length);
  scanner.mentions = g_array_new(FALSE, FALSE, sizeof(SeqMention));
  for (; token.kind != SEQ_TOKEN_END; token = seq_lexer_next(&scanner.lexer))
    scan_token(&scanner, token);
  g_clear_pointer(&scanner.handles, g_hash_table_unref);
  return scanner.mentions;
}
