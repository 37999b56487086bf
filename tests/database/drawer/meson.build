executable('database-drawer', 'database-drawer.c', dependencies: seqfile_dep)
