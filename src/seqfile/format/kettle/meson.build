sources = ['seq-kettle-formats.c']
headers = []
