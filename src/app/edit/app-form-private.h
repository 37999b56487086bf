#pragma once

#include "app/edit/app-edit.h"

struct _AppForm {
  AppDialog parent_instance;

  AppWindow *window;
  const AppFormType *type;
  SeqDocument *document;
  SeqSequence *original;
  SeqDraft *draft;
  gboolean is_drafting;

  /* For a new shared sequence. */
  gboolean is_new_shared;
  GPtrArray *kinds; /* AppFormType */
  char *folder;
  GtkLabel *destination;
  GtkSwitch *link_switch;

  SeqFields *baseline; /* the original's fields when the form opened */
  SeqFields *values;
  SeqFields *carried; /* typed before another kind was chosen */
  GHashTable *rows;   /* by key */
  GHashTable *hidden; /* keys */
  AdwPreferencesGroup *group;
  gboolean is_building;
};

/* app-form.c */
void app_form_note_change(AppForm *self);
void app_form_draft_again(AppForm *self);

/* app-form-build.c */
void app_form_build(AppForm *self);

/* app-form-rows.c */
void app_form_show_messages(AppForm *self);
/* The first row with an error, or with `any` the first entry. */
GtkWidget *app_form_find_row(AppForm *self, gboolean any);
