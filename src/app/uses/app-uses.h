/* What the files of this feature share. */
#pragma once

#include "app/edit/app-edit.h"

#define APP_PROBLEMS_ENTRY "problems"

/* The latest check of a window's project. It emits "changed". */
#define APP_TYPE_PROBLEMS (app_problems_get_type())
G_DECLARE_FINAL_TYPE(AppProblems, app_problems, APP, PROBLEMS, GObject)

/* What is checked beyond the usual, until the window closes. */
typedef struct {
  gint64 expected_rows;
  gboolean connect;
} AppCheckOptions;

void app_problems_start(AppWindow *window);
AppProblems *app_problems_of(AppWindow *window);
AppCheckOptions app_problems_get_options(AppProblems *self);
void app_problems_set_options(AppProblems *self, AppCheckOptions options);
/* SeqFindings, the gravest first; NULL until the first check ends. */
GPtrArray *app_problems_get_findings(AppProblems *self);
/* Those about a sequence that are not accepted, or NULL. */
GPtrArray *app_problems_get_for(AppProblems *self, SeqSequence *sequence);
gboolean app_problems_mark_sequence(AppWindow *window, SeqSequence *sequence, AppMark *out_mark);
gboolean app_problems_mark_file(AppWindow *window, const char *path, AppMark *out_mark);
void app_problems_add_strays(AppWindow *window, GPtrArray *items);

GtkWidget *app_problems_page_new(AppWindow *window, const char *id);
GtkWidget *app_check_options_new(AppProblems *problems);
/* A finding's icon and message, with its buttons. */
GtkWidget *app_finding_view_new(AppWindow *window, SeqFinding *finding, gboolean with_place);

extern const AppInspectorSection app_use_sections[];

void app_rename_show(AppWindow *window);
void app_merge_show(AppWindow *window);
void app_relocate_show(AppWindow *window, const char *path);
void app_separate_show_all(AppWindow *window);
void app_separate_show_selected(AppWindow *window);
void app_accept_show(AppWindow *window, SeqFinding *finding);
void app_finding_revoke(AppWindow *window, SeqFinding *finding);
void app_finding_fix(AppWindow *window, SeqFinding *finding);
