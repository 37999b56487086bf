/* Our own key files (.sequence, seqedit.conf), with the place of each line, since edits are splices. A value
 * has no escapes, so a Windows path is what it seems. A header's first word, and a key up to its first dot,
 * may be in any letter case, and come out in lower case. */
#pragma once

#include "seqfile/base/seq-edits-private.h"
#include "seqfile/model/seq-fields.h"

/* In a key file or a properties file. Each costs far more memory than a short line has bytes. */
#define SEQ_SETTINGS_AT_MOST 1000000
gboolean seq_fail_too_many_settings(const char *label, GError **error);

typedef struct {
  SeqSource *source;
  GPtrArray *names;   /* of the groups, in file order */
  GHashTable *groups; /* private */
} SeqKeyFile;

/* NULL `bytes` give an empty file that does not exist yet. */
SeqKeyFile *seq_key_file_parse(const char *path, const char *label, GBytes *bytes, GError **error);
void seq_key_file_free(SeqKeyFile *self);

/* Refuses a "version" in the group that is later than `newest`, or no number. */
gboolean seq_key_file_check_version(const SeqKeyFile *self, const char *group, guint newest, GError **error);

gboolean seq_key_file_has_group(const SeqKeyFile *self, const char *group);
/* A group's values without blanks around them; empty if there is no such group. */
SeqFields *seq_key_file_dup_group(const SeqKeyFile *self, const char *group);

/* Where a key's line starts, or with a NULL `key` its group's; 0 if it is absent. */
gsize seq_key_file_locate(const SeqKeyFile *self, const char *group, const char *key);

/* Sets keys, and removes those with an empty value; adds the group if needed. Once a group and plan. */
gboolean seq_key_file_update(const SeqKeyFile *self, const char *group, const SeqFields *changes,
                             SeqEdits *edits, GError **error);
void seq_key_file_remove_group(const SeqKeyFile *self, const char *group, SeqEdits *edits);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(SeqKeyFile, seq_key_file_free)
