sources = ['seq-project-folders.c', 'seq-project.c', 'seq-status.c']
headers = ['seq-project.h', 'seq-status.h']
