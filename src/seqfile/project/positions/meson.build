sources = [
  'seq-draw.c',
  'seq-history.c',
  'seq-move.c',
  'seq-record.c',
  'seq-reset.c',
  'seq-snapshot-file.c',
  'seq-snapshot.c',
]
headers = ['seq-draw.h', 'seq-history.h', 'seq-reset.h', 'seq-snapshot.h']
