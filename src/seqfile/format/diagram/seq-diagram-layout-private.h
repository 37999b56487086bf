/* Places for nodes that have none. */
#pragma once

#include "seqfile/format/diagram/seq-diagram-private.h"

/* Puts the unplaced nodes below all else, in columns from left to right by depth. */
void seq_diagram_place_rest(SeqDiagram *self);

/* A free place for a new node on the edge, as near to its middle as can be. */
void seq_diagram_find_room(SeqDiagram *self, const SeqEdge *edge, int *out_x, int *out_y);
