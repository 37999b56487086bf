sources = ['seq-merge.c', 'seq-relocate.c', 'seq-rename.c']
headers = ['seq-refactor.h']
