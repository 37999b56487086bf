sources = ['seq-definition.c', 'seq-fields.c']
headers = ['seq-fields.h', 'seq-definition.h']
