sources = [
  'seq-conf.c',
  'seq-document.c',
  'seq-expansion.c',
  'seq-formats.c',
  'seq-key-file.c',
  'seq-loader.c',
  'seq-sequence.c',
]
headers = ['seq-sequence.h', 'seq-document.h']
