"""Opening, browsing and the keyboard, through the real window."""
import re

from driver import Editor, plain, until
from portal import choices  # noqa: F401
from projects import BUILD, SOURCE, Project, config, graph, internal, link

LOAD = "graph/load.grf"
MANUAL = BUILD / "src/app/manual/html"


def sequence_rows(window):
    return [row.name.split(",")[0] for row in window.find_all(re.compile("internal|linked|, shared,"), "row")]


def test_table_sorts_filters_and_follows_the_disk(project, editor):
    project.write(LOAD, graph(internal("orders", start=100), internal("&lt;b>&amp;lines", "Sequence1", start=20, file=False)))
    project.write("seq/invoices.cfg", config("invoices", start=3))
    before = project.files()
    window = editor(project.root)
    until(lambda: sequence_rows(window) == ["orders", "<b>&lines", "invoices"])
    window.see("restarts each run")

    headings = window.find("Name, Defined In, Where, Step, Next Value, State File, Uses, Status")  # all fit in 1280 px
    window.click(headings, dx=0.02)
    until(lambda: sequence_rows(window)[1:] == ["invoices", "orders"])
    window.click(headings, dx=0.02)
    until(lambda: sequence_rows(window)[:2] == ["orders", "invoices"])
    window.click(window.find("View Options", "button"))
    items = window.until(lambda: window.find_all(re.compile(""), "menu item"))  # the newest GTK names none
    items[6].call("org.a11y.atspi.Action.DoAction", "i", 0)
    window.gone(re.compile(""), "menu item")
    window.focus()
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
    assert sum(window.find(re.compile("^Name, .*Next Value, Status$")).box[0::2]) <= 600
    assert window.row("orders").box[2] <= 600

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


def test_every_dialog_and_page_names_its_controls(tmp_path, editor):
    """The driver checks whatever it looks at. These are the ones that other tests may not open."""
    project = Project.copy(SOURCE / "data/example", tmp_path / "Shop")
    project.run("context", "add", "staging")
    window = editor(project / LOAD)
    window.row("orders")
    for action in ("shortcuts", "new-graph", "new-project", "new-context", "view-source"):
        window.action(action)
        window.dialog("")
        window.key("Escape")
        window.no_dialog()
    for action, text in (("problems", "Notes"), ("values", "staging")):
        window.action(action)
        window.see(text)


def test_a_control_without_a_name_is_noticed():
    editor = Editor.__new__(Editor)
    editor.unnamed = {}
    editor.is_shown = lambda path, parents: True
    editor.roles_of = lambda paths: [{"/box": "panel", "/button": "push button"}[path] for path in paths]
    children = {"/": ["/box"], "/box": ["/button"], "/button": []}
    editor.note_names({"/": "Reset", "/box": "", "/button": plain("GtkButton")}, children)
    assert list(editor.unnamed) == ["/button"]
    editor.note_names({"/": "Reset", "/box": "", "/button": "Cancel"}, children)
    assert not editor.unnamed


def test_help_opens_the_manual(tmp_path, private_home, editor):
    opened = tmp_path / "opened"
    applications = private_home / "data/applications"
    applications.mkdir(parents=True)
    (applications / "browser.desktop").write_text(
        f"[Desktop Entry]\nType=Application\nName=Browser\nMimeType=text/html;\nExec=ln -s %f {opened}\n")
    (applications / "mimeapps.list").write_text("[Default Applications]\ntext/html=browser.desktop\n")
    window = editor(env={"SEQEDIT_MANUAL_DIR": str(MANUAL)})
    window.key("F1")
    until(opened.exists)
    assert opened.samefile(MANUAL / "index.html")

    pages = {path: path.read_text() for path in MANUAL.glob("*.html")}
    assert 'href="tour.html"' in pages[MANUAL / "index.html"]
    assert [(path.name, target) for path, text in pages.items() for target in re.findall(r'(?:href|src)="([^":#]+)["#]', text)
            if not (MANUAL / target).exists()] == []
