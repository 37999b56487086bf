sources = [
  'seq-carry.c',
  'seq-draft.c',
  'seq-edit.c',
  'seq-guard.c',
  'seq-hazards.c',
  'seq-link.c',
  'seq-provision.c',
  'seq-ref.c',
  'seq-review.c',
  'seq-share.c',
  'seq-undo.c',
]
headers = ['seq-draft.h', 'seq-edit.h', 'seq-link.h', 'seq-ref.h', 'seq-share.h', 'seq-undo.h']
