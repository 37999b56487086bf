/* SeqFindings as output. Paths are relative to `root` when inside it. */
#pragma once

#include <seqfile.h>

void ctl_print_findings(GPtrArray *findings, const char *root);
void ctl_print_findings_as_json(GPtrArray *findings, const char *root);
void ctl_print_findings_as_sarif(GPtrArray *findings, const char *root);
