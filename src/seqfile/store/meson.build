sources = [
  'seq-digits.c',
  'seq-dispenser.c',
  'seq-file-store.c',
  'seq-generator.c',
  'seq-memory-store.c',
  'seq-state-file.c',
  'seq-stock.c',
  'seq-store.c',
]
headers = ['seq-store.h', 'seq-generator.h']
