#include "seqfile/project/seq-project-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-limits-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/base/seq-secrets.h"
#include "seqfile/base/seq-transaction-private.h"
#include "seqfile/format/seq-conf-private.h"

struct _SeqProject {
  GObject parent_instance;

  char *root;
  GMutex lock;
  SeqLaunch launch;
  guint generation;
};

G_DEFINE_FINAL_TYPE(SeqProject, seq_project, G_TYPE_OBJECT)

static void
seq_project_finalize(GObject *object)
{
  SeqProject *self = SEQ_PROJECT(object);

  g_free(self->root);
  g_mutex_clear(&self->lock);
  seq_launch_clear(&self->launch);
  G_OBJECT_CLASS(seq_project_parent_class)->finalize(object);
}

static void
seq_project_class_init(SeqProjectClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = seq_project_finalize;

  /**
   * SeqProject::scan-progress:
   * @self: the project
   * @done: how many files have been read; @total only at the end
   * @total: how many there are
   *
   * Emitted during a long scan, in the thread that asked for it.
   */
  g_signal_new("scan-progress", SEQ_TYPE_PROJECT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
               G_TYPE_UINT, G_TYPE_UINT);
}

static void
seq_project_init(SeqProject *self)
{
  g_mutex_init(&self->lock);
  self->launch.parameters = seq_fields_new();
  self->launch.sandboxes = seq_fields_new();
}

/**
 * seq_project_new:
 * @root: (type filename): the folder that relative paths in all its files start from
 *
 * Returns: (transfer full): the project with that root
 */
SeqProject *
seq_project_new(const char *root)
{
  SeqProject *self = g_object_new(SEQ_TYPE_PROJECT, NULL);

  self->root = g_canonicalize_filename(root, NULL);
  self->launch.root = g_strdup(self->root);
  return self;
}

/**
 * seq_project_new_for_path:
 * @path: (type filename): a file or folder, which need not exist
 *
 * Finds the project that @path belongs to. In a folder of several projects, each file keeps its own root.
 *
 * Returns: (transfer full): the project
 */
SeqProject *
seq_project_new_for_path(const char *path)
{
  SeqProject *self = g_object_new(SEQ_TYPE_PROJECT, NULL);
  g_autoptr(SeqLoader) loader = seq_project_new_loader(self, NULL);
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);

  self->root =
      g_strdup(g_file_test(absolute, G_FILE_TEST_IS_DIR) ? seq_loader_find_root(loader, absolute)
                                                         : seq_loader_find_root_of_file(loader, absolute));
  return self;
}

/**
 * seq_project_get_root:
 * @self: a project
 *
 * Returns: (type filename): its folder, as an absolute path
 */
const char *
seq_project_get_root(SeqProject *self)
{
  return self->root;
}

SeqLoader *
seq_project_new_loader(SeqProject *self, SeqEdits *planned)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);

  return seq_loader_new(&self->launch, planned);
}

guint
seq_project_get_generation(SeqProject *self)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);

  return self->generation;
}

static void
set_launch_field(SeqProject *self, SeqFields *fields, const char *name, const char *value)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);

  seq_fields_set(fields, name, value);
  self->generation++;
}

/**
 * seq_project_set_parameter:
 * @self: a project
 * @name: a parameter's name
 * @value: (nullable): its value as given at launch, which beats every other; %NULL takes that back
 */
void
seq_project_set_parameter(SeqProject *self, const char *name, const char *value)
{
  set_launch_field(self, self->launch.parameters, name, value);
}

/**
 * seq_project_set_sandbox:
 * @self: a project
 * @name: the NAME of `sandbox://NAME/`
 * @folder: (type filename): where that is; without this call, beside the project
 */
void
seq_project_set_sandbox(SeqProject *self, const char *name, const char *folder)
{
  g_autofree char *absolute = g_canonicalize_filename(folder, NULL);

  set_launch_field(self, self->launch.sandboxes, name, absolute);
}

/**
 * seq_project_set_context:
 * @self: a project
 * @name: (nullable): a context of its `seqedit.conf`, or %NULL for none
 * @error: return location for an error
 *
 * Returns: whether there is such a context
 */
gboolean
seq_project_set_context(SeqProject *self, const char *name, GError **error)
{
  if (name != NULL) {
    g_autoptr(SeqLoader) loader = seq_project_new_loader(self, NULL);
    const SeqKeyFile *conf = seq_conf_load(loader, self->root, error);
    g_auto(GStrv) names = conf != NULL ? seq_conf_dup_names(conf, SEQ_CONF_CONTEXT) : NULL;
    g_autofree char *list = names != NULL ? g_strjoinv(", ", names) : NULL;

    if (names == NULL)
      return FALSE;
    if (names[0] == NULL)
      return seq_fail(error, SEQ_ERROR_NOT_FOUND, _("There is no context “%s”: %s defines none"), name,
                      SEQ_CONF_NAME);
    if (!g_strv_contains((const char *const *)names, name))
      return seq_fail(error, SEQ_ERROR_NOT_FOUND, _("There is no context “%s”; %s defines %s"), name,
                      SEQ_CONF_NAME, list);
  }
  g_mutex_lock(&self->lock);
  g_free(self->launch.context);
  self->launch.context = g_strdup(name);
  self->generation++;
  g_mutex_unlock(&self->lock);
  return TRUE;
}

/**
 * seq_project_dup_context:
 * @self: a project
 *
 * Returns: (transfer full) (nullable): the context in force
 */
char *
seq_project_dup_context(SeqProject *self)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);

  return g_strdup(self->launch.context);
}

/**
 * seq_project_dup_protected_context:
 * @self: a project
 *
 * Returns: (transfer full) (nullable): the context in force, if it is protected
 */
char *
seq_project_dup_protected_context(SeqProject *self)
{
  g_autofree char *context = seq_project_dup_context(self);
  g_autoptr(SeqLoader) loader = context != NULL ? seq_project_new_loader(self, NULL) : NULL;
  const SeqKeyFile *conf = loader != NULL ? seq_conf_load(loader, self->root, NULL) : NULL;

  /* What cannot be read counts as protected. */
  return conf != NULL && !seq_conf_is_protected(conf, context) ? NULL : g_steal_pointer(&context);
}

gboolean
seq_project_check_protection(SeqProject *self, const char *typed_name, GError **error)
{
  g_autofree char *context = seq_project_dup_protected_context(self);

  return context == NULL || g_strcmp0(typed_name, context) == 0 ||
         seq_fail(error, SEQ_ERROR_PROTECTED, _("The context “%s” is protected; confirm with its name"),
                  context);
}

/**
 * seq_project_locate:
 * @self: a project
 * @path: (type filename): a path as a user typed it, which need not exist
 *
 * A relative path starts at the working folder, or at the root if it exists only there. For a project that
 * was named by its root, from a working folder outside it, the root comes first.
 *
 * Returns: (transfer full) (type filename): the absolute path
 */
char *
seq_project_locate(SeqProject *self, const char *path)
{
  g_autofree char *working = g_get_current_dir();
  g_autofree char *real_working = seq_path_real(working);
  g_autofree char *real_root = seq_path_real(self->root);
  gboolean root_first =
      self->launch.root != NULL && g_path_is_absolute(seq_path_relative(real_root, real_working));
  g_autofree char *first = g_canonicalize_filename(path, root_first ? self->root : working);
  g_autofree char *second = g_canonicalize_filename(path, root_first ? working : self->root);

  if (g_file_test(first, G_FILE_TEST_EXISTS))
    return g_steal_pointer(&first);
  /* A new file's path may lead into the project from outside. */
  if (g_file_test(second, G_FILE_TEST_EXISTS) ||
      (root_first && !g_path_is_absolute(seq_path_relative(self->root, second))))
    return g_steal_pointer(&second);
  return g_steal_pointer(&first);
}

static SeqDocument *
open_document(SeqProject *self, const char *path, SeqDocument *(*open)(SeqLoader *, const char *, GError **),
              GError **error)
{
  g_autoptr(SeqLoader) loader = seq_project_new_loader(self, NULL);
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);

  return open(loader, absolute, error);
}

/**
 * seq_project_load_document:
 * @self: a project
 * @path: (type filename): a job or a shared definition
 * @error: return location for an error
 *
 * Returns: (transfer full): the file as it is now
 */
SeqDocument *
seq_project_load_document(SeqProject *self, const char *path, GError **error)
{
  return open_document(self, path, seq_document_load, error);
}

/**
 * seq_project_new_document:
 * @self: a project
 * @path: (type filename): where a shared definition is to be
 * @error: return location for an error
 *
 * Returns: (transfer full): an empty document to draft that definition in; no file is made
 */
SeqDocument *
seq_project_new_document(SeqProject *self, const char *path, GError **error)
{
  return open_document(self, path, seq_document_new_blank, error);
}

/**
 * seq_project_read_text:
 * @self: a project
 * @path: (type filename): any text file, a damaged document too
 * @error: return location for an error
 *
 * Returns: (transfer full): its text for showing: valid UTF-8, with passwords masked
 */
char *
seq_project_read_text(SeqProject *self, const char *path, GError **error)
{
  g_autoptr(SeqDocument) document = seq_project_load_document(self, path, NULL);
  g_autoptr(SeqSource) source = document != NULL ? seq_source_ref(document->source) : NULL;
  g_autofree char *text = NULL;

  if (source == NULL) {
    const char *label = seq_path_relative(self->root, path);
    g_autoptr(GBytes) bytes = seq_file_read(path, label, SEQ_LIMIT_DOCUMENT_BYTES, NULL, error);

    if (bytes == NULL)
      return NULL;
    source = seq_source_new(path, label, bytes, NULL, NULL);
  }
  text = g_utf8_make_valid(source->text, (gssize)source->length);
  return seq_secrets_mask(text);
}

/**
 * seq_project_describe_interruption:
 * @self: a project
 *
 * Returns: (transfer full) (nullable): a message, if a change of several files was killed part way
 */
char *
seq_project_describe_interruption(SeqProject *self)
{
  if (!seq_transaction_was_interrupted(self->root))
    return NULL;
  return g_strdup_printf(_("A change to several files in %s was interrupted; the next change finishes it"),
                         self->root);
}

/**
 * seq_project_finish_interrupted:
 * @self: a project
 * @cancellable: (nullable): cancels waiting for a lock
 * @error: return location for an error
 *
 * Finishes a change that was killed part way, if there is one. Applying any change does this first.
 *
 * Returns: whether none is left
 */
gboolean
seq_project_finish_interrupted(SeqProject *self, GCancellable *cancellable, GError **error)
{
  return seq_transaction_recover(self->root, cancellable, error);
}
