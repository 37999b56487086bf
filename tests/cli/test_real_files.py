"""The engine-checked cases and the corpus: listing, and moving definitions out and in."""
import csv
import json
import re
import xml.etree.ElementTree as ElementTree

import pytest

from projects import SHARED, Project, needs_shared

pytestmark = needs_shared

CASES = sorted(path.parent.name for path in SHARED.glob("clover-cases/*/expected.json")) or ["absent"]
JOBS = sorted(str(path.relative_to(SHARED / "corpus")) for path in SHARED.glob("corpus/clover/**/*")
              if path.suffix in (".grf", ".sgrf", ".jbf")) or ["absent"]
DEFINITION = ["id", "name", "linked", "persistent", "start", "step", "cached", "state_file"]

# Which sequences we flag although the engine accepts them.
FLAGGED = {"05": ["Sequence2"], "12": ["Sequence0", "Sequence1", "Sequence2"], "14": ["Sequence1"],
           "13": ["Sequence0", "Sequence1", "Sequence2"], "21": ["Sequence3"], "22": ["Sequence0"]}
CAUSES = {"24": "RANDOM_SEQUENCE", "25": "seq/x.seq", "26": "seq/gone.cfg", "27": "cached",
          "28": "NOT_DEFINED_ANYWHERE", "29": "cycle", "30": "absent"}


@pytest.mark.parametrize("case", CASES)
def test_case_lists_as_the_engine_resolved_it(case):
    project = Project(SHARED / "clover-cases" / case)
    expected = json.loads(project.read("expected.json"))
    listed = project.list("graph/main.grf")
    if "error" in expected:
        assert CAUSES[case[:2]] in listed[0]["problem"]
        return
    assert [row["id"] for row in listed if row["problem"]] == FLAGGED.get(case[:2], [])
    live = list({row["id"]: row for row in listed}.values())
    assert ([[row[key] for key in DEFINITION + ["next"]] for row in live]
            == [[row[key] for key in DEFINITION] + row["values"][:1] for row in expected["sequences"]])


def expected_rows(job):
    with open(SHARED / "corpus/expected.tsv", newline="") as table:
        return [row for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE) if row["file"] == job]


@pytest.mark.parametrize("job", JOBS)
def test_corpus_job_matches_the_table(job):
    listed = Project(SHARED / "corpus").list(job)
    assert ([[row[key] for key in DEFINITION + ["problem"]] for row in listed]
            == [[row["id_or_step"], row["name_or_value"], False, row["kind"] == "SIMPLE_SEQUENCE", row["start"],
                 row["step"], row["cached"] if row["state_file"] else None,
                 row["state_file"].replace("${SEQ_DIR}", "seq") or None, None] for row in expected_rows(job)])


def test_corpus_graphs_come_back_byte_for_byte(tmp_path):
    corpus = Project.copy(SHARED / "corpus/clover", tmp_path / "corpus")
    listed = corpus.list()
    assert len(listed) == 16
    for row in listed:
        original, ref = corpus.read(row["file"]), f"{row['file']}#{row['id']}"
        corpus.run("externalize", ref)
        changed = set(corpus.read(row["file"]).splitlines()) - set(original.splitlines())
        assert len(changed) == 1 and re.fullmatch(rf'<Sequence id="{row["id"]}" seqConfig="\S+" type="\w+"/>',
                                                  changed.pop())
        corpus.run("internalize", ref)
        assert corpus.read(row["file"]) == original


def around_elements(data):
    """The text between the <Sequence> elements, and their attributes."""
    text = data.decode("utf-16" if data.startswith(b"\xff\xfe") else "latin-1")
    between = re.split(r"""<Sequence\s(?:[^>"']|"[^"]*"|'[^']*')*?(?:/>|></Sequence\s*>)""", text)
    return between, [element.attrib for element in ElementTree.fromstring(data).iter("Sequence")]


@pytest.mark.parametrize("case", CASES)
def test_case_definitions_survive_moving(case, tmp_path):
    project = Project.copy(SHARED / "clover-cases" / case, tmp_path / case)
    listed = project.list("graph/main.grf")
    for place, row in enumerate(listed):
        between, attributes = around_elements((project / "graph/main.grf").read_bytes())
        moves = ["internalize", "externalize"] if row["linked"] else ["externalize", "internalize"]
        for move in moves:
            before = project.files()
            if project.run(move, f"graph/main.grf#@{place + 1}", status=None).returncode != 0:
                assert row["problem"] and project.files() == before
                break
            now = project.list("graph/main.grf")[place]
            assert all(now[key] == row[key] or (key, row[key] or "") == ("name", now[key] or "")
                       for key in DEFINITION + ["next"] if key != "linked")
        now_between, now_attributes = around_elements((project / "graph/main.grf").read_bytes())
        assert now_between == between
        if not row["linked"]:
            kept = {key: value for key, value in attributes[place].items() if not re.match("(?i)m(in|ax)_", value)}
            assert kept.items() <= now_attributes[place].items()
