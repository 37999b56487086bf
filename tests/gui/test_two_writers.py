"""The editor and seqctl change one graph at once."""
import re
from concurrent.futures import ThreadPoolExecutor

from driver import until
from projects import graph, internal

LOAD = "graph/load.grf"
REFUSAL = "changed by another program"


def settings(project):
    return {one["name"]: (one["start"], one["step"]) for one in project.list(LOAD)}


def test_no_edit_is_lost_in_a_race(project, editor):
    """Whoever comes second may be refused, says so, and tries again."""
    project.write(LOAD, graph(internal("orders", file=False)))
    window = editor(project / LOAD)
    names = ["orders"]

    def create_from_the_shell(name):
        while (result := project.run("create", LOAD, "--name", name, "--wait", 60, status=None)).returncode:
            assert REFUSAL in result.stderr

    with ThreadPoolExecutor() as pool:
        for turn in range(3):
            window.action("new-sequence")
            window.dialog("New Sequence")
            window.fill("Name", f"window{turn}")
            window.see(f"seq/window{turn}.seq")
            create = window.find("Create", "button")
            rivals = [f"shell{turn}_{number}" for number in range(4)]
            shells = pool.map(create_from_the_shell, rivals)
            until(lambda: f'"shell{turn}_' in project.read(LOAD))
            create.call("org.a11y.atspi.Action.DoAction", "i", 0)
            list(shells)
            window.until(lambda: f"window{turn}" in project.read(LOAD) or window.find_all(re.compile(REFUSAL)))
            if f"window{turn}" not in project.read(LOAD):
                window.press("Create")
            window.no_dialog()
            names += [f"window{turn}", *rivals]
    listed = project.list(LOAD)
    assert sorted(one["name"] for one in listed) == sorted(names)
    assert len({one["id"] for one in listed}) == len(listed)


def test_a_dialog_keeps_what_changed_while_it_was_open(project, editor):
    project.write(LOAD, graph(internal("orders", file=False), internal("lines", "Sequence1", file=False)))
    window = editor(project / LOAD)
    window.select("orders")
    window.action("edit")
    window.dialog("Edit")
    window.fill("Step", 5)
    project.run("set", f"{LOAD}#lines", "--step", 3)
    project.run("set", f"{LOAD}#orders", "--start", 100)
    window.press("Save")
    window.see(REFUSAL)
    until(lambda: (window.value("Start"), window.value("Step")) == ("100", "5"))
    window.press("Save")
    window.no_dialog()
    assert settings(project) == {"orders": ("100", "5"), "lines": ("1", "3")}
