#include "seqfile/format/clover/seq-clover-text-private.h"

#include <string.h>

static const char ESCAPE_LETTERS[] = "tnrfb\\\"'`";
static const char ESCAPE_MEANINGS[] = "\t\n\r\f\b\\\"'`";

static int
read_utf16_unit(const char *at)
{
  int unit = 0;

  if (at[0] != '\\' || at[1] != 'u')
    return -1;
  for (int i = 2; i < 6; i++) {
    if (!g_ascii_isxdigit(at[i]))
      return -1;
    unit = unit * 16 + g_ascii_xdigit_value(at[i]);
  }
  return unit;
}

gsize
seq_clover_read_unicode_escape(const char *at, gunichar *out_character)
{
  int unit = read_utf16_unit(at);
  int low = unit >= 0xd800 && unit < 0xdc00 ? read_utf16_unit(at + 6) : -1;

  if (unit < 0)
    return 0;
  if (low >= 0xdc00 && low < 0xe000) {
    *out_character = 0x10000 + (((gunichar)unit - 0xd800) << 10) + ((gunichar)low - 0xdc00);
    return 12;
  }
  *out_character = unit != 0 && g_unichar_validate((gunichar)unit) ? (gunichar)unit : 0xfffd;
  return 6;
}

char *
seq_clover_unescape(const char *text)
{
  GString *out;

  if (strchr(text, '\\') == NULL)
    return g_strdup(text);
  out = g_string_new(NULL);
  for (const char *at = text; *at != '\0';) {
    const char *letter = at[0] == '\\' && at[1] != '\0' ? strchr(ESCAPE_LETTERS, at[1]) : NULL;
    gunichar character;
    gsize length = seq_clover_read_unicode_escape(at, &character);

    if (length > 0)
      g_string_append_unichar(out, character);
    else
      g_string_append_c(out, letter != NULL ? ESCAPE_MEANINGS[letter - ESCAPE_LETTERS] : *at);
    at += length > 0 ? length : letter != NULL ? 2 : 1;
  }
  return g_string_free(out, FALSE);
}

char *
seq_clover_escape(const char *text)
{
  GString *out = g_string_new(NULL);

  for (const char *at = text; *at != '\0'; at++) {
    const char *meaning = strchr(ESCAPE_MEANINGS, *at);

    if ((guchar)*at < ' ' && meaning != NULL)
      g_string_append_printf(out, "\\%c", ESCAPE_LETTERS[meaning - ESCAPE_MEANINGS]);
    else if ((guchar)*at < ' ')
      g_string_append_printf(out, "\\u%04x", (guint)*at);
    /* Before "$" too: the parameter's value may start with one of the letters. */
    else if (*at == '\\' && at[1] != '\0' &&
             (strchr(ESCAPE_LETTERS, at[1]) != NULL || at[1] == 'u' || at[1] == '$' || (guchar)at[1] < ' '))
      g_string_append(out, "\\\\");
    else
      g_string_append_c(out, *at);
  }
  return g_string_free(out, FALSE);
}

static gboolean
read_keyword(const char *text, SeqCloverWidth width, gint64 *out_value)
{
  gboolean wide = width == SEQ_CLOVER_INT64;

  if (g_ascii_strcasecmp(text, wide ? "MAX_LONG" : "MAX_INT") == 0)
    *out_value = wide ? G_MAXINT64 : G_MAXINT32;
  else if (g_ascii_strcasecmp(text, wide ? "MIN_LONG" : "MIN_INT") == 0)
    *out_value = wide ? G_MININT64 : G_MININT32;
  else
    return FALSE;
  return TRUE;
}

/* Java's Long.parseLong(), which takes the digits of any script. */
SeqCloverNumber
seq_clover_parse_number(const char *text, SeqCloverWidth width, gint64 *out_value)
{
  const char *digits = text + (*text == '+' || *text == '-');
  gboolean overflow = FALSE;
  gint64 value = 0;

  if (read_keyword(text, width, out_value))
    return SEQ_CLOVER_NUMBER_KEYWORD;
  if (*digits == '\0')
    return SEQ_CLOVER_NUMBER_MALFORMED;
  for (const char *at = digits; *at != '\0'; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    int digit = character <= 0xffff ? g_unichar_digit_value(character) : -1;

    if (digit < 0)
      return SEQ_CLOVER_NUMBER_MALFORMED;
    overflow |= __builtin_mul_overflow(value, 10, &value);
    overflow |= __builtin_add_overflow(value, *text == '-' ? -digit : digit, &value);
  }
  if (overflow || (width == SEQ_CLOVER_INT32 && (value < G_MININT32 || value > G_MAXINT32)))
    return SEQ_CLOVER_NUMBER_TOO_WIDE;
  *out_value = value;
  return SEQ_CLOVER_NUMBER_OK;
}
