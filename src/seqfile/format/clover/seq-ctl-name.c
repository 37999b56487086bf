#include "seqfile/format/clover/seq-ctl-name-private.h"

static const char *const KEYWORDS[] = {
  "ALL",     "OK",     "SKIP",    "STOP",     "and",     "boolean",  "break",   "byte",    "case",
  "catch",   "cbyte",  "const",   "continue", "date",    "day",      "decimal", "default", "do",
  "double",  "else",   "false",   "for",      "foreach", "function", "hour",    "if",      "import",
  "integer", "list",   "long",    "lookup",   "map",     "millisec", "minute",  "month",   "not",
  "null",    "number", "or",      "return",   "second",  "sequence", "string",  "switch",  "true",
  "try",     "typeof", "variant", "void",     "week",    "while",    "year",    NULL,
};

gboolean
seq_ctl_can_spell(const char *name)
{
  if (name == NULL || (!g_ascii_isalpha(*name) && *name != '_'))
    return FALSE;
  for (const char *at = name; *at != '\0'; at++) {
    if (!g_ascii_isalnum(*at) && *at != '_')
      return FALSE;
  }
  return !g_strv_contains(KEYWORDS, name);
}
