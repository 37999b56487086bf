"""Reading, checking and editing the steps that number rows."""
import json

import pytest

from transformations import counter, etl, group_by, hpl, ktr, native, step, watching, connection  # noqa: F401

both = pytest.mark.parametrize("name, make", [("a.ktr", ktr), ("a.hpl", hpl)])


@both
@pytest.mark.parametrize("start, by, max, values", [
    (1, 1, 3, [1, 2, 3, 1, 2, 3]), (0, -1, -2, [0, -1, -2, 0]), (5, 1, 5, [5, 6, 7]), (1, 2, 4, [1, 3, 1]),
    (9007199254740993, 1, 1, [9007199254740993, 9007199254740994])])
def test_counters_cycle(etl, name, make, start, by, max, values):
    etl.write(name, make(counter("n", start=start, by=by, max=max)))
    assert etl.next(name + "#n", len(values)) == values


@pytest.mark.parametrize("broken, cause", [
    (counter("n", start=""), "“Start” is empty"), (counter("n", start=" 5"), "blanks"),
    (counter("n", max="1e9"), "not a whole number"), (counter("n", by=2**63), "64 bits"),
    (counter("n", by=0), "same number"), (counter("n", use_database="Y"), "either a counter or a database"),
    (counter("n", use_counter="true"), "either a counter or a database"),
    (watching("n", start=2**31), "silently takes 1"), (watching("n", value=None), "no name"),
    (group_by("n", all_rows="N"), "all rows")])
def test_a_broken_step_hides_no_other(etl, broken, cause):
    etl.write("a.ktr", ktr(broken, counter("sound", "other")))
    first, second = etl.list()
    assert cause in first["problem"] and "a.ktr:" in first["problem"]
    assert (second["problem"], second["next"]) == (None, "1")


def test_hop_takes_more_words_for_yes(etl):
    etl.write("a.hpl", hpl(counter("n", use_counter="True")))
    assert etl.list()[0]["problem"] is None


def test_choosing_a_source_repairs_the_flags(etl):
    etl.write("a.ktr", ktr(counter("n", use_database="Y")))
    etl.run("set", "a.ktr#n", "--kind", "counter")
    assert etl.read("a.ktr") == ktr(counter("n"))


def test_steps_with_one_name_are_told_apart(etl):
    etl.write("a.ktr", ktr(step("in"), counter("n"), counter("N", "other"), hops=["in>n"]))
    assert "also called" in etl.list()[1]["problem"]
    etl.run("set", "a.ktr#@2", "--step-name", "m")
    assert etl.hops("a.ktr") == ["in>n"] and [one["id"] for one in etl.list()] == ["n", "m"]


@both
def test_create_takes_the_tools_defaults(etl, name, make):
    etl.write(name, make(step("in")))
    etl.run("create", name, "--name", "a<&>b")
    created = etl.step(name, "Add sequence")
    assert [created.findtext(key) for key in ("type", "valuename", "use_counter", "use_database", "start_at",
                                              "increment_by", "max_value", "counter_name")] == [
        "Sequence", "a<&>b", "Y", "N", "1", "1", "999999999", ""]
    assert int(created.findtext("GUI/yloc")) > 96
    etl.run("remove", name + "#Add sequence")
    assert etl.read(name) == make(step("in"))


def test_a_new_counter_neither_shares_nor_wraps_by_accident(etl):
    etl.write("a.ktr", ktr(counter("Add sequence")))
    etl.run("create", "a.ktr", "--name", "id", "--start", 999999998)
    assert etl.next("a.ktr#Add sequence 2") == [999999998, 999999999, 1000000000]
    assert etl.findings() == []


@pytest.mark.parametrize("options, cause", [
    (["--step", 0], "same number"), (["--start", "x"], "not a whole number"), (["--step-name", "IN"], "another step"),
    (["--step-name", " "], "needs a name"), (["--file", "x.seq"], "has no “file”"), (["--kind", "group"], "cannot become"),
    (["--counter", "a\x01"], "control characters"), (["--kind", "native", "--object", "s", "--connection", "x"], "defines “x”")])
def test_a_bad_edit_changes_nothing(etl, options, cause):
    etl.write("a.ktr", ktr(step("in"), counter("n")))
    before = etl.files()
    assert cause in etl.run("set", "a.ktr#n", *options, status=1).stderr
    assert etl.files() == before


def test_a_setting_that_hop_left_out_is_inserted(etl):
    etl.write("a.hpl", hpl(counter("n", shared=None)))
    etl.run("set", "a.hpl#n", "--counter", "keys")
    assert etl.read("a.hpl").replace("    <counter_name>keys</counter_name>\n", "") == hpl(counter("n", shared=None))
    assert etl.step("a.hpl", "n").findtext("counter_name") == "keys"


@pytest.mark.parametrize("encode", [
    lambda text: text.replace("\n", "\r\n").encode(), lambda text: b"\xef\xbb\xbf" + text.encode(),
    lambda text: text.replace("UTF-8", "UTF-16").encode("utf-16"),
    lambda text: text.replace("UTF-8", "ISO-8859-1").encode("latin-1"),
    lambda text: "".join(line.strip() for line in text.splitlines()).encode()])
def test_edits_follow_the_files_habits(etl, encode):
    etl.write("Ä b.KTR", encode(ktr(step("é"), watching("n", "a"))))
    etl.run("set", "Ä b.KTR#n", "--step-name", "zähler", "--start", 5, "--keys", "a,b")
    assert (etl / "Ä b.KTR").read_bytes() == encode(ktr(step("é"), watching("zähler", "a", "b", start=5)))


@pytest.mark.parametrize("before, typed, after", [
    (["a", "b"], "a", ["a"]), ([], "a, b", ["a", "b"]), (["a"], "", []), (["a"], r"x\,y , \ z", ["x,y", " z"])])
def test_watched_fields(etl, before, typed, after):
    etl.write("a.hpl", hpl(watching("n", *before)))
    etl.run("set", "a.hpl#n", "--keys", typed)
    assert etl.read("a.hpl") == hpl(watching("n", *after))


def test_group_by_keeps_its_step(etl):
    etl.write("a.ktr", ktr(group_by("g", "region")))
    assert "has no “keys”" in etl.run("set", "a.ktr#g", "--keys", "x", status=1).stderr
    etl.run("remove", "a.ktr#g")
    assert etl.read("a.ktr") == ktr(group_by("g", "region", add_linenr="N")) and etl.list() == []
    etl.run("create", "a.ktr", "--kind", "group", "--step-name", "g", "--name", "pos")
    assert etl.read("a.ktr") == ktr(group_by("g", "region", linenr_fieldname="pos"))


def test_ids_from_a_slave_server(etl):
    etl.write("a.ktr", ktr(step("in")))
    etl.run("create", "a.ktr", "--kind", "server", "--name", "id", "--server", "master", "--object", "orders")
    created = etl.step("a.ktr", "Get ID from slave server")
    assert [created.findtext(key) for key in ("type", "slave", "seqname", "increment")] == [
        "GetSlaveSequence", "master", "orders", "10000"]
    assert [(one["kind"], one["next"], one["problem"]) for one in etl.list()] == [("server", None, None)]
    assert "“repository”" in etl.run("step", "show", "a.ktr#id").stdout
    assert "master" in etl.run("next", "a.ktr#id", status=1).stderr


@pytest.mark.parametrize("type, settings", [
    ("SelectValues", {"fields": {"field": {"name": "ID"}}}), ("TableOutput", {"specify_fields": "N"}),
    ("ScriptValueMod", {"jsScripts": {"jsScript": {"jsScript_script": "var code = 'A' + id;"}}})])
def test_later_steps_that_read_the_field_need_a_confirmation(etl, type, settings):
    etl.write("a.ktr", ktr(step("Earlier", type, **settings), counter("n"), step("id"), step("Keep", type, **settings),
                           step("Other", "ExecSQL", sql="select valid, id_2"), step("Save", "TableOutput", specify_fields="Y")))
    for command in (["rename", "a.ktr#n", "key"], ["remove", "a.ktr#n"])[:1 if type == "TableOutput" else 2]:
        assert "step “Keep” names the field “id”" in etl.run(*command, status=1).stderr
    etl.run("rename", "a.ktr#n", "key", "--yes")
    assert etl.list()[0]["name"] == "key"


def test_export(etl):
    etl.write("a.ktr", ktr(counter("n", "slot", start="${FIRST}", max=3), watching("w"), parameters={"FIRST": 2}))
    before = etl.read("a.ktr")
    etl.run("export", "a.ktr#n")
    assert etl.next("seq/slot.sequence") == [2, 3, 2] and etl.read("a.ktr") == before
    assert "only counters" in etl.run("export", "a.ktr#w", status=1).stderr


def severities(etl, *options):
    return [(one["rule"], one["severity"]) for one in etl.findings(*options)]


@both
def test_a_counter_shared_by_accident(etl, name, make):
    """Scenario 5."""
    etl.write(name, make(counter("a"), counter("b")))
    assert severities(etl) == [("shared-counter", "warning")]
    assert "“a”" in etl.findings()[0]["message"] and "“b”" in etl.findings()[0]["message"]
    assert "same numbers" in etl.run("rename", name + "#b", "key", status=1).stderr
    etl.run("set", name + "#b", "--counter", "second")
    assert severities(etl) == []
    etl.run("set", name + "#a", "--counter", "second")
    assert severities(etl) == [("shared-counter", "note")]
    assert "a: 1, 3, 5, …\n  b: 2, 4, 6, …" in etl.run("step", "show", name + "#a").stdout
    assert "same numbers" in etl.run("set", name + "#a", "--counter", "own", status=1).stderr
    assert "another start" in etl.run("set", name + "#a", "--max", 50).stderr
    assert severities(etl) == [("shared-counter", "error")]


def test_the_tools_key_counters_differently(etl):
    steps = counter("a", "x", shared="${C}"), counter("b", "y", shared="keys")
    etl.write("a.ktr", ktr(*steps, parameters={"C": "keys"}))
    etl.write("a.hpl", hpl(*steps, parameters={"C": "keys"}))
    assert [one["file"] for one in etl.findings()] == ["a.hpl"]


def test_a_step_that_does_not_run_shares_nothing(etl):
    etl.write("a.ktr", ktr(step("in"), counter("a"), counter("b", start=9), hops=["in>a", "in/b"]))
    assert [one["rule"] for one in etl.findings()] == ["unused"]


def test_running_out(etl):
    """Scenario 13."""
    etl.write("a.ktr", ktr(counter("n", max=9999999), watching("w")))
    assert severities(etl) == severities(etl, "--expect-rows", 9999999) == []
    assert severities(etl, "--expect-rows", 10000000) == [("silent-wrap", "warning")]
    told = "After 9999999 rows of a run, the numbers silently repeat from 1."
    assert told in etl.findings("--expect-rows", 50000000)[0]["message"]
    assert told in etl.run("step", "show", "a.ktr#n").stdout


def lookup(name, type="CombinationLookup", method="sequence", sequence="day_seq", inner=None):
    return step(name, type, connection="shop", sequence=sequence,
                fields={"return": {"creation_method": method}, "sequence": inner})


def test_lookups_use_database_sequences(etl):
    """Scenario 11."""
    etl.write("a.ktr", ktr(native("n", sequence="DAY_SEQ"), connection=connection()))
    etl.write("b.ktr", ktr(lookup("days"), lookup("dim", "DimensionLookup"), lookup("idle", method="tablemax"),
                           lookup("other", sequence="week_seq"), connection=connection()))
    etl.write("c.hpl", hpl(lookup("newer", sequence=None, inner="day_seq")))

    def nodes(ref):
        return sorted(use["node"] for use in json.loads(etl.run("uses", "--json", ref).stdout)["uses"])
    assert nodes("a.ktr#n") == ["days", "dim", "n"]
    assert {"days", "dim", "newer"} <= set(nodes("day_seq")) <= {"days", "dim", "newer", "n"}
