#include "seqfile/base/seq-secrets.h"

#define SECRET_WORD "password|passwd|pwd|secret|passphrase|api_?key|(?:[_.]pass|token)\\b"
#define SECRET_NAME "[\\w.-]{0,40}?(?:" SECRET_WORD ")[\\w.-]{0,40}+"
#define QUOTE "(?:[\"']|&quot;)"
#define NAMED_SECRET "name=[\"']" SECRET_NAME "[\"']"

/* A parameter that is marked secure, or named like a secret. */
#define SECRET_PARAMETER "<(?:GraphParameter|Property)\\b(?=[^>]*?(?:secure=[\"']true|" NAMED_SECRET "))"
#define CONTENT "\\s*+(?:<!\\[CDATA\\[\\s*+\\K(?:(?!\\]\\]>)[^\\r\\n])++|\\K[^<\\r\\n]++)"

/* Each alternative matches the secret alone, which lies within one line. */
static const char *const SHAPES[] = {
  /* password="x", in a tag or in code */
  "\\b" SECRET_NAME "[ \\t]*=[ \\t]*(" QUOTE ")\\K(?:(?!\\g{-1})[^\\r\\n])++",
  "<(?:" SECRET_NAME "|attr " NAMED_SECRET ")>" CONTENT,
  SECRET_PARAMETER "[^>]*?\\bvalue=([\"'])\\K(?:(?!\\g{-1})[^\\r\\n])++",
  SECRET_PARAMETER "[^>]*+(?<!/)>\\s*+<attr name=[\"']value[\"']>" CONTENT,
  /* JSON */
  "\"" SECRET_NAME "\"[ \\t]*:[ \\t]*\"\\K(?:[^\"\\\\\\r\\n]|\\\\.)++",
  /* a properties line; with a blank for a separator, only where one word follows */
  "(?:^|\\[CDATA\\[)[ \\t]*" SECRET_NAME "[ \\t]*[=:][ \\t]*+\\K(?:(?!\\]\\]>)[^\\r\\n])++",
  "^" SECRET_NAME "[ \\t]++\\K\\S++(?=\\r?$)",
  /* inside a URL or a connection string */
  "[;?&,:\"']" SECRET_NAME "\\\\?=\\K(?:\\{[^}\\r\\n]*\\}|[^;&\"'<\\s]++)",
  "://[^/:@\\s\"'<]++\\\\?:(?!\\d++/)\\K[^\\s\"'<]+(?=@)",
  ":(?:thin|oci)\\\\?:[^/@\\s]++/\\K[^@\\s]++",
  "\\bEncrypted \\K[0-9a-f]++",
  NULL,
};

/* Each shape holds one of these, which are far quicker to look for. */
#define CLUES SECRET_WORD "|secure=|@|:thin|:oci|Encrypted"

static gpointer
compile(gpointer pattern)
{
  return g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
}

static gpointer
compile_shapes(gpointer unused)
{
  g_autofree char *pattern = g_strjoinv("|", (GStrv)SHAPES);

  return compile(pattern);
}

/**
 * seq_secrets_mask:
 * @text: lines of a project's file
 *
 * Hides the passwords that graphs, connections and transformations hold, for showing their text.
 *
 * Returns: (transfer full): the same lines, with stars in place of each password
 */
char *
seq_secrets_mask(const char *text)
{
  static GOnce clues = G_ONCE_INIT;
  static GOnce shapes = G_ONCE_INIT;
  g_autoptr(GError) error = NULL;
  char *masked;

  if (!g_regex_match_full(g_once(&clues, compile, (gpointer)CLUES), text, -1, 0, 0, NULL, &error) &&
      error == NULL)
    return g_strdup(text);
  masked = g_regex_replace_literal(g_once(&shapes, compile_shapes, NULL), text, -1, 0, "********", 0, NULL);
  /* Text that defeats the matcher is withheld rather than shown. */
  return masked != NULL ? masked : g_strdup("********");
}
