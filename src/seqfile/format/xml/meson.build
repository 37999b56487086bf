sources = [
  'seq-xml-edit.c',
  'seq-xml-encoding.c',
  'seq-xml-feed.c',
  'seq-xml-parse.c',
  'seq-xml-text.c',
  'seq-xml.c',
]
