sources = [
  'seq-catch-up.c',
  'seq-connections.c',
  'seq-contexts.c',
  'seq-convert.c',
  'seq-jdbc.c',
  'seq-key-column.c',
  'seq-manage.c',
  'seq-scope.c',
  'seq-trusting.c',
  'seq-value.c',
]
headers = [
  'seq-catch-up.h',
  'seq-connections.h',
  'seq-contexts.h',
  'seq-convert.h',
  'seq-manage.h',
  'seq-scope.h',
  'seq-value.h',
]
