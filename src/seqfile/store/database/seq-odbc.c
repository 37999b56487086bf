#include "seqfile/store/database/seq-odbc-private.h"

#include <dlfcn.h>
#include <glib/gi18n-lib.h>
#include <gmodule.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-file-private.h"

static const SeqOdbcModule *module;
G_LOCK_DEFINE_STATIC(module);

/* Beside the library, wherever that was installed or built. */
static char *
dup_module_path(void)
{
  Dl_info library = { .dli_fname = "." };
  g_autofree char *real = NULL;
  g_autofree char *folder = NULL;
  g_autofree char *built = NULL;
  g_autofree char *installed = NULL;

  dladdr((const void *)&module, &library);
  real = seq_path_real(library.dli_fname);
  folder = g_path_get_dirname(real);
  installed = g_build_filename(folder, "seqedit", SEQ_ODBC_MODULE, NULL);
  built = g_build_filename(folder, "..", "odbc", SEQ_ODBC_MODULE, NULL);
  if (!g_file_test(installed, G_FILE_TEST_EXISTS) && g_file_test(built, G_FILE_TEST_EXISTS))
    return g_steal_pointer(&built);
  return g_steal_pointer(&installed);
}

const SeqOdbcModule *
seq_odbc_load(GError **error)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&G_LOCK_NAME(module));

  if (module == NULL) {
    g_autofree char *path = dup_module_path();
    GModule *opened = g_module_open(path, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);

    if (opened == NULL || !g_module_symbol(opened, SEQ_ODBC_SYMBOL, (gpointer *)&module))
      seq_fail(error, SEQ_ERROR_DATABASE,
               _("Database support cannot be loaded (%s). It needs the packages libodbc2, libodbcinst2 and "
                 "libsecret-1-0."),
               g_module_error());
  }
  return module;
}

SeqRows *
seq_rows_new(void)
{
  SeqRows *self = g_new0(SeqRows, 1);

  self->cells = g_ptr_array_new();
  self->texts = g_string_chunk_new(1024);
  return self;
}

void
seq_rows_free(SeqRows *self)
{
  g_ptr_array_unref(self->cells);
  g_string_chunk_free(self->texts);
  g_free(self);
}

/* NULL also for a cell that the result does not have. */
const char *
seq_rows_get(const SeqRows *self, guint row, guint column)
{
  if (row >= self->count || column >= self->columns)
    return NULL;
  return self->cells->pdata[row * self->columns + column];
}
