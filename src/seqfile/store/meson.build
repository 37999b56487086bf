sources = []
headers = ['seq-store.h']
