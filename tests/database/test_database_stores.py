"""One suite for every kind on every database, and what each must survive."""
import os
import random
import select
import signal
import socket
import subprocess
import threading

import pytest

from projects import SANITIZED
from servers import PASSWORD, mariadb, postgresql, sqlite, wait_for  # noqa: F401
from sites import DRAWER, SERVERS, each, on, site  # noqa: F401

CELLS = [(server, kind) for server in (*SERVERS, "sqlite") for kind in ("repository", "table")]
ALL = [("embedded", "repository"), *CELLS, *((server, "native") for server in SERVERS)]


@each(*ALL)
def test_draws_resets_and_advances(site, kind):
    ref = site.create(kind)
    assert site.peek(ref) == site.peek(ref) == 1
    assert site.next(ref, 5) == [1, 2, 3, 4, 5]
    # Scenario 17: the next value, never the last one.
    assert site.peek(ref) == 6
    assert "back from 6 to 5" in site.refused("reset", ref, "--to", 5)
    site.run("reset", ref, "--to", 5, "--yes")
    assert site.peek(ref) == 5 and site.next(ref) == [5]
    # Scenario 18: a reset gives the start, and tells the earlier position.
    told = site.run("reset", ref, "--yes").stderr
    assert "6 → 1" in told and "stay in use" in told
    assert site.next(ref) == [1]
    site.run("advance", ref, "--past", 700)
    site.run("advance", ref, "--past", 10)
    assert site.next(ref, 2) == [701, 702]
    assert "701" in site.run("history", ref).stdout
    # Scenario 20: large numbers are exact.
    for large in (3000000000, 9007199254740993):
        site.run("reset", ref, "--to", large, "--yes")
        assert site.peek(ref) == large
    site.refused("reset", ref, "--to", 9223372036854775808, "--yes", status=2)
    assert site.next(ref, 2) == [9007199254740993, 9007199254740994]


@each(*ALL)
def test_descends_and_runs_out(site, kind):
    ref = site.create(kind, start=10, step=-3)
    assert site.next(ref, 5) == [10, 7, 4, 1, -2]
    site.run("advance", ref, "--past", -21)
    assert site.peek(ref) == -23
    near_end = -2**63 + 8
    site.run("reset", ref, "--to", near_end, "--yes")
    assert "drawn" in site.refused("next", ref, "-n", 4)
    assert site.next(ref, 2) == [near_end, near_end - 3]
    site.run("next", ref, status=None)
    site.refused("next", ref)
    site.run("reset", ref, "--yes")
    assert site.next(ref) == [10]


@on(*SERVERS)
def test_a_large_native_batch_is_exactly_what_the_database_gave(site):
    ref = site.create("native", step=7)
    with subprocess.Popen([DRAWER, "print", site.project / ref], stdout=subprocess.PIPE) as other:
        theirs = [int(other.stdout.readline())]
        ours = site.next(ref, 30000)
        while theirs[-1] < ours[-1]:
            theirs.append(int(other.stdout.readline()))
        other.kill()
    assert ours == sorted(ours) and sorted(ours + theirs) == list(range(1, theirs[-1] + 1, 7))


@on(*SERVERS, "sqlite")
def test_a_cell_must_be_one_number(site):
    ref = site.create("table")
    for change, cause in (("UPDATE @.ids SET id = 'gone' WHERE id = 'mine'", "no row matches"),
                          ("INSERT INTO @.ids VALUES ('mine', NULL)", "NULL")):
        site.sql(change)
        rows = site.sql("SELECT * FROM @.ids ORDER BY id")
        for command in (["next"], ["peek"], ["reset", "--yes"], ["advance", "--past", 5]):
            assert cause in site.refused(command[0], ref, *command[1:])
        assert site.sql("SELECT * FROM @.ids ORDER BY id") == rows
    site.run("create", "seq/all.sequence", "--name", "all", "--connection", "db", "--table", f"{site.schema}.ids",
             "--column", "last")
    assert "several rows" in site.refused("next", "all")
    assert site.sql("SELECT * FROM @.ids ORDER BY id") == rows


@on(*SERVERS, "sqlite")
def test_a_column_that_cannot_keep_the_value_gives_none(site):
    site.sql("CREATE TABLE @.loose (last float4); INSERT INTO @.loose VALUES (5);"
             "CREATE TABLE @.narrow (last smallint); INSERT INTO @.narrow VALUES (32766)")
    for table in ("loose", "narrow"):
        site.run("create", f"seq/{table}.sequence", "--name", table, "--connection", "db", "--schema", site.schema,
                 "--table", table, "--column", "last")
    site.refused("reset", "loose", "--to", 9007199254740994, "--yes")
    assert site.peek("loose") == 6
    if site.server.name != "sqlite":
        site.refused("next", "narrow", "-n", 2)
        assert site.next("narrow") == [32767]


@on(*SERVERS)
def test_what_a_crash_would_lose_is_refused(site):
    for kind in ("table", "native"):
        ref = site.create(kind, kind + "s")
        site.sql(f"ALTER TABLE @.{kind}s ENGINE=MyISAM" if site.server.name == "mariadb"
                 else f"ALTER {'TABLE' if kind == 'table' else 'SEQUENCE'} @.{kind}s SET UNLOGGED")
        assert ("MyISAM" if site.server.name == "mariadb" else "unlogged") in site.refused("next", ref)


@on(*SERVERS, "sqlite")
def test_names_stay_text(site):
    odd = "O'd\"d`; DROP TABLE x --?{é}\\ 名"
    quote = site.server.quote
    site.sql(f"CREATE TABLE @.{quote(odd)} ({quote(odd)} bigint, k varchar(9));"
             f"INSERT INTO @.{quote(odd)} VALUES (41, 'a;é''--'), (5, 'b')")
    place = ["--connection", "db", "--schema", site.schema]
    site.run("create", "seq/cell.sequence", "--name", "cell", *place, "--table", odd, "--column", odd,
             "--filter", "k = 'a;é''--'")
    assert site.run("next", "cell", env={**os.environ, "LC_ALL": "C"}).stdout == "42\n"
    if site.server.has_sequences:
        name = f"Seq.{odd}"
        written = '"' + name.replace('"', '""') + '"'
        site.run("db", "create", "db", f"{site.schema}.{written}")
        site.run("create", "seq/own.sequence", "--name", "own", *place, "--object", written)
        assert site.next("own", 3) == [1, 2, 3] and site.next("own") == [4]
        site.run("db", "default", "db", f"{site.schema}.{written}", f"{odd}.{odd}")
        assert [(row["name"], row["next"]) for row in site.json("db", "list", "db", "--schema", site.schema)] == [
            (name, "43")]
        assert site.sql("SELECT " + site.run("expr", "own").stdout) == ["43"]
        assert odd in site.refused("db", "drop", "db", f"{site.schema}.{written}")
        assert "exact case" in site.refused("db", "reset", "db", f"{site.schema}.{written.lower()}", "--yes")


@on("embedded", "postgresql", "mariadb")
def test_a_missing_position_is_never_a_silent_restart(site):
    ref = site.create("repository")
    site.next(ref, 9)
    losses = ([(site.project / ".seqedit/repository.sqlite").unlink] if site.server is None else
              [lambda: site.sql("DELETE FROM @.seqedit_positions_1"), lambda: site.sql("DROP TABLE @.seqedit_positions_1")])
    for lose in losses:
        lose()
        for command in (["next"], ["peek"], ["advance", "--past", 5]):
            assert "has no position" in site.refused(command[0], ref, *command[1:])
        site.run("set", ref, "--cached", random.randrange(2, 999))
        site.refused("reset", ref, "--to", 10)
        site.refused("peek", ref)
        site.run("reset", ref, "--to", 10, "--yes")
        assert site.next(ref) == [10]


@on(*SERVERS)
def test_a_user_with_few_rights_draws_and_moves_forward(site):
    ref = site.create("native")
    site.sql("GRANT SELECT, INSERT ON @.* TO guarded@localhost" if site.server.name == "mariadb" else
             f"GRANT USAGE ON SCHEMA {site.schema} TO guarded; GRANT USAGE ON @.ids TO guarded")
    site.run("db", "set", "db", "--odbc", site.server.odbc("guarded"))
    assert PASSWORD not in site.refused("next", ref, env={**os.environ, "SEQEDIT_PASSWORD_DB": PASSWORD + "x"})
    env = {**os.environ, "SEQEDIT_PASSWORD_DB": PASSWORD}
    assert site.run("next", ref, env=env).stdout == "1\n"
    site.run("advance", ref, "--past", 500, env=env)
    assert "not permitted" in site.refused("reset", ref, "--yes", env=env)
    site.server.crash()
    site.server.start()
    assert int(site.run("peek", ref, env=env).stdout) > 500


class Drawers:
    """Processes that draw for ever, each into a file of its own."""

    def __init__(self, site, ref, count):
        self.site, self.ref, self.outputs = site, ref, []
        self.running = [self.spawn() for _ in range(count)]

    def spawn(self):
        self.outputs.append(self.site.project / f"{self.ref}.{len(self.outputs)}.out")
        with open(self.outputs[-1], "w") as output:
            process = subprocess.Popen([DRAWER, "print", self.site.project / self.ref], stdout=output)
        return process, self.outputs[-1]

    def sizes(self):
        return [output.stat().st_size for _, output in self.running]

    def wait_until_each_draws(self):
        before = self.sizes()
        wait_for(lambda: all(now > old for now, old in zip(self.sizes(), before)), "a process stopped drawing")

    def kill(self, position):
        self.running[position][0].kill()
        self.running[position][0].wait()

    def values(self):
        return [line for output in self.outputs for line in output.read_text().split("\n")[:-1]]


@each(*((server, kind) for server in SERVERS for kind in ("repository", "table", "native")))
def test_no_duplicate_through_kills_and_crashes(site, kind):
    rounds = int(os.environ.get("SEQ_CRASH_ROUNDS", 1))
    drawers = Drawers(site, site.create(kind, more=["--cached", 3]), 6 if SANITIZED else 16)
    chance = random.Random(6)
    try:
        for _ in range(rounds):
            drawers.wait_until_each_draws()
            for victim in chance.sample(range(len(drawers.running)), 4):
                drawers.kill(victim)
                drawers.running[victim] = drawers.spawn()
            site.run("advance", drawers.ref, "--past", site.peek(drawers.ref) + 20)
            site.server.crash()
            site.server.start()
        drawers.wait_until_each_draws()
    finally:
        for position in range(len(drawers.running)):
            drawers.kill(position)
    values = drawers.values()
    assert len(values) == len(set(values)) > len(drawers.running)


@on("postgresql")
def test_values_that_another_transaction_logged_outlast_a_crash(site):
    ref = site.create("native")
    site.sql("CHECKPOINT")
    with subprocess.Popen(site.server.client_command(), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as other:
        print(f"BEGIN; SELECT nextval('{site.schema}.ids');", file=other.stdin, flush=True)
        assert other.stdout.readline() == "1\n"
        assert site.next(ref, 3) == [2, 3, 4]
        site.server.crash()
        other.kill()
    site.server.start()
    assert site.next(ref)[0] > 4


@on("mariadb")
def test_a_commit_outlasts_a_crash_of_a_server_that_does_not_flush(site):
    ref = site.create("repository")
    site.sql("SET GLOBAL innodb_flush_log_at_trx_commit = 0")
    assert site.next(ref, 3) == [1, 2, 3]
    site.server.crash()
    site.server.start()
    assert site.next(ref) == [4]


def relay_until_commit(listener, server):
    """Passes one connection on, and cuts it in place of the answer to its COMMIT."""
    with listener.accept()[0] as client, socket.socket(socket.AF_UNIX) as upstream:
        upstream.connect(str(server.folder / server.socket))
        committing = False
        while True:
            source = select.select([client, upstream], [], [])[0][0]
            data = source.recv(65536)
            if not data or (committing and source is upstream):
                return
            committing |= source is client and b"COMMIT" in data
            (upstream if source is client else client).sendall(data)


@each(*((server, kind) for server in SERVERS for kind in ("repository", "table")))
def test_a_connection_lost_during_commit_wastes_the_block(site, kind):
    ref = site.create(kind)
    folder = site.server.folder / site.schema
    folder.mkdir()
    site.run("db", "add", "cut", "--odbc", site.server.odbc(folder=folder))
    site.run("context", "add", "cut", "--connection", "db=cut")
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(folder / site.server.socket))
        listener.listen()
        relay = threading.Thread(target=relay_until_commit, args=(listener, site.server), daemon=True)
        relay.start()
        site.refused("next", ref, "-n", 10, "--context", "cut")
        relay.join()
    assert site.next(ref) == [11]


@on(*SERVERS)
def test_a_hung_server_times_out_and_can_be_cancelled(site):
    ref = site.create("repository")
    site.run("db", "add", "hasty", "--odbc", site.server.odbc(), "--timeout", 1)
    site.run("db", "set", "db", "--timeout", 3600)
    site.server.signal(signal.SIGSTOP)
    try:
        drawer = subprocess.Popen([DRAWER, "cancel", site.project / ref], stdin=subprocess.PIPE,
                                  stderr=subprocess.PIPE, text=True)
        assert "no answer within 1 second" in site.refused("db", "test", "hasty")
        assert "cancelled" in drawer.communicate(timeout=60)[1]
    finally:
        site.server.signal(signal.SIGCONT)
    assert site.next(ref) == [1]


@on(*SERVERS)
def test_a_locked_row_is_busy_but_can_be_peeked(site):
    ref = site.create("table")
    with subprocess.Popen(site.server.client_command(), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as other:
        print(f"BEGIN; SELECT last FROM {site.schema}.ids WHERE id = 'mine' FOR UPDATE;", file=other.stdin, flush=True)
        assert other.stdout.readline() == "0\n"
        assert site.peek(ref) == 1
        site.run("db", "set", "db", "--timeout", 5)
        assert "lock" in site.refused("next", ref, status=3)
    assert site.next(ref) == [1]


@pytest.mark.parametrize("site", ["embedded"], indirect=True)
def test_processes_share_the_embedded_repository(site):
    drawers = Drawers(site, site.create("repository", more=["--cached", 2]), 4)
    try:
        wait_for(lambda: sum(size > 0 for size in drawers.sizes()) > 1 and len(drawers.values()) > 100, "few values")
    finally:
        for position in range(4):
            drawers.kill(position)
    values = drawers.values() + [str(site.next(drawers.ref)[0])]
    assert len(values) == len(set(values))
