/* The files of a new Clover project and graph. */
#pragma once

#include <glib.h>

#define SEQ_CLOVER_WORKSPACE "workspace.prm"

/* The folders of a new project, ending with NULL. */
GStrv seq_clover_dup_project_folders(void);
char *seq_clover_dup_workspace(void);

typedef struct {
  const char *name;
  gboolean has_workspace;

  /* For a generator; an empty graph has no `sequence`. */
  const char *sequence; /* a name that CTL2 can spell */
  const char *state_url;
  const char *output_url;
} SeqCloverTemplate;

char *seq_clover_dup_graph(const SeqCloverTemplate *template);
