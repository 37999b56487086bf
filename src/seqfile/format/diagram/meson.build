sources = ['seq-diagram.c', 'seq-diagram-layout.c', 'seq-diagram-parts.c', 'seq-node-code.c']
headers = ['seq-diagram.h', 'seq-node-code.h']
