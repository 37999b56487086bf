#pragma once

#include "seqfile/rows/seq-numbering.h"

G_BEGIN_DECLS

#define SEQ_TYPE_NUMBERING_REPORT (seq_numbering_report_get_type())

/**
 * SeqNumberingReport:
 * @count: how many rows got a number
 * @first: the first of those numbers, if there is one
 * @last: the last
 * @header_line: where the header was found below a title; otherwise 0
 * @units_line: where the first row is, if it looks like units or a second header; otherwise 0
 * @footer_line: where the last row is, if it looks like totals or a footer; otherwise 0
 */
typedef struct {
  guint64 count;
  gint64 first;
  gint64 last;
  guint64 header_line;
  guint64 units_line;
  guint64 footer_line;
} SeqNumberingReport;

SEQ_API GType seq_numbering_report_get_type(void);
SEQ_API char *seq_numbering_report_describe(const SeqNumberingReport *self, gboolean dry);
SEQ_API GStrv seq_numbering_report_dup_doubts(const SeqNumberingReport *self);

SEQ_API gboolean seq_numbering_run(SeqNumbering *self, const char *input, const char *output,
                                   const char *typed_context, SeqNumberingReport *out_report,
                                   GCancellable *cancellable, GError **error);
SEQ_API gboolean seq_numbering_dry_run(SeqNumbering *self, const char *input, SeqNumberingReport *out_report,
                                       GCancellable *cancellable, GError **error);

G_END_DECLS
