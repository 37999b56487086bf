sources = ['seq-merge.c', 'seq-relocate.c', 'seq-rename.c', 'seq-separate.c', 'seq-state-parameter.c']
headers = ['seq-refactor.h']
