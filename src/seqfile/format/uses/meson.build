sources = ['seq-clover-uses.c', 'seq-use.c']
headers = ['seq-use.h']
