#include "seqfile/format/kettle/seq-kettle-references-private.h"

#include <string.h>

#include "seqfile/base/seq-path.h"
#include "seqfile/format/kettle/seq-kettle-scope-private.h"

typedef enum {
  ROLE_NONE,
  ROLE_NEIGHBOUR,
  ROLE_MENTION,
  ROLE_TEMPLATE, /* a step of the file that this one injects into */
} Role;

/* Globs for a step's type and the path below it. The first match counts. */
static const struct {
  const char *type;
  const char *path;
  Role role;
} rules[] = {
  { SEQ_STEP_INJECTION, "mappings/mapping/target_*_name", ROLE_TEMPLATE },
  { SEQ_STEP_INJECTION, "source_step", ROLE_TEMPLATE },
  { SEQ_STEP_INJECTION, "source_transform", ROLE_TEMPLATE },
  { SEQ_STEP_INJECTION, "stream_target_*", ROLE_TEMPLATE },
  { "Mapping", "mappings/input/mapping/output_*", ROLE_NONE },
  { "Mapping", "mappings/output/mapping/input_*", ROLE_NONE },
  { "SingleThreader", "*", ROLE_NONE },
  { "Block*Finish", "*/name", ROLE_MENTION },
  { "StepsMetrics", "*/name", ROLE_MENTION },
  { "PrioritizeStreams", "*/name", ROLE_NEIGHBOUR },
  { "*", "send_*_to", ROLE_NEIGHBOUR },
  { "StreamLookup", "from", ROLE_NEIGHBOUR },
  { "FuzzyMatch", "from", ROLE_NEIGHBOUR },
  { "JoinRows", "main", ROLE_NEIGHBOUR },
  { "TableInput", "lookup", ROLE_NEIGHBOUR },
  { "MergeRows", "reference", ROLE_NEIGHBOUR },
  { "MergeRows", "compare", ROLE_NEIGHBOUR },
  { "Append", "head_name", ROLE_NEIGHBOUR },
  { "Append", "tail_name", ROLE_NEIGHBOUR },
};

static gboolean
has_text(const SeqXml *xml, const SeqElement *element, const char *name)
{
  g_autofree char *text = NULL;

  if (element == NULL || element->descendants > 0 || element->content_start == element->content_end)
    return FALSE;
  text = seq_xml_dup_text(xml, element);
  return seq_kettle_names_match(text, name);
}

static char *
dup_path(const SeqElement *top, const SeqElement *element)
{
  GString *path = g_string_new(element->name);

  for (element = seq_element_parent(element); element != top; element = seq_element_parent(element))
    g_string_prepend(g_string_prepend_c(path, '/'), element->name);
  return g_string_free(path, FALSE);
}

static gboolean
has_hop(const SeqKettleStep *from, const SeqKettleStep *to)
{
  for (guint i = 0; i < from->outputs->len; i++) {
    if (((const SeqKettleHop *)g_ptr_array_index(from->outputs, i))->to == to)
      return TRUE;
  }
  return FALSE;
}

/* Beyond the table, steps and plug-ins say so in the element's name: target_step, step1, sourceXMLstep. */
static Role
get_role(const SeqKettleStep *owner, const SeqElement *element)
{
  g_autofree char *path = dup_path(owner->element, element);
  g_autofree char *name = g_ascii_strdown(element->name, -1);

  for (guint i = 0; i < G_N_ELEMENTS(rules); i++) {
    if (g_pattern_match_simple(rules[i].type, owner->type) && g_pattern_match_simple(rules[i].path, path))
      return rules[i].role;
  }
  if ((strstr(name, "step") != NULL || strstr(name, "transform") != NULL) && strstr(name, "field") == NULL)
    return ROLE_NEIGHBOUR;
  return ROLE_NONE;
}

static void
add_reference(GArray *references, const SeqElement *element, const SeqKettleStep *neighbour)
{
  SeqKettleReference reference = { element, neighbour };

  g_array_append_val(references, reference);
}

static void
find_in_step(SeqKettleDocument *self, const SeqKettleStep *owner, const SeqKettleStep *step,
             GArray *references)
{
  for (guint i = 1; i <= owner->element->descendants; i++) {
    const SeqElement *element = owner->element + i;
    Role role = has_text(self->xml, element, step->name) ? get_role(owner, element) : ROLE_NONE;

    if (role == ROLE_MENTION)
      add_reference(references, element, NULL);
    else if (role == ROLE_NEIGHBOUR && (has_hop(owner, step) || has_hop(step, owner)))
      add_reference(references, element, owner);
  }
}

static void
find_in_error_routes(SeqKettleDocument *self, const SeqKettleStep *step, GArray *references)
{
  g_autofree char *routes = g_strconcat(self->tool->step, "_error_handling/error", NULL);
  g_autofree char *source = g_strconcat("source_", self->tool->step, NULL);
  g_autofree char *target = g_strconcat("target_", self->tool->step, NULL);

  for (const SeqElement *route = seq_kettle_find(seq_xml_get_root(self->xml), routes); route != NULL;
       route = seq_element_next(route, "error")) {
    g_autofree char *source_name = seq_kettle_dup_text(self->xml, route, source);

    if (has_text(self->xml, seq_element_child(route, source), step->name))
      add_reference(references, seq_element_child(route, source), NULL);
    if (has_text(self->xml, seq_element_child(route, target), step->name))
      add_reference(references, seq_element_child(route, target), seq_kettle_find_step(self, source_name));
  }
}

/* Pentaho's log table can take its row counts from chosen steps. */
static void
find_in_log(SeqKettleDocument *self, const SeqKettleStep *step, GArray *references)
{
  for (const SeqElement *field =
           seq_kettle_find(seq_xml_get_root(self->xml), "info/log/trans-log-table/field");
       field != NULL; field = seq_element_next(field, "field")) {
    if (has_text(self->xml, seq_element_child(field, "subject"), step->name))
      add_reference(references, seq_element_child(field, "subject"), NULL);
  }
}

GArray *
seq_kettle_find_references(SeqKettleDocument *self, const SeqKettleStep *step)
{
  GArray *references = g_array_new(FALSE, FALSE, sizeof(SeqKettleReference));

  /* Whatever names a repeated name means the first step that has it. */
  if (seq_kettle_find_step(self, step->name) != step)
    return references;
  for (guint i = 0; i < self->steps->len; i++) {
    if (g_ptr_array_index(self->steps, i) != step)
      find_in_step(self, g_ptr_array_index(self->steps, i), step, references);
  }
  find_in_error_routes(self, step, references);
  find_in_log(self, step, references);
  return references;
}

static gboolean
has_template(SeqKettleDocument *self, const SeqKettleStep *step, const char *path, gboolean certain)
{
  g_autofree char *written = seq_kettle_dup_text(self->xml, step->element, "filename");
  g_autoptr(SeqKettleValue) value = seq_kettle_substitute(self, written);
  const char *name = g_strdelimit(value->text, "\\", '/');
  const char *known = strrchr(name, '}');
  g_autofree char *folder = g_path_get_dirname(self->parent_instance.path);
  g_autofree char *absolute = NULL;
  g_autofree char *real = NULL;
  g_autofree char *wanted = seq_path_real(path);

  if (value->unknown != NULL)
    return !certain && known != NULL && known[1] == '/' && g_str_has_suffix(path, known + 1);
  absolute =
      g_canonicalize_filename(g_str_has_prefix(name, "file://") ? name + strlen("file://") : name, folder);
  real = seq_path_real(absolute);
  return certain && g_str_equal(real, wanted);
}

GPtrArray *
seq_kettle_find_injections(SeqKettleDocument *self, SeqSequence *template_step, gboolean certain)
{
  GPtrArray *elements = g_ptr_array_new();

  for (guint i = 0; i < self->steps->len; i++) {
    const SeqKettleStep *step = g_ptr_array_index(self->steps, i);

    if (!g_str_equal(step->type, SEQ_STEP_INJECTION) ||
        !has_template(self, step, template_step->path, certain))
      continue;
    for (const SeqElement *element = step->element + 1; element <= step->element + step->element->descendants;
         element++) {
      if (has_text(self->xml, element, template_step->id) && get_role(step, element) == ROLE_TEMPLATE)
        g_ptr_array_add(elements, (gpointer)element);
    }
  }
  return elements;
}

static gboolean
reads_field(SeqKettleDocument *self, const SeqKettleStep *step, const char *field)
{
  static const char *const frame[] = { "name", "type", "distribute", "copies", "GUI", "valuename", NULL };

  for (const SeqElement *child = seq_element_child(step->element, NULL); child != NULL;
       child = seq_element_next(child, NULL)) {
    for (guint i = 0; i <= child->descendants && !g_strv_contains(frame, child->name); i++) {
      if (has_text(self->xml, child + i, field) && get_role(step, child + i) == ROLE_NONE)
        return TRUE;
    }
  }
  return FALSE;
}

GPtrArray *
seq_kettle_find_readers(SeqKettleDocument *self, const SeqKettleStep *step)
{
  const char *field = seq_fields_get(step->sequence->fields, SEQ_FIELD_NAME);
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) queue = g_ptr_array_new();
  GPtrArray *names = g_ptr_array_new();

  g_ptr_array_add(queue, (gpointer)step);
  for (guint i = 0; field != NULL && i < queue->len; i++) {
    const SeqKettleStep *current = g_ptr_array_index(queue, i);

    if (current != step && reads_field(self, current, field))
      g_ptr_array_add(names, current->name);
    for (guint j = 0; j < current->outputs->len; j++) {
      SeqKettleStep *next = ((const SeqKettleHop *)g_ptr_array_index(current->outputs, j))->to;

      if (g_hash_table_add(seen, next))
        g_ptr_array_add(queue, next);
    }
  }
  return names;
}
