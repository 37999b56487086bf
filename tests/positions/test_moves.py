"""seqctl reset, advance, undo-reset and history."""
import fcntl
import getpass
import json
import os
import random
import re
import shutil
import subprocess
import time
from datetime import datetime, timezone
from pathlib import Path

import pytest

from engine import running_graph
from projects import SEQCTL, Project, config, graph, internal, link

STATE = "seq/orders.seq"
HISTORY = ".seqedit/history"


@pytest.fixture
def orders(project):
    project.write("seq/orders.cfg", config("orders"))
    project.set_state(STATE, 1001)
    return project


def moves(project, ref="orders"):
    history = json.loads(project.run("history", ref, "--json").stdout)["history"]
    return [(move["action"], move["before"], move["after"]) for move in history]


def test_reset_gives_the_start_and_reports_the_old_position(orders):
    inode = (orders / STATE).stat().st_ino
    assert "1001 → 1" in orders.run("reset", "orders", "--yes").stderr
    assert orders.run("next", "orders").stdout == "1\n"
    assert (orders / STATE).stat().st_ino == inode


def test_reset_names_values_and_sharers_and_needs_consent(orders):
    orders.write("graph/a.grf", graph(link("orders")))
    orders.write("graph/b.grf", graph(internal("invoices", file="seq/orders.seq")))
    before = orders.files()
    message = orders.run("reset", "graph/a.grf", "--to", 5, status=1).stderr
    assert "from 1001 to 5" in message and "repeat" in message and "“invoices” in graph/b.grf" in message
    assert orders.run("reset", "orders", "--dry-run").stdout == f"{STATE}: next value 1001 → 1\n"
    assert orders.files() == before


def test_consent_to_go_forward_is_none_to_go_back(orders):
    keyboard, terminal = os.openpty()
    reset = subprocess.Popen([SEQCTL, "reset", "orders", "--to", "2000"], cwd=orders.root, stdin=terminal,
                             stderr=terminal)
    os.close(terminal)
    shown = b""
    while b"[y/N]" not in shown:
        shown += os.read(keyboard, 1000)
    assert b"from 1001 to 2000" in shown and b"repeat" not in shown
    orders.run("next", "orders", "-n", 5000)
    os.write(keyboard, b"y\n")
    assert reset.wait(120) == 1 and orders.state(STATE) == 6001
    os.close(keyboard)


def test_next_value_is_what_is_set(project):
    project.write("seq/orders.cfg", config("orders"))
    project.run("next", "orders", "-n", 5)
    assert project.run("peek", "orders").stdout == "6\n"
    project.run("reset", "orders", "--to", 5, status=1)
    project.run("reset", "orders", "--to", 5, "--yes")
    assert project.run("peek", "orders").stdout == project.run("next", "orders").stdout == "5\n"


def test_large_numbers(orders):
    for value in (3000000000, 9007199254740993, -2**63):
        orders.run("reset", "orders", f"--to={value}", "--yes")
        assert orders.state(STATE) == value and orders.run("peek", "orders").stdout == f"{value}\n"
    before = orders.files()
    assert "64 bits" in orders.run("reset", "orders", "--to", 2**63, "--yes", status=2).stderr
    assert orders.files() == before


def test_one_busy_sequence_refuses_the_whole_change(orders):
    orders.write("seq/free.cfg", config("free"))
    orders.set_state("seq/free.seq", 9)
    before = orders.files()
    with running_graph(orders / STATE):
        for command in (["reset", "--yes"], ["advance", "--past", 5000]):
            message = orders.run(*command, "free", "orders", status=3).stderr
            assert STATE in message and "running graph" in message
    assert orders.files() == before


@pytest.mark.parametrize("content", [b"", b"\0\0\7"])
def test_truncated_file_is_reported_and_repaired(orders, content):
    orders.write(STATE, content)
    before = orders.files()
    for command in (["peek"], ["next"], ["advance", "--past", 5]):
        result = orders.run(*command, "orders", status=1)
        assert result.stdout == "" and STATE in result.stderr and "truncated" in result.stderr
    assert "damaged" in orders.run("reset", "orders", status=1).stderr
    assert orders.files() == before
    orders.run("reset", "orders", "--to", 7000, "--yes")
    assert orders.state(STATE) == 7000 and moves(orders) == [("repair", None, "7000")]


def test_a_document_is_never_written(orders):
    orders.write(STATE, "Minutes of the meeting\n")
    before = orders.files()
    assert "longer" in orders.run("reset", "orders", "--yes", status=1).stderr
    assert orders.files() == before


def test_missing_folder(project):
    project.write("seq/orders.cfg", config("orders", file="state/deep/orders.seq"))
    assert "folder" in project.run("next", "orders", status=1).stderr
    project.run("reset", "orders", "--to", 3, "--yes")
    assert project.state("state/deep/orders.seq") == 3


def test_several_at_once(project):
    project.write("graph/a.grf", graph(internal("a", "A", start=5), internal("b", "B", start=70, file="seq/a.seq"),
                                       internal("c", "C", file=False), internal("d", "D", start=9)))
    project.set_state("seq/a.seq", 300)
    refs = [f"graph/a.grf#{name}" for name in "abcd"]
    assert "“b” shares its position with “a”" in project.run("reset", *refs, status=1).stderr
    assert "“c” is not persistent" in project.run("reset", *refs, "--yes").stderr
    assert (project.state("seq/a.seq"), project.state("seq/d.seq")) == (5, 9)
    assert moves(project, refs[1]) == [("reset", "300", "5")]
    assert "not persistent" in project.run("reset", refs[2], "--yes", status=1).stderr


@pytest.mark.parametrize("step, option, value, expected", [
    (1, "--past", 1001, 1002), (1, "--past", 1000, 1001), (10, "--past", 2000, 2001), (10, "--past", 2001, 2011),
    (-10, "--past", 0, -9), (-10, "--past", 5000, 1001), (10, "--to", 1004, 1004), (1, "--to", 7, 1001),
    (-1, "--to", 7, 7)])
def test_advance_only_goes_forward(orders, step, option, value, expected):
    orders.write("seq/orders.cfg", config("orders", step=step))
    for _ in range(2):
        orders.run("advance", "orders", option, value)
        assert orders.state(STATE) == expected
    assert moves(orders) == ([] if expected == 1001 else [("advance", "1001", str(expected))])


def test_advance_past_a_column(orders):
    orders.write("keys.csv", "id,name\n4000,a\n12,b\n")
    orders.run("advance", "orders", "--past-column", "id", "--in", "keys.csv")
    assert moves(orders) == [("advance", "1001", "4001")]


def test_advance_refusals(orders):
    before = orders.files()
    orders.run("advance", "orders", "orders", "--past-column", "t.id", status=2)
    orders.run("advance", "orders", "--past", 5000, "--connection", "shop", status=2)
    orders.run("advance", "orders", status=2)
    orders.run("advance", "orders", "--past", 1, "--to", 2, status=2)
    assert "“orders”" in orders.run("advance", "orders", "--past", 2**63 - 1, status=1).stderr
    assert orders.files() == before


def test_undo_reset_never_goes_back(orders):
    orders.run("reset", "orders", "--yes")
    orders.run("next", "orders", "-n", 10)
    orders.run("undo-reset", "orders")
    assert orders.state(STATE) == 1001
    orders.run("reset", "orders", "--to", 1000, "--yes")
    orders.run("next", "orders", "-n", 10)
    assert "no reset to undo" in orders.run("undo-reset", "orders").stderr
    assert orders.state(STATE) == 1010
    assert moves(orders) == [("reset", "1001", "1"), ("undo", "11", "1001"), ("reset", "1001", "1000")]


def test_history_says_when_and_who_and_follows_the_project(orders, tmp_path):
    assert moves(orders) == [] and not (orders / ".seqedit").exists()
    orders.run("advance", "orders", "--past", 2000)
    first = orders.read(HISTORY)
    orders.run("reset", "orders", "--yes")
    assert orders.read(HISTORY).startswith(first)

    moved = Project(shutil.move(orders.root, tmp_path / "Elsewhere"))
    record = json.loads(moved.run("history", "orders", "--json").stdout)["history"][1]
    assert record["user"] == getpass.getuser()
    assert abs((datetime.now(timezone.utc) - datetime.fromisoformat(record["time"])).total_seconds()) < 600
    assert moved.run("history", "orders").stdout.splitlines()[2].split()[-4:] == ["reset", "2001", "1", "orders"]


def test_history_keeps_names_as_text(project):
    project.write("graph/a.grf", graph(internal("a&#9;b&#10;č\\z", file="seq/my%20é.seq")))
    project.run("advance", "graph/a.grf", "--past", 4)
    assert len(project.read(HISTORY).splitlines()) == 2
    assert json.loads(project.run("history", "graph/a.grf", "--json").stdout)["history"][0]["sequence"] == "a\tb\nč\\z"


def test_history_survives_a_torn_line_and_an_editor(orders):
    orders.run("advance", "orders", "--past", 2000)
    orders.write(HISTORY, "\ufeff" + orders.read(HISTORY).replace("\n", "\r\n") + "?\t2027-01-01T00:00:00Z\tann\treset\t20")
    orders.run("reset", "orders", "--yes")
    assert moves(orders) == [("advance", "1001", "2001"), ("reset", "2001", "1")]


def test_history_has_the_position_that_was_really_replaced(orders):
    orders.run("advance", "orders", "--to", 2000)
    with open(orders / HISTORY) as history:
        fcntl.flock(history, fcntl.LOCK_EX)
        reset = subprocess.Popen([SEQCTL, "reset", "orders", "--yes"], cwd=orders.root)
        while reset.poll() is None and not re.search(rf"-> FLOCK .* {reset.pid} ", Path("/proc/locks").read_text()):
            time.sleep(0.005)
        orders.run("next", "orders", "-n", 7)
    assert reset.wait(120) == 0
    assert moves(orders) == [("advance", "1001", "2000"), ("reset", "2007", "1")]


def test_no_move_without_its_record(orders):
    orders.write(HISTORY, "# seqedit history 2: of a later version\n")
    assert "history" in orders.run("reset", "orders", "--yes", status=1).stderr
    assert orders.state(STATE) == 1001


def test_protected_context(orders):
    orders.write("seqedit.conf", "[seqedit]\nversion=1\n\n[context live]\nprotected=true\n")
    for command in (["next"], ["reset", "--yes"], ["advance", "--past", 5000]):
        before = orders.files()
        assert "protected" in orders.run(*command, "orders", "--context", "live", status=1).stderr
        assert orders.files() == before
        orders.run(*command, "orders", "--context", "live", "--confirm-context", "live")
        assert orders.files() != before


def test_nothing_repeats_without_a_reset(project):
    chance = random.Random(17)
    project.write("seq/orders.cfg", config("orders", step=3))
    drawn = []
    for _ in range(30):
        project.run(*chance.choice([
            ("advance", "orders", chance.choice(["--past", "--to"]), chance.randrange(400)),
            ("undo-reset", "orders"),
            ("set", "seq/orders.cfg", "--file", f"seq/{len(drawn)}.seq")]))
        drawn += map(int, project.run("next", "orders", "-n", chance.randrange(1, 9)).stdout.split())
    assert drawn == sorted(set(drawn))


def test_a_killed_move_is_listed_as_unfinished(orders):
    orders.run("reset", "orders", "--yes")
    orders.write(HISTORY, orders.read(HISTORY).replace("\n+", "\n?"))
    assert "reset (unfinished)" in orders.run("history", "orders").stdout
