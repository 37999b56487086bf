"""Managing a database's sequences, converting, catching up, and contexts, against real servers."""
import os
import socket
import struct
import subprocess
import uuid
from pathlib import Path

import pytest

from projects import SEQCTL, config
from servers import PASSWORD, mariadb, postgresql, program, sqlite  # noqa: F401
from sites import SERVERS, on, site  # noqa: F401


def listed(site, *more):
    return {row["name"]: row["next"] for row in site.json("db", "list", "db", "--schema", site.schema, *more)}


@on(*SERVERS)
def test_create_list_reset_and_drop(site):
    where = ["--schema", site.schema]
    assert site.run("db", "create", "db", "Up", *where, "--start", 0, "--dry-run").stdout.startswith("CREATE SEQUENCE")
    assert listed(site) == {}
    site.run("db", "create", "db", "Up", *where, "--start", 0)
    site.run("db", "create", "db", f"{site.schema}.down", "--start", 10, "--step", -2, "--min", 6)
    site.run("db", "create", "db", "round", *where, "--max", 2, "--cycle")
    assert listed(site) == {"Up": "0", "down": "10", "round": "1"}
    for name in ("down", "round"):
        site.run("create", f"seq/{name}.sequence", "--name", name, "--connection", "db", *where, "--object", name)
    assert site.next("down", 3) == [10, 8, 6] and site.next("round", 4) == [1, 2, 1, 2]
    assert listed(site) == {"Up": "0", "down": None, "round": "1"}
    assert "has run out" in site.run("db", "list", "db", *where).stdout
    site.refused("db", "reset", "db", "down", *where, "--to", 8)
    assert "goes from 6 to 10" in site.refused("db", "reset", "db", "down", *where, "--to", 11, "--yes")
    site.run("db", "reset", "db", "down", *where, "--to", 8, "--yes")
    assert listed(site)["down"] == "8"
    assert "down.sequence" in site.refused("db", "drop", "db", "down", *where)
    site.run("db", "drop", "db", "down", *where, "--yes")
    assert list(listed(site)) == ["Up", "round"]
    assert "has no sequence" in site.refused("next", "down")


@on(*SERVERS)
def test_a_column_default_starts_past_its_keys_and_holds_up_a_drop(site):
    site.sql("CREATE TABLE @.orders (id bigint, note int); INSERT INTO @.orders VALUES (700, 0)")
    site.run("db", "create", "db", f"{site.schema}.ids")
    site.run("db", "default", "db", f"{site.schema}.ids", "orders.id")
    assert site.sql("INSERT INTO @.orders (note) VALUES (1); SELECT max(id) FROM @.orders") == ["701"]
    assert f"{site.schema}.orders.id" in site.refused("db", "drop", "db", f"{site.schema}.ids")


@on(*SERVERS)
def test_scenario_12_browsing_tells_apart_none_forbidden_and_unknown(site, sqlite):
    other = site.server.new_schema()
    site.sql(f"CREATE SEQUENCE @.a; CREATE SEQUENCE {other}.b")
    assert {site.schema, other} <= set(site.json("db", "schemas", "db"))
    for _ in range(2):
        assert {(site.schema, "a", "1"), (other, "b", "1")} <= {
            (row["schema"], row["name"], row["next"]) for row in site.json("db", "list", "db")}
    assert "No sequences were found" in site.run("db", "list", "db", "--schema", site.server.new_schema()).stderr
    assert "no schema" in site.refused("db", "list", "db", "--schema", "absent")
    site.sql("GRANT INSERT ON @.a TO guarded@localhost" if site.server.name == "mariadb" else "SELECT 1")
    site.run("db", "add", "weak", "--odbc", site.server.odbc("guarded"))
    env = {**os.environ, "SEQEDIT_PASSWORD_WEAK": PASSWORD}
    assert "not permitted" in site.run("db", "list", "weak", "--schema", site.schema, env=env).stdout
    sqlite.new_schema()
    site.run("db", "add", "file", "--odbc", sqlite.odbc())
    assert "cannot be listed" in site.refused("db", "list", "file")


@on(*SERVERS)
def test_scenario_19_catching_up_a_schema(site):
    count = 50 if site.server.name == "postgresql" else 10
    cache = "NOCACHE" if site.server.name == "mariadb" else ""
    default = "nextval(@.s{0})" if cache else "nextval('@.s{0}')"
    site.sql("".join(f"CREATE SEQUENCE @.s{n} START WITH {5000 if n % 10 == 0 else 1} INCREMENT BY 5 {cache};"
                     f"CREATE TABLE @.t{n} (id bigint DEFAULT {default.format(n)});"
                     f"INSERT INTO @.t{n} VALUES ({100 + n});" for n in range(count)))
    before = listed(site)
    plan = site.run("db", "catch-up", "db", "--schema", site.schema, "--dry-run").stdout.splitlines()
    assert len(plan) == count * 9 // 10 and f"db: {site.schema}.s1: next value 1 → 106" in plan
    moves = site.json("db", "catch-up", "db", "--schema", site.schema, "--dry-run")
    assert [f"{move['store']}: next value {move['before']} → {move['after']}" for move in moves] == plan
    assert listed(site) == before
    assert site.json("db", "catch-up", "db", "--schema", site.schema) == moves
    assert listed(site) == {f"s{n}": str(5000 if n % 10 == 0 else next(v for v in range(1, 999, 5) if v > 100 + n))
                            for n in range(count)}
    assert site.run("db", "catch-up", "db", "--schema", site.schema, "--dry-run").stdout == ""


@on("mariadb")
def test_catching_up_sees_through_a_cache(site):
    site.sql("CREATE SEQUENCE @.ids CACHE 1000; CREATE TABLE @.t (id bigint DEFAULT nextval(@.ids));"
             "INSERT INTO @.t VALUES (DEFAULT), (700)")
    site.run("db", "catch-up", "db", "--schema", site.schema)
    assert int(site.sql("SELECT nextval(@.ids)")[0]) > 700


@on("postgresql")
def test_serial_and_identity_columns_count(site):
    site.sql("CREATE TABLE @.t (a serial, b int GENERATED BY DEFAULT AS IDENTITY); INSERT INTO @.t VALUES (40, 50)")
    site.run("create", "seq/b.sequence", "--name", "b", "--connection", "db", "--object", f"{site.schema}.t_b_seq")
    assert "behind-column" in site.run("check", "--connect", ".", status=1).stdout
    site.run("catch-up")
    assert listed(site) == {"t_a_seq": "1", "t_b_seq": "51"}


@on(*SERVERS, "sqlite")
def test_a_state_file_remembers_its_key_column(site):
    site.project.write("seq/orders.cfg", config("orders", step=10))
    site.project.write("seq/down.cfg", config("down", start=0, step=-1))
    site.sql("CREATE TABLE @.orders (id bigint, code varchar(9))")
    column = f"{site.schema}.orders.id"
    assert "empty" in site.run("advance", "orders", "--past-column", column).stderr
    site.run("advance", "down", "--past-column", column)
    assert not (site.project / "seq/orders.seq").exists()
    site.sql("INSERT INTO @.orders VALUES (700, '999'), (-4, '1000'), (NULL, NULL)")
    assert "behind-column" not in site.run("check", ".").stdout
    assert site.run("check", "--connect", ".", status=1).stdout.count("behind-column") == 2
    site.run("catch-up")
    assert (site.peek("orders"), site.peek("down")) == (701, -5)
    site.run("check", "--connect", ".")
    # Numbers kept as text are compared as numbers.
    site.run("advance", "orders", "--past-column", f"{site.schema}.orders.code")
    assert site.peek("orders") == 1001
    site.refused("advance", "orders", "--past-column", f"{site.schema}.orders.absent")
    site.sql("DROP TABLE @.orders")
    assert "nothing was moved" in site.refused("catch-up")


@on(*SERVERS)
def test_converting_goes_on_from_the_same_position(site):
    site.project.write("seq/ids.cfg", config("ids", start=100, step=5))
    drawn = site.next("ids", 2)
    tour = ["repository", "table", "native", "file", "native", "table", "repository", "file", "table", "file",
            "repository", "native", "repository"]
    for number, kind in enumerate(tour):
        site.run("convert", "ids", *(["--kind", "file"] if kind == "file" else site.options(kind, f"o{number}", 1, 5)))
        drawn += site.next("ids")
    site.run("convert", "ids", "--kind", "file", "--to", "seq/ids.cfg")
    drawn += site.next("seq/ids.cfg")
    assert drawn == list(range(100, 100 + 5 * len(drawn), 5))
    assert not (site.project / "seq/ids.sequence").exists()


@on("postgresql")
def test_converting_keeps_the_direction_or_asks(site):
    ref = site.create("native", start=50, step=-2)
    site.next(ref)
    site.run("convert", ref, "--kind", "repository", "--connection", "", "--schema", "")
    assert site.next(ref, 2) == [48, 46]
    assert "Reversing" in site.refused("convert", ref, *site.options("native", "up"))


@on("postgresql")
def test_contexts_map_connections_schemas_and_parameters(site, mariadb):
    live = mariadb.new_schema()
    site.run("db", "add", "live", "--odbc", mariadb.odbc())
    site.run("context", "add", "production", "--connection", "db=live", "--schema", f"{site.schema}={live}",
             "--override", "SEQ_DIR=live", "--protected")
    ref = site.create("native")
    site.project.write("seq/orders.cfg", config("orders"))
    site.project.set_state("live/orders.seq", 9000)
    mariadb.sql(f"CREATE SEQUENCE {live}.ids START WITH 500 NOCACHE")
    assert [(row["name"], row["context"], row["next"]) for row in site.json("values")] == [
        ("ids", None, "1"), ("ids", "production", "500"), ("orders", None, "1"), ("orders", "production", "9000")]
    inside = ["--context", "production"]
    for command in (["next", ref], ["reset", ref, "--yes"], ["advance", ref, "--past", 600],
                    ["db", "drop", "db", f"{site.schema}.ids", "--yes"]):
        assert "protected" in site.refused(*command, *inside)
        assert "protected" in site.refused(*command, *inside, "--confirm-context", "prod")
    assert "protected" in site.refused("db", "drop", "live", f"{live}.ids", "--yes")
    assert "protected" in site.refused("context", "set", "production", "--unprotected", "--yes")
    assert site.next(ref, 1, *inside, "--confirm-context", "production") == [500]
    assert site.next(ref) == [1]
    assert "not carried over" in site.refused("convert", ref, "--kind", "file")


@on("postgresql")
def test_looking_connects_to_nothing_and_litters_nothing(site, tmp_path):
    site.create("native")
    assert site.project.list()[0]["next"] is None
    assert site.project.list("--connect", ".")[0]["next"] == "1"
    site.sql("CREATE TABLE @.t (id bigint)")
    # A connection is closed at the end of the first, and in the middle of the second.
    for command in (["peek", "ids"], ["advance", "ids", "--past-column", f"{site.schema}.t.absent"]):
        before = set(Path("/tmp").glob("psqlodbc*"))
        with subprocess.Popen([SEQCTL, *command], cwd=site.project.root, stdout=subprocess.DEVNULL) as process:
            assert process.wait() == (command[0] != "peek")
        assert not set(Path("/tmp").glob(f"psqlodbc*[!0-9]{process.pid}.log")) - before


@on("postgresql")
def test_a_data_source_is_recognized_by_its_driver(site, tmp_path):
    (tmp_path / "odbc.ini").write_text(f"[shop]\nDriver={site.server.driver}\nServername={site.server.folder}\n"
                                       "Port=5432\nDatabase=postgres\n")
    env = {**os.environ, "ODBCINI": str(tmp_path / "odbc.ini")}
    site.run("db", "set", "db", "--odbc", "DSN=shop;Uid=test")
    assert "no data source" in site.refused("db", "test", "db")
    assert site.run("db", "test", "db", env=env).stdout.startswith("PostgreSQL ")
    assert site.run("db", "expr", "db", "a.B", env=env).stdout == """nextval('"a"."B"')\n"""


@pytest.mark.skipif(not program("gnome-keyring-daemon") or not program("dbus-run-session"), reason="no keyring")
@on("postgresql")
def test_a_saved_password_goes_only_to_its_server(site, tmp_path):
    (site.server.folder / "alias").symlink_to(".")
    site.run("db", "set", "db", "--odbc", site.server.odbc("guarded"))
    script = """
        printf x | gnome-keyring-daemon --foreground --unlock --components=secrets >/dev/null 2>&1 &
        trap "kill $!" EXIT
        gdbus wait --session --timeout 60 org.freedesktop.secrets
        try() { "$SEQCTL" db test db >/dev/null && echo in || echo out; }
        try
        printf '%s\\n' "$SECRET" | "$SEQCTL" db password db; try
        "$SEQCTL" db set db --server "$FOLDER/alias"; try
        "$SEQCTL" db set db --server "$FOLDER"; try
        "$SEQCTL" db password db --forget; try
    """
    result = subprocess.run(["dbus-run-session", "sh", "-c", script], cwd=site.project.root, capture_output=True,
                            text=True, timeout=120,
                            env={**os.environ, "SEQCTL": SEQCTL, "SECRET": PASSWORD, "FOLDER": site.server.folder,
                                 "XDG_RUNTIME_DIR": tmp_path, "HOME": tmp_path, "G_DEBUG": "",
                                 # libsecret loses a D-Bus reply, whose stack has no name to suppress it by.
                                 "LSAN_OPTIONS": "detect_leaks=0"})
    assert result.stdout.split() == ["out", "in", "out", "in", "out"], result.stderr
    assert PASSWORD not in result.stderr and PASSWORD.encode() not in b"".join(site.project.files().values())


@on("postgresql")
def test_postgresql_is_asked_for_tls_first(site):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(60)
        site.run("db", "add", "far", "--type", "postgresql", "--server", "127.0.0.1", "--port",
                 listener.getsockname()[1], "--database", "shop", "--user", "etl")
        with subprocess.Popen([SEQCTL, "db", "test", "far"], cwd=site.project.root, stderr=subprocess.DEVNULL,
                              env={**os.environ, "PGGSSENCMODE": "disable"}) as process:
            with listener.accept()[0] as client:
                first = client.recv(8)
            process.kill()
    assert first == struct.pack(">ii", 8, 80877103)


@pytest.mark.parametrize("more, is_offered, sent", [("", True, "tls"), ("", False, "login"), (";FORCETLS=0", True, "login"),
                                                    (";SSLVERIFY=1", False, "nothing")])
@on("mariadb")
def test_mariadb_is_asked_for_tls_where_it_offers_it(site, more, is_offered, sent):
    tls, protocol_41 = 0x800, 0x8200
    greeting = b"\x0a5.5.5-10.11.0-MariaDB\0" + struct.pack(
        "<I8sxHBHHB10x13s22s", 1, b"a" * 8, protocol_41 | tls * is_offered, 45, 2, 8, 21, b"b" * 12, b"mysql_native_password")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(60)
        site.run("db", "add", "far", "--odbc",
                 f"Driver={{{site.server.driver}}};Server=127.0.0.1;Port={listener.getsockname()[1]};Uid=etl{more}")
        with subprocess.Popen([SEQCTL, "db", "test", "far"], cwd=site.project.root, stderr=subprocess.DEVNULL) as process:
            with listener.accept()[0] as client:
                client.sendall(struct.pack("<I", len(greeting)) + greeting)
                answer = client.recv(4096)
            process.kill()
    assert sent == ("nothing" if len(answer) < 8 else "tls" if struct.unpack_from("<I", answer, 4)[0] & tls else "login")
    assert (b"etl\0" in answer) == (sent == "login")


@on(*SERVERS, "sqlite")
def test_a_key_that_is_no_number_is_not_overlooked(site):
    site.project.write("seq/orders.cfg", config("orders"))
    site.sql("CREATE TABLE @.t (code varchar(9)); INSERT INTO @.t VALUES ('7'), ('ORD-900')")
    assert "ORD-900" in site.refused("advance", "orders", "--past-column", f"{site.schema}.t.code")


@on("postgresql")
def test_keys_that_row_security_hides_are_not_overlooked(site):
    site.project.write("seq/orders.cfg", config("orders"))
    site.sql("CREATE TABLE @.t (id bigint); INSERT INTO @.t VALUES (7), (900); GRANT SELECT ON @.t TO guarded;"
             f"GRANT USAGE ON SCHEMA {site.schema} TO guarded;"
             "ALTER TABLE @.t ENABLE ROW LEVEL SECURITY; CREATE POLICY low ON @.t USING (id < 10)")
    site.run("db", "add", "weak", "--odbc", site.server.odbc("guarded"))
    advance = ["advance", "orders", "--past-column", f"{site.schema}.t.id", "--connection"]
    assert "Row security" in site.refused(*advance, "weak", env={**os.environ, "SEQEDIT_PASSWORD_WEAK": PASSWORD})
    site.run(*advance, "db")
    assert site.peek("orders") == 901


@on(*SERVERS, "sqlite")
def test_many_values_at_once_are_each_ones_own(site):
    """More than are asked for singly, some used and some not, and one that is missing."""
    site.create("repository", "first")
    expected = {"first": "1", "lost": None}
    place = f"connection=db\nschema={site.schema}\n"
    site.project.write("seq/lost.sequence", f"[sequence]\nname=lost\nkind=repository\n{place}uuid={uuid.uuid4()}\n")
    sql = ""
    for n in range(8):
        key = uuid.uuid4()
        site.project.write(f"seq/a{n}.sequence", f"[sequence]\nname=a{n}\nkind=repository\n{place}uuid={key}\n")
        sql += f"INSERT INTO @.seqedit_positions_1 VALUES ('{key}', '', {2**62 + n});"
        expected[f"a{n}"] = str(2**62 + n)
    for n in range(120 if site.server.name == "postgresql" else 8 * site.server.has_sequences):
        site.project.write(f"seq/n{n}.sequence", f"[sequence]\nname=n{n}\nkind=native\n{place}object=n{n}\n")
        sql += f"CREATE SEQUENCE @.n{n} START WITH {10 * n + 1} {'NOCACHE' * (site.server.name == 'mariadb')};"
        if n % 3 == 0:
            sql += f"SELECT nextval(@.n{n});" if site.server.name == "mariadb" else f"SELECT nextval('@.n{n}');"
        expected[f"n{n}"] = str(10 * n + 1 + (n % 3 == 0))
    site.sql(sql)
    assert {row["name"]: row["next"] for row in site.json("values")} == expected
