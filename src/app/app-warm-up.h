/* Shortens the toolkit's own start. Nothing depends on it but the time to the first frame. */
#pragma once

#include <gtk/gtk.h>

/* Before the application runs. */
void app_warm_up_install(GApplication *application);
