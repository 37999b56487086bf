sources = [
  'seq-clover-assign.c',
  'seq-clover-code.c',
  'seq-clover-diagram.c',
  'seq-clover-metadata.c',
  'seq-clover-notes.c',
  'seq-clover-step.c',
  'seq-clover-template.c',
]
headers = []
