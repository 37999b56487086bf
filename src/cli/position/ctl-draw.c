/* peek and next. */
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "cli/position/ctl-position.h"

/* As much as a pipe holds. */
#define BUFFER_BYTES (64 * 1024)
/* A counter that cycles has a run for each cycle, and no end to check for. */
#define CYCLING_BATCH 65536
/* How often one draw follows its sequence to another store. */
#define MOST_RELOADS 1000
#define PROGRESS_EVERY_US (100 * G_TIME_SPAN_MILLISECOND)

static void
print_position(SeqSequence *sequence, const SeqPosition *position)
{
  g_autoptr(JsonBuilder) json = json_builder_new();

  json_builder_begin_object(json);
  ctl_json_add_text(json, "name", seq_sequence_get_name(sequence));
  ctl_json_add_number(json, "next", position->next);
  ctl_json_add_flag(json, "stored", position->exists);
  ctl_json_add_flag(json, "exact", position->exact);
  ctl_json_add_flag(json, "in_use", position->in_use);
  json_builder_end_object(json);
  ctl_print_json(json);
}

static SeqSequence *
find_and_peek(CtlCall *call, SeqPosition *out_position, GError **error)
{
  g_autoptr(SeqSequence) sequence = ctl_call_find(call, call->arguments[0], NULL, error);
  const SeqDefinition *definition = sequence != NULL ? seq_sequence_get_definition(sequence, error) : NULL;

  if (definition == NULL || !seq_definition_peek(definition, out_position, NULL, error))
    return NULL;
  return g_steal_pointer(&sequence);
}

gboolean
ctl_run_peek(CtlCall *call, GError **error)
{
  SeqPosition position;
  g_autoptr(SeqSequence) sequence = find_and_peek(call, &position, error);

  if (sequence == NULL)
    return FALSE;
  if (ctl_call_has(call, "json")) {
    print_position(sequence, &position);
    return TRUE;
  }
  ctl_print("%" G_GINT64_FORMAT, position.next);
  if (!position.exact)
    ctl_tell(_("Values before this one may still be handed out from a cache."));
  return TRUE;
}

static gboolean
write_out(const char *text, gsize length, GError **error)
{
  if (fwrite(text, 1, length, stdout) == length)
    return TRUE;
  g_set_error(error, SEQ_ERROR, SEQ_ERROR_IO, _("The values were drawn, but cannot be printed: %s"),
              g_strerror(errno));
  return FALSE;
}

static gboolean
print_runs(GArray *runs, guint64 count, GError **error)
{
  static char buffer[BUFFER_BYTES];
  /* On a terminal, the values show the progress themselves. */
  gint64 due = isatty(STDOUT_FILENO) ? G_MAXINT64 : g_get_monotonic_time() + PROGRESS_EVERY_US;
  guint64 printed = 0;
  gsize length = 0;

  for (guint i = 0; i < runs->len; i++) {
    SeqRun *run = &g_array_index(runs, SeqRun, i);

    for (printed += run->count; run->count > 0;) {
      length += seq_run_print(run, buffer + length, sizeof buffer - length);
      if (length <= sizeof buffer / 2)
        continue;
      if (!write_out(buffer, length, error))
        return FALSE;
      length = 0;
      if (g_get_monotonic_time() >= due) {
        ctl_progress(_("Printing values"), (double)(printed - run->count) / (double)count);
        due = g_get_monotonic_time() + PROGRESS_EVERY_US;
      }
    }
  }
  return write_out(buffer, length, error);
}

typedef struct {
  CtlCall *call;
  SeqGenerator *generator;
  char *typed_context;
} Drawer;

static void
clear_drawer(Drawer *self)
{
  g_clear_object(&self->generator);
  g_free(self->typed_context);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Drawer, clear_drawer)

static gboolean
open_generator(Drawer *self, GError **error)
{
  SeqProject *project = NULL;
  g_autoptr(SeqSequence) sequence = ctl_call_find(self->call, self->call->arguments[0], &project, error);

  if (sequence == NULL)
    return FALSE;
  if (seq_sequence_get_store_key(sequence) != NULL && self->typed_context == NULL)
    self->typed_context = ctl_ask_context_name(self->call, project);
  g_clear_object(&self->generator);
  if ((self->generator = seq_project_open_generator(project, sequence, self->typed_context, error)) == NULL)
    return FALSE;
  seq_generator_set_cached(self->generator, 1);
  return TRUE;
}

static gboolean
draw_and_print(Drawer *self, guint64 count, GError **error)
{
  g_autoptr(GArray) runs = NULL;
  guint reloads = 0;
  gboolean printed;

  while ((runs = seq_generator_draw(self->generator, count, NULL, error)) == NULL) {
    if (g_error_matches(*error, SEQ_ERROR, SEQ_ERROR_CHANGED) && reloads++ < MOST_RELOADS) {
      g_clear_error(error);
      if (!open_generator(self, error))
        break;
    } else if (!ctl_wait_if_busy(self->call, error)) {
      break;
    }
  }
  ctl_progress(NULL, 0);
  printed = runs != NULL && print_runs(runs, count, error);
  ctl_progress(NULL, 0);
  return printed;
}

/* Never the values themselves, which a script might take for drawn. */
static gboolean
print_move(CtlCall *call, guint64 count, GError **error)
{
  SeqPosition position;
  g_autoptr(SeqSequence) sequence = find_and_peek(call, &position, error);
  g_autoptr(SeqDefinition) definition = NULL;
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;
  gint64 end;

  if (sequence == NULL)
    return FALSE;
  if (!seq_sequence_is_persistent(sequence) || count == 0) {
    ctl_tell("%s", _("Nothing to change"));
    return TRUE;
  }
  definition = seq_definition_copy(seq_sequence_get_definition(sequence, NULL));
  definition->step = position.step;
  if (!seq_definition_skip(definition, position.next, count, &end)) {
    g_set_error(error, SEQ_ERROR, SEQ_ERROR_EXHAUSTED,
                _("“%s” cannot give so many values: the 64-bit range ends"),
                seq_sequence_get_title(sequence));
    return FALSE;
  }
  before = seq_number_format(position.next);
  after = seq_number_format(end);
  ctl_print(_("%s: next value %s → %s"), definition->store_label, before, after);
  return TRUE;
}

gboolean
ctl_run_next(CtlCall *call, GError **error)
{
  g_auto(Drawer) drawer = { call };
  gint64 count = 1;
  gint64 batch;

  if (!ctl_call_get_number(call, "count", &count, error))
    return FALSE;
  if (count < 0)
    return ctl_fail_usage(error, _("The count cannot be negative"));
  if (ctl_call_has(call, "dry-run"))
    return print_move(call, (guint64)count, error);
  if (!open_generator(&drawer, error))
    return FALSE;
  setvbuf(stdout, NULL, _IONBF, 0);
  batch = seq_definition_cycles(seq_generator_get_definition(drawer.generator)) ? CYCLING_BATCH : count;
  for (; count > 0; count -= batch) {
    if (!draw_and_print(&drawer, (guint64)MIN(count, batch), error))
      return FALSE;
  }
  return TRUE;
}
