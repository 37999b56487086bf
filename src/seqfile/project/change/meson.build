sources = ['seq-action.c', 'seq-change.c', 'seq-plan.c', 'seq-step.c']
headers = ['seq-change.h']
