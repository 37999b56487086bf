/* A sequence's next value, large, with those that follow and how many are left. */
#pragma once

#include <gtk/gtk.h>
#include <seqfile.h>

GtkWidget *app_value_new(void);
/* Either may be NULL. */
void app_value_show(GtkWidget *value, const SeqDefinition *definition, const SeqPosition *position);
