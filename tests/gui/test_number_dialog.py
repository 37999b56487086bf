"""Number a File, in the real window."""
import fcntl
import os
import re

from projects import config
from transformations import ktr, watching

CONFIRM = re.compile("Number Rows")
ROWS = "region;city\r\nNorth;Oslo\r\nNorth;Bodø\r\nSouth;Lima\r\n"


def open_dialog(window, action="number-file"):
    window.action(action)
    window.dialog("Number a File")
    window.fill("File", "in.csv")


def choose(window, combo, downs):
    window.click(window.find(combo))
    window.until(lambda: any(node.role in ("list", "list box") and node.children and node.children[0].has("focused")
                             for node in window.top().walk()))
    window.key(*["Down"] * downs, "Return")


def test_numbers_from_the_selected_sequence(project, editor):
    project.write("seq/orders.cfg", config("orders", start=7001, cached=50))
    project.write("in.csv", ROWS)
    before = project.files()
    window = editor(project.root)
    window.select("orders")
    open_dialog(window, "number-file-with")
    window.find("7003")
    window.find("Bodø")
    assert project.files() == before

    project.set_state("seq/orders.seq", 8001)
    with open(project / "seq/orders.seq", "r+b") as held:
        fcntl.lockf(held, fcntl.LOCK_EX)
        window.press(CONFIRM)
        window.see("in use")
    window.press(CONFIRM)
    window.no_dialog()
    assert project.read("in-numbered.csv") == "id;region;city\r\n8001;North;Oslo\r\n8002;North;Bodø\r\n8003;South;Lima\r\n"
    assert project.state("seq/orders.seq") == 8004


def test_the_file_format_can_be_told(project, editor):
    project.write("in.csv", ROWS)
    window = editor(project.root)
    open_dialog(window)
    window.find("Bodø")
    window.click(window.find("File format"))
    window.fill("Title lines", "x")
    window.see("“Title lines”")


def test_the_table_follows_the_settings(project, editor):
    project.write("in.csv", ROWS)
    window = editor(project.root)
    open_dialog(window)
    window.fill("Start", "x")
    window.see("“Start”: “x” is not a whole number")
    window.fill("Start", 9007199254740993)
    window.find("9007199254740995")
    choose(window, "Number", 2)
    window.fill("Group columns", "Region")
    window.gone("9007199254740995")
    window.find("9007199254740994")
    window.fill("Save as", "in.csv")
    window.see("will be replaced")
    window.press(CONFIRM)
    window.no_dialog()
    assert [line[14:17] for line in project.read("in.csv").splitlines()[1:]] == ["93;", "94;", "93;"]


def test_a_watched_field_is_missing(project, editor):
    project.write("load.ktr", ktr(watching("Line numbers", "region")))
    project.write("in.csv", "city\nOslo\n")
    project.write("other.csv", ROWS)
    window = editor(project / "load.ktr")
    window.select("nr")
    open_dialog(window, "number-file-with")
    window.see("The step “Line numbers” watches a field that the rows lack")
    window.see("there is no column “region”")
    assert not window.find(CONFIRM, "button").has("sensitive")
    window.fill("File", "other.csv")
    window.press(CONFIRM)
    window.no_dialog()
    assert project.read("other-numbered.csv").endswith("2;North;Bodø\r\n1;South;Lima\r\n")


def test_a_cancelled_run_writes_nothing(project, editor):
    project.write("seq/orders.cfg", config("orders"))
    project.write("in.csv", ROWS)
    (project / "out").mkdir()
    window = editor(project.root)
    window.select("orders")
    open_dialog(window, "number-file-with")
    window.fill("Save as", "out/a.csv")
    # While the folder is locked, the run cannot put its file in place.
    folder = os.open(project / "out", os.O_RDONLY)
    fcntl.flock(folder, fcntl.LOCK_EX)
    window.press(CONFIRM)
    window.find("Numbering the rows")
    window.until(lambda: (project / "seq/orders.seq").exists() and project.read("seq/orders.seq").endswith("\4"))
    window.click(window.find_all("Cancel", "button")[-1])
    window.gone("Numbering the rows")
    os.close(folder)
    window.fill("Save as", "out/b.csv")
    window.press(CONFIRM)
    window.no_dialog()
    assert project.read("out/b.csv").endswith("6;South;Lima\r\n")
    assert os.listdir(project / "out") == ["b.csv"]
    open_dialog(window, "number-file-with")
    window.find("Bodø")  # and the editor ends cleanly with the dialog open


def test_a_doubtful_row_is_named_after_the_run(project, editor):
    project.write("in.csv", "city;amount\nOslo;1\nLima;2\nTotal;3\n")
    window = editor(project.root)
    open_dialog(window)
    window.press(CONFIRM)
    window.see("Line 4 looks like totals")
