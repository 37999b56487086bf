sources = ['seq-own-formats.c']
headers = []
