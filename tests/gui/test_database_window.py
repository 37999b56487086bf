"""Databases in the real window. With SEQ_SHOTS set to a folder, the tests leave screenshots there."""
import os
import re
import signal

import pytest
from gi.repository import GLib

from driver import until
from projects import config
from servers import postgresql, sqlite  # noqa: F401


@pytest.fixture
def schema(project, postgresql):
    project.run("db", "add", "shop", "--odbc", postgresql.odbc())
    name = postgresql.new_schema()
    postgresql.sql(f"CREATE SEQUENCE {name}.order_id START WITH 4100 INCREMENT BY 5;"
                   f"CREATE TABLE {name}.orders (id bigint DEFAULT nextval('{name}.order_id'))")
    yield name
    postgresql.sql(f"DROP SCHEMA {name} CASCADE")


def define(project, schema):
    project.run("create", "seq/orders.sequence", "--name", "orders", "--connection", "shop", "--schema", schema,
                "--object", "order_id")


def choose_kind(window, place):
    window.click(window.find("Kind"))
    window.until(lambda: any(node.role in ("list", "list box") and any(row.has("focused") for row in node.children)
                             and len(node.children) > 4 for node in window.top().walk()))
    window.key(*["Down"] * place, "Return")
    window.find("Connection", "text")


def shoot(window, name):
    if folder := os.environ.get("SEQ_SHOTS"):
        window.screenshot(f"{folder}/{name}.png")


def test_a_new_repository_sequence_can_be_undone(project, editor):
    window = editor(project.root)
    window.action("new-shared-sequence")
    window.dialog("New Shared Sequence")
    choose_kind(window, 1)
    window.fill("Name", "two words")
    window.see("separator")
    window.fill("Name", "tickets")
    window.fill("Start", 500)
    window.see("then 501")
    shoot(window, "repository")
    window.press("Create")
    window.no_dialog()
    assert project.run("next", "tickets").stdout == "500\n"
    window.action("undo")
    until(lambda: not (project / "seq/tickets.sequence").exists())
    window.action("redo")
    until(lambda: (project / "seq/tickets.sequence").exists())
    assert project.run("next", "tickets").stdout == "501\n"


def test_undoing_a_conversion_repeats_no_number(project, editor):
    project.write("seq/orders.cfg", config("orders"))
    project.set_state("seq/orders.seq", 40)
    window = editor(project.root)
    window.select("orders")
    window.action("convert")
    window.dialog("Convert")
    window.see("next value 40")
    shoot(window, "convert")
    window.press("Convert")
    window.no_dialog()
    for action, gone, expected in (("undo", "sequence", "40\n"), ("redo", "cfg", "41\n")):
        assert project.run("next", "orders").stdout == expected
        window.action(action)
        until(lambda: not (project / f"seq/orders.{gone}").exists())
    assert project.run("next", "orders").stdout == "42\n"


def test_adding_a_connection_and_managing_its_sequences(project, editor, postgresql, schema):
    window = editor(project.root)
    window.action("new-connection")
    window.dialog("New Connection")
    for name, text in (("Name", "warehouse"), ("Server", postgresql.folder), ("Database", "postgres"), ("User", "test")):
        window.fill(name, text)
    window.press("Test")
    window.see("PostgreSQL 1")
    shoot(window, "connection")
    window.press("Add")
    window.no_dialog()
    window.click(window.row("warehouse"))
    window.find("4100")
    shoot(window, "manage")
    window.press("Copy Expression")
    until(lambda: window.clipboard() == f"""nextval('"{schema}"."order_id"')""")
    postgresql.sql(f"INSERT INTO {schema}.orders VALUES (5001)")
    window.press("Catch Up All…")
    window.dialog("Catch Up")
    window.see("4100 → 5005")
    shoot(window, "catch-up")
    window.press("Catch Up")
    window.no_dialog()
    window.find("5005")
    window.press("Reset…")
    window.dialog("Reset")
    window.see("back from 5005 to 4100")
    window.press("Reset")
    window.no_dialog()
    window.find("4100")
    window.press("New…")
    window.dialog("New Database Sequence")
    window.fill("Name", f"{schema}.a_first")
    window.see("CREATE SEQUENCE")
    shoot(window, "create")
    window.press("Create")
    window.no_dialog()
    window.click(window.find("a_first"))
    window.resize(600, 700)
    shoot(window, "narrow")
    window.press("Drop…")
    window.dialog("Drop “")
    window.press("Drop")
    window.no_dialog()
    window.gone("a_first")
    assert postgresql.sql(f"SELECT sequencename FROM pg_sequences WHERE schemaname = '{schema}'") == ["order_id"]


def test_picking_a_sequence_asks_for_trust_and_draws_nothing(project, editor, postgresql, schema):
    project.write("seqedit.conf", project.read("seqedit.conf").replace("Uid=test", "Uid=test;App=theirs"))
    window = editor(project.root)
    window.row("shop")
    window.action("new-shared-sequence")
    window.dialog("New Shared Sequence")
    choose_kind(window, 3)
    window.press("Choose a Sequence")
    window.dialog("Connect to")
    window.see("App=theirs")
    shoot(window, "trust")
    window.press("Trust")
    window.dialog("Choose a Sequence")
    window.find(f"{schema}.order_id")
    shoot(window, "picker")
    window.press("Choose")
    window.dialog("New Shared Sequence")
    window.fill("Name", "orders")
    window.press("Connect")
    window.see("then 4105, 4110")
    shoot(window, "native")
    window.press("Create")
    window.no_dialog()
    assert project.run("next", "orders").stdout == "4100\n"


def test_contexts_switch_and_show_their_values(project, editor, postgresql, schema):
    define(project, schema)
    postgresql.sql(f"CREATE SCHEMA {schema}_live; CREATE SEQUENCE {schema}_live.order_id START WITH 90000")
    window = editor(project.root, env={"ADW_DEBUG_COLOR_SCHEME": "prefer-dark"})
    window.action("new-context")
    window.dialog("New Context")
    for name, text in (("Name", "production"), ("Logical schema", schema), ("Real schema", f"{schema}_live")):
        window.fill(name, text)
    window.click(window.find("Protected", "check"))
    shoot(window, "context")
    window.press("Add")
    window.no_dialog()
    window.action("values")
    window.find("not connected")
    window.press("Ask the Databases")
    window.find("4100")
    window.find("90000")
    window.actions("Activate", "sava{sv}", "context", [GLib.Variant("s", "production")], {})
    window.see("production, protected")
    window.action("connect")
    window.see("then 90001")
    shoot(window, "values")
    window.click(window.find("Filter"))
    window.type("absent")
    window.gone("4100")
    postgresql.sql(f"DROP SCHEMA {schema}_live CASCADE")


def test_catching_up_with_a_column_of_an_sqlite_file(project, editor, sqlite):
    sqlite.new_schema()
    sqlite.sql("CREATE TABLE orders (id integer); INSERT INTO orders VALUES (1500)")
    project.run("db", "add", "shop", "--odbc", sqlite.odbc())
    project.write("seq/orders.cfg", config("orders"))
    window = editor(project.root)
    window.row("shop")
    window.select("orders")
    window.action("catch-up")
    window.dialog("Catch Up")
    window.type("orders")
    window.fill("Key Column", "id")
    window.see("next value 1501")
    window.press("Catch Up")
    window.no_dialog()
    window.see("next value 1501")
    assert project.state("seq/orders.seq") == 1501
    window.click(window.row("shop"))
    window.find("No Sequences of Its Own")


def test_a_global_sequence_shows_what_hides_it(project, editor):
    project.run("create", "--global", "--name", "Orders", "--kind", "counter")
    project.write("seq/orders.cfg", config("orders"))
    window = editor(project.root)
    window.see("hides a global one")
    window.click(window.row("Global sequences"))
    window.see("hidden by seq/orders.cfg")


def test_the_window_answers_while_a_server_hangs(project, editor, postgresql, schema):
    define(project, schema)
    project.run("db", "set", "shop", "--timeout", 3600)
    project.write("seq/local.cfg", config("local"))
    project.set_state("seq/local.seq", 77)
    window = editor(project.root)
    window.select("orders")
    postgresql.signal(signal.SIGSTOP)
    try:
        window.action("connect")
        window.see("Connecting to “shop”")
        window.select("local")
        window.see("then 78")
        window.press("Cancel")
        window.gone(re.compile("Connecting to"))
    finally:
        postgresql.signal(signal.SIGCONT)
    window.select("orders")
    window.action("connect")
    window.see("then 4105")
    shoot(window, "inspector")
