/* The CTL2 statement that numbers a field, and its place in a node's own code. */
#include "seqfile/base/seq-error-private.h"
#include "seqfile/format/clover-diagram/seq-clover-diagram-private.h"
#include "seqfile/format/code/seq-lexer-private.h"

#include <glib/gi18n-lib.h>

#define WORD_BYTES G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"

const char *const seq_clover_number_types[] = { "long", "integer", "decimal", "string", NULL };

/* The settings whose code makes output records, and the function that does so. */
static const struct {
  const char *setting;
  const char *function;
} transforms[] = {
  { "transform", "transform" },
  { "generate", "generate" },
  { "normalize", "transform" },
  { "denormalize", "transform" },
};

static char *
dup_java_expression(SeqSequence *sequence)
{
  char *expression = seq_sequence_dup_expression(sequence, SEQ_LANGUAGE_JAVA, NULL);

  return expression != NULL ? expression : g_strdup("getGraph().getSequence(ID).nextValueLong()");
}

char *
seq_clover_format_assignment(const char *name, guint port, const char *field, const char *type)
{
  /* sequence(x, integer) would wrap silently, where long2integer() stops the job. */
  gboolean narrows = g_str_equal(type, "integer");

  return g_strdup_printf("$out.%u.%s = %ssequence(%s, %s).next()%s;", port, field,
                         narrows ? "long2integer(" : "", name,
                         g_str_equal(type, "string") ? "string" : "long", narrows ? ")" : "");
}

char *
seq_clover_dup_assignment(const SeqFieldNumbering *numbering, guint port, GError **error)
{
  const char *field = numbering->field;
  const char *written = seq_fields_get(numbering->sequence->fields, SEQ_FIELD_NAME);
  const char *name = seq_sequence_get_name(numbering->sequence);
  g_autofree char *expression = seq_sequence_dup_expression(numbering->sequence, SEQ_LANGUAGE_DEFAULT, error);

  if (expression == NULL)
    return NULL;
  if (*field == '\0' || g_ascii_isdigit(*field) || field[strspn(field, WORD_BYTES)] != '\0') {
    seq_fail(
        error, SEQ_ERROR_INVALID,
        _("“%s” cannot be a field’s name. Use letters, digits and underscores, and begin with no digit."),
        field);
    return NULL;
  }
  /* A name that a parameter gives may be another at launch, and the code must follow it. */
  if (written != NULL && strstr(written, "${") != NULL && written[strspn(written, WORD_BYTES "${}")] == '\0')
    name = written;
  return seq_clover_format_assignment(name, port, field, numbering->type);
}

/* The position in `transforms` of the one that the node has, or -1. */
static int
find_transform(const SeqXml *xml, const SeqElement *node)
{
  for (guint i = 0; i < G_N_ELEMENTS(transforms); i++) {
    SeqAttribute attribute;

    if (seq_clover_find_attr(xml, node, transforms[i].setting) != NULL ||
        seq_xml_find_attribute(xml, node, transforms[i].setting, &attribute))
      return (int)i;
  }
  return -1;
}

gboolean
seq_clover_has_transform(SeqDiagram *diagram, const SeqElement *node)
{
  return find_transform(seq_clover_diagram_xml(diagram), node) >= 0;
}

static SeqXmlText *
read_setting(const SeqXml *xml, const SeqElement *node, const char *setting)
{
  const SeqElement *child = seq_clover_find_attr(xml, node, setting);
  SeqAttribute attribute;

  if (child != NULL)
    return seq_xml_text_of_content(xml, child);
  seq_xml_find_attribute(xml, node, setting, &attribute);
  return seq_xml_text_of_attribute(xml, &attribute);
}

/* Moves past the "{" of the function's body. */
static gboolean
enter_function(SeqLexer *lexer, const char *name)
{
  SeqToken token;

  while ((token = seq_lexer_next_code(lexer)).kind != SEQ_TOKEN_END) {
    if (seq_token_is(token, "function") && seq_lexer_accept(lexer, "integer") &&
        seq_lexer_accept(lexer, name))
      break;
  }
  while (token.kind != SEQ_TOKEN_END && !seq_token_is(token, "{"))
    token = seq_lexer_next_code(lexer);
  return token.kind != SEQ_TOKEN_END;
}

typedef enum {
  RETURN_SENDS, /* a record to the port */
  RETURN_PASSES,
  RETURN_UNCLEAR,
} Return;

/* Reads what follows "return". */
static Return
classify_return(SeqLexer lexer, guint port)
{
  SeqToken value = seq_lexer_next_code(&lexer);
  g_autofree char *text = g_strndup(value.start, (gsize)(value.end - value.start));
  guint64 number = 0;

  if (value.kind != SEQ_TOKEN_WORD || !seq_lexer_accept(&lexer, ";"))
    return RETURN_UNCLEAR;
  if (g_str_equal(text, "SKIP") || g_str_equal(text, "STOP"))
    return RETURN_PASSES;
  if (g_str_equal(text, "OK") || g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT, &number, NULL))
    return number == port ? RETURN_SENDS : RETURN_PASSES;
  return RETURN_SENDS;
}

/* The offset of each "return" that sends a record to the port. NULL if there is none, or if a statement
 * cannot simply be put before one. */
static GArray *
find_returns(const GString *code, const char *function, guint port)
{
  g_autoptr(GArray) offsets = g_array_new(FALSE, FALSE, sizeof(gsize));
  SeqLexer lexer = { code->str, code->str + code->len };
  gboolean at_statement = TRUE;

  if (!enter_function(&lexer, function))
    return NULL;
  for (int depth = 1; depth > 0;) {
    SeqToken token = seq_lexer_next_code(&lexer);
    Return kind = seq_token_is(token, "return") ? classify_return(lexer, port) : RETURN_PASSES;
    gsize offset = (gsize)(token.start - code->str);

    if (token.kind == SEQ_TOKEN_END || kind == RETURN_UNCLEAR || (kind == RETURN_SENDS && !at_statement))
      return NULL;
    if (kind == RETURN_SENDS)
      g_array_append_val(offsets, offset);
    depth += seq_token_is(token, "{") - seq_token_is(token, "}");
    at_statement = token.kind == SEQ_TOKEN_SIGN && strchr(";{}:", *token.start) != NULL;
  }
  return offsets->len > 0 ? g_steal_pointer(&offsets) : NULL;
}

/* Whether the code reads the output field, which would then see another value than the record gets, or
 * already draws a value for it. */
static gboolean
depends_on_field(const GString *code, const char *field)
{
  g_autofree char *pattern =
      g_strdup_printf("\\$out\\.\\w+\\.%s\\b(?!\\s*=[^=])|"
                      "\\$(?:out\\.)?(?:\\w+\\.)?%s\\s*=[^=;][^;]{0,300}\\bsequence\\b",
                      field, field);
  g_autoptr(GString) bare = g_string_sized_new(code->len);
  SeqLexer lexer = { code->str, code->str + code->len };
  const char *last = code->str;
  SeqToken token;

  while ((token = seq_lexer_next_code(&lexer)).kind != SEQ_TOKEN_END) {
    if (token.start != last)
      g_string_append_c(bare, ' ');
    g_string_append_len(bare, token.start, token.kind == SEQ_TOKEN_STRING ? 1 : token.end - token.start);
    last = token.end;
  }
  return g_regex_match_simple(pattern, bare->str, G_REGEX_RAW, 0);
}

/* The statement takes the place of "return" on its line, which moves to the next with the same indentation. */
static gboolean
insert_statement(const SeqXml *xml, const SeqXmlText *code, gsize offset, const char *statement,
                 SeqEdits *edits)
{
  const char *text = code->text->str;
  g_autofree char *replacement = NULL;
  gsize line = offset;

  while (line > 0 && (text[line - 1] == ' ' || text[line - 1] == '\t'))
    line--;
  if (line > 0 && text[line - 1] == '\n')
    replacement = g_strdup_printf("%s\n%.*sr", statement, (int)(offset - line), text + line);
  else
    replacement = g_strconcat(statement, " r", NULL);
  return seq_xml_replace_in_text(xml, code, offset, offset + 1, replacement, edits);
}

static gboolean
refuse(SeqDiagram *diagram, const SeqNode *node, const char *reason, const char *expression, GError **error)
{
  return seq_diagram_fail(
      diagram, node->line, error, SEQ_ERROR_REFUSED,
      _("“%s” cannot be changed safely. %s Put the sequence on one of its edges, or paste "
        "this into its code: %s"),
      node->name, reason, expression);
}

gboolean
seq_clover_assign(SeqDiagram *diagram, const SeqEdge *edge, const SeqFieldNumbering *numbering,
                  SeqEdits *edits, GError **error)
{
  const SeqXml *xml = seq_clover_diagram_xml(diagram);
  const SeqNode *node = seq_diagram_node_at(diagram, edge->from);
  int kind = find_transform(xml, node->element);
  g_autoptr(SeqXmlText) code = kind >= 0 ? read_setting(xml, node->element, transforms[kind].setting) : NULL;
  const char *language = code != NULL ? seq_clover_guess_language(code->text->str) : NULL;
  g_autofree char *statement = NULL;
  g_autoptr(GArray) returns = NULL;

  if (g_strcmp0(language, "java") == 0) {
    statement = dup_java_expression(numbering->sequence);
    return refuse(diagram, node, _("Its transform is written in Java."), statement, error);
  }
  statement = seq_clover_dup_assignment(numbering, edge->from_port, error);
  if (statement == NULL)
    return FALSE;
  if (code == NULL || !g_regex_match_simple("^\\s*//#CTL2", code->text->str, 0, 0))
    return refuse(diagram, node, _("It has no CTL2 transform inside the graph."), statement, error);
  if (depends_on_field(code->text, numbering->field))
    return refuse(diagram, node, _("Its code already numbers that field, or reads it back."), statement,
                  error);

  /* A Rollup also sends records from updateTransform(), which would stay without a number. */
  if (!g_str_equal(node->type, "ROLLUP"))
    returns = find_returns(code->text, transforms[kind].function, edge->from_port);
  for (guint i = 0; returns != NULL && i < returns->len; i++) {
    if (!insert_statement(xml, code, g_array_index(returns, gsize, i), statement, edits))
      g_clear_pointer(&returns, g_array_unref);
  }
  if (returns == NULL)
    return refuse(diagram, node, _("It is not plain where its code sends a record to that port."), statement,
                  error);
  return TRUE;
}
