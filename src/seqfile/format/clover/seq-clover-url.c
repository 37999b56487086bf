#include "seqfile/format/clover/seq-clover-url-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-path.h"

#define SANDBOX "sandbox://"

static char *
dup_sandbox_folder(SeqDocument *document, const char *name)
{
  const char *given = seq_fields_get(seq_loader_get_launch(document->loader)->sandboxes, name);
  g_autofree char *parent = g_path_get_dirname(document->root);

  return given != NULL ? g_strdup(given) : g_build_filename(parent, name, NULL);
}

static char *
decode(const char *url, GError **error)
{
  g_autofree char *decoded = g_uri_unescape_string(url, NULL);

  if (decoded == NULL) {
    seq_fail(error, SEQ_ERROR_INVALID, _("the engine refuses the “%%” in “%s”; write it as “%%25”"), url);
    return NULL;
  }
  if (!g_utf8_validate(decoded, -1, NULL)) {
    seq_fail(error, SEQ_ERROR_INVALID, _("the engine cannot reach “%s”, whose name is not UTF-8; rename it"),
             url);
    return NULL;
  }
  /* A backslash before some letters has become a control character by now. */
  if (strpbrk(url, "\\\t\n\r\f\b") != NULL && !(g_ascii_isalpha(url[0]) && url[1] == ':')) {
    seq_fail(error, SEQ_ERROR_INVALID, _("a backslash in a path is no separator on this system; write “/”"));
    return NULL;
  }
  return g_steal_pointer(&decoded);
}

char *
seq_clover_url_to_path(SeqDocument *document, const char *url, GError **error)
{
  g_autofree char *trimmed = g_strstrip(g_strdup(url));
  g_autofree char *decoded = decode(trimmed, error);
  const char *rest = decoded;
  const char *scheme;

  if (decoded == NULL)
    return NULL;
  if (g_str_has_prefix(rest, SANDBOX)) {
    const char *slash = strchrnul(rest + strlen(SANDBOX), '/');
    g_autofree char *name = g_strndup(rest + strlen(SANDBOX), (gsize)(slash - rest) - strlen(SANDBOX));
    g_autofree char *folder = dup_sandbox_folder(document, name);

    return g_canonicalize_filename(slash + strspn(slash, "/"), folder);
  }
  scheme = strchr(rest, ':') != NULL ? g_uri_peek_scheme(rest) : NULL;
  if (g_strcmp0(scheme, "file") == 0) {
    rest += strlen("file:");
    if (g_str_has_prefix(rest, "//"))
      rest = strchrnul(rest + 2, '/');
  } else if (scheme != NULL && strlen(scheme) == 1) {
    seq_fail(error, SEQ_ERROR_INVALID,
             _("“%s” is a path on a Windows drive; write it from the project's root, with “/”"), trimmed);
    return NULL;
  } else if (scheme != NULL && (rest[strlen(scheme) + 1] == '/' || rest[strlen(scheme) + 1] == '(')) {
    seq_fail(error, SEQ_ERROR_REFUSED, _("only local files are read, and this is a “%s:” address"), scheme);
    return NULL;
  }
  return g_canonicalize_filename(rest, document->root);
}

/* Escapes only what the engine would read as something else. */
static char *
join_escaped(const char *prefix, const char *path)
{
  GString *url = g_string_new(prefix);
  gboolean is_text = g_utf8_validate(path, -1, NULL);

  for (const char *at = path; *at != '\0'; at++) {
    gboolean outer_blank = *at == ' ' && (at == path || at[1] == '\0');

    if (strchr("%#\\", *at) != NULL || (at[0] == '$' && at[1] == '{') || (guchar)*at < ' ' || outer_blank ||
        (!is_text && (guchar)*at >= 0x80))
      g_string_append_printf(url, "%%%02X", (guchar)*at);
    else
      g_string_append_c(url, *at);
  }
  return g_string_free(url, FALSE);
}

static char *
make_from_parameter(SeqDocument *document, const char *name, const char *path)
{
  g_autofree char *prefix = g_strdup_printf("${%s}/", name);
  g_autofree char *folder = NULL;
  const char *relative;

  if (seq_document_get_parameter(document, name) == NULL ||
      (folder = seq_document_resolve_url(document, prefix, NULL)) == NULL)
    return NULL;
  relative = seq_path_relative(folder, path);
  return g_path_is_absolute(relative) ? NULL : join_escaped(prefix, relative);
}

char *
seq_clover_url_make_absolute(SeqDocument *document, const char *root, const char *path)
{
  const SeqFields *sandboxes = seq_loader_get_launch(document->loader)->sandboxes;
  g_autofree char *name = g_path_get_basename(root);
  g_autofree char *sibling = dup_sandbox_folder(document, name);
  g_autofree char *in_sandbox = NULL;

  for (guint i = 0; i < seq_fields_get_count(sandboxes) && in_sandbox == NULL; i++) {
    const char *given = seq_fields_get_key(sandboxes, i);
    const char *relative = seq_path_relative(seq_fields_get(sandboxes, given), path);

    if (!g_path_is_absolute(relative))
      in_sandbox = g_build_filename(given, relative, NULL);
  }
  if (in_sandbox == NULL && strcmp(sibling, root) == 0 && seq_folder_is_project(root) &&
      !g_path_is_absolute(seq_path_relative(root, path)))
    in_sandbox = g_build_filename(name, seq_path_relative(root, path), NULL);
  return in_sandbox != NULL ? join_escaped(SANDBOX, in_sandbox) : join_escaped("", path);
}

char *
seq_clover_url_from_path(SeqDocument *document, const char *path)
{
  const char *relative = seq_path_relative(document->root, path);
  g_autofree char *folder = NULL;
  char *url;

  if ((seq_path_has_extension(path, ".seq") &&
       (url = make_from_parameter(document, SEQ_STATE_PARAMETER, path)) != NULL) ||
      (url = make_from_parameter(document, "SEQ_DIR", path)) != NULL ||
      (url = make_from_parameter(document, "PROJECT", path)) != NULL)
    return url;
  if (!g_path_is_absolute(relative))
    return join_escaped(strchr(relative, ':') != NULL ? "./" : "", relative);
  folder = g_path_get_dirname(path);
  return seq_clover_url_make_absolute(document, seq_loader_find_root(document->loader, folder), path);
}
