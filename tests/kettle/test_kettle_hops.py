"""Hops, and whatever else names a step, through renames, insertions and removals."""
import pytest

from transformations import counter, etl, hpl, ktr, step  # noqa: F401

# The type of a neighbour, and its settings for a step's name.
SENDERS = [
    ("FilterRows", lambda name: {"send_true_to": name, "compare": {"condition": {"leftvalue": "x"}}}),
    ("SwitchCase", lambda name: {"fieldname": "x", "cases": {"case": {"value": "x", "target_step": name}}}),
    ("Mapping", lambda name: {"mappings": {"output": {"mapping": {"input_step": "x", "output_step": name}}}}),
    ("PipelineExecutor", lambda name: {"result_rows_target_transform": name})]
READERS = [
    ("StreamLookup", lambda name: {"from": name, "lookup": {"key": {"name": "x"}}}),
    ("MergeJoin", lambda name: {"step1": name, "keys_1": {"key": "x"}}),
    ("Append", lambda name: {"tail_name": name}), ("TableInput", lambda name: {"lookup": name}),
    ("Mapping", lambda name: {"mappings": {"input": {"mapping": {"input_step": name, "output_step": "x"}}}}),
    ("SomePlugin", lambda name: {"infoStepName": name, "stepnamefield": "x"})]


def around(neighbour, middle, is_sender):
    type, settings = neighbour
    other = step("other", type, **settings(middle["name"]))
    return ktr(other, middle) if is_sender else ktr(middle, other)


every_neighbour = pytest.mark.parametrize(
    "neighbour, is_sender", [(one, True) for one in SENDERS] + [(one, False) for one in READERS])


@every_neighbour
def test_neighbours_follow_a_rename(etl, neighbour, is_sender):
    etl.write("a.ktr", around(neighbour, counter("x", "x"), is_sender))
    etl.run("set", "a.ktr#x", "--step-name", "a & b")
    assert etl.read("a.ktr") == around(neighbour, counter("a & b", "x"), is_sender)


@every_neighbour
def test_neighbours_follow_an_insertion_and_its_removal(etl, neighbour, is_sender):
    before = around(neighbour, step("x"), is_sender)
    first, last = ("other", "x") if is_sender else ("x", "other")
    etl.write("a.ktr", before)
    etl.run("attach", "a.ktr", "--edge", f"{first} -> {last}", "--field", "id")
    assert etl.hops("a.ktr") == [f"{first}>Add sequence", f"Add sequence>{last}"]
    assert list(etl.step("a.ktr", "other").itertext()).count("Add sequence") == 1
    etl.run("remove", "a.ktr#id")
    assert etl.read("a.ktr") == before


def mentions(name):
    return ktr(step("in"), counter(name), step("wait", "BlockUntilStepsFinish", steps={"step": {"name": name}}),
               hops=[f"in>{name}"], step_error_handling={"error": {"source_step": "in", "target_step": name}},
               info={"log": {"trans-log-table": {"field": {"id": "LINES_READ", "subject": name}}}})


def test_mentions_follow_a_rename_and_stop_a_removal(etl):
    etl.write("a.ktr", mentions("n"))
    assert "names “n”" in etl.run("remove", "a.ktr#n", "--yes", status=1).stderr
    etl.run("set", "a.ktr#n", "--step-name", "m")
    assert etl.read("a.ktr") == mentions("m")


def test_an_error_hop_stays_one(etl):
    etl.write("a.hpl", hpl(step("in"), step("bad"),
                           transform_error_handling={"error": {"source_transform": "in", "target_transform": "bad"}}))
    etl.run("attach", "a.hpl", "--edge", "in -> bad", "--field", "id")
    assert etl.xml("a.hpl").findtext("transform_error_handling/error/target_transform") == "Add sequence"


def test_hops_name_steps_in_any_letter_case(etl):
    etl.write("a.ktr", ktr(step("in"), counter("Zähler"), hops=["IN>ZÄHLER", "zähler>gone"]))
    etl.run("set", "a.ktr#Zähler", "--step-name", "n")
    assert etl.hops("a.ktr") == ["IN>n", "n>gone"]


def injector(template, target):
    mapping = {"target_transform_name": target, "source_transform": "n", "source_field": "n"}
    return hpl(step("n"), step("inject", "MetaInject", filename=template, mappings={"mapping": mapping}))


def test_injections_from_other_files_follow_a_rename(etl):
    templates = {"a.hpl": "${PROJECT_HOME}/sub/child.hpl", "sub/b.hpl": "${Internal.Entry.Current.Folder}/child.hpl"}
    etl.write("sub/child.hpl", hpl(counter("n")))
    etl.write("other.hpl", injector("${PROJECT_HOME}/child.hpl", "n"))
    for name, template in templates.items():
        etl.write(name, injector(template, "n"))
    assert "injects settings" in etl.run("remove", "sub/child.hpl#n", status=1).stderr
    etl.write("unsure.hpl", injector("${UNKNOWN}/child.hpl", "n"))
    assert "unsure.hpl may inject" in etl.run("set", "sub/child.hpl#n", "--step-name", "m", status=1).stderr
    etl.run("set", "sub/child.hpl#n", "--step-name", "m", "--yes")
    assert etl.read("unsure.hpl") == injector("${UNKNOWN}/child.hpl", "n")
    assert all(etl.read(name) == injector(template, "m") for name, template in templates.items())
    assert etl.read("other.hpl") == injector("${PROJECT_HOME}/child.hpl", "n")


def wired(hops):
    return ktr(*map(step, "abcd"), counter("n", distribute="N"), counter("m", "other"), hops=hops)


@pytest.mark.parametrize("before, after", [
    (["a>n", "b>n", "n>c"], ["a>c", "b>c"]), (["a>n", "n>b", "n/c"], ["a>b", "a/c"]), (["a>n", "n/b"], ["a/b"]),
    (["a/n", "n>b"], ["a/b"]), (["a>b", "b>n"], ["a>b"]), (["n>a", "n>b"], [])])
def test_removal_joins_hops(etl, before, after):
    etl.write("a.ktr", wired(before))
    etl.run("remove", "a.ktr#n")
    assert etl.hops("a.ktr") == after
    assert etl.step("a.ktr", "a").findtext("distribute") == ("N" if after == ["a>b", "a/c"] else "Y")


@pytest.mark.parametrize("hops, steps", [
    (["a>n", "b>n", "n>c", "n>d"], "n"), (["a>n", "a>d", "n>b", "n>c"], "n"), (["a>n", "n>b", "a>b"], "n"),
    (["a>n", "n>m", "m>b"], "nm"), (["a>n", "a>m", "n>b", "m>b"], "nm")])
def test_removal_never_reroutes_rows(etl, hops, steps):
    etl.write("a.ktr", wired(hops))
    etl.run("remove", *(f"a.ktr#{name}" for name in steps), "--yes", status=1)
    assert etl.read("a.ktr") == wired(hops)


def test_a_disabled_hop_stays_disabled(etl):
    etl.write("a.hpl", hpl(step("a"), step("b"), hops=["a/b"]))
    etl.run("attach", "a.hpl", "--edge", "a -> b", "--field", "id", "--start", 10, "--max", 11)
    assert etl.hops("a.hpl") == ["a/Add sequence", "Add sequence/b"]
    assert etl.next("a.hpl#id") == [10, 11, 10]
