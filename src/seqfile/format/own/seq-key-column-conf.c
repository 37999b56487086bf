#include "seqfile/format/own/seq-key-column-conf-private.h"

#include "seqfile/base/seq-path.h"

#define GROUP "key-column"

/* That of the shared file at `path` or, without one, the sequence's own. */
static char *
dup_group_name(SeqSequence *sequence, const char *path)
{
  g_autofree char *ref =
      path != NULL ? g_strdup(seq_path_relative(sequence->root, path)) : seq_sequence_dup_ref(sequence);

  return g_uri_escape_string(ref, "/#@ ", TRUE);
}

/* A link stands for its shared file. */
SeqFields *
seq_key_column_load(SeqLoader *loader, SeqSequence *sequence, GError **error)
{
  const SeqKeyFile *conf = seq_conf_load(loader, sequence->root, error);
  g_autofree char *name = dup_group_name(sequence, sequence->config_path);

  return conf != NULL ? seq_conf_dup_group(conf, GROUP, name) : NULL;
}

static gboolean
save_for(SeqLoader *loader, SeqSequence *sequence, const char *path, const SeqFields *column, SeqEdits *edits,
         GError **error)
{
  const SeqKeyFile *conf = seq_conf_load(loader, sequence->root, error);
  g_autofree char *name = dup_group_name(sequence, path);

  return conf != NULL && seq_conf_replace(conf, GROUP, name, column, edits, error);
}

gboolean
seq_key_column_save(SeqLoader *loader, SeqSequence *sequence, const SeqFields *column, SeqEdits *edits,
                    GError **error)
{
  return save_for(loader, sequence, sequence->config_path, column, edits, error);
}

/* Settings that cannot be read hold up no edit of a graph. */
static SeqFields *
load_if_any(SeqLoader *loader, SeqSequence *sequence)
{
  g_autoptr(SeqFields) column = seq_key_column_load(loader, sequence, NULL);

  return column != NULL && seq_fields_get_count(column) > 0 ? g_steal_pointer(&column) : NULL;
}

gboolean
seq_key_column_move(SeqLoader *loader, SeqSequence *sequence, const char *path, SeqEdits *edits,
                    GError **error)
{
  g_autoptr(SeqFields) column = load_if_any(loader, sequence);

  return column == NULL || (seq_key_column_save(loader, sequence, NULL, edits, error) &&
                            save_for(loader, sequence, path, column, edits, error));
}

gboolean
seq_key_column_embed(SeqLoader *loader, SeqSequence *link, SeqEdits *edits, GError **error)
{
  g_autoptr(SeqFields) column = load_if_any(loader, link);

  return column == NULL || save_for(loader, link, NULL, column, edits, error);
}
