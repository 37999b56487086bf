"""Damaged, foreign and oversized files get a message that names the cause, and nothing is lost."""
import os
import resource
import shutil
import subprocess
import tempfile

import pytest

from projects import BUILD, SANITIZED, SEQCTL, Project, graph, internal

BOMB = "".join(f'<!ENTITY e{i} "{f"&e{i - 1};" * 10 if i else "x" * 10}">' for i in range(10))


def cap_memory():
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (512 << 20, 512 << 20))


def with_doctype(declarations, *globals_):
    return graph(*globals_).replace("<Graph ", f"<!DOCTYPE Graph [{declarations}]>\n<Graph ")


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
    "deep": (lambda: graph("<a>" * 300 + "</a>" * 300), "limit of 256"),
    "long-attribute": (lambda: graph(f'<a b="{"x" * 10_500_000}"/>'), "limit of 10 MB"),
    "long-cdata": (lambda: graph(f'<a><![CDATA[{"x" * 10_500_000}]]></a>'), "limit of 10 MB"),
    "entity-bomb": (lambda: with_doctype(BOMB, internal("&e9;")), "a.grf"),
    "entity-repeated": (lambda: with_doctype(f'<!ENTITY e "{"x" * 100_000}">', f"<a>{'&e;' * 10_000}</a>"), "a.grf"),
    "external-entity": (lambda: with_doctype('<!ENTITY e SYSTEM "../workspace.prm">', "<a>&e;</a>"), "never read"),
    "entity-with-markup": (lambda: with_doctype("<!ENTITY e '<Sequence/>'>", "&e;"), "never read"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_graph_is_refused(project, name):
    make, cause = BAD[name]
    project.write("graph/a.grf", make())
    before = project.files()
    assert cause in project.run("list", "graph/a.grf", status=1, preexec_fn=cap_memory).stderr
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


@pytest.mark.parametrize("name, megabytes", [("graph/a.grf", 256), ("seq/a.cfg", 16)])
def test_an_oversized_file_is_refused(project, name, megabytes):
    os.truncate(project.write(name, ""), (megabytes << 20) + 1)
    assert f"limit of {megabytes} MiB" in project.run("list", name, status=1, preexec_fn=cap_memory).stderr


@pytest.mark.parametrize("values, cause", [
    ({f"P{i}": f"${{P{i + 1}}}" * 2 for i in range(60)} | {"P60": ""}, "limit of 1,000"),
    ({f"P{i}": f"${{P{i + 1}}}" * 2 for i in range(8)} | {"P8": "1" * 10_000}, "limit of 1 MiB"),
    ({f"P{i}": f"${{P{i + 1}}}" for i in range(70)}, "limit of 64"),
    ({"P0": "1${P0}"}, "refers to itself"),
])
def test_parameter_bombs_are_one_sequences_problem(project, values, cause):
    project.write("graph/a.grf", graph(*(f'<Property name="{name}" value="{value}"/>' for name, value in values.items()),
                                       internal("n", start="${P0}"), internal("fine", "Sequence1")))
    broken, fine = project.list()
    assert cause in broken["problem"] and fine["problem"] is None


@pytest.mark.parametrize("name", ["graph/a.grf", "workspace.prm", "seq/n.cfg", "seq/n.seq"])
def test_a_fifo_is_never_read(project, name):
    project.write("graph/a.grf", graph('<Sequence id="L" seqConfig="seq/n.cfg" type="PRIMITIVE_SEQUENCE"/>',
                                       internal("n", file="seq/n.seq")))
    (project / name).unlink(missing_ok=True)
    os.mkfifo(project / name)
    assert f"{name} is not a regular file" in project.run("list", "graph/a.grf", status=None).stderr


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
