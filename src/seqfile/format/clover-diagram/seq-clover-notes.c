/* <Note> has a title and plain text; <RichTextNote> has wiki markup, which is reduced to its words. */
#include "seqfile/format/clover-diagram/seq-clover-diagram-private.h"

#include <string.h>

#define MARKUP_AT_MOST 20000 /* bytes; longer text is kept as it is */

static const struct {
  const char *pattern;
  const char *replacement;
} markup[] = {
  { "^h[1-6]\\. *", "" },
  { "\\[([^]|\n]{1,300})\\|[^]\n]{1,500}\\]", "\\1" },
  { "\\{color[^}\n]{0,30}\\}|\\{\\{|\\}\\}|\\{(?:code|noformat|quote)\\}", "" },
  { "^[*#-]{1,4} +", "• " },
  { "(?<![\\w*])([*_])(\\S[^\n]{0,400}?)\\1(?!\\w)", "\\2" },
  { "\\\\([][*_{}|])", "\\1" },
  { "\n\\s*\n", "\n" },
};

static gpointer
compile_markup(gpointer unused)
{
  static GRegex *patterns[G_N_ELEMENTS(markup)];

  for (gsize i = 0; i < G_N_ELEMENTS(markup); i++)
    patterns[i] = g_regex_new(markup[i].pattern, G_REGEX_MULTILINE, 0, NULL);
  return patterns;
}

static void
strip_markup(SeqNote *note)
{
  static GOnce once = G_ONCE_INIT;
  GRegex **patterns = g_once(&once, compile_markup, NULL);
  gboolean has_heading = g_regex_match(patterns[0], note->text, G_REGEX_MATCH_ANCHORED, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS(markup); i++) {
    char *plain = g_regex_replace(patterns[i], note->text, -1, 0, markup[i].replacement, 0, NULL);

    if (plain != NULL) {
      g_free(note->text);
      note->text = plain;
    }
  }
  if (has_heading) {
    gsize length = strcspn(note->text, "\n");

    note->title = g_strndup(note->text, length);
    memset(note->text, ' ', length);
  }
  g_strstrip(note->text);
}

static int
read_hex_color(const SeqXml *xml, const SeqElement *element)
{
  g_autofree char *text = seq_clover_dup_setting(xml, element, "backgroundColor");
  guint64 color;

  return text != NULL && g_ascii_string_to_unsigned(text, 16, 0, 0xffffff, &color, NULL) ? (int)color : -1;
}

static int
read_split_color(const SeqXml *xml, const SeqElement *element)
{
  int red = seq_clover_read_coordinate(xml, element, "backgroundColorR", -1);
  int green = seq_clover_read_coordinate(xml, element, "backgroundColorG", -1);
  int blue = seq_clover_read_coordinate(xml, element, "backgroundColorB", -1);

  return (red | green | blue) & ~0xff ? -1 : red << 16 | green << 8 | blue;
}

static void
read_note(SeqDiagram *diagram, const SeqElement *element, gboolean rich)
{
  const SeqXml *xml = seq_clover_diagram_xml(diagram);
  g_autofree char *text = seq_clover_dup_setting(xml, element, "text");
  SeqNote *note = seq_diagram_add_note(diagram, text != NULL ? g_strstrip(text) : NULL);

  note->x = seq_clover_read_coordinate(xml, element, "x", 0);
  note->y = seq_clover_read_coordinate(xml, element, "y", 0);
  note->width = seq_clover_read_coordinate(xml, element, "width", 0);
  note->height = seq_clover_read_coordinate(xml, element, "height", 0);
  note->color = rich ? read_hex_color(xml, element) : read_split_color(xml, element);
  if (!rich)
    note->title = seq_clover_dup_setting(xml, element, "title");
  else if (strlen(note->text) <= MARKUP_AT_MOST)
    strip_markup(note);
}

void
seq_clover_read_notes(SeqDiagram *diagram)
{
  const SeqElement *global = seq_element_child(seq_xml_get_root(seq_clover_diagram_xml(diagram)), "Global");

  for (const SeqElement *child = seq_element_child(global, NULL); child != NULL;
       child = seq_element_next(child, NULL)) {
    if (seq_element_is(child, "Note") || seq_element_is(child, "RichTextNote"))
      read_note(diagram, child, seq_element_is(child, "RichTextNote"));
  }
}
