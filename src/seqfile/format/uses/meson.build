sources = ['seq-clover-uses.c']
headers = []
