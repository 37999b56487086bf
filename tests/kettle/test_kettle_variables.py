"""Variables and connections, as Pentaho and Hop find them."""
import json

import pytest

from servers import postgresql  # noqa: F401
from transformations import SECRET, connection, counter, elements, etl, hop_connection, hpl, ktr, native  # noqa: F401


def listed(**values):
    return {"variables": [{"name": name, "value": value} for name, value in values.items()]}


@pytest.mark.parametrize("text, start", [
    ("${A}", "12"), ("%%A%%", "12"), ("${A}${A}", "1212"), ("${NESTED}", "123"), ("%%NESTED%%", "123"),
    ("$[34,32]", "42"), ("1${EMPTY}", "1"), ("${OUTER}", "5")])
def test_substitution(etl, text, start):
    etl.write("../.kettle/kettle.properties", "A=99\nOUTER = 5\n")
    etl.write("a.ktr", ktr(counter("n", start=text), parameters={"A": 12, "NESTED": "${A}3", "EMPTY": ""}))
    assert etl.list()[0]["start"] == start


@pytest.mark.parametrize("text, cause", [
    ("${a}", "a is unresolved"), ("${EMPTY}", "EMPTY is unresolved"), ("${LOOP}", "itself"), ("${B40}", "limit"),
    ("${WINDOWS}", "“%%A%%” is not a whole number"), ("${A", "not a whole number"), ("${DB_PASSWORD}", "unresolved")])
def test_no_number_is_invented(etl, text, cause):
    doubling = {f"B{i + 1}": f"${{B{i}}}" * 2 for i in range(40)}
    etl.write("../.kettle/kettle.properties", "EMPTY=3\nDB_PASSWORD=hunter2\n")
    etl.write("a.ktr", ktr(counter("n", start=text),
                           parameters={"A": 1, "EMPTY": "", "LOOP": "${LOOP}", "WINDOWS": "%%A%%", "B0": "", **doubling}))
    [one] = etl.list()
    assert one["next"] is None and cause in one["problem"] and "hunter2" not in one["problem"]


def test_escaped_variable_marks(etl):
    etl.write("a.ktr", ktr(counter("n", start="@"), parameters={"A": 4}).replace("@", "&#x24;&#x7b;A&#x7d;"))
    assert etl.next("a.ktr#n", 1) == [4] and etl.next("a.ktr#n", 1, "-P", "A=8") == [8]


def test_hops_layers(etl, tmp_path, monkeypatch):
    monkeypatch.setenv("HOP_CONFIG_FOLDER", str(tmp_path / "hop/config"))
    etl.write("../hop/config/hop-config.json", json.dumps({**listed(A="1", B="1", C="1", D="1", E="1"), "projectsConfig": {
        "projectConfigurations": [{"projectName": "default", "projectHome": "config/projects/default"}],
        "lifecycleEnvironments": [{"name": "test", "configurationFiles": ["${PROJECT_HOME}/../test.json"]}]}}))
    etl.write("../hop/config/projects/default/project-config.json", json.dumps({"config": listed(B="2", C="2", D="2")}))
    etl.write("../hop/config/projects/default/metadata/rdbms/shop.json", hop_connection())
    etl.write("../test.json", json.dumps(listed(C="3", D="3")))
    etl.write("project-config.json", json.dumps({"parentProjectName": "default", "config": listed(D="4", E="4")}))
    etl.write("seqedit.conf", "[seqedit]\nversion=1\n[context test]\n")
    etl.write("sub/a.hpl", hpl(counter("n", start="${A}${B}${C}${D}${E}"), native("db"), parameters={"E": 5}))
    assert [(one["start"], one["problem"]) for one in etl.list()] == [("12245", None), (None, None)]
    assert etl.list(".", "--context", "test")[0]["start"] == "12345"
    etl.write("../test.json", "{")
    assert "test.json" in etl.list(".", "--context", "test")[0]["problem"]
    monkeypatch.delenv("HOP_CONFIG_FOLDER")
    assert {one["rule"] for one in etl.findings()} == {"unresolved-parameter"}


@pytest.mark.parametrize("config, text, cause", [
    ("{}", "#{vault:start}", "vault:start is unresolved"), ('{"config": ', "${A}", "project-config.json"),
    ('{"a":' + "[" * 100000, "${A}", "project-config.json"), ('{"config": {"variables": [1, {"name": 2}]}}', "${A}", "A is")],
    ids=["resolver", "cut", "deep", "odd"])
def test_what_hop_alone_knows(etl, config, text, cause):
    etl.write("project-config.json", config)
    etl.write("a.hpl", hpl(counter("n", start=text)))
    assert cause in etl.list()[0]["problem"]


def test_a_variable_as_connection_name(etl):
    """Scenario 10."""
    etl.write("a.hpl", hpl(native("n", "${TARGET_DB}")))
    etl.write("metadata/rdbms/shop.json", hop_connection())
    etl.run("rename", "a.hpl#n", "key")
    assert etl.read("a.hpl") == hpl(native("n", "${TARGET_DB}", value="key"))
    assert [one["rule"] for one in etl.findings()] == ["unresolved-parameter"]
    assert [(one["rule"], one["severity"]) for one in etl.findings("-P", "TARGET_DB=x")] == [("missing-connection", "error")]
    etl.write("project-config.json", json.dumps({"config": listed(TARGET_DB="shop")}))
    assert etl.findings() == []
    assert "“shop” (TARGET_DB from project-config.json)" in etl.run("step", "show", "a.hpl#n").stdout


def test_a_variable_that_only_a_caller_knows_can_be_written(etl):
    etl.write("a.ktr", ktr(counter("n")))
    assert "FIRST" in etl.run("set", "a.ktr#n", "--start", "${FIRST}").stderr
    assert etl.read("a.ktr") == ktr(counter("n", start="${FIRST}"))


def test_switching_the_source_keeps_the_idle_settings(etl):
    etl.write("a.ktr", ktr(counter("n", start=7), connection=connection()))
    etl.run("set", "a.ktr#n", "--kind", "native", "--connection", "SHOP", "--object", "day_seq")
    assert etl.read("a.ktr") == ktr(native("n", "SHOP", start=7), connection=connection())
    etl.run("set", "a.ktr#n", "--kind", "counter", status=1)
    etl.run("set", "a.ktr#n", "--kind", "counter", "--yes")
    assert etl.next("a.ktr#n", 1) == [7]


def attribute(code, value):
    return {"attributes": {"attribute": {"code": code, "attribute": value}}}


@pytest.mark.parametrize("settings, name, spelled", [
    ({}, "Day_Seq", '"day_seq"'), ({}, '"Day_Seq"', '"Day_Seq"'), ({}, "Day Seq", '"Day Seq"'),
    ({"type": "ORACLE"}, "day_seq", '"DAY_SEQ"'), ({"type": "MYSQL"}, "Day_Seq", "`Day_Seq`"),
    (attribute("QUOTE_ALL_FIELDS", "Y"), "Day_Seq", '"Day_Seq"'),
    (attribute("PREFERRED_SCHEMA_NAME", "Sales"), "s", '"sales"."s"')])
def test_names_reach_the_database_as_the_tool_sends_them(etl, settings, name, spelled):
    etl.write("a.ktr", ktr(native("n", sequence=name), connection=connection(**settings)))
    assert spelled in etl.run("expr", "a.ktr#n").stdout


def test_connections_that_only_the_tool_can_use(etl):
    etl.write("../.kettle/shared.xml", elements(sharedobjects={"connection": connection(access="JNDI")}))
    etl.write("a.ktr", ktr(native("n")))
    assert etl.findings() == [] and etl.list()[0]["problem"] is None
    assert "JNDI" in etl.run("peek", "a.ktr#n", status=1).stderr


def test_a_files_connection_is_not_trusted(etl):
    etl.write("a.ktr", ktr(native("n"), connection=connection()))
    assert "trust" in etl.run("peek", "a.ktr#n", status=1).stderr


@pytest.mark.parametrize("name, make", [("a.ktr", ktr), ("a.hpl", hpl)])
def test_adding_a_connection(etl, name, make):
    etl.write(name, make(native("n")))
    assert [one["rule"] for one in etl.findings()] == ["missing-connection"]
    add = ["step", "connection", name, "shop", "--new", "--type", "postgresql", "--server", "db", "--database", 'a"<b']
    etl.run(*add)
    assert etl.findings() == []
    [added] = json.loads(etl.run("step", "connections", name, "--json").stdout)["connections"]
    assert [added[key] for key in ("product", "server", "port", "database")] == ["POSTGRESQL", "db", "5432", 'a"<b']
    assert "already defines" in etl.run(*add, status=1).stderr


def test_editing_a_connection_leaves_its_password_unseen(etl):
    etl.write("a.ktr", ktr(native("n"), connection=connection(**attribute("PORT_NUMBER", 1))))
    etl.write("a.hpl", hpl(native("n")))
    etl.write("metadata/rdbms/shop.json", hop_connection(username=None).replace(SECRET, "plain-secret"))
    shown = ""
    for name in ("a.ktr", "a.hpl"):
        edit = ["step", "connection", name, "shop", "--port", 2, "--user", "me"]
        for command in (edit + ["--dry-run"], edit, ["step", "connections", name], ["step", "show", name + "#n"]):
            result = etl.run(*command)
            shown += result.stdout + result.stderr
    assert SECRET[10:] not in shown and "plain-secret" not in shown
    assert etl.read("a.ktr") == ktr(native("n"), connection=connection(port=2, username="me", **attribute("PORT_NUMBER", 2)))
    assert etl.read("metadata/rdbms/shop.json") == hop_connection(port="2", username="me").replace(SECRET, "plain-secret")


def test_a_database_step_is_edited_without_its_database(etl):
    etl.write("a.ktr", ktr(native("n"), connection=connection(access="JNDI")))
    assert "may repeat" in etl.run("set", "a.ktr#n", "--object", "week_seq", status=1).stderr
    etl.run("set", "a.ktr#n", "--object", "week_seq", "--yes")
    assert etl.read("a.ktr") == ktr(native("n", sequence="week_seq"), connection=connection(access="JNDI"))


@pytest.mark.parametrize("name", ["a.ktr", "a.hpl"])
def test_the_live_next_value(etl, postgresql, name):  # noqa: F811
    schema = postgresql.new_schema()
    postgresql.sql(f'CREATE SEQUENCE {schema}.day_seq START 40; CREATE SEQUENCE {schema}."DAY_SEQ" START 7')
    day = native("n", sequence="DAY_SEQ", schema=schema.upper())
    etl.write("a.ktr", ktr(day, connection=connection(server="${HOST}", port=5432, database="postgres", username="test")))
    etl.write("a.hpl", hpl(day))
    etl.write("metadata/rdbms/shop.json",
              hop_connection(hostname="${HOST}", port="5432", databaseName="postgres", username="test"))
    launch = name + "#n", "-P", f"HOST={postgresql.folder}"
    etl.run("db", "trust", *launch, "--yes")
    assert etl.run("peek", *launch).stdout == etl.run("peek", *launch).stdout == "40\n"
    assert postgresql.sql(f"SELECT nextval('{schema.upper()}.DAY_SEQ')") == ["40"]
    assert etl.run("peek", *launch).stdout == "41\n"
