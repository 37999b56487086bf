#include "seqfile/format/seq-expansion-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"

/* Clover gives up on a value at about this many. */
#define REFERENCES_AT_MOST 1000

#define USUAL_COST 2048
#define REFERENCE_COST 16

/* Reads no further than what could be paid for. */
static gsize
measure(const SeqExpansion *self, const char *text)
{
  return strnlen(text, USUAL_COST + 1 + (gsize)MAX(g_atomic_int_get(self->document->budget), 0));
}

static gboolean
pay(SeqExpansion *self, gsize length, GError **error)
{
  gsize paid = MAX(self->cost, USUAL_COST);
  int *budget = self->document->budget;
  int due;

  self->cost += length + REFERENCE_COST;
  if (self->cost <= USUAL_COST)
    return TRUE;
  due = (int)(self->cost - paid);
  return (g_atomic_int_get(budget) > 0 && g_atomic_int_add(budget, -due) >= due) ||
         seq_fail(error, SEQ_ERROR_LIMIT,
                  _("long parameters and linked settings add up to more than the limit of 16 MiB"));
}

gboolean
seq_expansion_charge(SeqExpansion *self, const char *text, GError **error)
{
  return pay(self, measure(self, text), error);
}

static gboolean
check_nesting(const SeqExpansion *self, const char *name, GError **error)
{
  for (guint i = 0; i < self->depth; i++) {
    if (strcmp(self->active[i], name) != 0)
      continue;
    if (i == self->depth - 1)
      return seq_fail(error, SEQ_ERROR_INVALID, _("the parameter ${%s} refers to itself; give it a value"),
                      name);
    return seq_fail(error, SEQ_ERROR_INVALID,
                    _("the parameters ${%s} and ${%s} refer to each other in a cycle; give one a value"),
                    name, self->active[self->depth - 1]);
  }
  return self->depth < SEQ_LIMIT_PARAMETER_DEPTH ||
         seq_fail(error, SEQ_ERROR_LIMIT, _("${%s} nests parameters deeper than the limit of 64"),
                  self->active[0]);
}

gboolean
seq_expansion_enter(SeqExpansion *self, const char *name, const char *value, GError **error)
{
  gsize length = measure(self, value);

  /* A reference inside a value gives way to its own value. */
  self->size += (gssize)length - (self->depth > 0 ? (gssize)(strlen(name) + strlen("${}")) : 0);
  if (self->size > (gssize)SEQ_LIMIT_PARAMETER_BYTES) {
    pay(self, length, NULL);
    return seq_fail(error, SEQ_ERROR_LIMIT, _("${%s} expands to more than the limit of 1 MiB"),
                    self->depth > 0 ? self->active[0] : name);
  }
  if (!pay(self, length, error) || !check_nesting(self, name, error))
    return FALSE;
  if (++self->references > REFERENCES_AT_MOST)
    return seq_fail(error, SEQ_ERROR_LIMIT, _("it takes more than the limit of 1,000 parameter references"));
  self->active[self->depth++] = name;
  return TRUE;
}

void
seq_expansion_leave(SeqExpansion *self)
{
  self->depth--;
}

void
seq_document_renew_budget(SeqDocument *self)
{
  g_atomic_int_set(&self->own_budget, SEQ_EXPANSION_BUDGET);
}
