#include "cli/database/ctl-database.h"

#include <glib/gi18n-lib.h>

void
ctl_report_begin(CtlReport *self, const char *member, const char *const *header)
{
  self->json = json_builder_new();
  self->rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
  g_ptr_array_add(self->rows, g_strdupv((char **)header));
  json_builder_begin_array(json_builder_set_member_name(json_builder_begin_object(self->json), member));
}

void
ctl_report_print(CtlReport *self, CtlCall *call, const char *alignment, const char *if_empty)
{
  if (ctl_call_has(call, "json"))
    ctl_print_json(json_builder_end_object(json_builder_end_array(self->json)));
  else if (self->rows->len > 1)
    ctl_print_table(self->rows, alignment);
  else
    ctl_tell("%s", if_empty);
}

void
ctl_report_clear(CtlReport *self)
{
  g_clear_object(&self->json);
  g_clear_pointer(&self->rows, g_ptr_array_unref);
}

SeqConnection *
ctl_call_find_connection(CtlCall *call, SeqProject **out_project, GError **error)
{
  *out_project = ctl_call_get_project(call, NULL, error);
  return *out_project != NULL ? seq_project_find_connection(*out_project, call->arguments[0], error) : NULL;
}

SeqFields *
ctl_call_dup_fields(CtlCall *call, const char *const *options)
{
  SeqFields *fields = seq_fields_new();

  for (; *options != NULL; options++)
    seq_fields_set(fields, *options, ctl_call_get(call, *options));
  return fields;
}

/* clang-format off */
#define OPTIONS(...) (const CtlOption[]){ __VA_ARGS__, { NULL } }

#define SCHEMA_OPTION { "schema", 0, "SCHEMA", N_("The schema, in its exact case") }

#define CONNECTION_OPTIONS \
  { "odbc", 0, "STRING", N_("An ODBC string, without a password") }, \
  { "type", 0, "TYPE", N_("Instead: postgresql, mariadb, sqlite, oracle, sqlserver or snowflake") }, \
  { "server", 0, "HOST", N_("With --type: the server") }, \
  { "port", 0, "N", N_("With --type: the port") }, \
  { "database", 0, "NAME", N_("With --type: the database, or SQLite’s file") }, \
  { "user", 0, "NAME", N_("With --type: the user") }, \
  { "timeout", 0, "SECONDS", N_("How long one call may take; 30 unless given") }

#define CONTEXT_OPTIONS \
  { "connection", 0, "LOGICAL=REAL", N_("Map a connection; nothing after “=” drops the mapping") }, \
  { "schema", 0, "LOGICAL=REAL", N_("Map a schema") }, \
  { "override", 0, "NAME=VALUE", N_("Override a parameter") }, \
  { "protected", 0, NULL, N_("Ask for its name before drawing, moving, resetting or dropping") }

const CtlCommand ctl_database_commands[] = {
  { "convert", "REF", 1, 1, CTL_CHANGES,
    N_("Give a sequence another kind, going on from the same position"),
    "seqctl convert graph/load.grf#line_no --kind file --dry-run",
    OPTIONS({ "kind", 0, "KIND", N_("repository, table, native, file or counter") },
            { "connection", 0, "NAME", N_("The database connection") },
            SCHEMA_OPTION,
            { "object", 0, "NAME", N_("For native: the database’s sequence") },
            { "table", 0, "NAME", N_("For table: the table") },
            { "column", 0, "NAME", N_("For table: the column with the last value given") },
            { "filter", 0, "SQL", N_("For table: the condition that selects one row") },
            { "file", 0, "URL", N_("For file: the state file") },
            { "max", 0, "N", N_("For counter: the value after which it cycles") },
            { "start", 0, "N", N_("Where a reset goes") },
            { "step", 0, "N", N_("The difference between neighbours") },
            { "cached", 0, "N", N_("How many values a generator reserves at a time") },
            { "to", 0, "FILE", N_("The .sequence or .cfg that replaces its file") }),
    ctl_run_convert },
  { "catch-up", "[PATH...]", 0, CTL_MANY, CTL_CHANGES | CTL_REPORTS,
    N_("Move every sequence past the keys in its key column"),
    "seqctl catch-up --dry-run", NULL, ctl_run_catch_up },
  { "key-column", "REF", 1, 1, CTL_CHANGES,
    N_("Show or forget the key column that “advance --past-column” remembered"),
    "seqctl key-column seq/orders.cfg",
    OPTIONS({ "forget", 0, NULL, N_("Forget it") }), ctl_run_key_column },
  { "values", "[REF...]", 0, CTL_MANY, CTL_REPORTS,
    N_("Show next values in every context"),
    "seqctl values seq/orders.cfg", NULL, ctl_run_values },

  { "context list", "", 0, 0, CTL_REPORTS,
    N_("List the project’s contexts"),
    "seqctl context list", NULL, ctl_run_context_list },
  { "context add", "NAME", 1, 1, CTL_CHANGES,
    N_("Add a context, such as test or production"),
    "seqctl context add staging --schema sales=sales_staging --override STATE_DIR=/srv/seq",
    OPTIONS(CONTEXT_OPTIONS), ctl_run_context_add },
  { "context set", "NAME", 1, 1, CTL_CHANGES,
    N_("Change a context"),
    "seqctl context set production --connection warehouse=warehouse-live --protected",
    OPTIONS(CONTEXT_OPTIONS, { "unprotected", 0, NULL, N_("Lift the protection") }), ctl_run_context_set },
  { "context remove", "NAME", 1, 1, CTL_CHANGES,
    N_("Remove a context"),
    "seqctl context remove staging", NULL, ctl_run_context_remove },

  { "db add", "NAME", 1, 1, CTL_CHANGES,
    N_("Add a connection, and trust it"),
    "seqctl db add warehouse --type postgresql --server db1 --database shop --user etl\n"
    "seqctl db add archive --odbc 'DSN=archive;Uid=etl'",
    OPTIONS(CONNECTION_OPTIONS, { "global", 0, NULL, N_("Keep it with your global sequences") }), ctl_run_db_add },
  { "db set", "NAME", 1, 1, CTL_CHANGES,
    N_("Change a connection"),
    "seqctl db set warehouse --server db2",
    OPTIONS(CONNECTION_OPTIONS), ctl_run_db_set },
  { "db remove", "NAME", 1, 1, CTL_CHANGES,
    N_("Remove a connection"),
    "seqctl db remove archive", NULL, ctl_run_db_remove },
  { "db import", "GRAPH", 1, 1, CTL_CHANGES,
    N_("Add a graph’s JDBC connections, without their passwords"),
    "seqctl db import graph/load.grf --dry-run", NULL, ctl_run_db_import },
  { "db connections", "", 0, 0, CTL_REPORTS,
    N_("List the connections, without connecting"),
    "seqctl db connections", NULL, ctl_run_db_connections },
  { "db password", "CONNECTION", 1, 1, 0,
    N_("Save a password in the keyring, from the terminal or standard input"),
    "seqctl db password warehouse",
    OPTIONS({ "forget", 0, NULL, N_("Delete it from the keyring") }), ctl_run_db_password },
  { "db test", "CONNECTION", 1, 1, 0,
    N_("Connect, and print the database’s version"),
    "seqctl db test warehouse", NULL, ctl_run_db_test },
  { "db trust", "[CONNECTION | REF]...", 0, CTL_MANY, CTL_CHANGES,
    N_("Show and trust connections and filters that came with the files"),
    "seqctl db trust --dry-run", NULL, ctl_run_db_trust },

  { "db schemas", "CONNECTION", 1, 1, CTL_REPORTS,
    N_("List a database’s schemas"),
    "seqctl db schemas warehouse", NULL, ctl_run_db_schemas },
  { "db list", "CONNECTION", 1, 1, CTL_REPORTS,
    N_("List a database’s sequences with their next values, drawing nothing"),
    "seqctl db list warehouse --schema sales",
    OPTIONS(SCHEMA_OPTION), ctl_run_db_list },
  { "db create", "CONNECTION [SCHEMA.]NAME", 2, 2, CTL_CHANGES,
    N_("Create a sequence in a database"),
    "seqctl db create warehouse sales.order_id --start 1000",
    OPTIONS(SCHEMA_OPTION,
            { "start", 0, "N", N_("The first value") },
            { "step", 0, "N", N_("The increment") },
            { "min", 0, "N", N_("The lowest value") },
            { "max", 0, "N", N_("The highest value") },
            { "cached", 0, "N", N_("How many values the database keeps in memory") },
            { "cycle", 0, NULL, N_("Begin again after the last value, and so repeat numbers") }),
    ctl_run_db_create },
  { "db drop", "CONNECTION [SCHEMA.]NAME", 2, 2, CTL_CHANGES,
    N_("Drop a database’s sequence"),
    "seqctl db drop warehouse sales.order_id --dry-run",
    OPTIONS(SCHEMA_OPTION), ctl_run_db_drop },
  { "db reset", "CONNECTION [SCHEMA.]NAME", 2, 2, CTL_CHANGES,
    N_("Restart a database’s sequence"),
    "seqctl db reset warehouse sales.order_id --to 5000",
    OPTIONS(SCHEMA_OPTION, { "to", 0, "N", N_("The next value; the start unless given") }), ctl_run_db_reset },
  { "db expr", "CONNECTION [SCHEMA.]NAME", 2, 2, 0,
    N_("Print the SQL that draws from a database’s sequence"),
    "seqctl db expr warehouse sales.order_id",
    OPTIONS(SCHEMA_OPTION), ctl_run_db_expr },
  { "db default", "CONNECTION [SCHEMA.]NAME TABLE.COLUMN", 3, 3, CTL_CHANGES,
    N_("Make a database’s sequence a column’s default"),
    "seqctl db default warehouse sales.order_id orders.id",
    OPTIONS(SCHEMA_OPTION), ctl_run_db_default },
  { "db catch-up", "CONNECTION", 1, 1, CTL_CHANGES | CTL_REPORTS,
    N_("Move a database’s sequences past the columns that use them"),
    "seqctl db catch-up warehouse --schema sales --dry-run",
    OPTIONS(SCHEMA_OPTION), ctl_run_db_catch_up },
  { NULL },
};
/* clang-format on */
