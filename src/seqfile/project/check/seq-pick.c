/* The finding that a user names by its rule and a REF. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "seqfile/base/seq-error-private.h"
#include "seqfile/project/check/seq-check.h"
#include "seqfile/project/edit/seq-ref.h"

/* `member` is what follows the "#" of a REF, or NULL. */
static gboolean
is_meant(SeqFinding *finding, const char *rule, const char *member)
{
  SeqSequence *sequence = seq_finding_get_sequence(finding);
  const char *own = strrchr(seq_finding_get_subject(finding), '#');

  return strcmp(seq_finding_get_rule(finding), rule) == 0 &&
         (member == NULL || (own != NULL && strcmp(own + 1, member) == 0) ||
          (sequence != NULL && g_strcmp0(seq_sequence_get_name(sequence), member) == 0));
}

/**
 * seq_findings_pick:
 * @findings: (element-type SeqFinding): those of the file that @ref names
 * @rule: a rule's id
 * @ref: that file, or a sequence in it by its id or name
 * @error: return location for an error
 *
 * Returns: (transfer full): the finding, unless there is none or they are about several subjects
 */
SeqFinding *
seq_findings_pick(GPtrArray *findings, const char *rule, const char *ref, GError **error)
{
  g_autofree char *file = seq_ref_dup_path(ref);
  const char *mark = file != NULL && g_str_has_prefix(ref, file) ? strchr(ref + strlen(file), '#') : NULL;
  const char *member = mark != NULL ? mark + 1 : NULL;
  SeqFinding *picked = NULL;

  for (guint i = 0; i < findings->len; i++) {
    SeqFinding *finding = findings->pdata[i];

    if (!is_meant(finding, rule, member))
      continue;
    if (picked != NULL && strcmp(seq_finding_get_subject(picked), seq_finding_get_subject(finding)) != 0) {
      seq_fail(error, SEQ_ERROR_AMBIGUOUS, _("%s has several %s findings. Name one, such as %s or %s."), ref,
               rule, seq_finding_get_subject(picked), seq_finding_get_subject(finding));
      return NULL;
    }
    picked = finding;
  }
  if (picked == NULL)
    seq_fail(error, SEQ_ERROR_NOT_FOUND, _("%s has no %s finding. “seqctl check” lists them."), ref, rule);
  return picked != NULL ? g_object_ref(picked) : NULL;
}
