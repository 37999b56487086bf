"""Each write, sync and rename of each command fails in turn, or kills the process."""
import itertools
import os
import struct

import pytest

from projects import BUILD, SOURCE, Project

COMMANDS = {
    "create": "create seq/new/n.cfg --name n --file state/n.seq --link graph/load.grf",
    "set": "set graph/load.grf#line_no --start 5",
    "no-file": "set seq/orders.cfg --no-file --yes",
    "new-state-file": "set seq/orders.cfg --file state/orders.seq",
    "remove": "remove graph/load.grf#line_no graph/customers.grf --yes",
    "externalize": "externalize graph/load.grf#line_no graph/customers.grf",
    "export": "export graph/load.grf#line_no graph/load.grf#batches",
    "internalize": "internalize graph/load.grf#orders graph/returns.grf",
    "link": "link graph/customers.grf seq/orders.cfg",
}


def definitions(project):
    """Every file but positions and their history."""
    return {name: content for name, content in project.files().items()
            if not name.endswith(".seq") and not name.startswith(".seqedit/")}


def next_values(project):
    return {(row["file"], row["id"]): row["next"] for row in project.list() if row["persistent"]}


def runs_with_a_fault(tmp_path, command, kind):
    for number in itertools.count(1):
        project = Project.copy(SOURCE / "data/example", tmp_path / f"{kind}{number}")
        result = project.run(*command.split(), status=None, env=dict(
            os.environ, LD_PRELOAD=str(BUILD / "tests/cli/faults/libfail-nth-call.so"), FAULT_AT=str(number),
            FAULT_KIND=kind, ASAN_OPTIONS=os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"))
        if "FAULT\n" not in result.stderr:
            assert number > 3 and result.returncode == 0
            return
        yield project, result


@pytest.fixture
def outcomes(tmp_path, request):
    command = COMMANDS[request.param]
    project = Project.copy(SOURCE / "data/example", tmp_path / "clean")
    old, positions = definitions(project), next_values(project)
    project.run(*command.split())
    return command, old, definitions(project), positions


def assert_no_position_went_back(project, positions):
    for row in project.list():
        assert "broken" not in (row["problem"] or "")
        old = positions.get((row["file"], row["id"]))
        assert old is None or not row["persistent"] or row["next"] is None or int(row["next"]) >= int(old)
    assert all(len(content) == struct.calcsize(">q") for name, content in project.files().items()
               if name.endswith(".seq"))


@pytest.mark.parametrize("outcomes", COMMANDS, indirect=True)
def test_a_failure_changes_all_or_nothing(tmp_path, outcomes):
    command, old, new, positions = outcomes
    for project, result in runs_with_a_fault(tmp_path, command, "fail"):
        assert result.returncode in (0, 1), result.stderr
        assert definitions(project) == (new if result.returncode == 0 else old), result.stderr
        assert_no_position_went_back(project, positions)


@pytest.mark.parametrize("outcomes", COMMANDS, indirect=True)
def test_the_next_change_finishes_a_killed_one(tmp_path, outcomes):
    command, old, new, positions = outcomes
    for project, _ in runs_with_a_fault(tmp_path, command, "kill"):
        found = {name: content for name, content in definitions(project).items() if ".seqedit-" not in name}
        assert all(found.get(name) in (old.get(name), new.get(name)) for name in {**old, **new})
        assert_no_position_went_back(project, positions)
        if found not in (old, new):
            assert "interrupted" in project.run("list").stderr
        project.run("set", "seq/invoices.cfg", "--cached", "1")
        assert definitions(project) in (old, new)


def test_a_file_edited_after_the_crash_is_not_overwritten(tmp_path):
    for project, _ in runs_with_a_fault(tmp_path, COMMANDS["externalize"], "kill"):
        if (project / "seq/line_no.cfg").exists():
            break
    theirs = project.read("graph/load.grf") + "<!-- theirs -->\n"
    project.write("graph/load.grf", theirs)
    assert "graph/load.grf has been edited since" in project.run("set", "invoices", "--cached", "2", status=1).stderr
    assert project.read("graph/load.grf") == theirs
    assert not [name for name in project.files() if ".seqedit-" in name]
