sources = ['seq-attach.c', 'seq-design.c', 'seq-template.c']
headers = ['seq-design.h', 'seq-template.h']
