"""Draws while an edit carries the position to another store."""
import fcntl
import itertools
import os
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest

from nodes import draw as call, node
from projects import BUILD, SANITIZED, SEQCTL, Project, config, graph, internal, link

A, B = "graph/a.grf", "graph/b.grf"


def furnish(project):
    project.write("seq/orders.cfg", config("orders"))
    project.write(A, graph(link("orders")))
    project.write(B, graph(internal("other")))
    project.set_state("seq/orders.seq", 10)
    project.set_state("seq/other.seq", 20)
    return project


@pytest.fixture
def shop(project):
    return furnish(project)


def draw(project, ref):
    return int(project.run("next", ref).stdout)


class Pipe:
    """A `seqctl number` that has numbered one row, and waits for more."""

    def __init__(self, project, ref, rows=50_000):
        self.process = subprocess.Popen([SEQCTL, "number", "--sequence", ref], cwd=project.root, text=True,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.process.stdin.write("a,b\nx,1\n" + "x,1\n" * rows)
        self.process.stdin.flush()
        self.process.stdout.readline()
        self.first = int(self.process.stdout.readline().split(",")[0])

    def finish(self):
        with ThreadPoolExecutor() as pool, self.process:
            rest = pool.submit(self.process.stdout.readlines)
            self.process.stdin.write("y,2\n")
            self.process.stdin.close()
            self.message = self.process.stderr.read()
            return [self.first, *(int(line.split(",")[0]) for line in rest.result())]


@pytest.mark.parametrize("ref", [A, B])
@pytest.mark.parametrize("files", [("c", "d", "e", "f", "g", "h"), ("c", "d") * 3])
def test_draws_queue_behind_carries(shop, ref, files):
    with ThreadPoolExecutor(4) as pool:
        edits = pool.submit(lambda: [shop.run("set", ref, "--file", f"seq/{name}.seq", "--move-forward")
                                     for name in files[:3 if SANITIZED else None]])
        drawers = [pool.submit(lambda: [draw(shop, ref) for _ in iter(edits.done, True)]) for _ in range(3)]
    edits.result()
    values = [draw(shop, ref), *(value for drawer in drawers for value in drawer.result())]
    assert len(values) == len(set(values))


@pytest.mark.parametrize("edit", [("set", "orders", "--file", "seq/new.seq"), ("share", A, B, "--name", "keys"),
                                  ("internalize", A)])
def test_an_open_pipe_follows_its_sequence(shop, edit):
    pipe = Pipe(shop, A)
    shop.run("advance", B, "--to", 100_000)
    shop.run(*edit, "--yes")
    between = draw(shop, A)
    values = pipe.finish()
    assert pipe.process.returncode == 0, pipe.message
    assert len({between, *values}) == 50_003 and values[-1] > between
    assert draw(shop, A) == values[-1] + 1


@pytest.mark.parametrize("edit", [("set", "orders", "--no-file"), ("set", "orders", "--step", "-1"), ("remove", A)])
def test_an_open_pipe_stops_where_it_cannot_follow(shop, edit):
    pipe = Pipe(shop, A)
    shop.run(*edit, "--yes")
    values = pipe.finish()
    assert values == list(range(10, 10 + len(values)))
    assert pipe.process.returncode == 1 and "after it was opened" in pipe.message


def run_killed(project, number, *command):
    return project.run(*command, "--yes", status=None, env=dict(
        os.environ, LD_PRELOAD=str(BUILD / "tests/cli/faults/libfail-nth-call.so"), FAULT_AT=str(number),
        FAULT_KIND="kill", ASAN_OPTIONS=os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"))


def test_draws_after_a_killed_carry_are_not_repeated(tmp_path):
    for number in itertools.count(1):
        project = furnish(Project.create(tmp_path / str(number)))
        project.set_state("seq/orders.seq", 20)
        result = run_killed(project, number, "share", A, B, "--name", "keys")
        first = draw(project, B)
        project.run("set", B, "--cached", "2")
        assert draw(project, B) > first
        if result.returncode == 0:
            break
    assert number > 5


def test_nor_are_they_if_it_spans_two_projects(tmp_path):
    for number in itertools.count(1):
        shop, sales = (furnish(Project.create(tmp_path / str(number) / name)) for name in ("Shop", "Sales"))
        shop.write("seq/orders.cfg", config("orders", file="sandbox://Shop/seq/orders.seq"))
        sales.write(A, graph(link("orders").replace("${SEQ_DIR}", "../Shop/seq"), phase=node(call("orders"))))
        result = run_killed(shop, number, "set", "orders", "--name", "ids", "--file", "sandbox://Shop/seq/new.seq")
        assert result.returncode <= 0, result.stderr
        # Whichever project lacks the record draws before the other finishes the change.
        order = (shop, sales) if list(sales.root.glob(".seqedit-*")) else (sales, shop)
        first = draw(order[0], A)
        order[1].run("create", "seq/spare.cfg", "--name", "spare")
        assert draw(order[0], A) > first
        if result.returncode == 0:
            break
    assert number > 5


@contextmanager
def waiting_for_lock(project, *command):
    """Holds a command between its planning and its applying."""
    folder = os.open(project.root, os.O_RDONLY)
    fcntl.flock(folder, fcntl.LOCK_EX)
    with subprocess.Popen([SEQCTL, *command], cwd=project.root, stdin=subprocess.DEVNULL) as process:
        try:
            waiting = re.compile(rf"-> FLOCK +\w+ +WRITE {process.pid} ")
            while process.poll() is None and not waiting.search(Path("/proc/locks").read_text()):
                time.sleep(0.005)
            yield process
        finally:
            os.close(folder)


def test_a_first_draw_between_planning_and_applying_is_carried(shop):
    (shop / "seq/other.seq").unlink()
    with waiting_for_lock(shop, "set", B, "--file", "seq/new.seq") as edit:
        assert draw(shop, B) == 1
    assert edit.returncode == 0 and draw(shop, B) == 2


def test_a_symlink_to_a_graph_is_no_second_user(shop):
    (shop / "graph/alias.grf").symlink_to("b.grf")
    shop.run("set", "graph/alias.grf", "--file", "seq/new.seq")
    assert draw(shop, B) == 20 and shop.state("seq/new.seq") == 21


def test_draws_queue_behind_conversions_to_and_from_a_database(project):
    project.run("create", "seq/keys.sequence", "--name", "keys", "--kind", "repository")
    with ThreadPoolExecutor(3) as pool:
        edits = pool.submit(lambda: [project.run("convert", "keys", "--kind", kind, "--yes", "--wait", 60)
                                     for kind in ("file", "repository") * 2])
        drawers = [pool.submit(lambda: [draw(project, "keys") for _ in iter(edits.done, True)]) for _ in range(2)]
    edits.result()
    values = [draw(project, "keys"), *(value for drawer in drawers for value in drawer.result())]
    assert len(values) == len(set(values))


@pytest.mark.parametrize("move", [("advance", A, "--to", "500"), ("reset", A, "--to", "500", "--yes")])
def test_a_move_waits_for_a_carry_and_follows_it(shop, move):
    with waiting_for_lock(shop, *move) as mover:
        # What `set --file` does under that lock.
        shop.set_state("seq/new.seq", 10)
        shop.write("next.tmp", config("orders", file="seq/new.seq")).rename(shop / "seq/orders.cfg")
    assert mover.returncode == 0
    assert (shop.state("seq/orders.seq"), shop.state("seq/new.seq")) == (10, 500)


def test_a_draw_notices_an_edit_in_a_release_that_took_the_place_of_its_own(tmp_path):
    state = tmp_path / "orders.seq"
    for release in ("one", "two"):
        Project.create(tmp_path / release).write("seq/orders.cfg", config("orders", file=str(state)))
    (tmp_path / "current").symlink_to("one")
    current = Project(tmp_path / "current")
    ref = current / "seq/orders.cfg"
    pipe = Pipe(current, ref, rows=200)
    for _ in range(200):
        pipe.process.stdout.readline()
    with open(state) as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        time.sleep(0.05)  # so that it looks at its definition first
        pipe.process.stdin.write("y,2\n")
        pipe.process.stdin.flush()
        deadline = time.monotonic() + 2  # not every kernel tells where a process waits
        while time.monotonic() < deadline and "nanosleep" not in Path(f"/proc/{pipe.process.pid}/wchan").read_text():
            time.sleep(0.005)
        (tmp_path / "current").unlink()
        (tmp_path / "current").symlink_to("two")
        current.run("set", ref, "--file", tmp_path / "new.seq", "--yes")
    with pipe.process:
        values = [int(line.split(",")[0]) for line in pipe.process.communicate()[0].splitlines()]
    assert len(values) == 1 and draw(current, ref) > values[0]
