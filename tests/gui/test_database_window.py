"""Databases in the real window. With SEQ_SHOTS set to a folder, the tests leave screenshots there."""
import os
import re
import signal
import subprocess

import pytest
from gi.repository import GLib

from driver import until
from projects import config, graph
from servers import PASSWORD, postgresql, program, sqlite  # noqa: F401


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


def choose(window, place):
    """From the list of a combo row that is opening."""
    window.until(lambda: any(node.role in ("list", "list box") and any(row.has("focused") for row in node.children)
                             and len(node.children) > 4 for node in window.top().walk()))
    window.key(*["Down"] * place, "Return")


def choose_kind(window, place):
    window.click(window.find("Kind"))
    choose(window, place)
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
    window.see("4100")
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
    window.see("5005")
    window.press("Reset…")
    window.dialog("Reset")
    window.see("back from 5005 to 4100")
    window.press("Reset")
    window.no_dialog()
    window.see("4100")
    window.press("New…")
    window.dialog("New Database Sequence")
    window.fill("Name", f"{schema}.a_first")
    window.see("CREATE SEQUENCE")
    shoot(window, "create")
    window.press("Create")
    window.no_dialog()
    window.click(window.see("a_first"))
    window.resize(600, 700)
    shoot(window, "narrow")
    window.press("Drop…")
    window.dialog("Drop “")
    window.press("Drop")
    window.no_dialog()
    window.gone(re.compile("a_first"), "row")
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
    window.see(f"{schema}.order_id")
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
    window.see("not connected")
    window.press("Ask the Databases")
    window.see("4100")
    window.see("90000")
    window.actions("Activate", "sava{sv}", "context", [GLib.Variant("s", "production")], {})
    window.see("production, protected")
    window.action("connect")
    window.see("then 90001")
    shoot(window, "values")
    window.click(window.find("Filter"))
    window.type("absent")
    window.gone(re.compile("4100"), "row")
    postgresql.sql(f"DROP SCHEMA {schema}_live CASCADE")


def test_catching_up_with_a_column_of_an_sqlite_file(project, editor, sqlite):
    sqlite.new_schema()
    sqlite.sql("CREATE TABLE orders (id integer); INSERT INTO orders VALUES (1500)")
    project.write("seq/orders.cfg", config("orders"))
    window = editor(project.root)
    window.select("orders")
    window.action("catch-up")
    window.dialog("Catch Up")
    window.press("New Connection")
    window.dialog("New Connection")
    window.fill("Name", "shop")
    window.click(window.find("Type"))
    choose(window, 2)
    window.gone("Server", "text")
    window.fill("Database", sqlite.path)
    window.press("Add")
    window.dialog("Catch Up")
    until(lambda: window.value("Connection") == "shop")
    window.fill("Table, or Schema.Table", "orders")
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


def more(window, mnemonic):
    """From the menu of a connection's page."""
    window.click(window.find("More"))
    window.pick(mnemonic)


def test_importing_a_connection_editing_it_and_making_a_default(project, editor, postgresql, schema):
    postgresql.sql(f"CREATE TABLE {schema}.lines (id bigint); INSERT INTO {schema}.lines VALUES (7001)")
    project.write("graph/load.grf", graph(
        '<Connection dbURL="jdbc:postgresql://localhost/postgres" id="Ledger" password="hunter2" type="JDBC" user="test"/>'))
    window = editor(project / "graph/load.grf")
    window.action("import-connections")
    window.dialog("Import Connections")
    window.see("It has no password")
    shoot(window, "import")
    window.press("Import")
    window.no_dialog()
    assert "hunter2" not in project.read("seqedit.conf")

    window.click(window.row("Ledger"))
    window.dialog("Connect to")
    window.press("Cancel")
    window.no_dialog()
    more(window, "e")
    window.dialog("Edit Connection")
    assert window.value("Server") == "localhost"
    window.fill("Server", postgresql.folder)
    shoot(window, "edit-connection")
    window.press("Save")
    window.no_dialog()
    window.press("Connect")
    window.see("4100")

    more(window, "f")
    window.dialog("Make Column Default")
    window.fill("Table", "lines")
    window.fill("Column", "id")
    window.see("4100 → 7005")
    shoot(window, "default")
    window.press("Apply")
    window.no_dialog()
    assert postgresql.sql(f"INSERT INTO {schema}.lines DEFAULT VALUES RETURNING id") == ["7005"]


@pytest.fixture
def keyring(desktop):
    if not program("gnome-keyring-daemon"):
        pytest.skip("no keyring")
    env = {**os.environ, **desktop.env, "G_DEBUG": ""}
    with subprocess.Popen(["gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets"], env=env,
                          stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as daemon:
        daemon.stdin.write(b"x")
        daemon.stdin.close()
        desktop.run("gdbus", "wait", "--session", "--timeout", 60, "org.freedesktop.secrets")
        # libsecret loses a D-Bus reply, whose stack has no name to suppress it by.
        yield {**env, "LSAN_OPTIONS": "detect_leaks=0"}
        daemon.terminate()


def test_a_password_is_saved_once_it_works_and_can_be_forgotten(project, keyring, editor, postgresql, schema):
    project.run("db", "set", "shop", "--odbc", postgresql.odbc("guarded"))
    window = editor(project.root, env={"LSAN_OPTIONS": keyring["LSAN_OPTIONS"]})
    window.click(window.row("shop"))
    window.dialog("Connect to")
    window.type("wrong")
    window.key("Return")
    window.see("authentication failed")
    shoot(window, "password")
    project.run("db", "test", "shop", env=keyring, status=1)
    window.fill("Password", PASSWORD)
    window.press("Connect")
    window.no_dialog()
    window.see("not permitted to read")
    project.run("db", "test", "shop", env=keyring)
    more(window, "p")
    window.see("Removed the password from the keyring")
    project.run("db", "test", "shop", env=keyring, status=1)


def test_a_protected_context_asks_for_its_name_in_the_same_dialog(project, editor):
    project.write("seq/orders.cfg", config("orders"))
    project.write("seq/fixed.cfg", config("fixed", file="seq/fixed.seq"))
    project.set_state("live/orders.seq", 900)
    window = editor(project.root)
    window.row("orders")
    project.run("context", "add", "production", "--override", "SEQ_DIR=live", "--protected")
    window.see("Context: No context")
    window.actions("Activate", "sava{sv}", "context", [GLib.Variant("s", "production")], {})
    window.see("production, protected")
    window.select("orders")
    window.see("then 901")

    def confirm(verb, shot):
        window.see("is protected. Type its name")
        assert len(window.windows()) == 2 and not window.find(verb, "button").has("sensitive")
        shoot(window, shot)
        window.fill("Context Name", "production")
        window.press(verb)
        window.no_dialog()

    window.action("reset")
    window.dialog("Reset")
    confirm("Reset", "protected-reset")
    assert project.state("live/orders.seq") == 1

    window.action("edit-context")
    window.dialog("Edit Context")
    window.fill("Logical schema", "sales")
    window.fill("Real schema", "sales_live")
    confirm("Save", "protected-context")
    assert "schema.sales=sales_live" in project.read("seqedit.conf")
    window.action("values")
    window.see("1 (not its own)")
    shoot(window, "not-its-own")

    window.action("remove-context")
    window.dialog("Remove Context")
    confirm("Remove", "remove-context")
    assert "production" not in project.read("seqedit.conf")
