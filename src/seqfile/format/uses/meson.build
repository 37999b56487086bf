sources = ['seq-use.c']
headers = ['seq-use.h']
