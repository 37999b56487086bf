"""Pentaho and Hop steps in the window."""
import re

from driver import until
from servers import postgresql  # noqa: F401
from transformations import SECRET, connection, counter, etl, hpl, ktr, native, step  # noqa: F401


def choose_source(window, presses):
    """By keyboard: the row follows the name of the value."""
    window.click(window.find("Name of value", "text"))
    window.key("Tab", "space")
    window.find("Database sequence")
    window.key(*["Down"] * presses, "Return")


def test_editing_a_counter(etl, editor):
    etl.write("a.ktr", ktr(step("Read"), counter("Number"), step("Write")))
    window = editor(etl / "a.ktr")
    window.select("id")
    window.see("After 999999999 rows of a run")
    window.action("edit")
    window.dialog("Edit")
    window.fill("Maximum", 3)
    window.see("then 2, 3, 1")
    window.fill("Step name", "read")
    window.see("Another step is called “Read”")
    window.fill("Step name", "Slots")
    window.press("Save")
    until(lambda: etl.read("a.ktr") == ktr(step("Read"), counter("Slots", max=3), step("Write")))
    window.no_dialog()
    window.action("undo")
    until(lambda: etl.read("a.ktr") == ktr(step("Read"), counter("Number"), step("Write")))


def test_the_inspector_explains_sharing_and_variables(etl, editor):
    etl.write("a.hpl", hpl(counter("a", "x", start="${FIRST}", shared="keys", copies=4),
                           counter("b", "y", start=5, shared="keys"), parameters={"FIRST": 5}))
    window = editor(etl / "a.hpl")
    window.select("x")
    for text in ("FIRST from its default in this file", "4 copies share one counter", "Shares its counter with “b”",
                 "b: 6, 8, 10"):
        window.see(text)


def test_creating_a_fields_changing_step(etl, editor):
    etl.write("a.hpl", hpl(step("Read")))
    window = editor(etl / "a.hpl")
    window.action("new-sequence")
    window.dialog("New Sequence")
    assert window.value("Name of value") == "valuename"
    choose_source(window, 2)
    window.fill("Restart when these fields change", "region,day")
    window.see("differs from the one before in: region, day")
    window.press("Create")
    until(lambda: "FieldsChangeSequence" in etl.read("a.hpl"))
    created = etl.step("a.hpl", "Add value fields changing sequence")
    assert [name.text for name in created.findall("fields/field/name")] == ["region", "day"]


def test_adding_and_editing_a_connection(etl, editor):
    etl.write("a.ktr", ktr(native("n"), connection=connection()))
    window = editor(etl / "a.ktr")
    window.select("id")
    window.action("edit")
    window.dialog("Edit")
    window.press("New Connection")
    window.dialog("New Connection")
    for name, text in (("Name", "store"), ("Server", "127.0.0.1"), ("Port", 1), ("Database", "d")):
        window.fill(name, text)
    window.press("Add")
    window.dialog("Edit “id”")
    window.until(lambda: window.value("Connection") == "store")
    window.gone(re.compile("neither this file"))

    window.find("Choose a Connection").children[0].call("org.a11y.atspi.Action.DoAction", "i", 0)
    window.find(re.compile(""), "menu item")
    window.key("Home", "Return")
    window.until(lambda: window.value("Connection") == "shop")
    window.press("Edit Connection")
    window.dialog("Edit Connection")
    assert window.value("User") == "etl" and not any(SECRET in name for name in window.names())
    window.fill("User", "me")
    window.press("Save")
    window.dialog("Edit “id”")
    window.fill("Name of value", "key")
    window.press("Save")
    until(lambda: etl.step("a.ktr", "n").findtext("valuename") == "key")
    assert [(one.findtext("name"), one.findtext("username"), one.findtext("password"))
            for one in etl.xml("a.ktr").findall("connection")] == [("shop", "me", SECRET), ("store", "", "")]


def test_picking_a_database_sequence(etl, editor, postgresql):  # noqa: F811
    schema = postgresql.new_schema()
    postgresql.sql(f'CREATE SEQUENCE {schema}."Day_Seq" START 40')
    shop = connection(server=postgresql.folder, port=5432, database="postgres", username="test")
    etl.write("a.ktr", ktr(native("n", sequence="", schema=schema), connection=shop))
    window = editor(etl / "a.ktr")
    window.select("id")
    window.action("edit")
    window.dialog("Edit")
    window.press("Choose a Sequence")
    window.dialog("Connect to")
    window.press("Trust")
    window.dialog("Choose a Sequence")
    window.find("Day_Seq")
    window.press("Choose")
    window.dialog("Edit")
    window.until(lambda: window.value("Sequence name") == '"Day_Seq"')
    window.press("Connect")
    window.see("then 41, 42")
    window.press("Save")
    until(lambda: etl.step("a.ktr", "n").findtext("seqname") == '"Day_Seq"')
    assert postgresql.sql(f"""SELECT nextval('{schema}."Day_Seq"')""") == ["40"]
