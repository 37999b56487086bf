# Without sanitizers, since it is loaded ahead of their runtime.
shared_module('fail-nth-call', 'fail-nth-call.c', override_options: 'b_sanitize=none')
