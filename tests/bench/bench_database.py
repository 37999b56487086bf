"""The database kinds beside PostgreSQL's own tools, against one server."""
import os
import re
import statistics
import subprocess
import time
import uuid

from harness import Growth, Lacking, Result, command, side_by_side
from projects import BUILD, SEQCTL, Project, config, graph
from servers import PostgreSQL, SQLite, program

DRAWER = BUILD / "tests/database/drawer/database-drawer"
SECONDS = 2
USUAL = 50


def output(*argv):
    return subprocess.run(list(map(str, argv)), check=True, capture_output=True, text=True).stdout


def one_at_a_time(project, server, work):
    script = work / "nextval.sql"
    script.write_text("SELECT nextval('own');\n")
    rates = {"pgbench": [], "repository": [], "table": []}
    for _ in range(3):
        report = output(program("pgbench"), "-n", "-M", "prepared", "-T", SECONDS, "-f", script, "-h", server.folder,
                        "-p", 5432, "-U", "test", "postgres")
        rates["pgbench"].append(float(re.search(r"tps = ([\d.]+)", report)[1]))
        for kind in ("repository", "table"):
            rates[kind].append(float(output(DRAWER, "rate", project / f"seq/{kind}.sequence", SECONDS)))
    for kind in ("repository", "table"):
        yield Result(f"`{kind}` on PostgreSQL, one value at a time", statistics.median(rates[kind]), "values/s",
                     "pgbench, prepared nextval", statistics.median(rates["pgbench"]), at_least=10)


def listing(project, server, psql):
    def measure(name):
        ours, theirs = side_by_side(command(SEQCTL, "db", "list", "db", "--schema", "many", cwd=project.root),
                                    psql("SELECT * FROM pg_sequences WHERE schemaname = 'many'"))
        return Result(f"`db list`, 5,000 sequences {name}", ours, "ms", "psql, pg_sequences", theirs, at_most=3)

    def for_each(statement):
        server.sql("SET synchronous_commit = off;" + "".join(statement.format(f"many.s{n}") for n in range(5000)))
        server.sql("ANALYZE")

    server.sql("CREATE SCHEMA many")
    for_each("CREATE SEQUENCE {};")
    # For these, pg_sequences shows no value at all, and each has to be read as a table.
    yield measure("that were never used")
    for_each("SELECT nextval('{}');")
    yield measure("in use")


def populate(root, server, count):
    """A project of `count` sequences in the server, each behind its key column. Half are native, if it has such."""
    project, schema = Project.create(root), server.new_schema()
    project.run("db", "add", "db", "--odbc", server.odbc())
    project.run("create", "seq/first.sequence", "--name", "first", "--connection", "db", "--schema", schema)
    conf, sql = project.read("seqedit.conf") + "[context test]\n[context live]\n", "BEGIN;"
    for n in range(count):
        key = uuid.UUID(int=n, version=4)
        is_native = server.has_sequences and n % 2
        project.write(f"seq/s{n}.sequence", f"[sequence]\nname=s{n}\nconnection=db\nschema={schema}\n"
                      + (f"kind=native\nobject=s{n}\n" if is_native else f"kind=repository\nuuid={key}\n"))
        conf += f"[key-column seq/s{n}.sequence]\nconnection=db\ncolumn={schema}.t{n}.id\n"
        sql += f"CREATE TABLE {schema}.t{n} AS SELECT 0 AS id;" + (
            f"CREATE SEQUENCE {schema}.s{n};" if is_native
            else f"INSERT INTO {schema}.seqedit_positions_1 VALUES ('{key}', '', 1);")
    project.write("seqedit.conf", conf)
    project.write("graph/load.grf", graph(*(
        f'<Connection dbURL="jdbc:postgresql://db{n}/shop" id="c{n}" type="JDBC" user="etl"/>' for n in range(count))))
    server.sql(sql + "COMMIT")
    return project, schema


def time_many(root, server, count):
    project, schema = populate(root, server, count)

    def timed(*arguments):
        start = time.perf_counter()
        project.run(*arguments)
        return (time.perf_counter() - start) * 1000

    def catch_up(turn):
        server.sql("BEGIN;" + "".join(f"UPDATE {schema}.t{n} SET id = {turn + 1}000;" for n in range(count)) + "COMMIT")
        return timed("catch-up")

    def convert(turn):
        project.write(f"seq/c{turn}.cfg", config(f"c{turn}"))
        return timed("convert", f"seq/c{turn}.cfg", "--kind", "repository", "--connection", "db", "--schema", schema)

    actions = {"`catch-up`, moving {} sequences": catch_up,
               "`values` of {} sequences, with two contexts": lambda _: timed("values"),
               "`snapshot save` of {} sequences": lambda turn: timed("snapshot", "save", f"{turn}.snapshot"),
               "`convert` of one among {} sequences": convert,
               "`db import --dry-run` of {} connections": lambda _: timed("db", "import", "graph/load.grf", "--dry-run")}
    return {name: statistics.median(map(action, range(3))) for name, action in actions.items()}


def many(work, servers):
    times = {label: [time_many(work / f"{label}{count}", server, count) for count in (USUAL, USUAL * 10)]
             for label, server in servers.items()}
    for name in times["PostgreSQL"][0]:
        yield Growth(name.format(f"{USUAL} / {USUAL * 10}"),
                     {label: [usual[name], large[name]] for label, (usual, large) in times.items()})


def run(work):
    if reason := PostgreSQL.missing() or SQLite.missing() or (not program("pgbench") and "pgbench is not installed"):
        yield Lacking("databases", reason)
        return
    project = Project.create(work / "Shop")
    with PostgreSQL() as server, SQLite() as file:
        def psql(sql):
            return command(*server.client_command(), "-c", sql)

        server.sql("CREATE SEQUENCE own; CREATE TABLE cell (last bigint); INSERT INTO cell VALUES (0)")
        project.run("db", "add", "db", "--odbc", server.odbc())
        for kind, options in (("repository", []), ("table", ["--table", "cell", "--column", "last"]),
                              ("native", ["--object", "own"])):
            project.run("create", f"seq/{kind}.sequence", "--name", kind, "--kind", kind, "--connection", "db", *options)
        yield from one_at_a_time(project, server, work)
        ours, theirs = side_by_side(command(SEQCTL, "next", project / "seq/native.sequence", "-n", 1000000),
                                    psql("SELECT nextval('own') FROM generate_series(1, 1000000)"), runs=5)
        yield Result("`next -n 1000000` on `native`", ours, "ms", "psql, generate_series", theirs, at_most=1)
        yield from many(work, {"PostgreSQL": server, "SQLite": file})
        yield from listing(project, server, psql)

        project.write("seq/orders.cfg", config("orders"))
        project.run("next", "seq/orders.cfg")
        peek = [SEQCTL, "peek", project / "seq/orders.cfg"]
        preload = {**os.environ, "LD_PRELOAD": str(BUILD / "src/odbc/libseqfile-odbc.so")}
        ours, loaded = side_by_side(command(*peek), command(*peek, env=preload), runs=41)
        yield Result("`peek` on a state file", ours, "ms", "with the database module loaded", loaded, at_most=1)
