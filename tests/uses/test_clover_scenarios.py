"""Troubles that users of Clover projects have met, and the real graphs of the corpus."""
import csv
import fcntl
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from nodes import draw, findings, node, uses
from projects import SHARED, Project, graph, internal, link, needs_shared

JOB = "graph/a.grf"


@pytest.fixture
def corpus(tmp_path):
    return Project.copy(SHARED / "corpus/clover", tmp_path / "clover")


def test_moving_a_definition_keeps_its_numbers(project):
    project.write(JOB, graph(internal("orders", start=10, step=5, file=False)))
    for command in ("peek", "externalize", "internalize"):
        project.run(command, JOB)
        assert project.run("next", JOB, "-n", 3).stdout == "10\n15\n20\n"
        assert [(row["id"], row["name"]) for row in project.list(JOB)] == [("Sequence0", "orders")]


def test_broken_link(project):
    project.write(JOB, graph(link("orders"), internal("other", id="Sequence1"), phase=node(draw("orders"))))
    problem = project.list(JOB)[0]["problem"]
    assert "${SEQ_DIR}/orders.cfg" in problem and "seq/orders.cfg" in problem
    assert [f["rule"] for f in findings(project, JOB, status=1) if f["severity"] == "error"] == ["missing-config"]
    project.run("set", JOB + "#other", "--step", 2)
    assert link("orders") in project.read(JOB)


@needs_shared
def test_one_state_file_and_several_users(corpus):
    project = Project(corpus / "engine/ExtExamples")
    jobs = [f"graph/graphDBExecute{name}.grf" for name in ("Derby", "Postgre")]
    resets = [f for f in findings(project) if f["rule"] == "shared-reset"]
    assert [f["file"] for f in resets] == jobs
    assert all(f"{f['file']} resets seq/seq.txt" in f["message"] and ", ".join(jobs) in f["message"] for f in resets)
    with ThreadPoolExecutor() as pool:
        drawn = pool.map(lambda job: project.run("next", job, "-n", 1000).stdout, jobs)
    assert len(set("".join(drawn).split())) == 2000


def test_state_file_in_use_or_damaged(project):
    project.write(JOB, graph(internal("orders", start=4242), phase=node(draw("orders"))))
    project.set_state("seq/orders.seq", 5000)
    with open(project / "seq/orders.seq", "r+b") as state:
        fcntl.lockf(state, fcntl.LOCK_EX)
        busy = project.run("reset", JOB, "--yes", status=3).stderr
        assert findings(project) == []
    assert project.state("seq/orders.seq") == 5000
    project.write("seq/orders.seq", b"abc")
    damaged = project.run("peek", JOB, status=1)
    assert "seq/orders.seq" in busy and "seq/orders.seq" in damaged.stderr and busy != damaged.stderr
    assert damaged.stdout == "" and project.list(JOB)[0]["next"] is None and project.read("seq/orders.seq") == "abc"


def test_running_out(project):
    project.write(JOB, graph(internal("orders"), phase=node(draw("orders", ""))))
    project.set_state("seq/orders.seq", 2_100_000_000)
    [finding] = findings(project, "--expect-rows", 50_000_000)
    assert finding["rule"] == "integer-overflow" and "47483648" in finding["message"] and "negative" in finding["message"]


def test_next_value_and_reset(project):
    project.write(JOB, graph(internal("orders")))
    project.run("next", JOB, "-n", 5)
    assert project.run("peek", JOB).stdout == "6\n"
    assert "repeat" in project.run("reset", JOB, "--to", 5, status=1).stderr
    project.run("reset", JOB, "--to", 5, "--yes")
    assert project.run("next", JOB).stdout == "5\n"
    result = project.run("reset", JOB, "--yes")
    assert "6" in result.stdout + result.stderr and project.run("next", JOB).stdout == "1\n"


def test_large_numbers(project):
    project.write(JOB, graph(internal("orders")))
    for value in (3000000000, 9007199254740993):
        project.run("reset", JOB, "--to", value, "--yes")
        assert project.state("seq/orders.seq") == value and project.list(JOB)[0]["next"] == str(value)
    assert project.run("reset", JOB, "--to", 2**63, "--yes", status=None).returncode != 0
    assert project.state("seq/orders.seq") == 9007199254740993


def corpus_sequences():
    with open(SHARED / "corpus/expected.tsv") as table:
        return [(row["file"].removeprefix("clover/"), row["id_or_step"], row["name_or_value"])
                for row in csv.DictReader(table, delimiter="\t") if row["format"] == "clover"]


@needs_shared
def test_corpus_uses(corpus):
    """No use there is commented out, so a plain search for the name's calls and the id gives the truth."""
    for file, id, name in corpus_sequences():
        lines = corpus.read(file).split("\n")
        expected = [number for number, line in enumerate(lines, 1)
                    if re.search(rf"sequence\({name}\)|\b{id}\b", line) and not line.startswith("<Sequence ")]
        assert [use["line"] for use in uses(corpus, f"{file}#{id}")["uses"]] == expected, file


@needs_shared
def test_corpus_findings(corpus):
    assert [(f["file"].split("/")[-1], f["line"], f["rule"]) for f in findings(corpus, status=0)] == [
        ("SOAP_EXAMPLE.grf", 68, "reset-in-code"),
        ("A12_XMLExtractTransactionsFamily.grf", 11, "unused"),
        *((f"graphDBExecute{name}.grf", *place) for name, line in (("Derby", 75), ("Postgre", 94))
          for place in ((26, "shared-state"), (line, "lifecycle-use"), (line, "shared-reset"), (line, "reset-in-code"))),
    ]


@needs_shared
def test_corpus_renames_there_and_back(corpus):
    before = corpus.files()
    for file, id, name in corpus_sequences():
        if name != "id":
            count = len(uses(corpus, f"{file}#{id}")["uses"])
            corpus.run("rename", f"{file}#{id}", "renamed", "--yes")
            assert len(uses(corpus, f"{file}#{id}")["uses"]) == count
            corpus.run("rename", f"{file}#{id}", name, "--yes")
    assert corpus.files() == before
