executable('bench-calls', 'bench-calls.c', dependencies: seqfile_dep)
