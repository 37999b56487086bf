/* What the commands of ctl_database_commands run. */
#pragma once

#include "cli/ctl-call.h"
#include "cli/ctl-output.h"

/* A list that is built both as a table and as JSON, and printed as one of them. */
typedef struct {
  JsonBuilder *json; /* inside the array */
  GPtrArray *rows;
} CtlReport;

void ctl_report_begin(CtlReport *self, const char *member, const char *const *header);
/* `if_empty` is told in place of a table without rows. */
void ctl_report_print(CtlReport *self, CtlCall *call, const char *alignment, const char *if_empty);
void ctl_report_clear(CtlReport *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CtlReport, ctl_report_clear)

/* The connection that the first argument stands for in the context. */
SeqConnection *ctl_call_find_connection(CtlCall *call, SeqProject **out_project, GError **error);

/* Each option that is given, as the field of its name. `options` ends with NULL. */
SeqFields *ctl_call_dup_fields(CtlCall *call, const char *const *options);

gboolean ctl_run_db_add(CtlCall *call, GError **error);
gboolean ctl_run_db_set(CtlCall *call, GError **error);
gboolean ctl_run_db_remove(CtlCall *call, GError **error);
gboolean ctl_run_db_import(CtlCall *call, GError **error);
gboolean ctl_run_db_connections(CtlCall *call, GError **error);
gboolean ctl_run_db_password(CtlCall *call, GError **error);
gboolean ctl_run_db_test(CtlCall *call, GError **error);
gboolean ctl_run_db_trust(CtlCall *call, GError **error);

gboolean ctl_run_db_schemas(CtlCall *call, GError **error);
gboolean ctl_run_db_list(CtlCall *call, GError **error);
gboolean ctl_run_db_create(CtlCall *call, GError **error);
gboolean ctl_run_db_drop(CtlCall *call, GError **error);
gboolean ctl_run_db_reset(CtlCall *call, GError **error);
gboolean ctl_run_db_expr(CtlCall *call, GError **error);
gboolean ctl_run_db_default(CtlCall *call, GError **error);
gboolean ctl_run_db_catch_up(CtlCall *call, GError **error);

gboolean ctl_run_convert(CtlCall *call, GError **error);
gboolean ctl_run_catch_up(CtlCall *call, GError **error);
gboolean ctl_run_key_column(CtlCall *call, GError **error);

gboolean ctl_run_context_list(CtlCall *call, GError **error);
gboolean ctl_run_context_add(CtlCall *call, GError **error);
gboolean ctl_run_context_set(CtlCall *call, GError **error);
gboolean ctl_run_context_remove(CtlCall *call, GError **error);
gboolean ctl_run_values(CtlCall *call, GError **error);
