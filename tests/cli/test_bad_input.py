"""Damaged, foreign and oversized files get a message that names the cause, and nothing is lost."""
import os
import resource
import shutil
import subprocess
import tempfile

import pytest

from oversized import CASES, MIB, SUMS, cap_memory, from_graph, in_nodes, nested, with_doctype
from projects import BUILD, SANITIZED, SEQCTL, Project, graph, internal
from transformations import counter, hpl, ktr, native

BAD = {
    "empty": (lambda: "", "not an XML file"),
    "text": (lambda: "id,name\n1,a\n", "not an XML file"),
    "binary": (lambda: bytes(range(256)), "not an XML file"),
    "truncated": (lambda: graph(internal("n"))[:-20], "damaged"),
    "conflict-markers": (lambda: graph("<<<<<<< HEAD", internal("n")), "a.grf:7: the XML is damaged"),
    "not-its-declared-encoding": (lambda: graph("<!-- é -->").encode("latin-1"), "a.grf:7"),
    "control-character-in-code": (lambda: graph("<a><![CDATA[\n\n]]></a>", "<a><![CDATA[\x01]]></a>"), "a.grf:10"),
    "code-marker-in-a-comment": (lambda: graph("<!-- <![CDATA[ --><a><!-- ]]> -->"), "damaged"),
    "other-root": (lambda: "<project/>", "not a graph"),
    "another-script": (lambda: b"\x4c\x6f\xa7\x94" + bytes(range(255, 0, -1)), "a.grf"),
    "half-a-character": (lambda: "<a>\ud800b</a>".encode("utf-16", "surrogatepass"), "a.grf"),
    "entity-of-an-external-dtd": (lambda: graph(internal("n", start="1&e;")).replace(
        "<Graph ", '<!DOCTYPE Graph SYSTEM "a.dtd"><Graph '), "not defined"),
    "external-parameter-entity": (lambda: with_doctype('<!ENTITY % e SYSTEM "../workspace.prm">%e;'), "never read"),
    "external-entity": (lambda: with_doctype('<!ENTITY e SYSTEM "../workspace.prm">', "<a>&e;</a>"), "never read"),
    "entity-with-markup": (lambda: with_doctype("<!ENTITY e '<Sequence/>'>", "&e;"), "never read"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_graph_is_refused(project, name):
    make, cause = BAD[name]
    project.write("graph/a.grf", make())
    before = project.files()
    [message] = project.run("list", "graph/a.grf", status=1, preexec_fn=cap_memory).stderr.splitlines()
    assert cause in message
    assert cause in project.run("create", "graph/a.grf", "--name", "x", status=1, preexec_fn=cap_memory).stderr
    assert project.files() == before


def test_one_bad_file_hides_no_other(project):
    project.write("graph/bad.grf", "<Graph")
    project.write("graph/good.grf", graph(internal("orders")))
    result = project.run("list", ".", status=1)
    assert "orders" in result.stdout and "graph/bad.grf:1" in result.stderr


def test_plain_entities_are_read(project):
    project.write("graph/a.grf", with_doctype('<!ENTITY first "4&#50;">', internal("n", start="&first;")))
    assert project.list()[0]["start"] == "42"


def stamps(project):
    return {path: path.lstat().st_mtime_ns for path in project.root.rglob("*")}


def run_capped(project, *arguments):
    result = project.run(*arguments, status=None, preexec_fn=cap_memory)
    assert result.returncode in (0, 1), result.stderr
    return result.returncode, result.stdout + result.stderr


@pytest.mark.parametrize("name", CASES)
def test_input_past_a_limit_is_refused_by_its_name(project, name):
    listing, *refused = CASES[name].commands(CASES[name].write(project))
    before = stamps(project)
    told = f"limit of {CASES[name].limit}"
    assert told in run_capped(project, *listing)[1]
    for command in refused:
        status, output = run_capped(project, *command)
        assert status == 1 and told in output, command
    assert stamps(project) == before


@pytest.mark.parametrize("name", SUMS)
def test_values_that_each_keep_to_the_limits_cannot_add_up(project, name):
    command = SUMS[name].command(project, SUMS[name].write(project))
    assert f"limit of {SUMS[name].limit}" in run_capped(project, *command)[1]


@pytest.mark.parametrize("values", [nested(63, 1, "7"), nested(1, 1, "7".zfill(MIB))], ids=["nesting", "size"])
def test_a_parameter_at_its_limit_is_read(project, values):
    project.write("graph/a.grf", from_graph(values)["graph/a.grf"].replace("<Dictionary/>", "<a>" * 254 + "</a>" * 254))
    assert project.run("peek", "graph/a.grf").stdout == "7\n"


@pytest.mark.parametrize("name, head, line", [("a.cfg", "name=a\nstart=1\nstep=1\n", "a\n"),
                                              ("a.sequence", "[sequence]\nname=a\n", "a=\n")], ids=["cfg", "sequence"])
def test_short_lines_cannot_use_up_the_memory(project, name, head, line):
    project.write(f"seq/{name}", head + line * (15 * MIB // len(line)))
    assert "limit of 1,000,000 settings" in run_capped(project, "peek", f"seq/{name}")[1]


@pytest.mark.skipif(SANITIZED, reason="memory is not capped")
@pytest.mark.parametrize("name", ["a.grf", "a.ktr"])
def test_more_sequences_than_fit_in_memory_are_refused(project, name):
    project.write(name, graph("<Sequence/>" * 1000000) if name == "a.grf" else
                  f"<transformation>{'<step/>' * 4000000}</transformation>")
    assert f"{name}: Cannot allocate memory" in run_capped(project, "peek", name)[1]


@pytest.mark.skipif(SANITIZED, reason="memory is not capped")
def test_a_graph_just_below_its_limit_is_read_or_refused(project):
    head, tail = graph(internal("n"), "@").encode().split(b"@")
    with open(project / "a.grf", "wb") as file:
        file.writelines([head, *[b"<a><![CDATA[%s]]></a>" % (b"x" * MIB)] * 255, tail])
    assert run_capped(project, "peek", "a.grf") == (0, "1\n")
    assert "a.grf: Cannot allocate memory" in run_capped(project, "set", "a.grf", "--start", 5)[1]
    with open(project / "a.grf", "r+b") as file:
        file.write(head.replace(b"UTF-8", b"CP850"))
    assert "a.grf: Cannot allocate memory" in run_capped(project, "peek", "a.grf")[1]
    (project / "a.grf").unlink()


@pytest.mark.skipif(SANITIZED, reason="memory is not capped")
def test_more_uses_than_fit_in_memory_end_in_an_unknown_one(project):
    code = "//#CTL2\n" + "x = sequence(n).next();\n" * 1000
    nodes = f'<Node id="N" type="REFORMAT"><attr name="transform"><![CDATA[{code}]]></attr></Node>' * 400
    project.write("a.grf", f'<Graph name="a"><Global>{internal("n")}</Global><Phase>{nodes}</Phase></Graph>')
    result = project.run("uses", "a.grf#n", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (128 * MIB,) * 2))
    assert "a.grf: Cannot allocate memory [unknown]" in result.stdout[-100:]


@pytest.mark.parametrize("make", [SUMS["many-references"].make, lambda: from_graph({"P0": "1${P0}"})])
def test_a_parameter_bomb_hides_no_other_sequence(project, make):
    project.write("graph/a.grf", make()["graph/a.grf"].replace("<Dictionary/>", internal("fine", "Last")))
    assert project.run("peek", "graph/a.grf#fine").stdout == "1\n"


NAMING = {
    "graph/a.grf": graph(
        '<Sequence id="L" seqConfig="seq/n.cfg" type="PRIMITIVE_SEQUENCE"/>', internal("n", file="${SEQ_DIR}/n.seq"),
        '<Metadata id="M" fileURL="m.fmt"/>',
        phase=in_nodes(1, 'import "a.ctl";') + '<Node id="G" type="DATA_GENERATOR" sequenceFields="$f:=L"/>'
        '<Edge id="E" fromNode="G:0" toNode="N0:0" metadata="M"/>'),
    "a.ktr": ktr(counter("n", start="${A}"), native("db")),
    "a.hpl": hpl(counter("n", start="${A}"), native("db")),
    "project-config.json": "{}",
}


def make_device(path):
    os.symlink("/dev/zero", path)


# State files have a reader of their own; all others share one.
@pytest.mark.parametrize("name, make", [("graph/a.grf", make_device), ("seq/n.seq", make_device)] + [(name, os.mkfifo) for name in (
    "graph/a.grf", "workspace.prm", "seq/n.cfg", "seq/n.seq", "seq/o.sequence", "a.ctl", "m.fmt", "seqedit.conf", "a.ktr",
    ".kettle/kettle.properties", ".kettle/shared.xml", "project-config.json", "metadata/rdbms/shop.json")])
def test_a_special_file_is_never_read(project, monkeypatch, name, make):
    monkeypatch.setenv("KETTLE_HOME", str(project.root))
    for other, text in NAMING.items():
        project.write(other, text)
    project.write(name, "").unlink()
    make(project / name)
    own = [name] if name.endswith((".grf", ".ktr", ".sequence")) else []
    told = "".join(run_capped(project, *command)[1] for command in (
        ["list", ".", *own], ["list", "--context", "test"], ["check"], ["uses", "graph/a.grf#n"],
        ["attach", "graph/a.grf#n", "--edge", "E", "--field", "f", "--dry-run"]))
    assert ("fields of “E” cannot be known" if name == "m.fmt" else f"{name} is not a regular file") in told


@pytest.mark.parametrize("through", ["letter.txt", "seq/n.seq"])
def test_a_state_file_that_is_a_document_is_never_written(project, through):
    project.write("letter.txt", "Dear Eva,\n")
    (project / "seq/n.seq").symlink_to("../letter.txt")
    project.write("graph/a.grf", graph(internal("n", file=through)))
    for command in (["next"], ["reset", "--yes"], ["advance", "--past", "5"]):
        project.run(*command, "graph/a.grf", status=1)
    assert project.list()[0]["problem"] and project.read("letter.txt") == "Dear Eva,\n"


@pytest.mark.parametrize("locked", ["graph", "seq", "graph/a.grf"])
def test_what_is_read_only_stops_the_whole_change(locked):
    with tempfile.TemporaryDirectory() as folder:
        project = Project.create(f"{folder}/Shop")
        project.write("graph/a.grf", graph(internal("orders")))
        # Root may write anywhere, so an ordinary user runs a copy that is within its reach.
        for program in (SEQCTL, BUILD / "src/seqfile/libseqfile.so.1"):
            shutil.copy(program, folder)
        subprocess.run(["chmod", "-R", "a+rwX", folder], check=True)
        (project / locked).chmod(0o555)
        before = project.files()
        result = subprocess.run([f"{folder}/seqctl", "externalize", "graph/a.grf"], cwd=project.root, text=True,
                                capture_output=True, env=dict(os.environ, LD_LIBRARY_PATH=folder),
                                user="nobody" if os.geteuid() == 0 else None)
        (project / locked).chmod(0o755)
        assert result.returncode == 1 and locked in result.stderr and "Permission denied" in result.stderr
        assert project.files() == before
