sources = ['seq-kettle-plan.c']
headers = ['seq-kettle-plan.h']
