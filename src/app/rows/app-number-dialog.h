/* "Number a File": the settings, a live table of the first rows, and the run. */
#pragma once

#include "app/app-feature.h"

/* `sequence` (nullable) is chosen at first. */
void app_number_dialog_show(AppWindow *window, SeqSequence *sequence);
