"""seqctl next and peek."""
import json
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine import running_graph
from projects import SANITIZED, SEQCTL, SHARED, Project, config, graph, internal, link, needs_shared

STATE = "seq/orders.seq"
CASES = sorted(path.parent.name for path in SHARED.glob("clover-cases/*/expected.json"))


def numbers(result):
    return [int(line) for line in result.stdout.splitlines()]


@pytest.fixture
def orders(project):
    project.write("seq/orders.cfg", config("orders", cached=100))
    return project


def test_reserves_exactly_what_it_prints(orders):
    before = orders.files()
    assert orders.run("peek", "orders").stdout == "1\n"
    assert orders.run("next", "orders", "-n", 0).stdout == ""
    assert orders.files() == before
    assert orders.run("next", "orders").stdout == "1\n"
    assert numbers(orders.run("next", "orders", "-n", 4)) == [2, 3, 4, 5]
    assert orders.state(STATE) == 6
    assert json.loads(orders.run("peek", "orders", "--json").stdout) == {
        "name": "orders", "next": "6", "stored": True, "exact": True, "in_use": False}


@pytest.mark.parametrize("start, step", [(1, 1), (99_000, -7), (-10**15 - 5000, 1000)])
def test_long_output(project, start, step):
    project.write("seq/orders.cfg", config("orders", start, step))
    assert numbers(project.run("next", "orders", "-n", 50_000)) == list(range(start, start + 50_000 * step, step))


@pytest.mark.parametrize("count", ["-1", "many", "1e3", "9223372036854775808"])
def test_bad_count(orders, count):
    orders.run("next", "orders", f"--count={count}", status=2)
    assert not (orders / STATE).exists()


def test_non_persistent_starts_afresh(project):
    project.write("graph/a.grf", graph(internal("line", start=10, step=5, file=False)))
    before = project.files()
    for _ in range(2):
        assert numbers(project.run("next", "graph/a.grf", "-n", 3)) == [10, 15, 20]
    assert project.files() == before


def test_range_that_does_not_fit(orders):
    orders.set_state(STATE, 2**63 - 4)
    result = orders.run("next", "orders", "-n", 5, status=1)
    assert result.stdout == "" and "“orders”" in result.stderr
    assert numbers(orders.run("next", "orders", "-n", 3)) == [2**63 - 4, 2**63 - 3, 2**63 - 2]


def test_first_sequence_seeds_a_shared_file(project):
    project.write("graph/a.grf", graph(internal("a", "A", start=100, file="seq/x.seq"),
                                       internal("b", "B", start=500, step=10, file="graph/../seq/x.seq")))
    assert numbers(project.run("next", "graph/a.grf#b", "-n", 2)) == [100, 110]
    assert numbers(project.run("next", "graph/a.grf#a")) == [120]


def test_several_users_of_one_file(project):
    project.write("seq/orders.cfg", config("orders"))
    project.write("graph/a.grf", graph(link("orders")))
    project.write("graph/b.grf", graph(internal("other", cached=50, file="seq/orders.seq")))
    with ThreadPoolExecutor(8) as pool:
        results = pool.map(lambda name: numbers(project.run("next", f"graph/{name}.grf", "-n", 125)), "ab" * 8)
    assert sorted(sum(results, [])) == list(range(1, 2001))


def test_running_graph(orders):
    orders.set_state(STATE, 41)
    with running_graph(orders / STATE):
        for wait in (0, 1):
            result = orders.run("next", "orders", "--wait", wait, status=3)
            assert result.stdout == "" and STATE in result.stderr and "running graph" in result.stderr
        assert orders.run("peek", "orders").stdout == "41\n"
        assert json.loads(orders.run("peek", "orders", "--json").stdout)["in_use"]
        waiter = subprocess.Popen([SEQCTL, "next", "orders", "--wait", "100"], cwd=orders.root, text=True,
                                  stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        assert "Waiting" in waiter.stderr.readline()
    assert waiter.communicate()[0] == "41\n" and waiter.returncode == 0


def test_full_output(orders):
    with open("/dev/full", "w") as full:
        result = subprocess.run([SEQCTL, "next", "orders"], cwd=orders.root, stdout=full, stderr=subprocess.PIPE)
    assert result.returncode == 1 and b"No space" in result.stderr


def traced(project, *options):
    if SANITIZED or not shutil.which("strace") or subprocess.run(["strace", "-o", os.devnull, "true"]).returncode:
        pytest.skip("strace cannot be used here")
    log = project.root.parent / "calls"
    result = subprocess.run(["strace", "-f", "-o", log, *options, SEQCTL, "next", "seq/orders.cfg", "-n", "50000"],
                            cwd=project.root, capture_output=True, text=True)
    return result, log.read_text()


@pytest.mark.parametrize("exists, expected", [(True, ["fdatasync"]), (False, ["fdatasync", "linkat", "fsync"])])
def test_nothing_is_printed_before_its_sync(orders, exists, expected):
    if exists:
        orders.set_state(STATE, 1)
    result, log = traced(orders, "-e", "trace=fdatasync,fsync,linkat,write,fcntl")
    calls = re.findall(r"^\d+ +(f\w*sync|linkat|write\(1,)", log, re.M)
    assert len(numbers(result)) == 50_000
    assert calls[:len(expected)] == expected and set(calls[len(expected):]) == {"write(1,"}
    assert "SETLK" not in log


@pytest.mark.parametrize("cause", ["ENOSPC", "EIO"])
def test_failed_sync_prints_nothing(orders, cause):
    orders.set_state(STATE, 500)
    result, _ = traced(orders, "-e", f"inject=fdatasync:error={cause}")
    assert (result.returncode, result.stdout) == (1, "") and STATE in result.stderr
    assert orders.state(STATE) >= 500


def test_creates_where_files_cannot_be_nameless(orders):
    before = set(orders.files())
    result, log = traced(orders, "-P", "/proc/self/fd", "-e", "inject=all:error=ENOENT")
    assert "INJECTED" in log and len(numbers(result)) == 50_000
    assert set(orders.files()) - before == {STATE} and orders.state(STATE) == 50_001


def must_refuse(case, source, sequence):
    """Where the engine repeats, wraps, misreads a number or reads from a file that is too long."""
    values = [int(value) for value in sequence["values"]]
    step = int(sequence["step"])
    state = source / (sequence["state_file"] or "absent")
    end = values[0] + step * (5 if sequence["state_file"] else 4)
    return (step == 0 or not -2**63 <= end < 2**63 or (state.exists() and state.stat().st_size > 8)
            or case.startswith("13"))


@needs_shared
@pytest.mark.parametrize("case", CASES or ["absent"])
def test_engine_case(case, tmp_path):
    source = SHARED / "clover-cases" / case
    expected = json.loads((source / "expected.json").read_text())
    listed = Project(source).list("graph/main.grf")
    if "error" in expected:
        broken = [number for number, sequence in enumerate(listed, 1) if sequence["problem"]]
        assert broken
        project = Project.copy(source, tmp_path / "broken")
        before = project.files()
        for number in broken:
            assert project.run("next", f"graph/main.grf#@{number}", status=1).stdout == ""
        assert project.files() == before
        return
    places = {sequence["id"]: number for number, sequence in enumerate(listed, 1)}
    for sequence in expected["sequences"]:
        project = Project.copy(source, tmp_path / str(places[sequence["id"]]))
        refused = must_refuse(case, source, sequence)
        result = project.run("next", f"graph/main.grf#@{places[sequence['id']]}", "-n", 5, status=int(refused))
        assert result.stdout.split() == ([] if refused else sequence["values"]), sequence["id"]


def test_a_dry_run_prints_the_move_and_draws_nothing(orders):
    orders.set_state(STATE, 40)
    before = orders.files()
    assert orders.run("next", "orders", "-n", 3, "--dry-run").stdout == "seq/orders.seq: next value 40 → 43\n"
    assert "64-bit" in orders.run("next", "orders", "-n", 2**63 - 1, "--dry-run", status=1).stderr
    assert orders.files() == before
