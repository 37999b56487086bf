#include "seqfile/format/kettle/seq-kettle-references-private.h"

#include <string.h>

#include "seqfile/base/seq-path.h"
#include "seqfile/format/kettle/seq-kettle-scope-private.h"
#include "seqfile/format/kettle/seq-kettle-texts-private.h"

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

static char *
dup_path(const SeqElement *top, const SeqElement *element)
{
  GString *path = g_string_new(element->name);

  for (element = seq_element_parent(element); element != top; element = seq_element_parent(element))
    g_string_prepend(g_string_prepend_c(path, '/'), element->name);
  return g_string_free(path, FALSE);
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
add_from_step(const SeqKettleStep *owner, const SeqElement *element, const SeqKettleStep *step,
              GArray *references)
{
  Role role = get_role(owner, element);

  if (role == ROLE_MENTION)
    add_reference(references, element, NULL);
  else if (role == ROLE_NEIGHBOUR &&
           (seq_kettle_find_hop(owner, step) != NULL || seq_kettle_find_hop(step, owner) != NULL))
    add_reference(references, element, owner);
}

/* Error routes; and Pentaho's log table, which can take its row counts from chosen steps. */
static void
add_from_frame(SeqKettleDocument *self, const SeqElement *element, GArray *references)
{
  g_autofree char *path = dup_path(seq_xml_get_root(self->xml), element);
  g_autofree char *source = g_strconcat("source_", self->tool->step, NULL);

  if (g_pattern_match_simple("*_error_handling/error/target_*", path)) {
    g_autofree char *name = seq_kettle_dup_text(self->xml, seq_element_parent(element), source);

    add_reference(references, element, seq_kettle_find_step(self, name));
  } else if (g_pattern_match_simple("*_error_handling/error/source_*", path) ||
             g_str_equal(path, "info/log/trans-log-table/field/subject")) {
    add_reference(references, element, NULL);
  }
}

GArray *
seq_kettle_find_references(SeqKettleDocument *self, const SeqKettleStep *step)
{
  GArray *references = g_array_new(FALSE, FALSE, sizeof(SeqKettleReference));
  g_autoptr(GPtrArray) elements = NULL;

  /* Whatever names a repeated name means the first step that has it. */
  if (seq_kettle_find_step(self, step->name) != step)
    return references;
  elements = seq_kettle_find_text(self, step->name);
  for (guint i = 0; i < elements->len; i++) {
    const SeqKettleStep *owner = seq_kettle_find_owner(self, elements->pdata[i]);

    if (owner == NULL)
      add_from_frame(self, elements->pdata[i], references);
    else if (owner != step && elements->pdata[i] != owner->element)
      add_from_step(owner, elements->pdata[i], step, references);
  }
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
  g_autoptr(GPtrArray) named = seq_kettle_find_text(self, template_step->id);
  GPtrArray *elements = g_ptr_array_new();

  for (guint i = 0; i < named->len; i++) {
    const SeqKettleStep *owner = seq_kettle_find_owner(self, named->pdata[i]);

    if (owner != NULL && g_str_equal(owner->type, SEQ_STEP_INJECTION) &&
        get_role(owner, named->pdata[i]) == ROLE_TEMPLATE &&
        has_template(self, owner, template_step->path, certain))
      g_ptr_array_add(elements, named->pdata[i]);
  }
  return elements;
}

static gboolean
is_setting(const SeqKettleStep *owner, const SeqElement *element)
{
  static const char *const frame[] = { "name", "type", "distribute", "copies", "GUI", NULL };
  const SeqElement *top = element;

  while (top != NULL && seq_element_parent(top) != owner->element)
    top = seq_element_parent(top);
  return top != NULL && !g_strv_contains(frame, top->name) && get_role(owner, element) == ROLE_NONE;
}

/* A Table output that lists no fields writes each into the column of its name. */
static gboolean
takes_all_by_name(SeqKettleDocument *self, const SeqKettleStep *step, const SeqElement *type)
{
  return seq_element_child(step->element, "type") == type &&
         !seq_kettle_is_true(self, step->element, "specify_fields");
}

/* Wherever they stand in the flow. */
static GHashTable *
find_steps_that_name(SeqKettleDocument *self, const char *field, gboolean as_column)
{
  g_autoptr(GPtrArray) elements = seq_kettle_find_text(self, field);
  g_autoptr(GPtrArray) outputs = seq_kettle_find_text(self, "TableOutput");
  GHashTable *steps = g_hash_table_new(NULL, NULL);

  g_ptr_array_extend_and_steal(elements, seq_kettle_find_in_scripts(self, field));
  for (guint i = 0; i < elements->len; i++) {
    const SeqKettleStep *owner = seq_kettle_find_owner(self, elements->pdata[i]);

    if (owner != NULL && is_setting(owner, elements->pdata[i]))
      g_hash_table_add(steps, (gpointer)owner);
  }
  for (guint i = 0; as_column && i < outputs->len; i++) {
    const SeqKettleStep *owner = seq_kettle_find_owner(self, outputs->pdata[i]);

    if (owner != NULL && takes_all_by_name(self, owner, outputs->pdata[i]))
      g_hash_table_add(steps, (gpointer)owner);
  }
  return steps;
}

GPtrArray *
seq_kettle_find_readers(SeqKettleDocument *self, const SeqKettleStep *step, const char *field,
                        gboolean as_column)
{
  g_autoptr(GHashTable) wanted = find_steps_that_name(self, field, as_column);
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) queue = g_ptr_array_new();
  GPtrArray *names = g_ptr_array_new();

  g_hash_table_remove(wanted, step);
  g_ptr_array_add(queue, (gpointer)step);
  for (guint i = 0; i < queue->len && g_hash_table_size(wanted) > 0; i++) {
    const SeqKettleStep *current = g_ptr_array_index(queue, i);

    if (g_hash_table_remove(wanted, current))
      g_ptr_array_add(names, current->name);
    for (guint j = 0; j < current->outputs->len; j++) {
      SeqKettleStep *next = ((const SeqKettleHop *)g_ptr_array_index(current->outputs, j))->to;

      if (g_hash_table_add(seen, next))
        g_ptr_array_add(queue, next);
    }
  }
  return names;
}
