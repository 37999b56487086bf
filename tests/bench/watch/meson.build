executable('bench-watch', 'bench-watch.c', dependencies: seqfile_dep)
