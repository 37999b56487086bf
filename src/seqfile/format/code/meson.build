sources = [
  'seq-clover-node.c',
  'seq-clover-uses.c',
  'seq-code-file.c',
  'seq-lexer.c',
  'seq-mention-code.c',
  'seq-mention-mapping.c',
  'seq-use-finder.c',
]
headers = []
