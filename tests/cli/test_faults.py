"""Each write, sync and rename of each command fails in turn, or kills the process."""
import itertools
import json
import os
import re
import struct
import subprocess

import pytest

from projects import BUILD, SOURCE, Project, graph, sample
from transformations import counter, ktr, step

ATTACH = "attach graph/load.grf#batches --edge Edge1 --field batch_id"
ORDERS = "seq/orders.seq"
UNUSED = "create graph/returns.grf --name spare"
ARCHIVE = "db add archive --odbc DSN=archive"
STAGING = "context add staging --override SEQ_DIR=staging"
KEYS = "advance orders --past-column id --in keys.csv"
SAVE = "snapshot save saved.json"

# The last of each runs with faults; those before it set the scene.
EDITS = {
    "create": ["create seq/new/n.cfg --name n --file state/n.seq --link graph/load.grf"],
    "set": ["set graph/load.grf#line_no --start 5"],
    "no-file": ["set seq/orders.cfg --no-file --yes"],
    "new-state-file": ["set seq/orders.cfg --file state/orders.seq"],
    "remove": ["remove graph/load.grf#line_no graph/customers.grf --yes"],
    "externalize": ["externalize graph/load.grf#line_no graph/customers.grf"],
    "export": ["export graph/load.grf#line_no graph/load.grf#batches"],
    "internalize": ["internalize graph/load.grf#orders graph/returns.grf"],
    "link": ["link graph/customers.grf seq/orders.cfg"],
    "rename": ["rename orders order_id"],
    "share": ["next graph/load.grf#batches", "share graph/load.grf#batches graph/customers.grf --name keys"],
    "separate": ["separate --yes"],
    "move": ["move seq/orders.cfg seq/sales/orders.cfg"],
    "attach": ["attach invoices --graph graph/returns.grf --edge Edge1 --field order_id --yes"],
    "detach": [ATTACH + " --yes", "detach graph/load.grf NUMBER_BATCH_ID"],
    "arrange": ["arrange graph/load.grf NUMBER SAVE --by 80,0"],
    "new-graph": ["new graph graph/more/tickets.grf --generator"],
    "accept": [UNUSED, "accept unused graph/returns.grf#spare --reason Later"],
    "fix": [UNUSED, "fix unused graph/returns.grf#spare"],
    "to-counter": ["convert graph/customers.grf --kind counter --yes"],
    "to-file": ["convert graph/load.grf#line_no --kind file"],
    "to-own-file": ["convert invoices --kind file --to seq/invoices.sequence"],
    "db-add": [ARCHIVE],
    "db-set": [ARCHIVE, "db set archive --timeout 5"],
    "db-remove": [ARCHIVE, "db remove archive --yes"],
    "db-import": ["db import jdbc.grf --yes"],
    "remember-key-column": [KEYS],
    "forget-key-column": [KEYS, "key-column orders --forget --yes"],
    "context-add": [STAGING],
    "context-set": [STAGING, "context set staging --protected"],
    "context-remove": [STAGING, "context remove staging --yes"],
    "step-connection": ["step connection load.ktr shop --new --type sqlite --database shop.db"],
    "pentaho": ["set load.ktr#Add --start 5"],
    "snapshot-save": [SAVE, "advance orders --to 2000", SAVE],
    "number": ["number data-in/orders.csv -o data-in/orders.csv --column key --sequence graph/load.grf#batches"],
}
MOVES = {
    "next": ["next invoices"],
    "reset": ["reset orders invoices --yes"],
    "advance": ["advance orders graph/customers.grf --past 9000"],
    "catch-up": [KEYS, "reset orders --yes", "catch-up"],
    "undo-reset": ["reset orders --yes", "undo-reset orders"],
    "snapshot-restore": [SAVE, "next orders", "next invoices", "snapshot restore saved.json --yes"],
}
# They change only a database, or one file of the user's that counts by being there.
ELSEWHERE = {"db trust", "db create", "db drop", "db reset", "db default", "db catch-up"}
JDBC = '<Connection dbURL="jdbc:postgresql://db/shop" id="Shop" type="JDBC" user="etl"/>'
TIME = re.compile(rb'"saved" : "[^"]+"|<Graph id="\d+"')


def definitions(project):
    """Every file but positions and their history, with no time of day."""
    return {name: re.sub(TIME, b"", content) for name, content in project.files().items()
            if not name.endswith(".seq") and not name.startswith(".seqedit/")}


def positions(project):
    return {name: struct.unpack(">q", content)[0] for name, content in project.files().items()
            if name.endswith(".seq")}


def next_values(project):
    rows = project.list()
    assert not [row for row in rows if "broken" in (row["problem"] or "")]
    return {(row["file"], row["id"]): int(row["next"]) for row in rows if row["persistent"] and row["next"]}


def with_faults(kind, **variables):
    return dict(os.environ, LD_PRELOAD=str(BUILD / "tests/cli/faults/libfail-nth-call.so"), FAULT_KIND=kind,
                ASAN_OPTIONS=os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0", **variables)


def last_move(project, ref):
    return (json.loads(project.run("history", ref, "--json").stdout)["history"] or [None])[-1]


class Scene:
    """The example project, ready for a command, and what that makes of it when nothing goes wrong."""

    def __init__(self, folder, commands):
        *preparations, self.command = commands
        self.folder = folder
        self.before = Project.copy(SOURCE / "data/example", folder / "before")
        self.before.write("load.ktr", ktr(step("Rows"), counter("Add")))
        self.before.write("jdbc.grf", graph(JDBC))
        self.before.write("keys.csv", "id\n70000\n")
        for command in preparations:
            self.before.run(*command.split())
        self.after = Project.copy(self.before.root, folder / "after")
        self.after.run(*self.command.split())
        self.old, self.new = definitions(self.before), definitions(self.after)
        self.next_values = next_values(self.before)
        self.seen = []

    def runs_with_a_fault(self, kind):
        for number in itertools.count(1):
            project = Project.copy(self.before.root, self.folder / f"{kind}{number}")
            home = {f"XDG_{name}_HOME": f"{project.root}-home" for name in ("CONFIG", "DATA", "STATE")}
            result = project.run(*self.command.split(), status=None,
                                 env=with_faults(kind, FAULT_AT=str(number), **home))
            if "FAULT\n" not in result.stderr:
                assert number > 3 and result.returncode == 0
                return
            yield project, result

    def assert_no_position_went_back(self, project):
        state = positions(project), without_temporaries(definitions(project))
        if state not in self.seen:
            self.seen.append(state)
            assert all(value >= self.next_values.get(key, value) for key, value in next_values(project).items())


def without_temporaries(files):
    return {name: content for name, content in files.items() if ".seqedit-" not in name}


def assert_each_is_old_or_new(found, old, new):
    assert all(found.get(name) in (old.get(name), new.get(name)) for name in {**found, **old, **new})


@pytest.mark.parametrize("name", sample(EDITS, 2))
def test_a_failure_changes_all_or_nothing(tmp_path, name):
    scene = Scene(tmp_path, EDITS[name])
    assert scene.old != scene.new
    for project, result in scene.runs_with_a_fault("fail"):
        assert result.returncode in (0, 1), result.stderr
        written = result.returncode == 0 or "was written, but" in result.stderr
        assert definitions(project) == (scene.new if written else scene.old), result.stderr
        scene.assert_no_position_went_back(project)


@pytest.mark.parametrize("name", sample(EDITS, 5))
def test_the_next_change_finishes_a_killed_one(tmp_path, name):
    scene = Scene(tmp_path, EDITS[name])
    for project, _ in scene.runs_with_a_fault("kill"):
        found = without_temporaries(definitions(project))
        assert_each_is_old_or_new(found, scene.old, scene.new)
        scene.assert_no_position_went_back(project)
        if found not in (scene.old, scene.new):
            assert "interrupted" in project.run("list").stderr
        if name == "number":  # its output may lie in no project, so only its own next run clears up
            project.write("data-in/orders.csv", scene.old["data-in/orders.csv"])
            project.run("number", "data-in/orders.csv", "-o", "data-in/orders.csv", "--column", "key")
        project.run("set", "invoices", "--name", "invoices")
        assert definitions(project) in (scene.old, scene.new)
        scene.assert_no_position_went_back(project)


@pytest.mark.parametrize("kind", ["fail", "kill"])
@pytest.mark.parametrize("name", sample(MOVES, 2))
def test_a_position_is_the_old_or_the_new_one(tmp_path, name, kind):
    scene = Scene(tmp_path, MOVES[name])
    old, new = positions(scene.before), positions(scene.after)
    assert old != new
    for project, result in scene.runs_with_a_fault(kind):
        assert definitions(project) == scene.old
        assert_each_is_old_or_new(positions(project), old, new)
        assert positions(project) == new if result.returncode == 0 else result.stdout == ""
        if name != "next" and positions(project)[ORDERS] != old[ORDERS]:
            move = last_move(project, "orders")
            assert (move["before"], move["after"]) == (str(old[ORDERS]), str(new[ORDERS]))
        elif name != "next" and (move := last_move(project, "orders")) != last_move(scene.before, "orders"):
            assert move["unfinished"] and kind == "kill"
        project.run(*scene.command.split())
        assert name == "next" or positions(project) == new
        if name != "next":
            assert sorted(os.listdir(project / ".seqedit")) == [".gitignore", "history"]
            assert "*" in project.read(".seqedit/.gitignore")


@pytest.mark.parametrize("kind", ["fail", "kill"])
def test_a_new_project_can_be_made_again(tmp_path, kind):
    scene = Scene(tmp_path, ["new project Branch"])
    for project, result in scene.runs_with_a_fault(kind):
        assert kind == "kill" or (project / "Branch").exists() == (result.returncode == 0)
        if not (project / "Branch/workspace.prm").exists():
            project.run("new", "project", "Branch")
        project.run("create", "seq/a.cfg", "--name", "a", cwd=project / "Branch")
        (project / "Branch/seq/a.cfg").unlink()
        assert definitions(project) == scene.new


def test_a_file_edited_after_the_crash_is_not_overwritten(tmp_path):
    for project, _ in Scene(tmp_path, EDITS["externalize"]).runs_with_a_fault("kill"):
        if (project / "seq/line_no.cfg").exists():
            break
    theirs = project.read("graph/load.grf") + "<!-- theirs -->\n"
    project.write("graph/load.grf", theirs)
    assert "graph/load.grf has been edited since" in project.run("set", "invoices", "--cached", "2", status=1).stderr
    assert project.read("graph/load.grf") == theirs
    assert not [name for name in project.files() if ".seqedit-" in name]


@pytest.mark.parametrize("kind", ["fail", "kill"])
@pytest.mark.parametrize("change", ["externalize", "new-state-file", "reset"])
def test_an_undo_is_whole_or_absent(tmp_path, change, kind):
    def attempt(name, **variables):
        project = Project.copy(SOURCE / "data/example", tmp_path / name)
        return project, subprocess.run([BUILD / "tests/cli/faults/undo-with-fault", change], cwd=project.root,
                                       env=with_faults(kind, **variables), capture_output=True, text=True)
    changed, result = attempt("changed")
    assert result.returncode == 0
    old, new, floor = definitions(changed), definitions(Project(SOURCE / "data/example")), next_values(changed)
    for number in itertools.count(1):
        project, result = attempt(str(number), UNDO_FAULT_AT=str(number))
        if kind == "fail" or result.returncode == 0:
            assert definitions(project) == (new if result.returncode == 0 else old)
        assert_each_is_old_or_new(without_temporaries(definitions(project)), old, new)
        assert all(value >= floor[key] for key, value in next_values(project).items() if key in floor)
        project.run("set", "invoices", "--name", "invoices")
        assert definitions(project) in (old, new)
        if "FAULT\n" not in result.stderr:
            break
    assert number > 3 and result.returncode == 0


def test_a_reset_that_was_killed_can_be_undone(tmp_path):
    scene = Scene(tmp_path, MOVES["reset"])
    for project, _ in scene.runs_with_a_fault("kill"):
        project.run("undo-reset", "orders")
        assert project.state(ORDERS) == scene.before.state(ORDERS)


def test_every_command_that_changes_files_is_tried():
    manual = (SOURCE / "docs/commands.md").read_text()
    changing = set(re.findall(r"^`seqctl ([a-z -]+?) [A-Z\[].*\[--yes\]", manual, re.M))
    tried = [commands[-1] for commands in (*EDITS.values(), *MOVES.values())] + ["new project Branch"]
    assert len(changing) > 30
    assert {name for name in changing if not any(command.startswith(name) for command in tried)} == ELSEWHERE


@pytest.mark.parametrize("kind", ["fail", "kill"])
def test_a_position_survives_its_way_out_of_the_embedded_repository(tmp_path, kind):
    scene = Scene(tmp_path, ["create seq/keys.sequence --name keys --kind repository", "advance keys --to 700",
                             "convert keys --kind file --yes"])
    for project, _ in scene.runs_with_a_fault(kind):
        assert project.run("next", "keys").stdout == "700\n"
        project.run("set", "invoices", "--name", "invoices")
        assert definitions(project) in (scene.old, scene.new)
        assert project.run("next", "keys").stdout == "701\n"


@pytest.mark.parametrize("kind", ["fail", "kill"])
def test_a_picture_is_whole_or_absent(tmp_path, kind):
    scene = Scene(tmp_path, ["draw graph/returns.grf -o load.svg", "draw graph/load.grf -o load.svg"])
    assert scene.old != scene.new
    for project, _ in scene.runs_with_a_fault(kind):
        assert without_temporaries(definitions(project)) in (scene.old, scene.new)
        project.run(*scene.command.split())
        assert definitions(project) == scene.new


@pytest.mark.parametrize("kind", ["fail", "kill"])
def test_trust_leaves_one_file_or_none(tmp_path, kind):
    project = Project.copy(SOURCE / "data/example", tmp_path / "project")
    project.write("seqedit.conf", "[connection archive]\nodbc=DSN=archive\n")
    for number in itertools.count(1):
        home = tmp_path / str(number)
        result = project.run("db", "trust", "archive", status=None,
                             env=with_faults(kind, FAULT_AT=str(number), XDG_STATE_HOME=str(home)))
        assert result.returncode != 0 or len(list(home.glob("seqedit/trust/*"))) == 1
        project.run("db", "trust", "archive", env=dict(os.environ, XDG_STATE_HOME=str(home)))
        assert len(list(home.glob("seqedit/trust/*"))) == 1
        if "FAULT\n" not in result.stderr:
            break
    assert number > 1 and result.returncode == 0
