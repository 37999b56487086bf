sources = ['seq-clover-diagram.c', 'seq-diagram.c', 'seq-diagram-layout.c', 'seq-diagram-parts.c']
headers = ['seq-diagram.h']
