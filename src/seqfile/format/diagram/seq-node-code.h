#pragma once

#include "seqfile/format/diagram/seq-diagram.h"

G_BEGIN_DECLS

#define SEQ_TYPE_NODE_CODE (seq_node_code_get_type())

/**
 * SeqNodeCode:
 * @title: the setting that holds it, or the file
 * @text: as it is written, passwords and all
 * @language: (nullable): "ctl", "java", "xml" or "sql"
 * @marks: (element-type guint): the first byte of each use of a sequence, and the byte past it
 *
 * One piece of a node's code.
 */
typedef struct {
  char *title;
  char *text;
  const char *language;
  GArray *marks;
} SeqNodeCode;

SEQ_API GType seq_node_code_get_type(void);
SEQ_API GPtrArray *seq_diagram_list_code(SeqDiagram *self, const SeqNode *node);

G_END_DECLS
