sources = ['seq-action.c', 'seq-change.c', 'seq-handover.c', 'seq-plan.c', 'seq-step.c']
headers = ['seq-change.h']
