sources = ['seq-database-kinds.c']
headers = []
