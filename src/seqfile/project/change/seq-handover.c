#include "seqfile/project/change/seq-handover-private.h"

#include "seqfile/base/seq-compare-private.h"
#include "seqfile/project/seq-project-private.h"

#define KEY "seq-handover"

typedef struct {
  guint generation;
  SeqDocument *document;
} Handover;

static void
handover_free(Handover *self)
{
  g_object_unref(self->document);
  g_free(self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Handover, handover_free)

void
seq_handover_leave(SeqProject *project, guint generation, SeqDocument *document)
{
  Handover *self = g_new(Handover, 1);

  *self = (Handover){ generation, g_object_ref(document) };
  g_object_set_data_full(G_OBJECT(project), KEY, self, (GDestroyNotify)handover_free);
}

static gboolean
is_current(SeqDocument *document)
{
  g_autoptr(GHashTable) inputs = seq_document_dup_inputs(document);
  GHashTableIter iter;
  gpointer path;
  gpointer stamp;

  for (g_hash_table_iter_init(&iter, inputs); g_hash_table_iter_next(&iter, &path, &stamp);) {
    SeqStamp now = seq_stamp_read(path);

    /* Comparing a file that was only just written still beats parsing it. */
    if (!seq_stamp_matches(stamp, &now) &&
        (seq_stamp_differs(stamp, &now) || !g_str_equal(path, document->path) ||
         !seq_compare_source(document->source, NULL)))
      return FALSE;
  }
  return TRUE;
}

SeqDocument *
seq_handover_take(SeqProject *project, const char *path)
{
  g_autoptr(Handover) self = g_object_steal_data(G_OBJECT(project), KEY);

  if (self == NULL || self->generation != seq_project_get_generation(project) ||
      !g_str_equal(self->document->path, path) || !is_current(self->document))
    return NULL;
  return g_object_ref(self->document);
}
