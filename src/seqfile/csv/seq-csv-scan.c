#include "seqfile/csv/seq-csv-scan-private.h"

#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

#define BLOCK 64
#define DOS_END_OF_FILE '\x1a'

/* One bit for each byte of a block. */
typedef struct {
  guint64 quotes;
  guint64 delimiters;
  guint64 returns;
  guint64 feeds;
} Masks;

/* What a block needs to know of the one before. Each is 0 or 1, but `quoted` has all bits alike. */
typedef struct {
  guint64 quoted;
  guint64 may_open;
  guint64 after_close;
  guint64 after_line;
  guint64 after_return;
} Carry;

typedef Masks (*ClassifyFunc)(const char *block, char delimiter);

static inline guint64
match_word(guint64 word, char byte)
{
  const guint64 low_bits = G_GUINT64_CONSTANT(0x7f7f7f7f7f7f7f7f);
  guint64 differences = word ^ (G_GUINT64_CONSTANT(0x0101010101010101) * (guchar)byte);
  guint64 equal = ~(((differences & low_bits) + low_bits) | differences | low_bits);

  /* The product gathers the top bit of each byte in the highest byte. */
  return equal * G_GUINT64_CONSTANT(0x0002040810204081) >> 56;
}

G_ALWAYS_INLINE static inline Masks
classify_portably(const char *block, char delimiter)
{
  Masks masks = { 0 };

  for (guint at = 0; at < BLOCK; at += 8) {
    guint64 word;

    memcpy(&word, block + at, sizeof word);
    word = GUINT64_FROM_LE(word);
    masks.quotes |= match_word(word, '"') << at;
    masks.delimiters |= match_word(word, delimiter) << at;
    masks.returns |= match_word(word, '\r') << at;
    masks.feeds |= match_word(word, '\n') << at;
  }
  return masks;
}

/* Sets each bit that has an odd number of bits at or below it. */
static inline guint64
running_parity(guint64 bits)
{
  bits ^= bits << 1;
  bits ^= bits << 2;
  bits ^= bits << 4;
  bits ^= bits << 8;
  bits ^= bits << 16;
  return bits ^ bits << 32;
}

static inline gboolean
ends_cell(const SeqCsvScan *self, char byte)
{
  return byte == self->delimiter || seq_csv_is_line_end(byte);
}

static gboolean
starts_cell(const SeqCsvScan *self, guint32 at)
{
  while (at > 0 && self->data[at - 1] == ' ')
    at--;
  return at == 0 || ends_cell(self, self->data[at - 1]);
}

static gboolean
closes_properly(const SeqCsvScan *self, guint32 at)
{
  if (++at < self->length && self->data[at] == '"')
    return TRUE;
  while (at < self->length && self->data[at] == ' ')
    at++;
  return at == self->length || ends_cell(self, self->data[at]);
}

/* Inside a quoted cell quotes come in pairs, so the nearest odd run before `at` begins with its opening one. */
static guint32
find_opening_quote(const SeqCsvScan *self, guint32 at)
{
  for (gboolean odd = FALSE; at > 0; at--) {
    if (self->data[at - 1] == '"')
      odd = !odd;
    else if (odd)
      break;
  }
  return at;
}

/* Text after a closing quote does no harm within one line. If the cell has swallowed lines, its own closing
 * quote is most likely missing, and rows would merge unnoticed. */
static void
check_closing_quote(SeqCsvScan *self, guint32 at)
{
  guint32 opening;

  if (closes_properly(self, at))
    return;
  self->stray_quotes++;
  opening = find_opening_quote(self, at);
  if (seq_csv_count_lines(self->data + opening, at - opening) > 0) {
    self->unclosed = TRUE;
    self->unclosed_at = opening;
  }
}

/* Keeps the quotes that open or close a cell. */
G_NO_INLINE static guint64
drop_stray_quotes(SeqCsvScan *self, guint32 base, guint64 quotes, gboolean quoted, guint64 after_close)
{
  guint64 kept = 0;

  for (; quotes != 0; quotes &= quotes - 1) {
    guint64 bit = quotes & -quotes;
    guint32 at = base + (guint32)__builtin_ctzll(quotes);

    if (quoted) {
      check_closing_quote(self, at);
      if (self->unclosed)
        break;
      after_close = bit << 1;
    } else if (bit != after_close && !starts_cell(self, at)) {
      self->stray_quotes++;
      continue;
    }
    kept |= bit;
    quoted = !quoted;
  }
  return kept;
}

/* The bytes between quotes. Counting quotes is right whenever each stands where well-formed text has one. */
G_ALWAYS_INLINE static inline guint64
find_quoted(SeqCsvScan *self, guint32 base, guint64 quotes, guint64 separators, Carry *carry)
{
  guint64 quoted = running_parity(quotes) ^ carry->quoted;
  guint64 closing = quotes & ~quoted;
  guint64 may_open = (separators | closing) << 1 | carry->may_open | carry->after_close;
  guint64 may_close = (separators | quotes) >> 1;

  if (closing >> 63 && closes_properly(self, base + 63))
    may_close |= G_GUINT64_CONSTANT(1) << 63;
  if (G_UNLIKELY((quotes & quoted & ~may_open) | (closing & ~may_close))) {
    quotes = drop_stray_quotes(self, base, quotes, carry->quoted != 0, carry->after_close);
    quoted = running_parity(quotes) ^ carry->quoted;
    closing = quotes & ~quoted;
  }
  carry->after_close = closing >> 63;
  carry->quoted = -(quoted >> 63);
  return quoted;
}

/* Writes a few offsets too many rather than branch on each. */
G_ALWAYS_INLINE static inline guint32
list_offsets(guint32 *offsets, guint32 base, guint64 bits)
{
  guint32 count = (guint32)__builtin_popcountll(bits);
  guint32 listed = 0;

  do {
#pragma GCC unroll 3
    for (guint i = 0; i < 3; i++, bits &= bits - 1)
      offsets[listed++] = base + (guint32)__builtin_ctzll(bits | G_GUINT64_CONSTANT(1) << 63);
  } while (listed < count);
  return count;
}

G_NO_INLINE static void
grow_rows(SeqCsvScan *self)
{
  self->row_capacity = self->row_capacity * 2 + 1024;
  self->rows = g_renew(guint32, self->rows, self->row_capacity);
}

/* Lists the start of every line that is not inside quotes and has at least one byte. */
G_ALWAYS_INLINE static inline gboolean
scan_blocks(SeqCsvScan *self, ClassifyFunc classify)
{
  const char *data = self->data;
  const char delimiter = self->delimiter;
  const guint32 length = self->length;
  guint64 *breaks = self->breaks;
  Carry carry = { .may_open = 1, .after_line = 1 };
  guint32 rows = 0, lines = 0;

  for (guint32 base = 0; base < length && !self->unclosed; base += BLOCK) {
    Masks masks = classify(data + base, delimiter);
    guint64 valid = G_LIKELY(length - base >= BLOCK) ? G_MAXUINT64 : ~(G_MAXUINT64 << (length - base));
    guint64 quotes = masks.quotes & valid;
    guint64 line_ends = (masks.returns | masks.feeds) & valid;
    guint64 separators = (masks.delimiters & valid) | line_ends;
    guint64 quoted = carry.quoted;
    guint64 crlf_feeds = masks.feeds & (masks.returns << 1 | carry.after_return);

    if (quotes != 0 && !self->ignores_quotes)
      quoted = find_quoted(self, base, quotes, separators, &carry);
    else
      carry.after_close = 0;
    lines += (guint32)__builtin_popcountll(line_ends & ~crlf_feeds);
    line_ends &= ~quoted;
    *breaks++ = separators & ~quoted;
    if (G_UNLIKELY(rows + BLOCK > self->row_capacity))
      grow_rows(self);
    rows += list_offsets(self->rows + rows, base, (line_ends << 1 | carry.after_line) & ~line_ends & valid);
    carry.may_open = separators >> 63;
    carry.after_line = line_ends >> 63;
    carry.after_return = masks.returns >> 63;
  }
  self->row_count = rows;
  self->line_count = lines;
  return carry.quoted != 0;
}

#ifdef __x86_64__
#define USES_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))

USES_AVX2 G_ALWAYS_INLINE static inline guint64
match_avx2(const char *block, char byte)
{
  __m256i wanted = _mm256_set1_epi8(byte);
  __m256i low = _mm256_cmpeq_epi8(_mm256_loadu_si256((const void *)block), wanted);
  __m256i high = _mm256_cmpeq_epi8(_mm256_loadu_si256((const void *)(block + 32)), wanted);

  return (guint32)_mm256_movemask_epi8(low) | (guint64)(guint32)_mm256_movemask_epi8(high) << 32;
}

USES_AVX2 G_ALWAYS_INLINE static inline Masks
classify_avx2(const char *block, char delimiter)
{
  return (Masks){ match_avx2(block, '"'), match_avx2(block, delimiter), match_avx2(block, '\r'),
                  match_avx2(block, '\n') };
}

USES_AVX2 static gboolean
scan_blocks_avx2(SeqCsvScan *self)
{
  return scan_blocks(self, classify_avx2);
}
#endif

/* Returns whether the text ends inside quotes. */
static gboolean
scan_blocks_fastest(SeqCsvScan *self)
{
#ifdef __x86_64__
  if (!self->portable && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
    return scan_blocks_avx2(self);
#endif
  return scan_blocks(self, classify_portably);
}

static inline gboolean
is_filler(const SeqCsvScan *self, char byte)
{
  return byte == self->delimiter || byte == ' ' || byte == '\t' || byte == DOS_END_OF_FILE;
}

static gboolean
is_empty_row(const SeqCsvScan *self, guint32 at)
{
  const char *data = self->data;

  for (; at < self->length && !seq_csv_is_line_end(data[at]); at++) {
    if (is_filler(self, data[at]))
      continue;
    if (self->ignores_quotes || data[at] != '"' || at + 1 == self->length || data[at + 1] != '"' ||
        !starts_cell(self, at))
      return FALSE;
    at++;
  }
  return TRUE;
}

static void
drop_empty_rows(SeqCsvScan *self)
{
  const guchar *data = (const guchar *)self->data;
  const guchar delimiter = (guchar)self->delimiter;
  guint32 *rows = self->rows;
  guint32 count = self->row_count, kept = 0;

  for (guint32 i = 0; i < count; i++) {
    guchar first = data[rows[i]];

    if ((first > '"' && first != delimiter) || !is_empty_row(self, rows[i]))
      rows[kept++] = rows[i];
  }
  self->row_count = kept;
}

/* Gives the last row back. */
static void
cut_last_row(SeqCsvScan *self)
{
  guint32 start = self->rows[--self->row_count];

  if (self->unclosed)
    self->line_count = seq_csv_count_lines(self->data, start);
  else
    self->line_count -= seq_csv_count_lines(self->data + start, self->length - start);
  self->length = start;
}

void
seq_csv_scan(SeqCsvScan *self, const char *data, guint32 length, gboolean at_end)
{
  gboolean ends_quoted;

  /* Its LF may be yet to come. */
  if (!at_end && length > 0 && data[length - 1] == '\r')
    length--;
  if (self->break_capacity <= length / BLOCK) {
    self->break_capacity = length / BLOCK + 1;
    self->breaks = g_renew(guint64, self->breaks, self->break_capacity);
  }
  self->breaks[length / BLOCK] = 0;
  self->data = data;
  self->length = length;
  self->stray_quotes = 0;
  self->unclosed = FALSE;

  ends_quoted = scan_blocks_fastest(self);
  if (at_end && ends_quoted && !self->unclosed) {
    self->unclosed = TRUE;
    self->unclosed_at = find_opening_quote(self, length);
  }
  if (ends_quoted || (!at_end && length > 0 && !seq_csv_is_line_end(data[length - 1])))
    cut_last_row(self);
  else
    self->breaks[length / BLOCK] |= G_GUINT64_CONSTANT(1) << length % BLOCK;
  drop_empty_rows(self);
}

void
seq_csv_scan_clear(SeqCsvScan *self)
{
  g_clear_pointer(&self->rows, g_free);
  g_clear_pointer(&self->breaks, g_free);
  self->row_capacity = self->break_capacity = 0;
}

guint32
seq_csv_count_lines(const char *data, gsize length)
{
  guint32 count = 0;

  for (gsize at = 0; at < length; at++) {
    if (G_UNLIKELY((guchar)data[at] <= '\r'))
      count += data[at] == '\r' || (data[at] == '\n' && (at == 0 || data[at - 1] != '\r'));
  }
  return count;
}

gsize
seq_csv_skip_line(const char *data, gsize length)
{
  for (gsize at = 0; at < length; at++) {
    if (seq_csv_is_line_end(data[at]))
      return at + 1 + (data[at] == '\r' && at + 1 < length && data[at + 1] == '\n');
  }
  return length;
}
