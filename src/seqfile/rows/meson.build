sources = [
  'seq-groups.c',
  'seq-numbering-job.c',
  'seq-numbering-preview.c',
  'seq-numbering-run.c',
  'seq-numbering.c',
  'seq-output.c',
  'seq-places.c',
  'seq-splicer.c',
]
headers = ['seq-numbering-preview.h', 'seq-numbering-run.h', 'seq-numbering.h', 'seq-output.h']
