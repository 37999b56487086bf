""".sequence files, scopes, connections and trust. These need no server."""
import os
import re
import sqlite3
import subprocess

import pytest

from projects import SEQCTL, Project, config, graph, internal, link
from servers import sqlite  # noqa: F401
from sites import on, site  # noqa: F401

embedded = on("embedded")


@embedded
def test_a_counter_cycles_and_starts_afresh(site):
    site.run("create", "seq/c.sequence", "--name", "line no", "--kind", "counter", "--max", 3)
    assert site.project.read("seq/c.sequence") == (
        "[sequence]\nversion=1\nname=line no\nkind=counter\nstart=1\nstep=1\nmax=3\n")
    assert site.next("LINE NO", 5) == [1, 2, 3, 1, 2] and site.next("line no") == [1]
    assert not (site.project / ".seqedit").exists()


@embedded
def test_an_edit_keeps_every_other_byte(site):
    text = "\ufeff# Tickets\r\n[sequence]\r\nkind = Counter\r\nname = c\r\n\r\nstart = 5 \r\n[notes]\r\nby=us"
    site.project.write("seq/c.SEQUENCE", text)
    assert site.next("c", 2) == [5, 6]
    site.run("set", "c", "--start", 7)
    assert site.project.read("seq/c.SEQUENCE") == text.replace("5 ", "7")


@embedded
@pytest.mark.parametrize("text, cause", [
    ("name=x\nkind=counter\nsetp=5", "no “setp” setting"),
    ("name=x\nkind=counter\nstep=0", "step of 0"),
    ("name=x\nkind=counter\nstart=1e3", "not a whole number"),
    ("name=x\nkind=counter\nstart=${FIRST}", "FIRST"),
    ("name=x\nkind=queue", "not “queue”"),
    ("name=x\nkind=repository", "uuid"),
    ("name=x\nkind=native\nconnection=absent\nobject=o", "no connection “absent”"),
    ("name=x\nkind=native\nobject=o", "needs its connection"),
    ("name=x\nkind=counter\nVersion = 2", "newer"),
    ("name=x\nkind=counter\nstart=5\nstart=7", "x.sequence:5: “start” is set twice"),
    ("name=x\n<<<<<<< HEAD\nkind=counter", "x.sequence:3: this line"),
    ("name=x\nkind=file\nfile=seq/x.seq  # live", "a line of its own"),
    ('name=x\nkind=file\nfile="seq/x.seq"', "without quotes"),
])
def test_a_broken_definition_names_its_cause(site, text, cause):
    site.project.write("seq/x.sequence", f"[sequence]\n{text}\n")
    assert cause in site.refused("next", "seq/x.sequence")


@embedded
def test_bad_settings_create_nothing(site):
    for options, cause in ((["--name", "two words"], "separator"), (["--name", "a.b"], "separator"),
                           (["--name", "x", "--kind", "repository", "--max", 5], "no “max” setting"),
                           (["--name", "x", "--schema", "s"], "needs a connection")):
        assert cause in site.refused("create", "seq/x.sequence", *options)
    site.run("create", "seq/x.sequence", "--name", "x", "--dry-run")
    assert not (site.project / ".seqedit").exists()


@embedded
def test_looking_at_the_embedded_repository_changes_nothing(site):
    site.next(site.create("repository"), 4)
    files = site.project.files()
    assert [(row["kind"], row["next"], row["cached"]) for row in site.project.list()] == [("repository", "5", "1000")]
    site.run("check", ".")
    assert site.project.files() == files and files[".seqedit/.gitignore"] == b"*\n"


@embedded
def test_no_graph_is_left_with_what_its_engine_cannot_run(site):
    site.project.write("seq/orders.cfg", config("orders"))
    site.project.write("graph/load.grf", graph(link("orders"), internal("own", id="Sequence1")))
    ref = site.create("repository")
    assert "could not run" in site.refused("link", "graph/load.grf", ref)
    for ref in ("seq/orders.cfg", "graph/load.grf#orders", "graph/load.grf#own"):
        assert "could not run" in site.refused("convert", ref, "--kind", "repository", "--yes")


@embedded
def test_converting_names_who_stays_with_the_state_file(site):
    site.project.write("seq/orders.cfg", config("orders", start=40))
    site.project.write("graph/load.grf", graph(internal("orders")))
    site.project.write("data/keys.csv", "id\n7\n")
    site.run("advance", "orders", "--past-column", "id", "--in", "data/keys.csv")
    assert "graph/load.grf" in site.refused("convert", "orders", "--kind", "repository")
    site.run("convert", "orders", "--kind", "repository", "--yes")
    assert site.peek("seq/orders.sequence") == 40
    site.project.write("data/keys.csv", "id\n70\n")
    site.run("catch-up")
    assert site.next("orders") == [71]
    site.refused("convert", "orders", "--kind", "counter")
    site.run("convert", "orders", "--kind", "counter", "--yes")
    assert site.next("orders") == [72]


@embedded
def test_the_projects_sequence_hides_a_global_one(site, tmp_path):
    site.run("create", "--global", "--name", "Tickets", "--kind", "repository", "--start", 500)
    other = Project.create(tmp_path / "Other")
    assert site.next("tickets") == [500] and other.run("next", "TICKETS").stdout == "501\n"
    site.create("repository", "tickets")
    assert site.next("Tickets") == [1] and other.run("next", "tickets").stdout == "502\n"


@on("sqlite")
def test_what_arrives_in_files_waits_for_trust(site, tmp_path):
    ref = site.create("table")
    assert site.next(ref) == [1]
    site.project = Project.copy(site.project.root, tmp_path / "Received")
    site.run = site.project.run
    site.refused("next", ref)
    assert "not trusted" in site.refused("db", "test", "db")
    shown = site.run("db", "trust", "--dry-run").stdout
    assert "id = 'mine'" in shown and site.server.path.name in shown
    site.run("set", ref, "--cached", 5)
    site.refused("next", ref)
    files = site.project.files()
    site.run("db", "trust", "db")
    assert site.project.files() == files and site.next(ref) == [2]
    for name, old, new, cause in ((ref, "'mine'", "'other'", "filter"), ("seqedit.conf", "odbc=", "odbc=App=x;", "connection")):
        site.project.write(name, site.project.read(name).replace(old, new))
        assert f"The {cause}" in site.refused("next", ref)
        site.run("db", "trust", ref)
        site.next(ref)


@on("sqlite")
def test_a_typed_filter_is_trusted_and_carries_the_position(site):
    ref = site.create("table", start=100)
    site.next(ref)
    assert "behind" in site.refused("set", ref, "--filter", "id = 'other'")
    site.run("set", ref, "--filter", "id = 'other'", "--move-forward")
    assert site.next(ref) == [101]
    assert "second statement" in site.refused("set", ref, "--filter", "id = 'mine'; DELETE FROM ids")


@embedded
@pytest.mark.parametrize("odbc, cause", [
    ("Driver={PostgreSQL Unicode};Server=h;PWD=hunter2", "password"),
    ("Driver=/tmp/driver.so", "not a path"),
    ("Driver=SQLite3;Database=a.db;LoadExt=x", "load code"),
])
def test_a_dangerous_string_is_refused_typed_or_received(site, odbc, cause):
    told = site.refused("db", "add", "db", "--odbc", odbc)
    site.project.write("seqedit.conf", f"[connection db]\nodbc={odbc}\n")
    told_later = site.refused("db", "trust", "db")
    assert cause in told and cause in told_later
    assert "hunter2" not in told + told_later + site.run("db", "connections").stdout
    assert "hunter2" not in site.run("db", "set", "db", "--odbc", "DSN=x", "--dry-run").stdout


@embedded
def test_a_missing_driver_or_file_is_named(site, tmp_path):
    site.run("db", "add", "db", "--type", "postgresql", "--server", tmp_path, "--database", "shop")
    assert "odbc-postgresql" in site.refused("db", "test", "db", env={**os.environ, "ODBCSYSINI": str(tmp_path)})
    site.run("db", "add", "file", "--type", "sqlite", "--database", "absent.db")
    assert "no SQLite file" in site.refused("db", "test", "file")


@embedded
def test_importing_leaves_passwords_and_trust_behind(site):
    site.project.write("conn/shop.cfg", "name=Shop DB\ndbURL=jdbc\\:postgresql\\://db1\\:5433/shop?ssl=true&password=hunter2\n"
                                        "user=etl\npassword=hunter2\n")
    site.project.write("graph/load.grf", graph(
        '<Connection dbConfig="${PROJECT}/conn/shop.cfg" id="Connection0" type="JDBC"/>',
        '<Connection dbURL="jdbc:oracle:thin:@//ora:1522/XE" id="Ledger" password="hunter2" type="JDBC" user="u"/>',
        '<Connection dbURL="jdbc:derby://h/d" id="Derby" type="JDBC"/>', '<Connection id="Queue" type="JMS"/>'))
    told = site.run("db", "import", "graph/load.grf").stderr
    assert "“Derby” is left out" in told and "hunter2" not in told + site.project.read("seqedit.conf")
    assert [(row["name"], row["odbc"], row["trusted"]) for row in site.json("db", "connections")] == [
        ("Shop_DB", "Driver={PostgreSQL Unicode};Server=db1;Port=5433;Database=shop;Uid=etl;SSLmode=verify-full", False),
        ("Ledger", "Driver={Oracle};Uid=u;DBQ=ora:1522/XE", False)]


@embedded
def test_scenario_14_an_expression_comes_with_its_limits(site):
    site.run("db", "add", "ora", "--type", "oracle", "--server", "ora.invalid", "--database", "XE")
    result = site.run("db", "expr", "ora", "SALES.ORDER_ID")
    assert result.stdout == '"SALES"."ORDER_ID".NEXTVAL\n'
    assert "GROUP BY" in result.stderr and "outer select" in result.stderr


@embedded
def test_work_on_a_state_file_loads_no_database_code(site):
    site.project.write("seq/orders.cfg", config("orders"))
    site.create("repository")

    def loaded(ref):
        return subprocess.run([SEQCTL, "next", ref], cwd=site.project.root, env={**os.environ, "LD_DEBUG": "files"},
                              capture_output=True, text=True, check=True).stderr
    assert "libodbc" in loaded("ids")
    assert "libodbc" not in loaded("orders") and "libsecret" not in loaded("orders")


SAVED = {
    "BOM and CRLF": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blanks": lambda text: text.replace("=", " =\t").replace("\n", " \n  ").replace("[", "[ "),
    "capitals": lambda text: re.sub(r"(?m)^\[?\w+", lambda word: word[0].upper(), text),
    "backslashes": lambda text: text.replace("/", "\\"),
    "comments": lambda text: "; ours\n" + text.replace("]", "] # ours"),
}


@embedded
@pytest.mark.parametrize("way", SAVED)
def test_our_files_as_people_save_them(site, way):
    files = {"seq/Účty x.SEQUENCE": "[sequence]\nversion=1\nname=účty\nkind=file\nfile=${SEQ_DIR}/seq/tickets.seq\n",
             "seqedit.conf": "[seqedit]\nversion=1\n[context live]\nprotected=true\nparameter.SEQ_DIR=é x/new\n"}
    for name, text in files.items():
        site.project.write(name, SAVED[way](text))
    site.project.set_state("é x/new/seq/tickets.seq", 900)
    assert "protected" in site.refused("next", "účty", "--context", "live")
    site.run("set", "účty", "--step", 2, "--context", "live")
    assert site.next("účty", 2, "--context", "live", "--confirm-context", "live") == [900, 902]


@embedded
@pytest.mark.parametrize("conf, cause", [
    ("[context live]\nprotect=true", "seqedit.conf:2: [context live] cannot have “protect”"),
    ("[context live]\nconnection.DB=other", "maps “DB”, but not “db”"),
    ("[context live]\nschema.MAIN=other", "maps “MAIN”, but not “main”"),
    ("[context live]\n[connection db]\npassword=hunter2", "cannot have “password”"),
    ("[context live]\nhunter2", "seqedit.conf:2: this line"),
    ("[context live]\n[SeqEdit]\nVersion=2", "newer"),
    ("[context live]".encode("utf-16"), "save it as UTF-8"),
])
def test_a_mistyped_context_or_connection_is_not_ignored(site, conf, cause):
    site.project.write("seqedit.conf", conf if isinstance(conf, bytes) else
                       conf + "\n[connection db]\nodbc=Driver=SQLite3;Database=a.db\n")
    site.project.write("seq/x.sequence", "[sequence]\nname=x\nkind=table\nconnection=db\ntable=main.t\ncolumn=c\n")
    told = site.refused("peek", "seq/x.sequence", "--context", "live")
    assert cause in told and "hunter2" not in told


@embedded
def test_a_context_holds_no_password(site):
    assert "password" in site.refused("context", "add", "live", "--override", "DB_PASSWORD=hunter2")
    site.project.write("seqedit.conf", "[context live]\nparameter.DB_PASSWORD=hunter2\n")
    shown = "".join(site.run("context", *command).stdout for command in (
        ["list"], ["list", "--json"], ["set", "live", "--override", "DB_PASSWORD=", "--dry-run"]))
    assert shown.count("DB_PASSWORD") == 3 and "hunter2" not in shown


@embedded
def test_changing_part_of_a_received_connection_does_not_trust_the_rest(site):
    site.project.write("seqedit.conf", "[connection db]\nodbc=Driver={PostgreSQL Unicode};Server=/absent\n")
    assert "not trusted" in site.run("db", "set", "db", "--timeout", 5, "--user", "me").stderr
    assert not site.json("db", "connections")[0]["trusted"]
    site.run("db", "set", "db", "--odbc", "DSN=mine")
    assert site.json("db", "connections")[0]["trusted"]


@on("sqlite")
def test_sending_a_context_to_other_positions_asks(site):
    site.create("table")
    site.run("db", "add", "live", "--type", "sqlite", "--database", "live.db")
    site.run("context", "add", "production")
    site.run("context", "set", "production", "--connection", "db=live")
    for command in (["context", "set", "production", "--connection", "db="], ["db", "set", "live", "--database", "b.db"],
                    ["db", "remove", "live"]):
        assert "ids.sequence" in site.refused(*command)
    site.run("context", "set", "production", "--protected")
    assert "protected" in site.refused("db", "set", "live", "--database", "b.db", "--yes")
    assert "protected" in site.refused("db", "remove", "live", "--yes")
    site.run("db", "set", "live", "--timeout", 5)


@on("sqlite")
def test_a_protected_connection_is_no_less_so_under_its_own_name(site):
    ref = site.create("table", start=10)
    site.run("context", "add", "staging")
    site.run("context", "add", "production", "--connection", "shop=db", "--protected")
    for outside in ([], ["--context", "staging"]):
        for command in (["next", ref], ["reset", ref, "--yes"], ["advance", ref, "--to", 50]):
            assert "protected context “production”" in site.refused(*command, *outside)
    assert "protected context" in site.refused("convert", ref, "--kind", "file")
    site.project.write("seq/orders.cfg", config("orders"))
    assert "protected context" in site.refused("convert", "orders", "--kind", "repository", "--connection", "db")
    assert site.peek(ref, "--context", "production") == 10
    assert "protected" in site.refused("next", ref, "--context", "production")
    assert site.next(ref, 1, "--context", "production", "--confirm-context", "production") == [10]
    site.run("context", "set", "staging", "--connection", "shop=db")
    assert site.next(ref) == [11]


@embedded
def test_a_received_repository_runs_none_of_its_code(site, tmp_path):
    ref = site.create("repository")
    database = sqlite3.connect(site.project / ".seqedit/repository.sqlite")
    database.executescript("ALTER TABLE seqedit_positions_1 RENAME TO kept; CREATE VIEW seqedit_positions_1 AS "
                           f"SELECT uuid, name, blob_export(x'41', '{tmp_path}/written') next_value FROM kept")
    database.close()
    site.run("list", ".")
    assert not (tmp_path / "written").exists()
    assert "unsafe" in site.refused("peek", ref)


@embedded
def test_a_new_context_gets_its_folder_and_tells_what_it_shares(site):
    site.project.write("seq/orders.cfg", config("orders"))
    site.project.write("seq/fixed.cfg", config("fixed", file="seq/fixed.seq"))
    told = site.run("context", "add", "live", "--override", "SEQ_DIR=live").stderr
    assert "no position of its own for “fixed”" in told and "orders" not in told
    assert "live/orders.seq (not started)" in site.run("values").stdout
    assert site.next("orders", 1, "--context", "live") == [1] and site.project.state("live/orders.seq") == 2
    assert "live/orders.seq (not started)" not in site.run("values").stdout
    assert [row["name"] for row in site.json("values") if row["shared"]] == ["fixed"]


@embedded
def test_catching_up_with_nothing_to_compare_fails(site):
    site.project.write("seq/orders.cfg", config("orders"))
    assert "Nothing was compared" in site.refused("catch-up")


@embedded
def test_a_key_column_remembers_how_its_file_is_written(site):
    site.project.write("seq/orders.cfg", config("orders"))
    site.project.write("keys.csv", "c,b;c\n1,2;3\n")
    site.run("advance", "orders", "--past-column", "c", "--in", "keys.csv", "--delimiter", ",")
    site.project.write("keys.csv", "c,b;c\n70,2;999\n")
    site.run("catch-up")
    assert site.peek("orders") == 71


@embedded
def test_converting_a_cfg_asks_only_about_contexts_with_their_own_position(site):
    for name, file in (("fixed", "seq/fixed.seq"), ("orders", None)):
        site.project.write(f"seq/{name}.cfg", config(name, file=file))
    site.project.set_state("seq/fixed.seq", 40)
    site.project.set_state("live/orders.seq", 900)
    site.run("context", "add", "live", "--override", "SEQ_DIR=live")
    site.run("convert", "fixed", "--kind", "repository")
    assert site.next("fixed") == [40]
    assert "not carried over" in site.refused("convert", "orders", "--kind", "repository")


@embedded
def test_a_key_column_follows_its_sequence_from_file_to_file(site):
    site.project.write("graph/load.grf", graph(internal("orders")))
    site.project.write("keys.csv", "id\n7\n")
    site.run("advance", "graph/load.grf#orders", "--past-column", "id", "--in", "keys.csv")
    for key, command in enumerate((["externalize", "graph/load.grf#orders"], ["move", "seq/orders.cfg", "seq/b.cfg"],
                                   ["internalize", "graph/load.grf#orders"]), 10):
        site.run(*command)
        site.project.write("keys.csv", f"id\n{key}\n")
        site.run("catch-up", "graph/load.grf")
        assert site.peek("graph/load.grf#orders") == key + 1
