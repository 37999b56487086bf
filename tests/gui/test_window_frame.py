"""Opening, browsing and the keyboard, through the real window."""
import re

from driver import until
from portal import choices  # noqa: F401
from projects import SOURCE, Project, config, graph, internal, link

LOAD = "graph/load.grf"
CONTROLS = {"button", "push button", "toggle button", "text", "text box", "entry", "check box", "switch", "page tab"}


def sequence_rows(window):
    return [row.name.split(",")[0] for row in window.find_all(re.compile("internal|linked|, shared,"), "row")]


def test_table_sorts_filters_and_follows_the_disk(project, editor):
    project.write(LOAD, graph(internal("orders", start=100), internal("&lt;b>&amp;lines", "Sequence1", start=20, file=False)))
    project.write("seq/invoices.cfg", config("invoices", start=3))
    before = project.files()
    window = editor(project.root)
    until(lambda: sequence_rows(window) == ["orders", "<b>&lines", "invoices"])
    window.see("restarts each run")

    window.click(window.find("Next Value"))
    until(lambda: sequence_rows(window) == ["invoices", "<b>&lines", "orders"])
    window.key("ctrl+f")
    window.type("LOAD ord")
    until(lambda: sequence_rows(window) == ["orders"])
    window.type("x")
    window.see("No Matches")
    window.key("Escape")
    until(lambda: len(sequence_rows(window)) == 3)
    assert project.files() == before

    project.set_state("seq/orders.seq", 4242)
    window.see("next value 4242")
    project.write("graph/deep/new.grf", graph(link("gone")))
    window.find("new.grf, 1 sequence, has a problem")
    window.click(window.row("new.grf"))
    window.row("Sequences")
    window.see("seq/gone.cfg")


def test_keyboard_alone(project, editor):
    project.write(LOAD, graph(internal("orders"), internal("lines", "Sequence1"), internal("orders", "Sequence2")))
    window = editor(project.root)
    window.row("lines")

    window.key("F6", "F6")
    until(lambda: window.row("All Sequences").has("focused"))
    window.key("End", "Up", "Return")
    until(lambda: window.row("orders, Sequence0").has("focused"))
    window.key("Down", "ctrl+c")
    until(lambda: window.clipboard() == project.run("expr", LOAD + "#lines").stdout.strip())
    window.key("shift+Down")
    window.see("2 Sequences")
    window.key("ctrl+a")
    window.see("3 Sequences")

    window.key("shift+F10")
    window.pick("x")
    window.dialog("Externalize 3 Sequences")
    window.key("Escape")
    window.no_dialog()
    window.key("Home", "Left")
    until(lambda: sequence_rows(window) == [])
    window.key("Right", "shift+F10")
    window.pick("n")
    window.dialog("New Sequence")
    window.key("Escape")
    window.no_dialog()
    window.key("Down", "Tab")
    until(lambda: not any(row.has("focused") for row in window.find_all(re.compile(""), "row")))

    window.key("ctrl+f")
    window.type("lines")
    until(lambda: sequence_rows(window) == ["lines"])
    window.key("ctrl+a", "Delete")  # these belong to the text
    until(lambda: len(sequence_rows(window)) == 3)
    assert len(project.list(LOAD)) == 3


def test_pointer(project, editor):
    project.write(LOAD, graph(internal("orders"), internal("lines", "Sequence1"), internal("third", "Sequence2")))
    window = editor(project / LOAD)

    window.click(window.row("third"), hold="shift")
    window.see("3 Sequences")
    window.click(window.row("lines"), repeat=2)
    window.dialog("Edit “lines”")
    window.key("Escape")
    window.no_dialog()
    window.click(window.row("third"), button=3)
    window.pick("x")
    window.dialog("Externalize 1 Sequence")
    window.press("Externalize")
    window.no_dialog()
    assert (project / "seq/third.cfg").exists()
    window.press("Undo")
    until(lambda: not (project / "seq/third.cfg").exists())


def test_bad_files_are_explained(project, editor):
    project.write("graph/broken.grf", "<Graph>\n<Global>\n</Graph>\n")
    project.write("graph/notes.txt", "no graph")
    window = editor(project / "graph/notes.txt", project / "workspace.prm", project / "graph/broken.grf")

    window.see("graph/broken.grf:3")
    project.write("graph/broken.grf", graph(internal("mended")))
    window.row("mended")
    window.key("ctrl+w")
    assert "SEQ_DIR" in window.value("Source")
    window.key("ctrl+w")
    window.see("Cannot Open This File")
    window.key("ctrl+w")
    assert "graph/broken.grf" in window.row("mended").name  # the table takes the last tab's place


def test_recent_files_tabs_and_size_are_remembered(project, editor):
    project.write(LOAD, graph(internal("orders", start=9007199254740993)))
    window = editor(project.root)
    window.click(window.row("load.grf"))
    window.row("Sequences")
    window.resize(600, 600)
    window.gone("Definition")
    until(lambda: sum(window.find("no state file yet", "label").box[0::2]) <= 600)
    assert window.find("9007199254740993", "label").box[2] > 120

    window = editor(project / "graph/missing.grf")
    window.dialog("Could Not Open")
    window.key("Return")
    window.no_dialog()
    assert window.top().box[2] <= 612
    window.click(window.find("Shop"))
    assert LOAD in window.row("orders").name
    window.key("ctrl+Page_Down")
    window.row("Sequences")


def test_the_file_chooser_opens_a_graph(project, choices, editor):
    choices["Open File"] = project / LOAD
    project.write(LOAD, graph(internal("orders")))
    window = editor()

    window.press("Open File…")
    window.row("orders")


def test_every_control_has_a_name(tmp_path, editor):
    project = Project.copy(SOURCE / "data/example", tmp_path / "Shop")
    window = editor(project / LOAD)
    window.row("orders")

    def unnamed():
        return window.until(lambda: [[(node.role, node.box) for node in window.top().walk()
                                      if not node.name and node.role in CONTROLS]])[0]

    assert unnamed() == []
    for action, title in [("edit", "Edit"), ("new-shared-sequence", "New"), ("link", "Link"), ("reset", "Reset"),
                          ("view-source", LOAD), ("shortcuts", "Shortcuts")]:
        window.action(action)
        window.dialog(title)
        assert unnamed() == [], title
        window.key("Escape")
        window.no_dialog()
