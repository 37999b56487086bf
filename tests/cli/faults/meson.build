# Without sanitizers, since it is loaded ahead of their runtime.
shared_module('fail-nth-call', 'fail-nth-call.c', override_options: 'b_sanitize=none')

executable('undo-with-fault', 'undo-with-fault.c', dependencies: seqfile_dep)
