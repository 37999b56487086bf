sources = [
  'seq-accept.c',
  'seq-check.c',
  'seq-code-rules.c',
  'seq-database-rules.c',
  'seq-definition-rules.c',
  'seq-finding.c',
  'seq-git.c',
  'seq-kettle-rules.c',
  'seq-pick.c',
  'seq-report.c',
  'seq-risks.c',
  'seq-state-rules.c',
]
headers = ['seq-check.h', 'seq-finding.h', 'seq-risks.h']
