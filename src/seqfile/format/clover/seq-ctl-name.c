#include "seqfile/format/clover/seq-ctl-name-private.h"

/* The tokens of the open-source engine's grammar; and const, typeof and variant, which CloverDX has added. */
static const char *const KEYWORDS[] = {
  "ALL",    "OK",       "SKIP",     "STOP",       "boolean",      "break",        "byte",
  "case",   "catch",    "cbyte",    "const",      "continue",     "date",         "day",
  "debug",  "decimal",  "default",  "dictionary", "do",           "double",       "else",
  "enum",   "error",    "false",    "fatal",      "for",          "foreach",      "function",
  "hour",   "if",       "iif",      "import",     "in",           "info",         "integer",
  "isnull", "list",     "long",     "lookup",     "lookup_admin", "lookup_found", "lookup_next",
  "map",    "millisec", "minute",   "month",      "null",         "number",       "nvl",
  "nvl2",   "object",   "printErr", "printLog",   "printStack",   "raiseError",   "record",
  "return", "second",   "sequence", "string",     "switch",       "trace",        "true",
  "try",    "typeof",   "variant",  "void",       "warn",         "week",         "while",
  "year",   NULL,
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
  return !g_strv_contains(KEYWORDS, name) && g_ascii_strcasecmp(name, "and") != 0 &&
         g_ascii_strcasecmp(name, "or") != 0 && g_ascii_strcasecmp(name, "not") != 0;
}
