sources = [
  'seq-draw.c',
  'seq-follow.c',
  'seq-history.c',
  'seq-move-step.c',
  'seq-move.c',
  'seq-no-carry.c',
  'seq-record.c',
  'seq-reset.c',
  'seq-snapshot-file.c',
  'seq-snapshot.c',
  'seq-tether.c',
]
headers = ['seq-draw.h', 'seq-history.h', 'seq-reset.h', 'seq-snapshot.h']
