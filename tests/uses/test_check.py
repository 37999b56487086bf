"""seqctl check: each rule, the outputs, acceptances and fixes."""
import json
import os
import shutil
import subprocess

import pytest

from nodes import ctl, draw, findings, line_of, node, rules
from projects import SEQCTL, config, graph, internal, link

JOB = "graph/a.grf"
USE = node(draw("orders"))
RESET = node(ctl("sequence(orders).reset();"), id="RESET")


def test_a_sound_project_is_silent_and_untouched(project):
    project.write("seq/ids.cfg", config("ids"))
    project.write("conn/db.cfg", "dbURL=jdbc\\:postgresql\\://localhost/shop\nname=db\n")
    project.write(JOB, graph(internal("orders"), link("ids", id="Sequence1"), phase=USE + node(draw("ids"), id="M")))
    before = project.files()
    assert project.run("check", ".", "--fail-on", "note").stdout == ""
    assert project.files() == before


@pytest.mark.parametrize("rule, severity, sequences, phase, files", [
    ("invalid-definition", "error", [internal("orders", step=0)], USE, {}),
    ("invalid-definition", "error", [internal("orders", start="1e3")], USE, {}),
    ("missing-config", "error", [link("orders")], USE, {}),
    ("corrupt-state", "error", [internal("orders")], USE, {"seq/orders.seq": b"abc"}),
    ("link-type-mismatch", "error", [link("orders", persistent=False)], USE, {"seq/orders.cfg": config("orders")}),
    ("undefined-sequence", "error", [], USE, {}),
    ("undefined-sequence", "error", [], node('<Mapping sequenceId="Sequence0"/>'), {}),
    ("unresolved-parameter", "warning", [internal("orders", start="${FIRST}")], USE, {}),
    ("lifecycle-use", "warning", [internal("orders")], node(ctl("sequence(orders, long).next();", "preExecute")), {}),
    ("integer-overflow", "warning", [internal("orders", start=1717986918)], node(draw("orders", "")), {}),
    ("integer-overflow", "warning", [internal("orders", start=-2000000000, step=-1)], node(draw("orders", "")), {}),
    ("integer-overflow", "error", [internal("orders", start=2147483648)], node(draw("orders", "")), {}),
    ("not-portable", "warning", ['<Property name="MINE" value="seq"/>', link("orders")], USE,
     {"seq/orders.cfg": config("orders", file="${MINE}/orders.seq")}),
    ("reset-in-code", "note", [internal("orders")], RESET, {}),
    ("unused", "note", [internal("orders")], "", {}),
    ("unused", "note", [internal("orders")], node(draw("orders"), enabled="disabled"), {}),
    ("unused", "note", [], "", {"seq/orders.cfg": config("orders")}),
])
def test_rule(project, rule, severity, sequences, phase, files):
    for name, content in {JOB: graph(*sequences, phase=phase), **files}.items():
        project.write(name, content)
    found = findings(project, status=int(severity == "error"))
    assert [(finding["rule"], finding["severity"]) for finding in found] == [(rule, severity)]
    project.run("check", "--fail-on", "warning", status=int(severity != "note"))


@pytest.mark.parametrize("sequences, phase", [
    ([internal("orders", start=1717986917)], node(draw("orders", ""))),
    ([internal("orders", start=3000000000)], USE),
    ([internal("orders", file=False)], RESET),
    ([], node(draw("orders"), enabled="disabled") + node(ctl("// sequence(orders).next();"), id="M")),
    ([internal("id", file=False), internal("id", id="Sequence1", file=False)],
     node(id="A", counter="Sequence0") + node(id="B", counter="Sequence1")),
])
def test_near_misses(project, sequences, phase):
    project.write(JOB, graph(*sequences, phase=phase))
    assert rules(project) == []


def test_duplicates(project):
    project.write(JOB, graph(internal("old"), internal("orders"), phase=USE))
    assert rules(project) == ["duplicate-id", "unused"]
    project.write(JOB, graph(internal("orders", file=False), internal("orders", id="Sequence1"), phase=USE))
    assert rules(project) == ["duplicate-name", "unused"]


def test_overflow_follows_the_state_file_and_the_expected_rows(project):
    project.write(JOB, graph(internal("orders"), phase=node(draw("orders", ""))))
    project.set_state("seq/orders.seq", 1_000_000_000)
    assert rules(project, "--expect-rows", 1_147_483_648) == []
    assert rules(project, "--expect-rows", 1_147_483_649) == ["integer-overflow"]


def test_one_file_consults_the_whole_project(project):
    project.write(JOB, graph(internal("orders"), phase=RESET))
    project.write("graph/b.grf", graph(internal("orders", step=-1, file="seq/../seq/orders.seq"), phase=USE))
    found = findings(project, JOB)
    assert {finding["file"] for finding in found} == {JOB}
    assert sorted(f["rule"] for f in found) == ["conflicting-steps", "reset-in-code", "shared-reset", "shared-state"]
    project.write("graph/b.grf", graph(internal("orders")))
    assert rules(project, JOB) == ["reset-in-code", "shared-state"]


def test_a_code_file_stands_for_its_graphs(project):
    project.write("trans/n.ctl", draw("orders"))
    project.write(JOB, graph(phase=node(transformURL="trans/n.ctl") + node(id="M", transformURL="trans/n.ctl")))
    assert project.run("check", "trans/n.ctl", status=1).stdout == (
        "trans/n.ctl:3: error: graph/a.grf has no sequence named “orders”. Create or link it, or correct the name."
        " [undefined-sequence]\n")
    assert "gone.grf" in project.run("check", "graph/gone.grf", status=1).stderr


@pytest.mark.skipif(not shutil.which("git"), reason="git is absent")
def test_tracked_state(project):
    project.write(JOB, graph(internal("orders", file="seq/a [b]*.seq"), phase=USE))
    project.set_state("seq/a [b]*.seq", 7)
    for command in (["init", "-q", ".."], ["config", "core.fsmonitor", f"touch {project / 'ran'}"]):
        subprocess.run(["git", *command], cwd=project.root, check=True)
    assert rules(project) == []
    subprocess.run(["git", "-c", "core.fsmonitor=", "add", "seq"], cwd=project.root, check=True)
    assert rules(project) == ["tracked-state"]
    assert not (project / "ran").exists()


def test_the_scan_goes_on_and_visits_each_file_once(project, tmp_path):
    project.write("graph/0.grf", "<Graph>\n<Global>\n</Graph>")
    os.mkfifo(project / "graph/1.grf")
    project.write(JOB, graph(internal("orders")))
    project.write(".old/a.grf", "<")
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/z.grf").write_text(graph(internal("z", file=False)))
    for name, target in {"graph/loop": ".", "graph/up": "../..", "again": "graph", "graph/alias.grf": "a.grf",
                         "graph/self": "self", "more": "../outside"}.items():
        (project / name).symlink_to(target)
    assert [(f["file"], f["line"] if f["file"] == "graph/0.grf" else 0, f["rule"]) for f in findings(project)] == [
        ("graph/0.grf", 3, "unreadable-file"), ("graph/1.grf", 0, "unreadable-file"), (JOB, 0, "unused"),
        ("more/z.grf", 0, "unused")]


def test_folders_that_the_scan_knows_by_another_path_or_not_at_all(project, tmp_path):
    project.write(JOB, graph(internal("orders")))
    project.write(".old/b.grf", graph(phase=USE))
    (tmp_path / "alias").symlink_to(project.root)
    assert rules(project, project / "graph", "--project", tmp_path / "alias") == ["unused"]
    assert rules(project, ".old") == ["undefined-sequence"]


def test_sarif(project):
    project.write("graph/a b.grf", graph(phase=USE))
    report = json.loads(project.run("check", "--sarif", status=1).stdout)
    [run] = report["runs"]
    [result] = run["results"]
    assert report["version"] == "2.1.0" and run["originalUriBaseIds"]["PROJECT"]["uri"] == project.root.as_uri() + "/"
    assert [rule["id"] for rule in run["tool"]["driver"]["rules"]] == [result["ruleId"]] == ["undefined-sequence"]
    assert result["level"] == "error" and "orders" in result["message"]["text"]
    assert result["locations"] == [{"physicalLocation": {
        "artifactLocation": {"uri": "graph/a%20b.grf", "uriBaseId": "PROJECT"},
        "region": {"startLine": line_of(project, "graph/a b.grf", "sequence(")}}}]


def test_accepting(project):
    job = "graph/[é] #1.grf"
    text = graph(internal("orders", start=2000000000), phase=node(draw("orders", "")))
    project.write(job, text)
    project.run("accept", "integer-overflow", job + "#orders", "--reason", " ", status=1)
    project.run("accept", "unused", job, "--reason", "Why not", status=1)
    project.run("accept", "integer-overflow", job + "#orders", "--reason", "Retired in May\n[x]")
    project.write(job, text.replace("<Global>", "<Global>\n\n"))
    assert findings(project, "--fail-on", "note", status=0) == []
    assert [f["accepted"] for f in findings(project, "--show-accepted")] == ["Retired in May [x]"]

    project.set_state("seq/orders.seq", 2**31)
    assert [f["severity"] for f in findings(project, status=1)] == ["error"]
    project.set_state("seq/orders.seq", 2000000000)
    project.run("accept", "integer-overflow", job, "--revoke")
    assert rules(project) == ["integer-overflow"]


def test_fixes(project):
    project.write("seq/orders.cfg", config("orders", file=str(project / "seq/orders.seq")))
    project.set_state("seq/orders.seq", 500)
    project.write(JOB, graph(link("orders", persistent=False), internal("old", id="Sequence1"), phase=USE))
    found = findings(project)
    assert sorted(f["rule"] for f in found) == ["link-type-mismatch", "not-portable", "unused"]
    for finding in found:
        project.run("fix", finding["rule"], finding["subject"])
    assert rules(project) == []
    assert project.read(JOB) == graph(link("orders"), phase=USE)
    assert project.read("seq/orders.cfg") == config("orders")
    assert project.run("peek", JOB).stdout == "500\n"

    project.write(JOB, graph(phase=USE))
    assert "no safe" in project.run("fix", "undefined-sequence", JOB, status=1).stderr


def test_risks(project):
    project.write("seq/orders.cfg", config("orders", cached=100))
    project.write(JOB, graph(link("orders"), internal("line", id="Sequence1", file=False), phase=node(draw("orders", ""))))
    project.write("graph/b.grf", graph(internal("orders"), phase=RESET))
    report = json.loads(project.run("risks", JOB + "#orders", "--json").stdout)
    assert [ref.split("#")[0] for ref in report["links"] + report["sharers"]] == [JOB, "graph/b.grf"]
    causes = ["resets it at graph/b.grf:", "until then: 2147483647", "also serves graph/b.grf", "up to 99", "cluster"]
    assert len(report["risks"]) == len(causes) and all(c in risk for c, risk in zip(causes, report["risks"]))
    assert "each run" in project.run("risks", JOB + "#line").stdout


def test_leftovers(project):
    project.write(JOB, graph(internal("orders"), internal("late", id="Sequence1", file="${AT_LAUNCH}/late.seq")))
    project.write("seq/spare.cfg", config("spare"))
    for name in ("seq/orders.seq", "seq/spare.seq", "seq/late.seq", "seq/old.dat", "old.seq", "data/eight.csv"):
        project.set_state(name, 5)
    project.write("seq/readme.txt", "Never commit these")
    assert json.loads(project.run("leftovers", "--json").stdout) == {
        "configs": ["seq/spare.cfg"], "state_files": ["old.seq", "seq/old.dat"]}


def test_the_table_is_safe_in_a_spreadsheet(project):
    project.write(JOB, graph(internal("orders", start=9007199254740993, step=-1),
                             internal("=1+&quot;a&quot;,b", id="Sequence1", file=False), phase=USE))
    header, orders, formula = project.run("list", ".", "--csv").stdout.splitlines()
    row = dict(zip(header.split(","), orders.split(",")))
    assert (row["next"], row["step"], row["uses"], row["state_file"]) == ("9007199254740993", "-1", "1", "seq/orders.seq")
    assert ',"\'=1+""a"",b",' in formula


def test_many_files_are_checked_as_each_is_alone(project):
    names = [f"graph/job{number:02}.grf" for number in range(67)]
    for name in names:
        project.write(name, graph(internal("orders"), internal("idle", id="Sequence1", file=False), phase=RESET))
    found = findings(project)
    alone = json.loads(project.run("check", "--json", names[0], status=None).stdout)["findings"]
    assert {"unused", "shared-state", "reset-in-code"} <= {finding["rule"] for finding in alone}
    assert [(f["file"], f["rule"]) for f in found] == [(name, f["rule"]) for name in names for f in alone]


@pytest.mark.parametrize("options", [(), ("--context", "live")])
def test_a_state_file_of_another_context_is_no_leftover(project, options):
    project.write(JOB, graph(internal("orders")))
    project.run("context", "add", "live", "--override", "SEQ_DIR=live")
    for name in ("seq/orders.seq", "live/orders.seq", "live/old.seq"):
        project.set_state(name, 5)
    assert json.loads(project.run("leftovers", "--json", *options).stdout)["state_files"] == ["live/old.seq"]


def test_a_folder_that_may_not_be_read_is_not_taken_for_empty(project):
    project.write("seq/orders.cfg", config("orders"))
    closed = project.write("graph/closed/a.grf", graph(link("orders"))).parent
    closed.chmod(0)
    # Root reads everything, unless it gives that up.
    plain = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    told = [subprocess.run([*plain, SEQCTL, *line.split()], cwd=project.root, stdin=subprocess.DEVNULL, text=True,
                           stdout=subprocess.PIPE, stderr=subprocess.STDOUT) for line in ("check", "rename orders ids")]
    closed.chmod(0o755)
    if told[0].stdout.startswith("setpriv"):
        pytest.skip("root cannot give up its rights here")
    assert [(each.returncode, "graph/closed" in each.stdout) for each in told] == [(1, True)] * 2


@pytest.mark.parametrize("named, on_disk", [("Orders", "orders"), ("\u00e9", "e\u0301")])
def test_misspelled_state(project, named, on_disk):
    project.write(JOB, graph(internal("orders", file=f"seq/{named}.seq"), phase=USE))
    project.set_state(f"seq/{on_disk}.seq", 5)
    assert "[misspelled-state]" in project.run("check", status=1).stdout
    project.set_state(f"seq/{named}.seq", 5)
    assert findings(project) == []


def test_damaged_settings(project):
    project.write(JOB, graph())
    project.write("seqedit.conf", "junk\n")
    assert project.run("check", status=1).stdout.startswith("seqedit.conf:1: error: ")


def test_a_fault_in_the_definition_comes_before_the_folder_that_it_hides(project):
    project.write("a.prm", "SEQ_DIR=séq\n")
    project.write(JOB, graph(internal("orders")).replace("workspace.prm", "a.prm"))
    (project / "séq").mkdir()
    assert "UTF-8" in project.list(JOB)[0]["problem"]


@pytest.mark.parametrize("step", [1000, -1000])
def test_running_out(project, step):
    project.write(JOB, graph(internal("orders", start=9223372036854000000 * step // 1000, step=step), phase=USE))
    assert findings(project, "--expect-rows", 776) == []
    assert [finding["rule"] for finding in findings(project, "--expect-rows", 777)] == ["running-out"]
