"""The database kinds beside PostgreSQL's own tools, against one server."""
import os
import re
import statistics
import subprocess

from harness import Lacking, Result, command, side_by_side
from projects import BUILD, SEQCTL, Project, config
from servers import PostgreSQL, program

DRAWER = BUILD / "tests/database/drawer/database-drawer"
SECONDS = 2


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


def run(work):
    if reason := PostgreSQL.missing() or (not program("pgbench") and "pgbench is not installed"):
        yield Lacking("databases", reason)
        return
    project = Project.create(work / "Shop")
    with PostgreSQL() as server:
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
        yield from listing(project, server, psql)

        project.write("seq/orders.cfg", config("orders"))
        project.run("next", "seq/orders.cfg")
        peek = [SEQCTL, "peek", project / "seq/orders.cfg"]
        preload = {**os.environ, "LD_PRELOAD": str(BUILD / "src/odbc/libseqfile-odbc.so")}
        ours, loaded = side_by_side(command(*peek), command(*peek, env=preload), runs=41)
        yield Result("`peek` on a state file", ours, "ms", "with the database module loaded", loaded, at_most=1)
