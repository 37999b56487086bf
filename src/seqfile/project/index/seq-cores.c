#include "seqfile/project/index/seq-cores-private.h"

#define FILES_PER_THREAD 16

guint
seq_cores_count_for(guint files)
{
  return CLAMP(files / FILES_PER_THREAD, 1, g_get_num_processors());
}

void
seq_cores_run(guint threads, GThreadFunc work, gpointer data)
{
  g_autoptr(GPtrArray) helpers = g_ptr_array_new();

  for (guint i = 1; i < threads; i++) {
    GThread *thread = g_thread_try_new("seq-files", work, data, NULL);

    if (thread != NULL)
      g_ptr_array_add(helpers, thread);
  }
  work(data);
  for (guint i = 0; i < helpers->len; i++)
    g_thread_join(helpers->pdata[i]);
}
