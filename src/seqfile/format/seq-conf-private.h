/* seqedit.conf, a project's own settings: "[seqedit] version=1", then a group "[TYPE NAME]" for each thing.
 * A "[context NAME]" may hold "protected=true" and "parameter.X=value". */
#pragma once

#include "seqfile/format/seq-document-private.h"
#include "seqfile/format/seq-key-file-private.h"

#define SEQ_CONF_NAME "seqedit.conf"
#define SEQ_CONF_CONTEXT "context"
#define SEQ_CONF_PARAMETER_PREFIX "parameter."

/* An absent file reads as an empty one. The result lives as long as the loader. */
const SeqKeyFile *seq_conf_load(SeqLoader *loader, const char *root, GError **error);

/* The same for a document's project, noted as one of its inputs. */
const SeqKeyFile *seq_conf_load_for(SeqDocument *document, GError **error);

/* The NAME of each "[TYPE NAME]", in file order. */
GStrv seq_conf_dup_names(const SeqKeyFile *conf, const char *type);
gboolean seq_conf_has(const SeqKeyFile *conf, const char *type, const char *name);
SeqFields *seq_conf_dup_group(const SeqKeyFile *conf, const char *type, const char *name);
/* Refuses a key that is none of those `known`, with its line. Returns FALSE. */
gboolean seq_conf_fail_key(const SeqKeyFile *conf, const char *type, const char *name, const char *key,
                           const char *known, GError **error);

/* As seq_key_file_update(); a new file also gets its version. NULL `changes` remove the group. */
gboolean seq_conf_update(const SeqKeyFile *conf, const char *type, const char *name, const SeqFields *changes,
                         SeqEdits *edits, GError **error);

/* The same, and drops the keys that `settings` lack. */
gboolean seq_conf_replace(const SeqKeyFile *conf, const char *type, const char *name,
                          const SeqFields *settings, SeqEdits *edits, GError **error);

gboolean seq_conf_is_context_key(const char *key);
/* A context's settings, to work in it: an unknown key is an error. */
SeqFields *seq_conf_dup_context(const SeqKeyFile *conf, const char *name, GError **error);
/* Unless that is plainly off. */
gboolean seq_conf_is_protected(const SeqKeyFile *conf, const char *context);

/* The parameters that beat a document's own: those given at launch, then the context's. */
SeqFields *seq_conf_dup_overrides(SeqDocument *document, GError **error);
