sources = [
  'seq-compare.c',
  'seq-diff.c',
  'seq-edits.c',
  'seq-error.c',
  'seq-file.c',
  'seq-intent.c',
  'seq-locale.c',
  'seq-locks.c',
  'seq-number.c',
  'seq-os.c',
  'seq-path.c',
  'seq-secrets.c',
  'seq-source.c',
  'seq-transaction.c',
]
headers = ['seq-api.h', 'seq-error.h', 'seq-number.h', 'seq-path.h', 'seq-secrets.h']
