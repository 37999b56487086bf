/* The dialog that creates or edits a sequence. A form type adds the rows; the form fills them from the
 * sequence, checks them with a SeqDraft as the user types, explains each beside its field, and plans the
 * change.
 *
 * Signals, without arguments:
 *   "changed"  a field has a new value; also once after the rows are built
 *   "drafted"  app_form_get_draft() is new
 * Handlers whose data is the form are disconnected when another kind is chosen. */
#pragma once

#include "app/frame/app-runner.h"

#define APP_TYPE_FORM (app_form_get_type())
G_DECLARE_FINAL_TYPE(AppForm, app_form, APP, FORM, AppDialog)

typedef struct {
  /* Whether it edits `sequence`, or with NULL creates one, in a file of that format. Later features win. */
  gboolean (*handles)(const char *format, SeqSequence *sequence);
  void (*build)(AppForm *form); /* a table ends where this is NULL */

  /* To be offered under Kind in New Shared Sequence: a label, the new file's extension with its dot, and
   * (optional) the value of SEQ_FIELD_KIND. */
  const char *label;
  const char *extension;
  const char *kind;

  /* Optional, in place of seq_project_plan_create() and seq_project_plan_set(). The request has `fields`,
   * and either the new sequence's `path` and no `sequences`, or the edited one in `sequences`. */
  AppPlanFunc plan;
  gboolean linkable; /* whether a job can link the new shared file */
} AppFormType;

void app_form_open_new(AppWindow *window, SeqDocument *job);
void app_form_open_new_shared(AppWindow *window);
void app_form_open_edit(AppWindow *window, SeqSequence *sequence);

AppWindow *app_form_get_window(AppForm *self);
SeqSequence *app_form_get_original(AppForm *self); /* NULL for a new one */
/* Where the sequence is or will be. For a new shared one it is NULL until the first draft. It and the
 * original are read again after each change that is applied while the form is open. */
SeqDocument *app_form_get_document(AppForm *self);
SeqDraft *app_form_get_draft(AppForm *self); /* NULL at first */

/* Rows go into the latest group. A field begins with the original's value, or for a new one with `initial`. */
AdwPreferencesGroup *app_form_add_group(AppForm *self, const char *title);
AdwEntryRow *app_form_add_entry(AppForm *self, const char *key, const char *title, const char *initial);
/* `values` and their translated `labels` end with NULL; the first is the initial one. */
AdwComboRow *app_form_add_choice(AppForm *self, const char *key, const char *title, const char *const *values,
                                 const char *const *labels);
void app_form_add_row(AppForm *self, GtkWidget *row);
/* The "Current Value" group: the next value, those that follow, and Reset for a stored one. */
void app_form_add_preview(AppForm *self);

/* A key needs no row. A hidden field counts as empty, which drops it. */
const char *app_form_get(AppForm *self, const char *key);
void app_form_set(AppForm *self, const char *key, const char *value);
void app_form_show_field(AppForm *self, const char *key, gboolean visible);
/* Where a new shared file goes; NULL is the project's sequence folder. */
void app_form_set_folder(AppForm *self, const char *folder);
