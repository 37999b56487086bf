"""The sequence dialog and the operations, through the real window, checked on the files."""
import fcntl
import os
import re

from driver import until
from projects import config, graph, internal, link

LOAD = "graph/load.grf"


def definitions(project):
    return {name: content for name, content in project.files().items() if not name.startswith(".seqedit")}


def listed(project, *keys):
    return [tuple(sequence[key] for key in keys) for sequence in project.list(LOAD)]


def test_create_edit_and_undo(project, editor):
    project.write(LOAD, graph())
    empty = project.read(LOAD)
    window = editor(project / LOAD)

    window.press("New Sequence…")
    window.dialog("New Sequence")
    window.type("orders")
    until(lambda: window.value("State File") == "${SEQ_DIR}/orders.seq")
    window.see("seq/orders.seq")
    window.fill("Start", "9223372036854775808")
    window.see("64 bits")
    window.key("Return")  # refused: the keyboard goes to the field
    window.type("9007199254740993")
    window.see("then 9007199254740994")
    assert project.read(LOAD) == empty
    window.key("Return")
    window.no_dialog()
    assert listed(project, "name", "start", "state_file") == [("orders", "9007199254740993", "seq/orders.seq")]
    created = project.read(LOAD)

    window.see("next value 9007199254740993")
    window.key("Return")
    window.dialog("Edit “orders”")
    window.fill("Step", 5)
    window.key("Return")
    window.no_dialog()
    assert project.read(LOAD) == created.replace('step="1"', 'step="5"')

    window.key("ctrl+z", "ctrl+z")
    until(lambda: project.read(LOAD) == empty)
    window.see("No Sequences")
    window.key("ctrl+shift+z")
    until(lambda: project.read(LOAD) == created)


def test_several_are_exported_externalized_and_internalized(project, editor):
    project.write(LOAD, graph(internal("orders"), internal("lines", "Sequence1", 10, 5, file=False),
                              internal("kept", "Sequence2")))
    project.write("seq/lines.cfg", "dbURL=jdbc:derby:shop\n")
    before = definitions(project)
    window = editor(project / LOAD)

    window.select("orders", "lines")
    window.see("2 Sequences")
    window.key("ctrl+shift+e")
    window.dialog("Export 2 Sequences")
    assert window.value("File for “lines”") != "lines.cfg"
    window.fill("Folder", "copies")
    window.fill("File for “lines”", "line_no.cfg")
    window.key("Return")
    window.no_dialog()
    assert [(s["name"], s["step"]) for s in project.list("copies")] == [("lines", "5"), ("orders", "1")]
    assert (project / LOAD).read_bytes() == before[LOAD]

    window.key("ctrl+e")
    window.dialog("Externalize 2 Sequences")
    window.key("Return")
    window.no_dialog()
    assert listed(project, "id", "linked") == [("Sequence0", True), ("Sequence1", True), ("Sequence2", False)]
    assert (project / "seq/lines.cfg").read_bytes() == before["seq/lines.cfg"]

    window.press("Show")
    window.dialog("Externalize")
    assert "+++ b/graph/load.grf" in window.value("Changes")
    window.key("Escape")
    window.no_dialog()

    window.key("ctrl+i")
    until(lambda: (project / LOAD).read_bytes() == before[LOAD])
    window.key("ctrl+z", "ctrl+z", "ctrl+z")
    until(lambda: definitions(project) == before)


def test_actions_wait_for_the_change_before_them(project, editor):
    for name in ("orders", "lines"):
        project.write(f"seq/{name}.cfg", config(name))
    project.write(LOAD, graph(link("orders"), link("lines", "Sequence1")))
    window = editor(project / LOAD)
    window.row("lines")

    folder = os.open(project / "graph", os.O_RDONLY)
    fcntl.flock(folder, fcntl.LOCK_EX)  # holds up the first change
    for action in ("select-all", "internalize", "undo", "redo", "export"):
        window.fire(action)
    window.find("Cancel", "button")
    os.close(folder)

    window.dialog("Export 2 Sequences")
    assert listed(project, "linked") == [(False,), (False,)]


def test_a_waiting_action_keeps_its_rows(project, editor):
    project.write("seq/orders.cfg", config("orders"))
    project.write(LOAD, graph(link("orders"), internal("lines", "Sequence1")))
    window = editor(project / LOAD)
    window.select("orders")

    folder = os.open(project / "graph", os.O_RDONLY)
    fcntl.flock(folder, fcntl.LOCK_EX)
    window.fire("internalize")
    window.fire("remove")
    window.find("Cancel", "button")
    window.select("lines")
    os.close(folder)

    until(lambda: listed(project, "name") == [("lines",)])


def test_an_existing_file_is_replaced_only_when_confirmed(project, editor):
    project.write(LOAD, graph(internal("orders")))
    project.write("seq/other.cfg", config("other"))
    before = definitions(project)
    window = editor(project / LOAD)

    window.action("export")
    window.dialog("Export")
    window.fill("File for “orders”", "other.cfg")
    window.key("Return")
    window.find("Show Changes")
    window.focus()
    window.key("Return")  # the keyboard is on Cancel
    window.find("Folder", "text")
    assert definitions(project) == before

    window.press("Export")
    window.find("Show Changes")
    window.press("Export")
    until(lambda: "name=orders" in project.read("seq/other.cfg"))


def test_reset(project, editor):
    project.write(LOAD, graph(internal("orders", start=10)))
    project.write("graph/other.grf", graph(internal("twin", file="${SEQ_DIR}/orders.seq")))
    project.set_state("seq/orders.seq", 1001)
    window = editor(project / LOAD)
    window.see("shared with 1")

    window.key("ctrl+r")
    window.dialog("Reset “orders”")
    window.find(re.compile("1001.*10"))
    window.see("graph/other.grf")
    window.key("Return", "Escape")
    window.no_dialog()
    assert project.state("seq/orders.seq") == 1001

    window.action("reset")
    window.dialog("Reset “orders”")
    window.see("graph/other.grf")
    with open(project / "seq/orders.seq", "r+b") as state:
        fcntl.lockf(state, fcntl.LOCK_EX)  # as a running graph does
        window.press("Reset")
        window.see("running")
    assert project.state("seq/orders.seq") == 1001
    window.fill("New Next Value", 500)
    window.find(re.compile("1001.*500"))
    window.press("Reset")
    window.no_dialog()
    assert project.state("seq/orders.seq") == 500
    window.see("next value 500")

    project.write("seq/orders.seq", b"abc")
    window.gone(re.compile("next value 500"))
    window.action("edit")
    window.dialog("Edit")
    window.key("Escape")
    window.no_dialog()
    window.action("reset")
    window.dialog("Reset")
    window.press("Reset")
    window.no_dialog()
    assert project.state("seq/orders.seq") == 10


def test_link_and_edit_through_the_link(project, editor):
    project.write(LOAD, graph(internal("taken")))
    project.write("graph/other.grf", graph(link("orders")))
    for name in ("invoices", "orders", "taken"):
        project.write(f"seq/{name}.cfg", config(name))
    project.write("seq/database.cfg", "dbURL=jdbc:derby:shop\n")
    window = editor(project / LOAD)
    window.row("taken")

    window.key("ctrl+l")
    window.dialog("Link")
    assert "already" in window.row("taken").name
    assert not window.find_all(re.compile("database"))
    window.type("ord")
    window.key("Return")
    window.no_dialog()
    assert listed(project, "name", "config") == [("taken", None), ("orders", "seq/orders.cfg")]

    window.key("Return")  # the new link is selected
    window.dialog("Edit “orders”")
    window.fill("State File", "")
    window.see("every run begins again")
    window.key("Return")
    window.find("Show Changes")
    window.press("Save")
    window.no_dialog()
    assert "fileURL" not in project.read("seq/orders.cfg")
    assert all("PRIMITIVE_SEQUENCE" in project.read(name) for name in (LOAD, "graph/other.grf"))


def test_new_shared_sequence_is_linked(project, editor):
    project.write(LOAD, graph())
    window = editor(project / LOAD)
    window.see("No Sequences")

    window.key("ctrl+shift+n")
    window.dialog("New Shared Sequence")
    window.type("invoices")
    window.key("Return")
    window.no_dialog()
    assert listed(project, "name", "config", "state_file") == [("invoices", "seq/invoices.cfg", "seq/invoices.seq")]
    window.row("invoices.cfg")


def test_dragging_a_shared_file_to_the_outline_links_it(project, editor):
    project.write(LOAD, graph(internal("lines")))
    project.write("seq/orders.cfg", config("orders"))
    window = editor(project / LOAD)

    window.drag(window.point(window.row("orders.cfg")), window.point(window.row("lines")))
    until(lambda: listed(project, "name") == [("lines",), ("orders",)])


def test_remove_leaves_the_files_and_undo_respects_other_programs(project, editor):
    project.write("seq/orders.cfg", config("orders"))
    project.set_state("seq/orders.seq", 7)
    project.write(LOAD, graph(link("orders"), internal("lines", "Sequence1")))
    window = editor(project / LOAD)
    window.row("orders")

    window.key("Delete")
    until(lambda: listed(project, "name") == [("lines",)])
    window.action("undo")
    window.see("Undone")
    window.action("show-last-change")
    window.dialog("Undone: Remove")
    window.key("Escape")
    window.no_dialog()
    window.action("redo")
    until(lambda: listed(project, "name") == [("lines",)])
    assert project.state("seq/orders.seq") == 7 and (project / "seq/orders.cfg").exists()

    theirs = graph(internal("theirs"))
    project.write(LOAD, theirs)
    window.row("theirs")
    window.action("undo")
    window.dialog("Could Not Undo")
    assert project.read(LOAD) == theirs


def test_a_failed_save_keeps_the_input(project, editor):
    project.write(LOAD, graph(internal("orders")))
    window = editor(project / LOAD)
    window.action("edit")
    window.dialog("Edit")
    window.fill("Cached", 50)

    theirs = graph(internal("orders", step=3))
    project.write(LOAD, theirs)
    window.key("Return")
    window.see("changed")
    assert project.read(LOAD) == theirs and window.value("Cached") == "50"

    window.press("Save")
    window.no_dialog()
    assert listed(project, "step", "cached") == [("3", "50")]
