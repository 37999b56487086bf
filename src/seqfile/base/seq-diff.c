#include "seqfile/base/seq-diff-private.h"

#include <string.h>

#include "seqfile/base/seq-secrets.h"

#define CONTEXT_LINES 3
#define MASKING_LINES 6

/* Whole lines of the old text, and the whole lines of the new one that replace them. */
typedef struct {
  gsize old_start;
  gsize old_end;
  gsize new_start;
  gsize new_end;
} Block;

static gsize
line_start(const SeqSource *source, gsize offset)
{
  const char *feed = memrchr(source->text, '\n', offset);

  return feed != NULL ? (gsize)(feed - source->text) + 1 : 0;
}

static gsize
line_end(const SeqSource *source, gsize offset)
{
  const char *feed = memchr(source->text + offset, '\n', source->length - offset);

  return feed != NULL ? (gsize)(feed - source->text) + 1 : source->length;
}

/* Drops the first and last lines that both sides share, as an inserted line leaves its neighbour. */
static void
trim_block(const SeqFileEdit *edit, Block *block)
{
  const SeqSource *old = edit->before;
  const SeqSource *new = edit->after;

  while (block->old_start < block->old_end && block->new_start < block->new_end) {
    gsize first = line_end(old, block->old_start) - block->old_start;
    gsize last = block->old_end - line_start(old, block->old_end - 1);

    if (first == line_end(new, block->new_start) - block->new_start &&
        memcmp(old->text + block->old_start, new->text + block->new_start, first) == 0) {
      block->old_start += first;
      block->new_start += first;
    } else if (last == block->new_end - line_start(new, block->new_end - 1) &&
               memcmp(old->text + block->old_end - last, new->text + block->new_end - last, last) == 0) {
      block->old_end -= last;
      block->new_end -= last;
    } else {
      break;
    }
  }
}

static GArray *
find_blocks(const SeqFileEdit *edit)
{
  GArray *blocks = g_array_new(FALSE, FALSE, sizeof(Block));
  const SeqSplice *splices = (const SeqSplice *)(gconstpointer)edit->splices->data;
  gsize shift = 0; /* may wrap: it is only ever added to an offset */

  for (guint i = 0; i < edit->splices->len;) {
    Block block = { .old_start = line_start(edit->before, splices[i].start) };

    block.new_start = block.old_start + shift;
    do {
      if (splices[i].end >= block.old_end)
        block.old_end = line_end(edit->before, splices[i].end);
      shift += strlen(splices[i].text) - (splices[i].end - splices[i].start);
      i++;
    } while (i < edit->splices->len &&
             (splices[i].start < block.old_end || block.old_end == edit->before->length));
    block.new_end = block.old_end + shift;
    trim_block(edit, &block);
    if (block.old_start < block.old_end || block.new_start < block.new_end)
      g_array_append_val(blocks, block);
  }
  return blocks;
}

static gsize
skip_lines(const SeqSource *source, gsize offset, int count)
{
  for (; count > 0; count--)
    offset = line_end(source, offset);
  for (; count < 0 && offset > 0; count++)
    offset = line_start(source, offset - 1);
  return offset;
}

static guint
append_lines(GString *out, char mark, const SeqSource *source, gsize start, gsize end)
{
  /* What makes a line a password may stand in the lines around it. */
  gsize from = skip_lines(source, start, -MASKING_LINES);
  g_autofree char *around =
      g_utf8_make_valid(source->text + from, (gssize)(skip_lines(source, end, MASKING_LINES) - from));
  g_autofree char *masked = seq_secrets_mask(around);
  const char *line = masked;
  guint count = 0;

  for (gsize at = from; at < end; at = line_end(source, at)) {
    const char *feed = strchrnul(line, '\n');

    if (at >= start) {
      g_string_append_printf(out, "%c%.*s\n", mark, (int)(feed - line), line);
      count++;
    }
    line = feed + (*feed != '\0');
  }
  if (count > 0 && source->text[end - 1] != '\n')
    g_string_append(out, "\\ No newline at end of file\n");
  return count;
}

static void
append_hunk(GString *out, const SeqFileEdit *edit, const Block *blocks, guint count)
{
  g_autoptr(GString) body = g_string_new(NULL);
  gsize start = skip_lines(edit->before, blocks[0].old_start, -CONTEXT_LINES);
  guint old_line = seq_source_line_at(edit->before, start);
  guint new_line = seq_source_line_at(edit->after, blocks[0].new_start - (blocks[0].old_start - start));
  guint same = 0;
  guint removed = 0;
  guint added = 0;

  for (guint i = 0; i < count; i++) {
    same += append_lines(body, ' ', edit->before, start, blocks[i].old_start);
    removed += append_lines(body, '-', edit->before, blocks[i].old_start, blocks[i].old_end);
    added += append_lines(body, '+', edit->after, blocks[i].new_start, blocks[i].new_end);
    start = blocks[i].old_end;
  }
  same += append_lines(body, ' ', edit->before, start, skip_lines(edit->before, start, CONTEXT_LINES));
  g_string_append_printf(out, "@@ -%u,%u +%u,%u @@\n%s", same + removed > 0 ? old_line : 0, same + removed,
                         same + added > 0 ? new_line : 0, same + added, body->str);
}

static void
append_header(GString *out, const char *mark, const char *side, const SeqSource *source, const char *label)
{
  if (source->bytes == NULL)
    g_string_append_printf(out, "%s /dev/null\n", mark);
  else /* patch needs the tab to tell where a name with blanks ends */
    g_string_append_printf(out, "%s %s%s%s\n", mark, g_path_is_absolute(label) ? "" : side, label,
                           strchr(label, ' ') != NULL ? "\t" : "");
}

void
seq_diff_append(GString *out, const SeqFileEdit *edit, const char *label)
{
  g_autoptr(GArray) found = find_blocks(edit);
  const Block *blocks = (const Block *)(gconstpointer)found->data;

  append_header(out, "---", "a/", edit->before, label);
  append_header(out, "+++", "b/", edit->after, label);
  for (guint first = 0, end; first < found->len; first = end) {
    for (end = first + 1; end < found->len; end++) {
      if (blocks[end].old_start > skip_lines(edit->before, blocks[end - 1].old_end, 2 * CONTEXT_LINES))
        break;
    }
    append_hunk(out, edit, blocks + first, end - first);
  }
}
