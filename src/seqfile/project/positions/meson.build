sources = []
headers = ['seq-draw.h', 'seq-reset.h']
