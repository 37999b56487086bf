/* The connections in seqedit.conf, as "[connection NAME]" with "odbc" and "timeout", and how a context maps
 * logical names to real ones. */
#pragma once

#include "seqfile/format/seq-conf-private.h"
#include "seqfile/store/database/seq-connection.h"

#define SEQ_CONF_CONNECTION "connection"

/* The value of "TYPE.NAME" in the loader's context, or else `name` itself. */
char *seq_conf_map_name(SeqLoader *loader, const SeqKeyFile *conf, const char *type, const char *name,
                        GError **error);
/* Whether `context` maps `logical`, or with NULL any name, to that real connection. */
gboolean seq_conf_maps_connection(const SeqKeyFile *conf, const char *context, const char *logical,
                                  const char *real);
/* A protected context that maps a name to the connection, provided that no unprotected one does; or NULL. */
char *seq_conf_dup_protector(const SeqKeyFile *conf, const char *real);
/* Fails for such a connection unless the loader's context is protected, since nothing would ask for a name. */
gboolean seq_conf_check_reach(SeqLoader *loader, const SeqKeyFile *conf, const char *real, GError **error);

/* The project's connection of that real name, or else the user's global one. `conf` is that of `root`. */
SeqConnection *seq_conf_load_connection(SeqLoader *loader, const SeqKeyFile *conf, const char *root,
                                        const char *name, GError **error);

/* The same for a logical name. */
SeqConnection *seq_conf_find_connection(SeqLoader *loader, const SeqKeyFile *conf, const char *root,
                                        const char *name, GError **error);
