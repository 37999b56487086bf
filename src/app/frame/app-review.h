/* Shows a change: before it is applied, to be confirmed, and afterwards, as a diff. */
#pragma once

#include "app/frame/app-runner.h"

/* `answered` gets the change, now confirmed; or its alternative, not yet confirmed; or NULL. */
void app_review_ask(gpointer parent, SeqChange *change, const char *verb, gboolean show_diff,
                    void (*answered)(SeqChange *chosen, gpointer data), gpointer data);
void app_review_show(gpointer parent, const char *title, SeqChange *change);

/* A box for a dialog that tells what its input would do, as the user types. */
GtkWidget *app_outlook_new(void);
/* Takes the request, plans it in the background, lists its warnings and notes or its error, and tells the
 * dialog whether it is ready. With `is_final` it lists the steps too, and warnings make the dialog destructive. */
void app_outlook_update(GtkWidget *outlook, AppPlanFunc plan, AppRequest *request, gboolean is_final);
/* For the `accepted` of a request. */
GStrv app_outlook_dup_warnings(GtkWidget *outlook);
gboolean app_dialog_has_outlook(AppDialog *dialog);
