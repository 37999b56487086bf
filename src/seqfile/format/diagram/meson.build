sources = ['seq-clover-diagram.c']
headers = []
