/* One line for each move, its fields separated by tabs. docs/positions.md has the format. */
#include "seqfile/project/positions/seq-history-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/base/seq-file-private.h"
#include "seqfile/base/seq-limits-private.h"
#include "seqfile/base/seq-number.h"
#include "seqfile/base/seq-os-private.h"
#include "seqfile/base/seq-path.h"
#include "seqfile/base/seq-source-private.h"
#include "seqfile/project/seq-project-private.h"

#define FILE_NAME "history"
#define HEADER "# seqedit history 1:"
#define HEADER_LINE                                                                                          \
  HEADER " outcome, time, user, action, next value before, next value after, store, sequence\n"
#define ABSENT "none"
#define DAMAGED "damaged"

/* One byte each, so that it can be set in place. */
#define MADE "+"
#define NOT_MADE "-"
#define UNFINISHED "?"

enum {
  OUTCOME,
  TIME,
  USER,
  ACTION,
  BEFORE,
  AFTER,
  STORE,
  NAME,
  FIELD_COUNT
};

struct _SeqHistory {
  char *path;
  char *real_root;
  int fd;
  GString *drafts;
  GArray *offsets; /* gint64, for each line: in the file once it is written, and in `drafts` until then */
  guint written;
};

static void
append_escaped(GString *line, const char *text)
{
  for (; *text != '\0'; text++) {
    if (g_ascii_iscntrl(*text) || *text == '\\')
      g_string_append_printf(line, "\\%03o", (guint)*text);
    else
      g_string_append_c(line, *text);
  }
}

static char *
format_position(const SeqPosition *position)
{
  if (!position->exists)
    return g_strdup(ABSENT);
  return position->known ? seq_number_format(position->next) : g_strdup(DAMAGED);
}

static gboolean
parse_position(const char *text, SeqPosition *out_position)
{
  out_position->exists = !g_str_equal(text, ABSENT);
  out_position->known = seq_number_parse(text, &out_position->next, NULL);
  return out_position->known || !out_position->exists || g_str_equal(text, DAMAGED);
}

/* A crash may have cut the first line short. */
static gboolean
check_header(const char *text, const char *path, GError **error)
{
  const char *start = text + seq_bom_length(text);

  return strncmp(start, HEADER, MIN(strcspn(start, "\n"), strlen(HEADER))) == 0 ||
         seq_fail(error, SEQ_ERROR_WRONG_FORMAT,
                  _("%s:1: This is not a history that this version can read. Move the file away, or use a "
                    "newer version."),
                  path);
}

static gboolean
fail_to_write(const SeqHistory *self, GError **error)
{
  return seq_fail_errno(error, errno, _("Nothing was moved, because the history in %s cannot be written"),
                        self->path);
}

SeqHistory *
seq_history_open(const char *root, GError **error)
{
  g_autoptr(SeqHistory) self = g_new0(SeqHistory, 1);
  char start[sizeof SEQ_UTF8_BOM HEADER] = "";

  self->fd = -1;
  self->drafts = g_string_new(NULL);
  self->offsets = g_array_new(FALSE, FALSE, sizeof(gint64));
  self->real_root = seq_path_real(root);
  self->path = seq_project_dup_private_path(root, FILE_NAME, TRUE, error);
  if (self->path == NULL)
    return NULL;
  self->fd = open(self->path, O_RDWR | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0666);
  if (self->fd < 0 || pread(self->fd, start, sizeof start - 1, 0) < 0) {
    fail_to_write(self, error);
    return NULL;
  }
  return check_header(start, self->path, error) ? g_steal_pointer(&self) : NULL;
}

void
seq_history_close(SeqHistory *self)
{
  if (self->fd >= 0)
    close(self->fd);
  g_free(self->path);
  g_free(self->real_root);
  g_string_free(self->drafts, TRUE);
  g_array_unref(self->offsets);
  g_free(self);
}

guint
seq_history_announce(SeqHistory *self, const char *store_key, const char *name, const char *action,
                     const SeqPosition *before, const SeqPosition *after)
{
  g_autoptr(GDateTime) now = g_date_time_new_now_utc();
  g_autofree char *time = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
  g_autofree char *old_value = format_position(before);
  g_autofree char *new_value = format_position(after);
  g_autofree char *store = seq_store_key_dup_portable(self->real_root, store_key);
  const char *fields[FIELD_COUNT] = { UNFINISHED, time, g_get_user_name(), action, old_value, new_value,
                                      store,      name };
  gint64 offset = (gint64)self->drafts->len;

  for (guint i = 0; i < FIELD_COUNT; i++) {
    append_escaped(self->drafts, fields[i]);
    g_string_append_c(self->drafts, i == NAME ? '\n' : '\t');
  }
  return g_array_append_val(self->offsets, offset)->len;
}

/* Begins a new file with its header, and ends a line that a crash cut short. */
static gboolean
write_drafts_at(SeqHistory *self, gint64 end)
{
  g_autofree char *folder = g_path_get_dirname(self->path);
  const char *lead;
  char last = '\n';

  if (end > 0 && pread(self->fd, &last, 1, end - 1) < 0)
    return FALSE;
  lead = end == 0 ? HEADER_LINE : last != '\n' ? "\n" : "";
  g_string_prepend(self->drafts, lead);
  if (!seq_os_write_all(self->fd, self->drafts->str, self->drafts->len) || fdatasync(self->fd) != 0 ||
      (end == 0 && !seq_os_sync_folder(folder))) {
    int cause = errno;

    /* If this fails too, the lines stay as unfinished. */
    if (ftruncate(self->fd, end) == 0)
      errno = cause;
    return FALSE;
  }
  for (; self->written < self->offsets->len; self->written++)
    g_array_index(self->offsets, gint64, self->written) += end + (gint64)strlen(lead);
  g_string_truncate(self->drafts, 0);
  return TRUE;
}

static gboolean
write_drafts(SeqHistory *self)
{
  gint64 end = flock(self->fd, LOCK_EX) == 0 ? lseek(self->fd, 0, SEEK_END) : -1;
  gboolean written = end >= 0 && write_drafts_at(self, end);

  return flock(self->fd, LOCK_UN) == 0 && written;
}

gboolean
seq_history_write(SeqHistory *self, GError **error)
{
  return self->drafts->len == 0 || write_drafts(self) || fail_to_write(self, error);
}

void
seq_history_settle(SeqHistory *self, guint line, gboolean made)
{
  if (line > 0 && line <= self->written &&
      pwrite(self->fd, made ? MADE : NOT_MADE, 1, g_array_index(self->offsets, gint64, line - 1)) < 0)
    g_debug("%s keeps an unfinished move: %s", self->path, g_strerror(errno));
}

gboolean
seq_history_append(SeqHistory *self, const char *store_key, const char *name, const char *action,
                   const SeqPosition *before, const SeqPosition *after, GError **error)
{
  g_autofree char *old_value = format_position(before);
  g_autofree char *new_value = format_position(after);
  guint line = seq_history_announce(self, store_key, name, action, before, after);

  if (!write_drafts(self))
    return seq_fail_errno(error, errno, _("“%s” was moved from %s to %s, but that cannot be recorded in %s"),
                          name, old_value, new_value, self->path);
  seq_history_settle(self, line, TRUE);
  return TRUE;
}

static char *
unescape(const char *field)
{
  /* GLib warns of a backslash at the end, which is left where a line was cut short. */
  g_autofree char *whole = g_strndup(field, strlen(field) - g_str_has_suffix(field, "\\"));
  g_autofree char *text = g_str_has_suffix(whole, "\\") ? g_strdup(whole) : g_strcompress(whole);

  return g_utf8_make_valid(text, -1);
}

/* NULL for a line that is no record. */
static SeqRecord *
parse_line(const char *start)
{
  g_autofree char *line = g_strndup(start, strcspn(start, "\r\n"));
  g_auto(GStrv) fields = g_strsplit(line, "\t", FIELD_COUNT + 1);
  g_autoptr(SeqRecord) record = g_new0(SeqRecord, 1);

  if (g_strv_length(fields) < FIELD_COUNT || g_str_equal(fields[OUTCOME], NOT_MADE) ||
      !parse_position(fields[BEFORE], &record->before) || !parse_position(fields[AFTER], &record->after))
    return NULL;
  record->unfinished = !g_str_equal(fields[OUTCOME], MADE);
  record->time = g_date_time_new_from_iso8601(fields[TIME], NULL);
  record->user = unescape(fields[USER]);
  record->action = unescape(fields[ACTION]);
  record->name = unescape(fields[NAME]);
  return record->time != NULL ? g_steal_pointer(&record) : NULL;
}

/* A project's history, with its lines sorted by store and not yet parsed. */
typedef struct {
  char *real_root;
  GBytes *bytes;     /* nullable */
  GHashTable *lines; /* a store, as written, to the starts of its lines */
} Reading;

static void
reading_free(Reading *self)
{
  g_free(self->real_root);
  g_bytes_unref(self->bytes);
  g_hash_table_unref(self->lines);
  g_free(self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reading, reading_free)

static void
sort_lines(Reading *self, const char *text, const char *end)
{
  g_autoptr(GString) store = g_string_new(NULL);

  for (const char *line = text, *feed; line < end; line = feed + 1) {
    const char *field = line;
    GPtrArray *lines;

    if ((feed = memchr(line, '\n', (gsize)(end - line))) == NULL)
      feed = end;
    for (guint i = 0; i < STORE && field != NULL; i++) {
      field = memchr(field, '\t', (gsize)(feed - field));
      field = field != NULL ? field + 1 : NULL;
    }
    if (field == NULL)
      continue;
    g_string_append_len(g_string_truncate(store, 0), field, (gssize)strcspn(field, "\t\n"));
    if ((lines = g_hash_table_lookup(self->lines, store->str)) == NULL)
      g_hash_table_insert(self->lines, g_strdup(store->str), lines = g_ptr_array_new());
    g_ptr_array_add(lines, (gpointer)line);
  }
}

static Reading *
read_file(const char *root, GError **error)
{
  g_autofree char *path = seq_project_dup_private_path(root, FILE_NAME, FALSE, error);
  g_autoptr(Reading) self = g_new0(Reading, 1);
  const char *text;
  gsize size;

  self->real_root = seq_path_real(root);
  self->lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
  if (path == NULL || !g_file_test(path, G_FILE_TEST_EXISTS))
    return path != NULL ? g_steal_pointer(&self) : NULL;
  if ((self->bytes = seq_file_read(path, path, SEQ_LIMIT_DOCUMENT_BYTES, NULL, error)) == NULL)
    return NULL;
  text = g_bytes_get_data(self->bytes, &size);
  if (size > 0) {
    if (!check_header(text, path, error))
      return NULL;
    sort_lines(self, text, text + size);
  }
  return g_steal_pointer(&self);
}

GHashTable *
seq_histories_new(void)
{
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)reading_free);
}

GPtrArray *
seq_histories_read(GHashTable *histories, SeqSequence *sequence, GError **error)
{
  g_autoptr(GPtrArray) records = g_ptr_array_new_with_free_func((GDestroyNotify)seq_record_free);
  g_autoptr(GString) store = g_string_new(NULL);
  const char *root = seq_sequence_get_root(sequence);
  Reading *reading = g_hash_table_lookup(histories, root);
  g_autofree char *portable = NULL;
  const GPtrArray *lines;

  if (seq_sequence_get_store_key(sequence) == NULL)
    return g_steal_pointer(&records);
  if (reading == NULL) {
    if ((reading = read_file(root, error)) == NULL)
      return NULL;
    g_hash_table_insert(histories, g_strdup(root), reading);
  }
  portable = seq_store_key_dup_portable(reading->real_root, seq_sequence_get_store_key(sequence));
  append_escaped(store, portable);
  lines = g_hash_table_lookup(reading->lines, store->str);
  for (guint i = 0; lines != NULL && i < lines->len; i++) {
    SeqRecord *record = parse_line(lines->pdata[i]);

    if (record != NULL)
      g_ptr_array_add(records, record);
  }
  return g_steal_pointer(&records);
}

/**
 * seq_sequence_read_history:
 * @self: a sequence
 * @error: return location for an error
 *
 * Draws are not recorded, and neither is what other tools do.
 *
 * Returns: (transfer container) (element-type SeqRecord): the moves of its position through any sequence of its
 *   project, oldest first
 */
GPtrArray *
seq_sequence_read_history(SeqSequence *self, GError **error)
{
  g_autoptr(GHashTable) histories = seq_histories_new();

  return seq_histories_read(histories, self, error);
}
