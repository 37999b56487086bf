#include "seqfile/project/change/seq-plan-private.h"

#include <glib/gi18n-lib.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/project/change/seq-change-private.h"
#include "seqfile/project/change/seq-handover-private.h"
#include "seqfile/project/seq-project-private.h"

#define SEQUENCES_NAMED 5

GHashTable *
seq_grounds_new(void)
{
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static void
add_ground(gpointer path, gpointer stamp, gpointer grounds)
{
  g_hash_table_insert(grounds, g_strdup(path), g_memdup2(stamp, sizeof(SeqStamp)));
}

void
seq_grounds_add_sequence(GHashTable *grounds, SeqSequence *sequence)
{
  if (sequence->stamp.inode != 0)
    add_ground(sequence->path, &sequence->stamp, grounds);
  if (sequence->config_stamp.inode != 0)
    add_ground(sequence->config_path, &sequence->config_stamp, grounds);
}

static void
add_inputs(gpointer path, gpointer document, gpointer grounds)
{
  g_autoptr(GHashTable) inputs = seq_document_dup_inputs(document);

  g_hash_table_foreach(inputs, add_ground, grounds);
}

SeqPlan *
seq_plan_new(SeqProject *project, GCancellable *cancellable)
{
  SeqPlan *self = g_new0(SeqPlan, 1);

  self->project = g_object_ref(project);
  self->loader = seq_project_new_loader(project, NULL);
  self->cancellable = cancellable;
  self->edits = seq_edits_new();
  self->watched = g_ptr_array_new_with_free_func(g_free);
  self->grounds = seq_grounds_new();
  self->moves = g_hash_table_new(g_str_hash, g_str_equal);
  self->documents = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_object_unref);
  self->steps = g_ptr_array_new_with_free_func(g_object_unref);
  self->premises = g_ptr_array_new_with_free_func(g_object_unref);
  self->notes = g_ptr_array_new_with_free_func(g_free);
  self->warnings = g_ptr_array_new_with_free_func(g_free);
  self->said = g_hash_table_new(g_str_hash, g_str_equal);
  self->carried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  return self;
}

void
seq_plan_free(SeqPlan *self)
{
  g_hash_table_unref(self->carried);
  g_hash_table_unref(self->said);
  g_hash_table_unref(self->moves);
  g_hash_table_unref(self->grounds);
  g_ptr_array_unref(self->watched);
  g_ptr_array_unref(self->warnings);
  g_ptr_array_unref(self->notes);
  g_ptr_array_unref(self->premises);
  g_ptr_array_unref(self->steps);
  g_hash_table_unref(self->documents);
  g_clear_object(&self->index);
  seq_edits_unref(self->edits);
  seq_loader_unref(self->loader);
  g_object_unref(self->project);
  g_free(self);
}

static SeqDocument *
load(SeqPlan *self, const char *path, gboolean may_be_blank, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  SeqDocument *document = g_hash_table_lookup(self->documents, absolute);
  g_autoptr(GError) cause = NULL;

  if (document != NULL && document->source->bytes == NULL && !may_be_blank) {
    seq_fail(error, SEQ_ERROR_NOT_FOUND, _("%s does not exist"), document->label);
    return NULL;
  }
  if (document != NULL || g_cancellable_set_error_if_cancelled(self->cancellable, error))
    return document;

  if ((document = seq_handover_take(self->project, absolute)) == NULL)
    document = seq_document_load(self->loader, absolute, &cause);
  if (may_be_blank && g_error_matches(cause, SEQ_ERROR, SEQ_ERROR_NOT_FOUND))
    document = seq_document_new_blank(self->loader, absolute, error);
  else if (document == NULL)
    g_propagate_error(error, g_steal_pointer(&cause));
  if (document != NULL)
    g_hash_table_insert(self->documents, document->path, document);
  return document;
}

SeqDocument *
seq_plan_load(SeqPlan *self, const char *path, GError **error)
{
  return load(self, path, FALSE, error);
}

SeqDocument *
seq_plan_load_or_blank(SeqPlan *self, const char *path, GError **error)
{
  return load(self, path, TRUE, error);
}

static gboolean
same_fields(const SeqFields *a, const SeqFields *b)
{
  g_autoptr(SeqFields) one_way = seq_fields_diff(a, b);
  g_autoptr(SeqFields) other_way = seq_fields_diff(b, a);

  return seq_fields_get_count(one_way) == 0 && seq_fields_get_count(other_way) == 0;
}

SeqSequence *
seq_plan_refresh(SeqPlan *self, SeqSequence *sequence, SeqDocument **out_document, GError **error)
{
  SeqDocument *document = seq_plan_load(self, sequence->path, error);
  SeqSequence *fresh = document != NULL ? seq_document_find_counterpart(document, sequence) : NULL;

  if (document == NULL)
    return NULL;
  if (fresh == NULL || g_strcmp0(fresh->config_url, sequence->config_url) != 0 ||
      !same_fields(fresh->fields, sequence->fields)) {
    seq_sequence_fail(
        sequence, error, SEQ_ERROR_CHANGED,
        _("“%s” was changed by another program meanwhile, so nothing was written; look at it and "
          "try again"),
        seq_sequence_get_title(sequence));
    return NULL;
  }
  if (out_document != NULL)
    *out_document = document;
  return fresh;
}

SeqIndex *
seq_plan_get_index(SeqPlan *self, GError **error)
{
  if (self->index == NULL)
    self->index = seq_project_scan_with_neighbours(self->project, self->cancellable, error);
  return self->index;
}

void
seq_plan_rely_on_index(SeqPlan *self, SeqIndex *index)
{
  for (guint i = 0; i < index->reach->len; i++) {
    SeqIndexedFile *file = index->reach->pdata[i];

    add_ground(file->path, &file->stamp, self->grounds);
  }
}

void
seq_plan_add_step(SeqPlan *self, SeqStep *step)
{
  g_ptr_array_add(self->steps, step);
}

void
seq_plan_add_premise(SeqPlan *self, SeqStep *premise)
{
  g_ptr_array_add(self->premises, premise);
}

void
seq_plan_mark_carried(SeqPlan *self, const char *store_key)
{
  g_hash_table_add(self->carried, g_strdup(store_key));
}

static void
say_once(SeqPlan *self, GPtrArray *messages, char *message)
{
  if (g_hash_table_contains(self->said, message)) {
    g_free(message);
    return;
  }
  g_hash_table_add(self->said, message);
  g_ptr_array_add(messages, message);
}

void
seq_plan_note(SeqPlan *self, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  say_once(self, self->notes, g_strdup_vprintf(format, arguments));
  va_end(arguments);
}

void
seq_plan_warn(SeqPlan *self, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  say_once(self, self->warnings, g_strdup_vprintf(format, arguments));
  va_end(arguments);
}

/* Whoever opens a file that is there already must find the record. Of a change that spans projects, all know the
 * shared file, and the user knows their own project. */
static int
rank_for_record(SeqPlan *self, const SeqSource *file)
{
  if (file->bytes == NULL)
    return 0;
  if (seq_file_role_for_path(file->path) == SEQ_FILE_SHARED)
    return 3;
  return seq_path_relative(seq_project_get_root(self->project), file->path) != file->path ? 2 : 1;
}

static char *
dup_record_folder(SeqPlan *self)
{
  const SeqSource *chosen = NULL;

  for (guint i = 0; i < self->edits->files->len; i++) {
    const SeqSource *file = ((const SeqFileEdit *)self->edits->files->pdata[i])->before;

    if (chosen == NULL || rank_for_record(self, file) > rank_for_record(self, chosen))
      chosen = file;
  }
  if (chosen == NULL)
    return g_strdup(seq_project_get_root(self->project));
  return g_strdup(seq_loader_find_root_of_file(self->loader, chosen->path));
}

SeqChange *
seq_plan_build(SeqPlan *self, const char *title, GError **error)
{
  SeqChange *change;

  if (!seq_edits_seal(self->edits, error))
    return NULL;
  change = g_object_new(SEQ_TYPE_CHANGE, NULL);
  change->project = g_object_ref(self->project);
  change->title = g_strdup(title);
  change->record_folder = dup_record_folder(self);
  change->edits = seq_edits_ref(self->edits);
  g_hash_table_foreach(self->documents, add_inputs, self->grounds);
  change->grounds = g_hash_table_ref(self->grounds);
  for (guint i = 0; i < self->steps->len; i++)
    g_ptr_array_add(change->steps, g_object_ref(self->steps->pdata[i]));
  for (guint i = 0; i < self->premises->len; i++)
    g_ptr_array_add(change->premises, g_object_ref(self->premises->pdata[i]));
  for (guint i = 0; i < self->notes->len; i++)
    g_ptr_array_add(change->notes, g_strdup(self->notes->pdata[i]));
  for (guint i = 0; i < self->warnings->len; i++)
    g_ptr_array_add(change->warnings, g_strdup(self->warnings->pdata[i]));
  if (self->steps->len > 0)
    change->protected_context = seq_project_dup_protected_context(self->project);
  return change;
}

char *
seq_plan_describe_sequences(SeqPlan *self, GPtrArray *sequences)
{
  return seq_sequences_describe(sequences, seq_project_get_root(self->project));
}

char *
seq_sequences_describe(GPtrArray *sequences, const char *root)
{
  guint named = sequences->len > SEQUENCES_NAMED + 1 ? SEQUENCES_NAMED : sequences->len;
  g_autoptr(GString) text = g_string_new(NULL);

  for (guint i = 0; i < named; i++) {
    SeqSequence *sequence = sequences->pdata[i];

    g_string_append(text, i > 0 ? ", " : "");
    g_string_append_printf(text, _("“%s” in %s"), seq_sequence_get_title(sequence),
                           seq_path_relative(root, sequence->path));
  }
  if (named < sequences->len)
    return g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%s and %u more", "%s and %u more", sequences->len - named), text->str,
        sequences->len - named);
  return g_strdup(text->str);
}

char *
seq_plan_make_title(const char *for_one, const char *for_several, GPtrArray *sequences)
{
  g_autoptr(GString) title = g_string_new(sequences->len == 1 ? for_one : for_several);
  g_autofree char *count = g_strdup_printf("%u", sequences->len);

  if (sequences->len == 1)
    g_string_replace(title, "%s", seq_sequence_get_title(sequences->pdata[0]), 1);
  else
    g_string_replace(title, "%u", count, 1);
  return g_strdup(title->str);
}
