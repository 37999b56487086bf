#include "seqfile/format/kettle/seq-kettle-keys-private.h"

/* Reads one name into `name`, and returns where it ends. */
static const char *
read_name(const char *at, GString *name)
{
  gsize kept = 0;

  for (; *at != '\0' && *at != ','; at++) {
    gboolean escaped = *at == '\\' && at[1] != '\0';

    at += escaped;
    if (escaped || *at != ' ' || name->len > 0)
      g_string_append_c(name, *at);
    if (escaped || *at != ' ')
      kept = name->len;
  }
  g_string_truncate(name, kept);
  return at;
}

GStrv
seq_kettle_split_keys(const char *text)
{
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();

  for (const char *at = text != NULL ? text : ""; *at != '\0'; at += *at == ',') {
    g_autoptr(GString) name = g_string_new(NULL);

    at = read_name(at, name);
    if (name->len > 0)
      g_strv_builder_add(names, name->str);
  }
  return g_strv_builder_end(names);
}

char *
seq_kettle_join_keys(const char *const *names)
{
  GString *text = g_string_new(NULL);

  for (; *names != NULL; names++) {
    g_string_append(text, text->len > 0 ? ", " : "");
    for (const char *at = *names; *at != '\0'; at++) {
      if (*at == ',' || *at == '\\' || (*at == ' ' && (at == *names || at[1] == '\0')))
        g_string_append_c(text, '\\');
      g_string_append_c(text, *at);
    }
  }
  return g_string_free(text, FALSE);
}
