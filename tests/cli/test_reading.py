"""Parameters, paths and REFs, as the engine and the manual have them."""
import os

import pytest

from projects import Project, config, graph, internal, link


def with_parameters(parameters, *globals_):
    return graph(*globals_).replace("</GraphParameters>", parameters + "</GraphParameters>")


def counter(start):
    return internal("n", start=start, file=False)


def test_list_json_has_the_documented_shape(project):
    project.write("graph/load.grf", graph(link("orders"), internal("line_no", "Sequence1", file=False)))
    project.write("seq/orders.cfg", config("orders", cached=100))
    project.set_state("seq/orders.seq", 1001)
    before = project.files()
    linked, counting = project.list("graph/load.grf")
    assert linked == {"file": "graph/load.grf", "id": "Sequence0", "name": "orders", "kind": "file", "linked": True,
                      "config": "seq/orders.cfg", "persistent": True, "start": "1", "step": "1", "cached": "100",
                      "max": None, "state_file": "seq/orders.seq", "state_exists": True, "next": "1001",
                      "problem": None, "line": 7, "in_use": False}
    assert [counting[key] for key in ("kind", "config", "cached", "state_file", "state_exists", "next")] == [
        "counter", None, None, None, None, "1"]
    assert project.files() == before


def test_launch_beats_the_graph_which_beats_the_environment(project):
    project.write("graph/a.grf", with_parameters('<GraphParameter name="A" value="2"/>', counter("${A}${B}")))
    env = dict(os.environ, A="8", B="9")
    assert project.run("peek", "graph/a.grf", env=env).stdout == "29\n"
    assert project.run("peek", "graph/a.grf", "-P", "A=1", env=env).stdout == "19\n"
    assert project.run("-P", "A=3", "peek", "graph/a.grf", env=env).stdout == "39\n"


def test_passwords_in_the_environment_are_no_parameters(project):
    project.write("graph/a.grf", graph(internal("${SEQEDIT_PASSWORD_DB}", file=False)))
    result = project.run("list", "graph/a.grf", env=dict(os.environ, SEQEDIT_PASSWORD_DB="hunter2"))
    assert "hunter2" not in result.stdout + result.stderr and "not defined" in result.stderr


def test_a_parameter_file_waits_for_the_parameter_in_its_path(project):
    project.write("conf/late.prm", "FIRST=40\n")
    project.write("graph/a.grf", with_parameters(
        '<GraphParameterFile fileURL="${DIR}/late.prm"/><GraphParameter name="DIR" value="conf"/>',
        counter("${FIRST}")))
    assert project.list()[0]["start"] == "40"


def test_a_graph_has_only_the_parameters_that_it_names(project):
    project.write("graph/a.grf", f'<Graph name="a"><Global>{internal("n")}</Global></Graph>')
    assert "${SEQ_DIR} is not defined" in project.list()[0]["problem"]


@pytest.mark.parametrize("definition", ['secure="true" value="enc#1"/>',
                                        '><attr name="dynamicValue">code</attr></GraphParameter>'])
def test_secure_and_computed_parameters_are_unknown(project, definition):
    project.write("graph/a.grf", with_parameters(f'<GraphParameter name="A" {definition}', counter("${A}")))
    row = project.list()[0]
    assert row["next"] is None and "only the engine knows" in row["problem"]


def test_attr_children_override_and_are_edited_in_place(project):
    element = internal("n", file=False)[:-2] + '><attr name="start"><![CDATA[40]]></attr></Sequence>'
    project.write("graph/a.grf", graph(f"<Group>{element}</Group>", phase=counter(9)))
    assert [row["start"] for row in project.list()] == ["40"]
    project.run("set", "graph/a.grf", "--start", "41")
    assert project.read("graph/a.grf") == graph(f"<Group>{element.replace('40', '41')}</Group>", phase=counter(9))


@pytest.mark.parametrize("url, path", [("file:seq/a.seq", "seq/a.seq"), (" seq/a%20b+.seq ", "seq/a b+.seq"),
                                       ("sandbox://Shop/seq/a.seq", "seq/a.seq"), ("file://{root}/a.seq", "a.seq")])
def test_state_urls(project, url, path):
    project.write("graph/a.grf", graph(internal("n", file=url.format(root=project.root))))
    assert [(row["state_file"], row["problem"]) for row in project.list()] == [(path, None)]


@pytest.mark.parametrize("url, cause", [("seq/100%.seq", "%25"), ("seq/a#b.seq", "#"), ("seq\\a.seq", "backslash"),
                                        ("C:/seq/a.seq", "Windows"), ("ftp://host/a.seq", "only local files")])
def test_state_urls_that_the_engine_misreads(project, url, cause):
    project.write("graph/a.grf", graph(internal("n", file=url), internal("fine", "Sequence1")))
    broken, fine = project.list()
    assert cause in broken["problem"] and broken["next"] is None and fine["problem"] is None


@pytest.mark.parametrize("content, cause", [
    (b"\xef\xbb\xbf" + config("n").encode(), "byte order mark"),
    (config("číslo", file=False).encode(), "UTF-8"),
    (config("n").encode("utf-16"), "UTF-16"),
    (config("n", start="1 ").encode(), "blank"),
])
def test_configs_that_the_engine_misreads(project, content, cause):
    project.write("seq/n.cfg", content)
    assert cause in project.list()[0]["problem"]


def test_other_cfg_files_and_upper_case_extensions(project):
    project.write("conn/db.cfg", "name=db\ndbURL=jdbc\\:x\nuser=u\n")
    project.write("lookup/t.cfg", "name=t\ntype=simpleLookup\nfileURL=t.txt\nkey=k\n")
    project.write("seq/A.CFG", config("a").replace("\n", "\r\n"))
    project.write("graph/Český graf.GRF", graph(internal("b")))
    assert [row["name"] for row in project.list()] == ["b", "a"]
    assert "not a sequence" in project.run("list", "conn/db.cfg", status=1).stderr


def test_the_root_is_found_without_a_workspace_file(tmp_path):
    project = Project(tmp_path / "Bare")
    project.write("graph/sub/a.grf", f'<Graph name="a"><Global>{internal("n", file="seq/n.seq")}</Global></Graph>')
    project.write("seq/n.cfg", config("n", file="seq/n.seq"))
    project.set_state("seq/n.seq", 8)
    assert project.run("peek", "a.grf", cwd=project / "graph/sub").stdout == "8\n"
    assert project.run("peek", "seq/n.cfg").stdout == "8\n"


def test_refs(project):
    project.write("graph/a#1.grf", graph(internal("same", "A", 1, file=False), internal("same", "B", 2, file=False),
                                         internal("A", "C", 3, file=False)))
    project.write("seq/x.cfg", config("Číslo".encode("unicode_escape").decode().replace("\\xed", "\\u00ed"), 4, file=False))
    for ref, value in [("graph/a#1.grf#A", 1), ("graph/a#1.grf#@2", 2), ("seq/x.cfg", 4), ("číSLO", 4)]:
        assert project.run("peek", ref).stdout == f"{value}\n"
    assert "graph/a#1.grf#B (same)" in project.run("peek", "graph/a#1.grf#same", status=1).stderr
    assert "has no sequence “@4”" in project.run("peek", "graph/a#1.grf#@4", status=1).stderr
    assert project.run("peek", "--project", project.root, "seq/x.cfg", cwd="/").stdout == "4\n"


def test_expressions(project):
    project.write("graph/a.grf", graph(internal("orders"), internal("a b", "Sequence1"),
                                       internal("twin", "Sequence2"), internal("twin", "Sequence3")))
    assert project.run("expr", "graph/a.grf#orders").stdout == "sequence(orders, long).next()\n"
    assert 'getSequence("Sequence1")' in project.run("expr", "graph/a.grf#a b", "--java").stdout
    assert "cannot spell" in project.run("expr", "graph/a.grf#a b", status=1).stderr
    assert "a later sequence" in project.run("expr", "graph/a.grf#Sequence2", status=1).stderr


def test_names_cannot_drive_the_terminal(project):
    project.write("graph/a.grf", graph(internal("a\\u001b[2J\\u001f\\nb", file=False)))
    assert "a\\x1b[2J\\x1f\\x0ab" in project.run("list").stdout
    assert project.list()[0]["name"] == "a\x1b[2J\x1f\nb"


@pytest.mark.parametrize("arguments", [["lsit"], ["list", "--nope"], ["create", "graph/a.grf"], ["set", "x"], ["expr"],
                                       ["list", "-P", "novalue"], ["set", "x", "--file", "a", "--no-file"],
                                       ["externalize", "a", "b", "--to", "c.cfg"], ["set", "x", "--start"], []])
def test_malformed_command_lines_exit_with_2(project, arguments):
    project.run(*arguments, status=2)


def test_a_mistyped_command_gets_a_suggestion(project):
    assert "“externalize”" in project.run("extrenalize", status=2).stderr
