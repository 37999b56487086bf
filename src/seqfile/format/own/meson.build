sources = [
  'seq-database-conf.c',
  'seq-key-column-conf.c',
  'seq-own-draft.c',
  'seq-own-formats.c',
  'seq-own-kinds.c',
]
headers = [
]
