#include "app/widgets/app-value.h"

#include "app/widgets/app-section.h"

#include <glib/gi18n.h>
#include <math.h>

#define FOLLOWING 3
#define COUNTED_AT_MOST G_GUINT64_CONSTANT(999999999999)

GtkWidget *
app_value_new(void)
{
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);

  app_section_add_text(box, _("Next value"), "dim-label");
  app_section_add_text(box, NULL, "next-value");
  app_section_add_text(box, NULL, "numeric");
  app_section_add_text(box, NULL, "subline");
  return box;
}

static char *
describe_range(const SeqDefinition *definition, gint64 next)
{
  guint64 left = seq_definition_count_left(definition, next);
  g_autofree char *count = NULL;

  if (left > COUNTED_AT_MOST) {
    static const char *const raised[] = { "⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹" };
    int exponent = (int)log10((double)left);

    count = g_strdup_printf("%.1f × 10¹%s", (double)left / pow(10, exponent), raised[exponent % 10]);
  } else {
    count = g_strdup_printf("%" G_GUINT64_FORMAT, left);
  }
  left = MIN(left, G_MAXUINT32);
  if (seq_definition_cycles(definition))
    return g_strdup_printf(
        ngettext("%s value left before it starts over", "%s values left before it starts over", left), count);
  return g_strdup_printf(ngettext("%s value left", "%s values left", left), count);
}

/* A database's sequence object has its own step. */
static SeqDefinition *
dup_actual(const SeqDefinition *definition, const SeqPosition *position)
{
  SeqDefinition *actual = seq_definition_copy(definition);

  if (position->step != 0)
    actual->step = position->step;
  return actual;
}

static void
set_line(GtkWidget *label, const char *text)
{
  if (g_strcmp0(gtk_label_get_text(GTK_LABEL(label)), text) != 0)
    gtk_label_set_text(GTK_LABEL(label), text != NULL ? text : "");
  gtk_widget_set_visible(label, text != NULL);
}

void
app_value_show(GtkWidget *value, const SeqDefinition *definition, const SeqPosition *position)
{
  GtkWidget *number = gtk_widget_get_next_sibling(gtk_widget_get_first_child(value));
  gboolean known = position != NULL && position->known;
  g_autoptr(SeqDefinition) actual = known && definition != NULL ? dup_actual(definition, position) : NULL;
  g_autofree char *next = known ? seq_number_format(position->next) : g_strdup("–");
  g_autofree char *following =
      actual != NULL ? seq_definition_describe_following(actual, position->next, FOLLOWING) : NULL;
  g_autofree char *range = actual != NULL ? describe_range(actual, position->next) : NULL;

  set_line(number, next);
  app_set_style(number, "long", strlen(next) > 12);
  set_line(gtk_widget_get_next_sibling(number), following);
  set_line(gtk_widget_get_last_child(value), range);
}
