#include "seqfile/format/code/seq-code-file-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-limits-private.h"

/* Calls are ASCII, so the bytes serve as they are in every encoding but UTF-16. */
static const char *
encoding_of(GBytes *bytes)
{
  const char *data = g_bytes_get_size(bytes) > 0 ? g_bytes_get_data(bytes, NULL) : "";

  if (g_str_has_prefix(data, "\xFF\xFE"))
    return "UTF-16LE";
  return g_str_has_prefix(data, "\xFE\xFF") ? "UTF-16BE" : NULL;
}

static gpointer
parse_code_file(const char *path, const char *label, GBytes *bytes, GError **error)
{
  g_autoptr(SeqSource) source = seq_source_new(path, label, bytes, encoding_of(bytes), error);
  SeqCodeFile *self;

  if (source == NULL)
    return NULL;
  if (strlen(source->text) != source->length) {
    seq_fail(error, SEQ_ERROR_MALFORMED, _("%s is not a text file"), label);
    return NULL;
  }
  self = g_new(SeqCodeFile, 1);
  self->mentions = seq_mentions_in_code(source->text, source->length);
  self->source = g_steal_pointer(&source);
  return self;
}

static void
free_code_file(gpointer data)
{
  SeqCodeFile *self = data;

  g_array_unref(self->mentions);
  seq_source_unref(self->source);
  g_free(self);
}

const SeqParser seq_code_file_parser = { SEQ_LIMIT_SMALL_FILE_BYTES, parse_code_file, free_code_file };

/* Such as "transform", "denormalize", "genericTransform" or "inputMapping". */
static gboolean
is_about_code(const char *name, gsize length)
{
  static const char *const stems[] = { "ransform", "enerate", "ormalize", "artition", "apping", "unnable" };

  for (guint i = 0; i < G_N_ELEMENTS(stems); i++) {
    gsize stem = strlen(stems[i]);

    if (length >= stem && memcmp(name + length - stem, stems[i], stem) == 0)
      return TRUE;
  }
  return FALSE;
}

SeqSettingKind
seq_setting_kind_of(const char *name, gsize length)
{
  SeqToken token = { SEQ_TOKEN_WORD, name, name + length };
  const char *suffix;

  if ((length > 3 && memcmp(name, "gui", 3) == 0) || seq_token_is(token, "id") ||
      seq_token_is(token, "type") || seq_token_is(token, "enabled") || seq_token_is(token, "fileURL"))
    return SEQ_SETTING_INERT;
  if (seq_token_is(token, "sequenceFields"))
    return SEQ_SETTING_FIELD_LIST;
  if ((suffix = seq_text_find(name, token.end, "URL", 0)) != NULL)
    return is_about_code(name, (gsize)(suffix - name)) ? SEQ_SETTING_CODE_URL : SEQ_SETTING_INERT;
  if ((suffix = seq_text_find(name, token.end, "Class", 0)) != NULL &&
      is_about_code(name, (gsize)(suffix - name)))
    return SEQ_SETTING_CLASS;
  return is_about_code(name, length) ? SEQ_SETTING_CODE : SEQ_SETTING_OTHER;
}
