"""Real Pentaho and Hop files."""
import csv
import json
import os
import random
import re
import xml.etree.ElementTree as ET

import pytest

from projects import SANITIZED, SHARED, needs_shared, sample
from transformations import Etl, etl  # noqa: F401

pytestmark = needs_shared

CORPUS = SHARED / "corpus"
UNREADABLE = {"0066-script-javascript-truncDate.hpl": "the XML is damaged", "pdi18028.ktr": "<step>"}
FILES = sorted(path for path in CORPUS.rglob("*") if path.suffix in (".ktr", ".hpl") and path.name not in UNREADABLE)
SAMPLE = sample(FILES, 6)
KINDS = {"counter": "counter", "database": "native", "fields-change": "group", "group-line-number": "group"}


def find(name):
    return next(CORPUS.rglob(name))


def copy(etl, path):
    name = "job" + path.suffix
    etl.write(name, path.read_bytes())
    return name


def test_every_file_lists_as_expected(etl):
    with open(CORPUS / "expected.tsv", newline="") as table:
        rows = [row for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE) if row["format"] != "clover"]
    expected = [(row["file"], row["id_or_step"], row["name_or_value"] or None, KINDS[row["kind"]],
                 *(None if row["kind"] == "database" else row[key].replace("${PARAM_START_VALUE}", "7") or None
                   for key in ("start", "step", "max"))) for row in rows]
    listed = [(one["file"], one["id"], one["name"], one["kind"], one["start"], one["step"], one["max"])
              for one in etl.list("--project", CORPUS, "-P", "PARAM_START_VALUE=7", *FILES)]
    assert len(expected) == 75
    assert sorted(listed, key=lambda row: row[0]) == sorted(expected, key=lambda row: row[0])


@pytest.mark.parametrize("name", UNREADABLE)
def test_unreadable_files_say_why(etl, name):
    assert UNREADABLE[name] in etl.run("list", find(name), status=1).stderr


def test_every_file_draws(etl):
    for path in SAMPLE:
        etl.run("draw", path, "-o", etl / "out.svg")
        assert ET.parse(etl / "out.svg").getroot().tag.endswith("svg"), path
        root = ET.parse(path).getroot()
        nodes = json.loads(etl.run("nodes", "--json", path).stdout)["nodes"]
        assert [node["id"] for node in nodes] == [one.findtext("name") for one in root if one.tag in ("step", "transform")]


def test_a_small_edit_makes_a_small_diff(etl):
    """Scenario 9."""
    edited = 0
    for path in SAMPLE:
        name = copy(etl, path)
        for ordinal, one in enumerate(etl.list(name), 1):
            if one["start"] is None:
                continue
            before = (etl / name).read_bytes()
            etl.run("set", f"{name}#@{ordinal}", "--start", one["start"])
            assert (etl / name).read_bytes() == before
            etl.run("set", f"{name}#@{ordinal}", "--start", "777777")
            after = (etl / name).read_bytes()
            assert re.subn(rb"(<start(?:_at)?>)777777<", rb"\g<1>%s<" % one["start"].encode(), after) == (before, 1), path
            etl.write(name, before)
            edited += 1
    assert edited >= (5 if SANITIZED else 70)


def test_inserting_and_removing_a_counter_gives_every_byte_back(etl):
    choose = random.Random(7).choice
    for path in SAMPLE:
        name = copy(etl, path)
        edges = json.loads(etl.run("edges", "--json", name).stdout)["edges"]
        if not edges:
            continue
        etl.run("attach", name, "--edge", choose(edges)["id"], "--field", "fresh_key")
        assert len(etl.hops(name)) == len(edges) + 1
        etl.run("remove", name + "#fresh_key")
        assert (etl / name).read_bytes() == path.read_bytes(), path


def test_renaming_a_step_leaves_fields_of_its_name(etl):
    allowed = re.compile(r"<(name|from|to|main|input_step|output_step|send_\w+_to|\w+_target_\w+)>Fresh name</\1>")
    for path in SAMPLE:
        name = copy(etl, path)
        for one in etl.list(name)[:1]:
            hops = [hop.replace("/", ">") for hop in etl.hops(name)]
            etl.run("set", name + "#@1", "--step-name", "Fresh name")
            assert etl.list(name)[0] == {**one, "id": "Fresh name", "problem": etl.list(name)[0]["problem"]}
            assert [hop.replace("/", ">").replace("Fresh name", one["id"].replace("/", ">")) for hop in etl.hops(name)] == hops
            added = [new for old, new in zip(path.read_text().splitlines(), etl.read(name).splitlines()) if new != old]
            assert all(allowed.search(line) for line in added), (path, added)
            assert etl.read(name).count("<name>Fresh name<") <= 1 + etl.read(name).count("<type>Block"), path


def test_only_deliberate_sharing_is_found(etl):
    """Scenario 5: in the whole corpus, sharing is shown but is no warning."""
    report = json.loads(etl.run("check", "--json", "--project", CORPUS, *FILES).stdout)["findings"]
    assert sorted((os.path.basename(one["file"]), one["rule"], one["severity"]) for one in report) == [
        ("0001-add-sequence-copy-safe-child.hpl", "unresolved-parameter", "warning"),
        ("0018-add-sequence.hpl", "unresolved-parameter", "warning"),
        ("Add sequence - specify a common counter.ktr", "shared-counter", "note"),
        ("Add sequence - specify a common counter.ktr", "shared-counter", "note")]


def test_counters_belong_to_one_run(etl):
    """Scenario 6."""
    ref = copy(etl, find("0001-add-sequence-copy-safe-child.hpl")) + "#Add sequence"
    for start in (1, 500, 1):
        assert etl.next(ref, 2, "-P", f"PARAM_START_VALUE={start}") == [start, start + 1]
    result = etl.run("next", ref, status=1)
    assert result.stdout == "" and "PARAM_START_VALUE" in result.stderr


def test_copies_share_one_counter(etl):
    """Scenario 7."""
    ref = copy(etl, find("0001-add-sequence-copies.hpl")) + "#@1"
    assert "10 copies share one counter" in etl.run("step", "show", ref).stdout
    assert etl.next(ref, 1000) == list(range(1, 1001))
