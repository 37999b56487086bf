sources = [
  'seq-cores.c',
  'seq-home.c',
  'seq-index-uses.c',
  'seq-index.c',
  'seq-indexed-file.c',
  'seq-leftovers.c',
  'seq-neighbours.c',
  'seq-places.c',
  'seq-scan.c',
  'seq-table.c',
  'seq-walk.c',
  'seq-watcher.c',
]
headers = ['seq-index.h', 'seq-leftovers.h', 'seq-table.h', 'seq-watcher.h']
