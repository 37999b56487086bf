#include "seqfile/project/refactor/seq-state-parameter-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/format/clover-diagram/seq-clover-template-private.h"
#include "seqfile/format/clover/seq-parameter-edit-private.h"
#include "seqfile/format/seq-conf-private.h"

/* A bare file name is in the project's root. */
static char *
dup_with_folder(const char *url)
{
  return g_strconcat(strpbrk(url, "/$:") == NULL ? "./" : "", url, NULL);
}

/* The next "/" after `at` that ends a folder, or NULL. A backslash may be an escape, which a parameter's
 * value would read otherwise. */
static const char *
find_folder_end(const char *at)
{
  for (; *at != '\0' && *at != '\\'; at++) {
    if (at[1] == '/' && *at != '/' && *at != ':')
      return at + 1;
  }
  return NULL;
}

/* Of the folders that most are written with, the deepest. */
static char *
choose_folder(GPtrArray *sequences)
{
  g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  char *best = g_strdup(".");
  guint most = 0;

  for (guint i = 0; i < sequences->len; i++) {
    g_autofree char *url =
        dup_with_folder(seq_fields_get(seq_sequence_get_fields(sequences->pdata[i]), SEQ_FIELD_FILE));

    for (const char *end = url; (end = find_folder_end(end)) != NULL;) {
      char *folder = g_strndup(url, (gsize)(end - url));
      guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, folder)) + 1;

      if (count > most || (count == most && strlen(folder) > strlen(best))) {
        g_free(best);
        best = g_strdup(folder);
        most = count;
      }
      g_hash_table_insert(counts, folder, GUINT_TO_POINTER(count));
    }
  }
  return best;
}

/* The first definition of a name wins, so a new one could take the place of a job's own, or of a variable of
 * the environment. */
static gboolean
check_unused(SeqPlan *plan, const char *name, GError **error)
{
  GPtrArray *files = seq_index_get_files(seq_plan_get_index(plan, NULL));
  g_autofree char *word = g_strconcat("\\b", name, "\\b", NULL);

  for (guint i = 0; i < files->len; i++) {
    const char *path = seq_indexed_file_get_path(files->pdata[i]);
    g_autofree char *text =
        seq_file_may_hold(path, name) ? seq_project_read_text(plan->project, path, NULL) : NULL;

    if (text != NULL && g_regex_match_simple(word, text, 0, 0))
      return seq_fail(
          error, SEQ_ERROR_REFUSED,
          _("%s uses the name %s already, and workspace.prm does not define it. Choose another name."),
          seq_path_relative(seq_project_get_root(plan->project), path), name);
  }
  return TRUE;
}

static gboolean
check_workspace(const SeqStateParameter *self, SeqDocument *workspace, GError **error)
{
  g_autoptr(SeqFields) overrides = seq_conf_dup_overrides(workspace, error);

  if (overrides == NULL)
    return FALSE;
  if (!seq_parameter_name_is_valid(self->name))
    return seq_fail(
        error, SEQ_ERROR_INVALID,
        _("A parameter’s name holds only ASCII letters, digits and “_”, and begins with no digit"));
  if (!g_file_test(self->file, G_FILE_TEST_EXISTS))
    return seq_fail(error, SEQ_ERROR_NOT_FOUND,
                    _("%s does not exist, so there is no place for a parameter that all graphs get"),
                    self->file);
  if (workspace->problem != NULL)
    return seq_fail(error, SEQ_ERROR_REFUSED, "%s", workspace->problem);
  if (seq_fields_get(overrides, self->name) != NULL)
    return seq_fail(error, SEQ_ERROR_REFUSED,
                    _("%s is overridden here, so the state files would move. Do this without that context or "
                      "launch parameter."),
                    self->name);
  return TRUE;
}

static char *
resolve(const SeqStateParameter *self, SeqDocument *document)
{
  gboolean is_defined = seq_document_get_parameter(document, self->name) != NULL;

  return seq_document_resolve_url(document, is_defined ? self->prefix : self->folder, NULL);
}

SeqStateParameter *
seq_state_parameter_new(SeqPlan *plan, const char *name, GPtrArray *sequences, GError **error)
{
  const char *root = seq_project_get_root(plan->project);
  g_autoptr(SeqStateParameter) self = g_new0(SeqStateParameter, 1);
  /* A .cfg has the parameters of workspace.prm. */
  g_autofree char *probe = g_build_filename(root, "sequence.cfg", NULL);
  g_autoptr(SeqDocument) workspace = seq_document_new_blank(plan->loader, probe, error);

  self->plan = plan;
  self->name = name;
  self->prefix = g_strdup_printf("${%s}/", name);
  self->file = g_build_filename(root, SEQ_CLOVER_WORKSPACE, NULL);
  self->reach = g_hash_table_new(NULL, NULL);
  if (workspace == NULL || !check_workspace(self, workspace, error))
    return NULL;
  self->folder = g_strdup(seq_document_get_parameter(workspace, name));
  self->is_new = self->folder == NULL;
  if (self->is_new && !check_unused(plan, name, error))
    return NULL;
  if (self->is_new)
    self->folder = choose_folder(sequences);
  self->path = resolve(self, workspace);
  return g_steal_pointer(&self);
}

void
seq_state_parameter_free(SeqStateParameter *self)
{
  g_hash_table_unref(self->reach);
  g_free(self->path);
  g_free(self->file);
  g_free(self->prefix);
  g_free(self->folder);
  g_free(self);
}

gboolean
seq_state_parameter_begins(const SeqStateParameter *self, const char *url)
{
  return url != NULL && g_str_has_prefix(url, self->prefix);
}

gboolean
seq_state_parameter_reaches(SeqStateParameter *self, SeqDocument *document)
{
  if (!g_hash_table_contains(self->reach, document)) {
    g_autoptr(GHashTable) inputs = seq_document_dup_inputs(document);

    g_hash_table_insert(self->reach, document, GINT_TO_POINTER(g_hash_table_contains(inputs, self->file)));
  }
  return GPOINTER_TO_INT(g_hash_table_lookup(self->reach, document));
}

/* A job whose own parameters lead to another folder stays out: one value for all would merge its state files
 * with their namesakes. */
static gboolean
is_folder(SeqStateParameter *self, SeqDocument *document, const char *written)
{
  g_autofree char *path = seq_document_resolve_url(document, written, NULL);
  g_autofree char *own = resolve(self, document);

  if (self->path == NULL)
    self->path = g_strdup(own);
  if (g_strcmp0(own, self->path) != 0 && own != NULL)
    return FALSE;
  return (self->is_new && strcmp(written, self->folder) == 0) || (path != NULL && g_strcmp0(path, own) == 0);
}

char *
seq_state_parameter_rewrite(SeqStateParameter *self, SeqDocument *document, const char *url,
                            gboolean *out_respelled)
{
  g_autofree char *whole = dup_with_folder(url != NULL ? url : "");

  for (const char *end = whole; url != NULL && (end = find_folder_end(end)) != NULL;) {
    g_autofree char *folder = g_strndup(whole, (gsize)(end - whole));

    if (!is_folder(self, document, folder))
      continue;
    if (out_respelled != NULL)
      *out_respelled = strcmp(folder, self->folder) != 0;
    return g_strconcat(self->prefix, end + 1, NULL);
  }
  return NULL;
}

static gboolean
warn_of_contexts(const SeqStateParameter *self, GPtrArray *users, GError **error)
{
  const SeqKeyFile *conf =
      seq_conf_load(self->plan->loader, seq_project_get_root(self->plan->project), error);
  g_auto(GStrv) contexts = conf != NULL ? seq_conf_dup_names(conf, "context") : NULL;
  g_autofree char *key = g_strconcat(SEQ_CONF_PARAMETER_PREFIX, self->name, NULL);
  g_autofree char *described = seq_plan_describe_sequences(self->plan, users);

  for (guint i = 0; contexts != NULL && contexts[i] != NULL; i++) {
    g_autoptr(SeqFields) settings = seq_conf_dup_group(conf, "context", contexts[i]);

    if (seq_fields_get(settings, key) != NULL)
      seq_plan_warn(
          self->plan,
          _("The context “%s” sets %s, so there the state files of %s will be in %s. Their positions "
            "are not carried over, and numbers may repeat."),
          contexts[i], self->name, described, seq_fields_get(settings, key));
  }
  return conf != NULL;
}

gboolean
seq_state_parameter_define(const SeqStateParameter *self, GPtrArray *users, GError **error)
{
  if (!warn_of_contexts(self, users, error))
    return FALSE;
  if (!self->is_new)
    return TRUE;
  seq_plan_note(
      self->plan,
      _("%s is %s, so every state file stays where it is. Deploy workspace.prm with the graphs. Before "
        "a launch sets %s to another folder, move its state files there."),
      self->name, self->folder, self->name);
  return seq_parameter_file_add(self->plan->loader, self->file, SEQ_CLOVER_WORKSPACE, self->name,
                                self->folder, self->plan->edits, error);
}
