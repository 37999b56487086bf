#pragma once

#include "app/app-feature.h"

/* Reads a node's code, and shows it with the uses of sequences marked. */
void app_code_dialog_open(AppWindow *window, SeqDiagram *diagram, const SeqNode *node);
