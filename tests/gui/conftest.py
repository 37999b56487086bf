import pytest

from driver import Desktop, Editor


@pytest.fixture(scope="session")
def desktop():
    with Desktop.running() as desktop:
        yield desktop


@pytest.fixture
def editor(desktop, tmp_path_factory, private_home):
    """`editor(*paths, env={})` starts seqedit and returns its Editor. One runs at a time."""
    running = []

    def start(*paths, env=None):
        if running:
            running.pop().close()
        running.append(Editor(desktop, tmp_path_factory.mktemp("editor") / "log", *paths, env=env))
        return running[0].wait_until_shown()

    yield start
    if running:
        running.pop().close()
