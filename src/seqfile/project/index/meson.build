sources = []
headers = []
