sources = ['seq-plan-links.c', 'seq-plan-removal.c', 'seq-plan-rename.c']
headers = []
