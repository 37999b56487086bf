sources = ['seq-database-rules.c', 'seq-kettle-rules.c']
headers = []
