"""Uses, problems, and the changes that reach across graphs, in the real window."""
import contextlib
import re
import sqlite3

from driver import until
from nodes import ctl, draw, line_of, node
from projects import config, graph, internal, link

A, B = "graph/a.grf", "graph/b.grf"


def shop(project):
    project.write("seq/orders.cfg", config("orders"))
    project.write("trans/n.ctl", draw("orders"))
    project.write(A, graph(link("orders"), phase=node(transformURL="trans/n.ctl", guiName="Number")))
    project.write(B, graph(link("orders"), internal("spare", id="Sequence1"), phase=node(draw("orders"))))


def test_the_inspector_follows_the_files(project, editor):
    shop(project)
    window = editor(project / A)
    window.select("orders")
    window.find(B, "button")
    window.see("in a cluster")
    project.write("trans/n.ctl", "\n" + ctl("sequence(orders).reset();"))
    window.see("code resets it at trans/n.ctl:4")
    window.until(lambda: "shared and reset" in window.row("orders").name)
    window.press(re.compile("Number, transform.*n.ctl:4"))
    window.dialog("trans/n.ctl:4")


def test_rename_and_move_are_each_one_undo(project, editor):
    shop(project)
    before = project.files()
    window = editor(project / A)
    window.select("orders")
    window.key("F2")
    window.dialog("Rename")
    window.fill("Name", "spare")
    window.see("already called")
    window.fill("Name", "ids")
    window.see("2 calls")
    assert project.files() == before
    window.key("Return")
    window.no_dialog()
    until(lambda: project.read("trans/n.ctl") == draw("ids") and draw("ids") in project.read(B))
    window.row("ids")
    window.action("undo")
    until(lambda: all(project.read(name).encode() == content for name, content in before.items()))

    window.select("orders")
    window.action("move-config")
    window.dialog("Move")
    window.fill("New Path", "seq/sales/orders.cfg")
    window.key("Return")
    window.no_dialog()
    until(lambda: link("sales/orders") in project.read(B) and not (project / "seq/orders.cfg").exists())
    window.see("seq/sales/orders.cfg")
    window.action("undo")
    until(lambda: not (project / "seq/sales/orders.cfg").exists())
    assert {name: project.read(name).encode() for name in before} == before


def test_the_table_and_sharing(project, editor):
    for job, name, position in ((A, "first", 500), (B, "second", 9007199254740993)):
        project.write(job, graph(internal(name), phase=node(draw(name))))
        project.set_state(f"seq/{name}.seq", position)
    project.set_state("seq/lost.seq", 1)
    window = editor(project.root)
    assert "nothing names it" in window.row("lost.seq").name
    window.action("copy-table")
    until(lambda: "\tsecond\tfile\t\t'9007199254740993\t1\t1\t1\t\tseq/second.seq\t1\t" in window.clipboard())

    window.action("select-all")
    window.action("share")
    window.dialog("Share")
    window.fill("Name", "orders")
    window.see("goes on from 9007199254740993")
    window.key("Return")
    window.no_dialog()
    until(lambda: project.read(A) == project.read(B) == graph(link("orders"), phase=node(draw("orders"))))
    assert project.run("peek", A).stdout == "9007199254740993\n"


def test_problems_are_fixed_accepted_and_opened(project, editor):
    project.write("seq/orders.cfg", config("orders"))
    project.write(A, graph(link("orders", persistent=False), phase=node(draw("orders"))))
    window = editor(project.root)
    window.action("problems")
    window.see("1 error, 0 warnings")
    window.press("Make the Link Persistent")
    window.until(lambda: link("orders") in project.read(A))
    window.see("No Problems")

    project.write(B, graph(phase=node(draw("absent"))))
    window.click(window.see("no sequence named “absent”"), repeat=2)
    window.dialog(f"{B}:{line_of(project, B, 'absent')}")
    window.key("Escape")
    window.no_dialog()
    window.press("Accept…")
    window.dialog("Accept")
    window.fill("Reason", "Comes with the <next> release")
    window.key("Return")
    window.no_dialog()
    window.until(lambda: project.run("check", status=None).returncode == 0)
    window.see("No Problems")
    window.press(re.compile(r"Accepted \(1\)"))
    window.see("Accepted: Comes with the <next> release")
    window.press("Report Again")
    window.see("1 error, 0 warnings")


def test_a_fix_follows_edits_and_the_table_groups_by_state_file(project, editor):
    project.write(A, graph(internal("first", file="seq/ids.seq"), internal("spare", id="Sequence1"), phase=node(draw("first"))))
    window = editor(project.root)
    window.row("first")
    window.click(window.find("View Options"))
    window.pick("g")
    window.find(re.compile("^seq/ids.seq"), "row")

    project.write(A, project.read(A).replace('name="spare" start="1"', 'name="spare" start="7777"'))
    window.until(lambda: "7777" in window.row("spare").name)
    window.action("problems")
    window.press("Remove It")
    until(lambda: "spare" not in project.read(A))


def test_separating_state_files_is_previewed_and_one_undo(project, editor):
    shop(project)
    project.set_state("seq/orders.seq", 1001)
    before = project.files()
    window = editor(project.root)
    window.row("orders")
    window.action("separate")
    window.dialog("Separate")
    window.see("every state file stays where it is")
    assert project.files() == before
    window.key("Return")
    window.no_dialog()
    until(lambda: "${STATE_DIR}/orders.seq" in project.read("seq/orders.cfg"))
    assert "${STATE_DIR}/spare.seq" in project.read(B) and project.run("peek", "orders").stdout == "1001\n"
    window.action("undo")
    until(lambda: all((project / name).read_bytes() == content for name, content in before.items()))


def test_problems_tell_what_runs_out_within_the_rows_to_come(project, editor):
    project.write(A, graph(internal("ids"), phase=node(ctl("$out.0.id = sequence(ids).next();"))))
    window = editor(project.root)
    window.action("problems")
    window.see("No Problems")
    window.fill("Rows to come", 3_000_000_000)
    window.see("0 errors, 1 warning")
    window.fill("Rows to come", "")
    window.see("No Problems")


def test_undo_keeps_a_parameter_that_a_newer_sequence_needs(project, editor):
    shop(project)
    window = editor(project.root)
    window.row("orders")
    window.action("separate")
    window.dialog("Separate")
    window.press("Separate")
    window.no_dialog()
    project.write("graph/c.grf", graph(internal("later", file="${STATE_DIR}/later.seq")))
    window.row("later")
    window.action("undo")
    window.see("“later” would be left with a problem")
    assert "STATE_DIR" in project.read("workspace.prm")


def test_problems_compare_key_columns_each_time_they_are_asked(project, editor):
    def insert(key):
        with contextlib.closing(sqlite3.connect(project / "shop.db")) as database:
            database.executescript(f"CREATE TABLE IF NOT EXISTS t (id INTEGER); INSERT INTO t VALUES ({key})")

    project.write(A, graph(internal("ids"), phase=node(draw("ids"))))
    insert(5)
    project.run("db", "add", "shop", "--type", "sqlite", "--database", "shop.db")
    project.run("advance", A, "--past-column", "t.id", "--connection", "shop")
    insert(50)
    window = editor(project.root)
    window.action("problems")
    window.see("No Problems")
    window.click(window.find("Check databases", "check"))
    window.see("already holds 50,")
    insert(700)
    window.press("Check Again")
    window.see("already holds 700,")
