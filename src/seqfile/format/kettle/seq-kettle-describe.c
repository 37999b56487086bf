/* What a step will do, in words. */
#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-number.h"
#include "seqfile/format/kettle/seq-kettle-counter-private.h"
#include "seqfile/format/kettle/seq-kettle-step-private.h"

#define NAMED_AT_MOST 3
#define TURNS 3

static gboolean
is_kind(SeqSequence *sequence, const char *kind)
{
  return g_strcmp0(seq_fields_get(sequence->resolved, SEQ_FIELD_KIND), kind) == 0;
}

char *
seq_kettle_name_some(GPtrArray *names)
{
  GString *text = g_string_new(NULL);
  guint total = names->len;
  guint named = MIN(total, NAMED_AT_MOST);

  for (guint i = 0; i < named; i++) {
    g_string_append(text, i > 0 ? ", " : "");
    g_string_append_printf(text, _("“%s”"), (const char *)g_ptr_array_index(names, i));
  }
  if (total > named)
    g_string_append_printf(text, g_dngettext(GETTEXT_PACKAGE, " and %u more", " and %u more", total - named),
                           total - named);
  return g_string_free(text, FALSE);
}

char *
seq_kettle_name_steps(GPtrArray *sequences, SeqSequence *except)
{
  g_autoptr(GPtrArray) names = g_ptr_array_new();

  for (guint i = 0; i < sequences->len; i++) {
    if (g_ptr_array_index(sequences, i) != except)
      g_ptr_array_add(names, ((SeqSequence *)g_ptr_array_index(sequences, i))->id);
  }
  return seq_kettle_name_some(names);
}

char *
seq_kettle_describe_sharing(SeqSequence *sequence, GPtrArray *users, SeqSequence *original)
{
  g_autofree char *others = users != NULL ? seq_kettle_name_steps(users, original) : NULL;
  gboolean is_named = seq_fields_is_filled(sequence->resolved, SEQ_FIELD_COUNTER);

  if (others == NULL || others[0] == '\0')
    return NULL;
  for (guint i = 0; i < users->len; i++) {
    SeqSequence *other = g_ptr_array_index(users, i);

    if (other == original)
      continue;
    if (seq_kettle_settings_differ(sequence, other))
      return g_strdup_printf(
          g_str_equal(sequence->format, SEQ_FORMAT_HOP)
              ? _("Shares its counter with “%s”, which has another start, increment or maximum. Hop takes "
                  "those "
                  "of whichever starts first. Make them equal, or give the steps different counter names.")
              : _("Shares its counter with “%s”, which has another start, increment or maximum. Pentaho "
                  "refuses "
                  "to start. Make them equal, or give the steps different counter names."),
          other->id);
    is_named = is_named && seq_fields_is_filled(other->resolved, SEQ_FIELD_COUNTER);
  }
  if (is_named)
    return g_strdup_printf(_("Shares its counter with %s, so no number repeats among them."), others);
  return g_strdup_printf(
      _("Splits one run of numbers with %s, since a step without a counter name counts under the "
        "name of its value. Give the steps different counter names, or the same one if this "
        "is meant."),
      others);
}

char *
seq_kettle_describe_origin(SeqSequence *sequence, const char *key)
{
  const char *origin = seq_kettle_get_origin(sequence, key);
  const char *value = seq_fields_get(sequence->resolved, key);

  if (origin == NULL)
    return NULL;
  /* Translators: a value, then such as "TARGET_DB from kettle.properties" */
  return g_strdup_printf(_("Resolves to “%s” (%s)."), value != NULL ? value : "", origin);
}

char *
seq_kettle_describe_range(SeqSequence *sequence)
{
  const SeqDefinition *definition = sequence->definition;
  const char *start = seq_fields_get(sequence->resolved, SEQ_FIELD_START);
  g_autofree char *count = NULL;
  guint64 left;

  if (!definition->has_max || definition->step == 0 || start == NULL ||
      !seq_fields_is_filled(sequence->resolved, SEQ_FIELD_STEP))
    return NULL;
  left = seq_definition_count_left(definition, definition->start);
  count = g_strdup_printf("%" G_GUINT64_FORMAT, left);
  if (seq_definition_cycles(definition))
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE,
                                       "After %s row of a run, the numbers silently repeat from %s.",
                                       "After %s rows of a run, the numbers silently repeat from %s.", left),
                           count, start);
  return g_strdup_printf(
      g_dngettext(
          GETTEXT_PACKAGE,
          "The maximum is not ahead of the start, so it is ignored. After %s row the sign silently flips.",
          "The maximum is not ahead of the start, so it is ignored. After %s rows the sign silently flips.",
          left),
      count);
}

char *
seq_kettle_describe_restart(SeqSequence *sequence)
{
  const char *keys = seq_fields_get(sequence->resolved, SEQ_FIELD_KEYS);

  if (!is_kind(sequence, SEQ_KIND_GROUP))
    return NULL;
  if (keys != NULL)
    return g_strdup_printf(
        _("Restarts when a row differs from the one before in: %s. Sort the rows by that first."), keys);
  if (seq_fields_is_filled(sequence->definition->settings, SEQ_SETTING_RESTART_ON_ALL))
    return g_strdup(
        _("No field is named, so it restarts when a row differs from the one before in any field."));
  return g_strdup(_("No field is named, so all rows are one group."));
}

char *
seq_kettle_describe_server(SeqSequence *sequence)
{
  if (!is_kind(sequence, SEQ_KIND_SERVER))
    return NULL;
  return g_strdup(
      _("The server keeps the position, which cannot be read from here. For ids that are unique across "
        "machines without such a server, create a shared sequence of the kind “repository” on PostgreSQL "
        "or MariaDB."));
}

static char *
describe_copies(SeqSequence *sequence)
{
  const char *copies = seq_fields_get(sequence->resolved, SEQ_RESOLVED_COPIES);

  if (copies == NULL)
    return NULL;
  if (is_kind(sequence, SEQ_KIND_GROUP))
    return g_strdup_printf(
        _("%s copies each count the rows that they get, so numbers can repeat within a group."), copies);
  return g_strdup_printf(_("%s copies share one counter, so no number repeats among them."), copies);
}

/* The first numbers of each step in a run where they draw in turn. */
static char *
describe_turns(GPtrArray *users)
{
  g_autoptr(SeqKettleRun) run = seq_kettle_run_new();
  g_autoptr(GString) text = g_string_new(NULL);
  gint64 values[NAMED_AT_MOST][TURNS];

  if (users == NULL || users->len < 2 || users->len > NAMED_AT_MOST)
    return NULL;
  for (guint i = 0; i < users->len * TURNS; i++) {
    if (!seq_kettle_run_next(run, g_ptr_array_index(users, i % users->len),
                             &values[i % users->len][i / users->len], NULL))
      return NULL;
  }
  for (guint i = 0; i < users->len; i++) {
    g_string_append_printf(text, "%s%s: ", i > 0 ? "\n" : "",
                           ((SeqSequence *)g_ptr_array_index(users, i))->id);
    for (guint turn = 0; turn < TURNS; turn++)
      g_string_append_printf(text, "%" G_GINT64_FORMAT ", ", values[i][turn]);
    g_string_append(text, "…");
  }
  return g_strdup(text->str);
}

static void
take_fact(SeqFields *facts, const char *title, char *text)
{
  seq_fields_set(facts, title, text);
  g_free(text);
}

static void
add_settings(SeqFields *facts, SeqSequence *sequence)
{
  g_auto(GStrv) keys = seq_kettle_dup_form_keys(sequence->fields);

  for (guint i = 0; keys[i] != NULL; i++) {
    const char *written = seq_fields_get(sequence->fields, keys[i]);
    g_autofree char *origin = seq_kettle_describe_origin(sequence, keys[i]);

    if (written != NULL && !g_str_equal(keys[i], SEQ_FIELD_KEYS))
      take_fact(facts, seq_kettle_get_field_label(keys[i]), g_strjoin("\n", written, origin, NULL));
  }
}

/**
 * seq_kettle_describe:
 * @sequence: a step
 * @siblings: (element-type SeqSequence): all the sequences of its file
 *
 * Tells the step's settings, where their variables come from, how many rows it can number, and who else
 * draws from its counter.
 *
 * Returns: (transfer full): texts by their titles, both translated
 */
SeqFields *
seq_kettle_describe(SeqSequence *sequence, GPtrArray *siblings)
{
  g_autoptr(GHashTable) counters = seq_kettle_group_by_counter(siblings);
  GPtrArray *users = seq_kettle_lookup_counter(counters, sequence);
  SeqSequence *twin =
      sequence->ordinal < siblings->len ? g_ptr_array_index(siblings, sequence->ordinal) : NULL;
  SeqFields *facts = seq_fields_new();

  add_settings(facts, sequence);
  take_fact(facts, _("Rows left"), seq_kettle_describe_range(sequence));
  take_fact(facts, _("Groups"), seq_kettle_describe_restart(sequence));
  take_fact(facts, _("Position"), seq_kettle_describe_server(sequence));
  take_fact(facts, _("Copies"), describe_copies(sequence));
  take_fact(facts, _("Shared counter"), seq_kettle_describe_sharing(sequence, users, twin));
  take_fact(facts, _("If they draw in turn"), describe_turns(users));
  return facts;
}
