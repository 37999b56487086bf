#include "seqfile/base/seq-secrets.h"

#define SECRET_NAME "[\\w.-]{0,40}?(?:password|passwd|pwd|secret|passphrase)[\\w.-]{0,40}+"

/* Each alternative matches the secret alone, within one line. */
static const char *const SHAPES[] = {
  /* password="x" */
  "\\b" SECRET_NAME "[ \\t]*=[ \\t]*([\"'])\\K(?:(?!\\g{-1}).)++",
  /* <password>x</password>, <attr name="password">x</attr> */
  "<(?:" SECRET_NAME "|attr name=\"" SECRET_NAME "\")>(?:<!\\[CDATA\\[\\K.+?(?=\\]\\]>)|\\K[^<\\r\\n]++)",
  /* a parameter that is marked secure, or named like a secret */
  "<(?:GraphParameter|Property)\\b(?=[^>\\n]*(?:secure=\"true\"|name=\"" SECRET_NAME
  "\"))[^>\\n]*?\\bvalue=\"\\K[^\"\\r\\n]++",
  /* "password": "x" */
  "\"" SECRET_NAME "\"[ \\t]*:[ \\t]*\"\\K(?:[^\"\\\\\\r\\n]|\\\\.)++",
  /* a properties line */
  "^[ \\t]*" SECRET_NAME "[ \\t]*[=:][ \\t]*+\\K[^\\r\\n]++",
  /* inside a URL or a connection string */
  "[;?&]" SECRET_NAME "\\\\?=\\K(?:\\{[^}\\r\\n]*\\}|[^;&\"'<\\s]++)",
  "://[^/:@\\s\"<]++\\\\?:\\K[^/@\\s\"<]++(?=@)",
  "\\bEncrypted \\K[0-9a-f]++",
  NULL,
};

static gpointer
compile_pattern(gpointer unused)
{
  g_autofree char *pattern = g_strjoinv("|", (GStrv)SHAPES);

  return g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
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
  static GOnce pattern = G_ONCE_INIT;
  char *masked =
      g_regex_replace_literal(g_once(&pattern, compile_pattern, NULL), text, -1, 0, "********", 0, NULL);

  /* Text that defeats the matcher is withheld rather than shown. */
  return masked != NULL ? masked : g_strdup("********");
}
