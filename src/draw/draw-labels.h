/* The text of a scene. Each piece is laid out when it is first shown, at the largest size that fits. */
#pragma once

#include "draw/draw-scene.h"

#include <pango/pangocairo.h>

typedef struct _DrawLabels DrawLabels;

typedef enum {
  DRAW_LABEL_NAME,
  DRAW_LABEL_TYPE,
  DRAW_LABEL_PHASE,
  DRAW_LABEL_BADGE,
  DRAW_LABEL_NOTE, /* the only one that is not a node's */
} DrawLabelKind;

typedef struct {
  PangoLayout *layout;
  DrawBox box; /* where the text lies, from the corner of its node or note; a subgraph's border is turned */
} DrawLabel;

/* The scene must outlive the labels. `family` names the font. */
DrawLabels *draw_labels_new(const DrawScene *scene, const char *family);
void draw_labels_free(DrawLabels *self);

/* NULL where there is no such text. */
const DrawLabel *draw_labels_get(DrawLabels *self, DrawLabelKind kind, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DrawLabels, draw_labels_free)
