sources = ['seq-project.c', 'seq-status.c']
headers = ['seq-project.h', 'seq-status.h']
