#include "draw/draw-labels.h"

#include <math.h>
#include <string.h>

#define KINDS (DRAW_LABEL_NOTE + 1)
#define PADDING 5
#define NOTE_PADDING 8
#define TYPE_HEIGHT 13
#define PILL_HEIGHT 13
#define PILL_INSET 11
#define PHASE_WIDTH 20
#define LEAST_SIZE 4.0
#define LEAST_UNBROKEN_SIZE 8.5 /* a long word shrinks this far before it is broken */
#define LONGEST_WORD 17
#define SHRINK 0.92
#define LONGEST_TEXT 8000 /* bytes; more than this fits into no box */

struct _DrawLabels {
  const DrawScene *scene;
  PangoContext *context;
  PangoFontDescription *font;
  DrawLabel **labels[KINDS];
  GHashTable *shared; /* types and phases repeat: "KIND text" to DrawLabel */
  GPtrArray *owned;
};

typedef struct {
  DrawBox room;
  double size;
  PangoAlignment alignment;
  gsize bold_bytes;
} Fit;

static void
free_label(gpointer data)
{
  g_object_unref(((DrawLabel *)data)->layout);
  g_free(data);
}

DrawLabels *
draw_labels_new(const DrawScene *scene, const char *family)
{
  DrawLabels *self = g_new0(DrawLabels, 1);
  cairo_font_options_t *options = cairo_font_options_create();

  self->scene = scene;
  self->font = pango_font_description_new();
  pango_font_description_set_family(self->font, family);
  self->shared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  self->owned = g_ptr_array_new_with_free_func(free_label);
  for (int kind = 0; kind < KINDS; kind++)
    self->labels[kind] = g_new0(DrawLabel *, kind == DRAW_LABEL_NOTE ? scene->notes->len : scene->nodes->len);

  /* Without hinting, text is equally wide at every zoom. */
  self->context = pango_font_map_create_context(pango_cairo_font_map_get_default());
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(self->context, options);
  pango_context_set_round_glyph_positions(self->context, FALSE);
  cairo_font_options_destroy(options);
  return self;
}

void
draw_labels_free(DrawLabels *self)
{
  for (int kind = 0; kind < KINDS; kind++)
    g_free(self->labels[kind]);
  g_hash_table_unref(self->shared);
  g_ptr_array_unref(self->owned);
  pango_font_description_free(self->font);
  g_object_unref(self->context);
  g_free(self);
}

static PangoLayout *
new_layout(DrawLabels *self, const char *text, const Fit *fit)
{
  PangoLayout *layout = pango_layout_new(self->context);
  g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
  PangoAttribute *bold = pango_attr_weight_new(PANGO_WEIGHT_BOLD);
  const char *end;

  g_utf8_validate(text, (gssize)strnlen(text, LONGEST_TEXT), &end);
  bold->end_index = (guint)fit->bold_bytes;
  pango_attr_list_insert(attributes, bold);
  pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
  pango_layout_set_attributes(layout, attributes);
  pango_layout_set_text(layout, text, (int)(end - text));
  pango_layout_set_width(layout, pango_units_from_double(CLAMP(fit->room.width, 1, 10000)));
  pango_layout_set_alignment(layout, fit->alignment);
  pango_layout_set_auto_dir(layout, FALSE);
  return layout;
}

static DrawBox
measure_at(DrawLabels *self, PangoLayout *layout, const Fit *fit, double size)
{
  PangoRectangle extents;

  pango_font_description_set_absolute_size(self->font, size * PANGO_SCALE);
  pango_layout_set_font_description(layout, self->font);
  pango_layout_set_wrap(layout, size > LEAST_UNBROKEN_SIZE ? PANGO_WRAP_WORD : PANGO_WRAP_WORD_CHAR);
  pango_layout_get_extents(layout, NULL, &extents);
  return (DrawBox){ fit->room.x + pango_units_to_double(extents.x), fit->room.y,
                    pango_units_to_double(extents.width), pango_units_to_double(extents.height) };
}

static DrawLabel *
fit_text(DrawLabels *self, const char *text, const Fit *fit)
{
  DrawLabel *label = g_new(DrawLabel, 1);
  double size = fit->size;

  label->layout = new_layout(self, text, fit);
  label->box = measure_at(self, label->layout, fit, size);
  while (label->box.width > fit->room.width || label->box.height > fit->room.height) {
    if (size <= LEAST_SIZE) {
      pango_layout_set_ellipsize(label->layout, PANGO_ELLIPSIZE_END);
      pango_layout_set_height(label->layout, pango_units_from_double(CLAMP(fit->room.height, 0, 10000)));
      label->box = measure_at(self, label->layout, fit, size);
      break;
    }
    size = floor(size * SHRINK * 2) / 2;
    label->box = measure_at(self, label->layout, fit, size);
  }
  if (fit->bold_bytes == 0 && fit->room.height <= DRAW_NODE_HEIGHT)
    label->box.y += (fit->room.height - label->box.height) / 2;
  g_ptr_array_add(self->owned, label);
  return label;
}

static DrawLabel *
fit_shared(DrawLabels *self, DrawLabelKind kind, const char *text, const Fit *fit)
{
  g_autofree char *key = g_strdup_printf("%d %s", kind, text);
  DrawLabel *label = g_hash_table_lookup(self->shared, key);

  if (label == NULL) {
    label = fit_text(self, text, fit);
    g_hash_table_insert(self->shared, g_steal_pointer(&key), label);
  }
  return label;
}

/* Lets a long name break where its parts meet, as in "CustomerIds" or "customer_ids". */
static char *
dup_breakable(const char *name)
{
  GString *text = g_string_new(NULL);
  gboolean has_long_word = FALSE;

  for (const char *word = name; *word != '\0' && !has_long_word; word += strspn(word, " ")) {
    has_long_word = strcspn(word, " ") > LONGEST_WORD;
    word += strcspn(word, " ");
  }
  for (const char *at = name; *at != '\0'; at++) {
    g_string_append_c(text, *at);
    if (has_long_word && (*at == '_' || (g_ascii_islower(*at) && g_ascii_isupper(at[1]))))
      g_string_append(text, "\u200b");
  }
  return g_string_free(text, FALSE);
}

static DrawLabel *
make_name(DrawLabels *self, const SeqNode *node)
{
  g_autofree char *name = dup_breakable(node->name);
  Fit fit = { { PADDING, 7, DRAW_NODE_WIDTH - 2 * PADDING, DRAW_NODE_HEIGHT - TYPE_HEIGHT - 9 },
              12,

              PANGO_ALIGN_CENTER };

  if (node->port_levels != NULL)
    fit.room =
        (DrawBox){ PADDING, 0, self->scene->boxes[node->index].height - 2 * PADDING, DRAW_BORDER_WIDTH };
  return fit_text(self, name, &fit);
}

static DrawLabel *
make_type(DrawLabels *self, const SeqNode *node)
{
  static const Fit fit = { { PADDING, DRAW_NODE_HEIGHT - TYPE_HEIGHT - 2, DRAW_NODE_WIDTH - 2 * PADDING,
                             TYPE_HEIGHT },
                           8.5,

                           PANGO_ALIGN_CENTER };

  return node->port_levels == NULL ? fit_shared(self, DRAW_LABEL_TYPE, node->type, &fit) : NULL;
}

static DrawLabel *
make_phase(DrawLabels *self, const SeqNode *node)
{
  static const Fit fit = { { PILL_INSET, -PILL_HEIGHT / 2.0 - 1, PHASE_WIDTH, PILL_HEIGHT },
                           8.5,
                           PANGO_ALIGN_LEFT };

  if (node->phase == NULL || node->port_levels != NULL)
    return NULL;
  return fit_shared(self, DRAW_LABEL_PHASE, node->phase, &fit);
}

/* Names the sequence if there is one and its name is short, and else counts them. */
static DrawLabel *
make_badge(DrawLabels *self, const SeqNode *node)
{
  static const Fit fit = { { 2 * PILL_INSET + PHASE_WIDTH, -PILL_HEIGHT / 2.0 - 1,
                             DRAW_NODE_WIDTH - 3 * PILL_INSET - PHASE_WIDTH, PILL_HEIGHT },
                           8.5,

                           PANGO_ALIGN_RIGHT };
  g_autofree char *text = NULL;
  const char *title;

  if (node->sequences->len == 0 || node->port_levels != NULL)
    return NULL;
  title = seq_sequence_get_title(g_ptr_array_index(node->sequences, 0));
  if (node->sequences->len > 1)
    text = g_strdup_printf("# × %u", node->sequences->len);
  else
    text = g_utf8_strlen(title, -1) <= 15 ? g_strconcat("# ", title, NULL) : g_strdup("#");
  return fit_shared(self, DRAW_LABEL_BADGE, text, &fit);
}

static DrawLabel *
make_note(DrawLabels *self, guint index)
{
  const SeqNote *note = g_ptr_array_index(self->scene->notes, index);
  DrawBox box = self->scene->note_boxes[index];
  DrawBox room = draw_scene_find_note_room(self->scene, index);
  double padding = MIN(NOTE_PADDING, room.height / 8);
  const char *title = note->title != NULL ? note->title : "";
  g_autofree char *text =
      g_strconcat(title, *title != '\0' && *note->text != '\0' ? "\n" : "", note->text, NULL);
  Fit fit = { { room.x - box.x + NOTE_PADDING, room.y - box.y + padding, room.width - 2 * NOTE_PADDING,
                room.height - 2 * padding },
              12,

              PANGO_ALIGN_LEFT,
              strlen(title) };

  return fit_text(self, text, &fit);
}

const DrawLabel *
draw_labels_get(DrawLabels *self, DrawLabelKind kind, guint index)
{
  static DrawLabel *(*const makers[])(DrawLabels *, const SeqNode *) = { make_name, make_type, make_phase,
                                                                         make_badge };
  DrawLabel **slot = &self->labels[kind][index];

  if (*slot == NULL)
    *slot = kind == DRAW_LABEL_NOTE ? make_note(self, index)
                                    : makers[kind](self, draw_scene_node(self->scene, index));
  return *slot;
}
