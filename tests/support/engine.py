"""A stand-in for a running Clover graph."""
import fcntl
from contextlib import contextmanager


@contextmanager
def running_graph(state_file):
    """Holds the engine's lock. Closing any descriptor of the file in this process would drop it, so read and
    write through the one that is given."""
    with open(state_file, "r+b", buffering=0) as state:
        fcntl.lockf(state, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield state
