#include "seqfile/format/own/seq-own-kinds-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error.h"
#include "seqfile/base/seq-number.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/format/own/seq-database-conf-private.h"
#include "seqfile/store/database/seq-connection-private.h"
#include "seqfile/store/database/seq-database-definition-private.h"
#include "seqfile/store/database/seq-sql-text-private.h"

static const char *
get(SeqSequence *sequence, const char *field)
{
  const char *value = seq_fields_get(sequence->resolved, field);

  return value != NULL ? value : "";
}

static void
add_error(SeqSequence *sequence, const char *field, const GError *error)
{
  SeqProblemKind kind = SEQ_PROBLEM_INVALID_DEFINITION;

  if (g_error_matches(error, SEQ_ERROR, SEQ_ERROR_UNRESOLVED))
    kind = SEQ_PROBLEM_UNRESOLVED_PARAMETER;
  else if (g_str_equal(field, SEQ_FIELD_CONNECTION))
    kind = SEQ_PROBLEM_MISSING_CONNECTION;
  seq_sequence_add_problem(sequence, kind, field, TRUE, "%s", error->message);
}

/* A field that is written but cannot be resolved has its problem already. */
static gboolean
require(SeqSequence *sequence, const char *field)
{
  if (*get(sequence, field) != '\0')
    return TRUE;
  if (!seq_fields_is_filled(sequence->fields, field) || seq_fields_get(sequence->resolved, field) != NULL)
    seq_sequence_add_invalid(sequence, field, _("a sequence of the kind “%s” needs its %s"),
                             sequence->definition->kind, field);
  return FALSE;
}

static gboolean
is_resolved(SeqSequence *sequence, const char *field)
{
  return !seq_fields_is_filled(sequence->fields, field) || seq_fields_get(sequence->resolved, field) != NULL;
}

static void
define_counter(SeqDocument *document, SeqSequence *sequence)
{
  sequence->persistent = FALSE;
}

static void
define_file(SeqDocument *document, SeqSequence *sequence)
{
  g_autofree char *url = g_strdelimit(g_strdup(get(sequence, SEQ_FIELD_FILE)), "\\", '/');
  g_autoptr(GError) error = NULL;
  g_autofree char *path = NULL;

  if (!require(sequence, SEQ_FIELD_FILE))
    return;
  /* Taken as it stands, that would be a new state file, which starts again. */
  if (g_regex_match_simple("^[\"']|\\s[#;]\\s", url, 0, 0)) {
    seq_sequence_add_invalid(sequence, SEQ_FIELD_FILE,
                             _("write the path without quotes, and a comment on a line of its own"));
    return;
  }
  if ((path = seq_document_resolve_url(document, url, &error)) == NULL) {
    add_error(sequence, SEQ_FIELD_FILE, error);
    return;
  }
  seq_fields_set(sequence->resolved, SEQ_FIELD_FILE, path);
  seq_definition_set_state_file(sequence->definition, path, seq_path_relative(document->root, path));
  g_free(sequence->definition->store_key);
  sequence->definition->store_key = seq_path_real(path);
}

/* Where a database kind lives in the current context. */
typedef struct {
  SeqConnection *connection;
  char *schema;
  char *name; /* escaped */
} Place;

static void
place_clear(Place *place)
{
  g_clear_object(&place->connection);
  g_free(place->schema);
  g_free(place->name);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Place, place_clear)

/* `field` (nullable) has the name of the table or object. */
static gboolean
find_place(SeqDocument *document, SeqSequence *sequence, const char *field, Place *place)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *schema = NULL;
  g_autofree char *name = NULL;
  const SeqKeyFile *conf = NULL;

  if (require(sequence, SEQ_FIELD_CONNECTION) && (conf = seq_conf_load_for(document, &error)) != NULL)
    place->connection = seq_conf_find_connection(document->loader, conf, document->root,
                                                 get(sequence, SEQ_FIELD_CONNECTION), &error);
  /* It keeps its store all the same, so that an edit knows which position it leaves. */
  if (place->connection != NULL)
    seq_conf_check_reach(document->loader, conf, place->connection->name, &error);
  if (error != NULL)
    add_error(sequence, SEQ_FIELD_CONNECTION, error);
  g_clear_error(&error);
  if (field != NULL && !require(sequence, field))
    return FALSE;
  if (!seq_sql_name_resolve(get(sequence, SEQ_FIELD_SCHEMA), field != NULL ? get(sequence, field) : "-",
                            &schema, &name, &error))
    add_error(sequence, field != NULL ? field : SEQ_FIELD_SCHEMA, error);
  if (error != NULL || place->connection == NULL || !is_resolved(sequence, SEQ_FIELD_SCHEMA))
    return FALSE;
  if ((place->schema = seq_conf_map_name(document->loader, conf, SEQ_FIELD_SCHEMA, schema, &error)) == NULL)
    add_error(sequence, SEQ_FIELD_SCHEMA, error);
  place->name = seq_sql_name_escape(name);
  return error == NULL;
}

static void
define_repository(SeqDocument *document, SeqSequence *sequence)
{
  g_autofree char *uuid = g_ascii_strdown(get(sequence, SEQ_FIELD_UUID), -1);
  g_auto(Place) place = { 0 };

  if (!g_uuid_string_is_valid(uuid)) {
    seq_sequence_add_invalid(
        sequence, SEQ_FIELD_UUID,
        _("its uuid, which names its row in the repository, is missing or damaged; restore that line"));
    return;
  }
  if (seq_fields_is_filled(sequence->fields, SEQ_FIELD_CONNECTION)) {
    if (!find_place(document, sequence, NULL, &place))
      return;
  } else if (seq_fields_is_filled(sequence->fields, SEQ_FIELD_SCHEMA)) {
    seq_sequence_add_invalid(sequence, SEQ_FIELD_SCHEMA, _("a schema needs a connection"));
    return;
  } else {
    place.connection = seq_connection_new_embedded(document->root);
  }
  seq_definition_set_repository(sequence->definition, place.connection, place.schema, uuid);
}

static void
define_table(SeqDocument *document, SeqSequence *sequence)
{
  const char *filter = get(sequence, SEQ_FIELD_FILTER);
  g_autoptr(GError) error = NULL;
  g_auto(Place) place = { 0 };
  gboolean sound = find_place(document, sequence, SEQ_FIELD_TABLE, &place);

  sound &= require(sequence, SEQ_FIELD_COLUMN) && is_resolved(sequence, SEQ_FIELD_FILTER);
  if (!seq_sql_check_filter(filter, &error))
    add_error(sequence, SEQ_FIELD_FILTER, error);
  else if (sound && seq_definition_set_table(sequence->definition, place.connection, place.schema, place.name,
                                             get(sequence, SEQ_FIELD_COLUMN), filter, NULL))
    seq_definition_require_trust(sequence->definition, document->root, get(sequence, SEQ_FIELD_CONNECTION));
}

static char *
dup_native_expression(SeqSequence *sequence, SeqLanguage language, GError **error)
{
  const SeqDefinition *definition = seq_sequence_get_definition(sequence, error);

  return definition != NULL ? seq_definition_dup_sql_expression(definition, error) : NULL;
}

static void
define_native(SeqDocument *document, SeqSequence *sequence)
{
  g_auto(Place) place = { 0 };

  sequence->dup_expression = dup_native_expression;
  if (find_place(document, sequence, SEQ_FIELD_OBJECT, &place))
    seq_definition_set_native(sequence->definition, place.connection, place.schema, place.name, NULL);
}

#define FIELDS(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define NUMBERS SEQ_FIELD_START, SEQ_FIELD_STEP, SEQ_FIELD_CACHED
#define IN_DATABASE SEQ_FIELD_CONNECTION, SEQ_FIELD_SCHEMA

const SeqOwnKind seq_own_kinds[] = {
  { SEQ_KIND_REPOSITORY, FIELDS(IN_DATABASE, SEQ_FIELD_UUID, NUMBERS), "1000", define_repository },
  { SEQ_KIND_TABLE, FIELDS(IN_DATABASE, SEQ_FIELD_TABLE, SEQ_FIELD_COLUMN, SEQ_FIELD_FILTER, NUMBERS), "1000",
    define_table },
  { SEQ_KIND_NATIVE, FIELDS(IN_DATABASE, SEQ_FIELD_OBJECT, SEQ_FIELD_CACHED), "1", define_native },
  { SEQ_KIND_FILE, FIELDS(SEQ_FIELD_FILE, NUMBERS), "1", define_file },
  { SEQ_KIND_COUNTER, FIELDS(SEQ_FIELD_START, SEQ_FIELD_STEP, SEQ_FIELD_MAX), "1", define_counter },
  { NULL },
};

const SeqOwnKind *
seq_own_kind_find(const char *name)
{
  for (const SeqOwnKind *kind = seq_own_kinds; kind->name != NULL && name != NULL; kind++) {
    if (g_ascii_strcasecmp(kind->name, name) == 0)
      return kind;
  }
  return NULL;
}

gboolean
seq_own_kind_has(const SeqOwnKind *self, const char *field)
{
  return g_str_equal(field, SEQ_FIELD_NAME) || g_str_equal(field, SEQ_FIELD_KIND) ||
         g_strv_contains(self->fields, field);
}

static void
resolve(SeqDocument *document, SeqSequence *sequence, const SeqOwnKind *kind, const char *field)
{
  const char *text = seq_fields_get(sequence->fields, field);
  g_autoptr(GError) error = NULL;
  g_autofree char *value = NULL;

  if (*text == '\0')
    return;
  if (kind != NULL && !seq_own_kind_has(kind, field)) {
    seq_sequence_add_invalid(sequence, field, _("a sequence of the kind “%s” has no “%s” setting"),
                             kind->name, field);
    return;
  }
  value = strstr(text, "${") != NULL ? seq_document_expand(document, text, &error) : g_strdup(text);
  if (error == NULL)
    seq_fields_set(sequence->resolved, field, g_strstrip(value));
  else
    add_error(sequence, field, error);
}

/* Returns whether the sequence has such a number. */
static gboolean
read_number(SeqSequence *sequence, const SeqOwnKind *kind, const char *field, const char *usual,
            gint64 *out_value)
{
  const char *text =
      seq_fields_is_filled(sequence->fields, field) ? seq_fields_get(sequence->resolved, field) : usual;
  g_autoptr(GError) error = NULL;
  g_autofree char *plain = NULL;

  if (text == NULL || !seq_own_kind_has(kind, field))
    return FALSE;
  if (seq_number_parse(text, out_value, &error))
    plain = seq_number_format(*out_value);
  else
    seq_sequence_add_invalid(sequence, field, "%s: %s", field, error->message);
  seq_fields_set(sequence->resolved, field, plain);
  return plain != NULL;
}

static void
read_numbers(SeqSequence *sequence, const SeqOwnKind *kind)
{
  SeqDefinition *definition = sequence->definition;

  definition->start = definition->step = definition->cached = 1;
  read_number(sequence, kind, SEQ_FIELD_START, "1", &definition->start);
  definition->initial = definition->start;
  if (read_number(sequence, kind, SEQ_FIELD_STEP, "1", &definition->step) && definition->step == 0)
    seq_sequence_add_invalid(sequence, SEQ_FIELD_STEP, _("a step of 0 would give one number for ever"));
  if (read_number(sequence, kind, SEQ_FIELD_CACHED, kind->cached, &definition->cached) &&
      (definition->cached < 0 || definition->cached > G_MAXINT32))
    seq_sequence_add_invalid(sequence, SEQ_FIELD_CACHED,
                             _("cached must be a whole number from 0 to 2147483647"));
  definition->has_max = read_number(sequence, kind, SEQ_FIELD_MAX, NULL, &definition->max);
}

static void
check_name(SeqSequence *sequence, const SeqOwnKind *kind)
{
  const char *name = get(sequence, SEQ_FIELD_NAME);

  if (require(sequence, SEQ_FIELD_NAME) && seq_own_kind_has(kind, SEQ_FIELD_CONNECTION) &&
      !g_regex_match_simple("^[\\p{L}\\p{M}\\p{N}_-]+$", name, G_REGEX_DOLLAR_ENDONLY, 0))
    seq_sequence_add_invalid(
        sequence, SEQ_FIELD_NAME,
        _("the name “%s” holds a blank or another separator; use letters, digits, “_” and “-”"), name);
}

void
seq_own_define(SeqDocument *document, SeqSequence *sequence)
{
  const char *written = seq_fields_get(sequence->fields, SEQ_FIELD_KIND);
  const SeqOwnKind *kind = seq_own_kind_find(written);

  for (guint i = 0; i < seq_fields_get_count(sequence->fields); i++)
    resolve(document, sequence, kind, seq_fields_get_key(sequence->fields, i));
  sequence->definition->name = g_strdup(seq_fields_get(sequence->resolved, SEQ_FIELD_NAME));
  sequence->persistent = TRUE;
  if (kind == NULL) {
    seq_sequence_add_invalid(sequence, SEQ_FIELD_KIND,
                             _("the kind must be repository, table, native, file or counter, not “%s”"),
                             written != NULL ? written : "");
    return;
  }
  sequence->definition->kind = kind->name;
  check_name(sequence, kind);
  read_numbers(sequence, kind);
  kind->define(document, sequence);
}
