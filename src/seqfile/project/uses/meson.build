sources = ['seq-plan-removal.c', 'seq-plan-rename.c']
headers = []
