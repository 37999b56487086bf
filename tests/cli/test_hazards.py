"""Edits that could repeat numbers in ways that no move of a position prevents. Each must be confirmed."""
import pytest

from projects import Project, config, graph, internal, link

A = "graph/a.grf"
CONTEXT = "[seqedit]\nversion=1\n[context live]\nparameter.SEQ_DIR=live\n"
HAZARDS = {
    "old store unknown": ({A: graph(internal("n", file="${STATE}/n.seq"))}, f"set {A} --file seq/b.seq", "has kept"),
    "old path for Windows": ({A: graph(internal("n", file="seq\\n.seq"))}, f"set {A} --file seq/b.seq", "has kept"),
    "old step unknown": ({A: graph(internal("n", step="${BY}"))}, f"set {A} --step -1", "Which way"),
    "opposite direction": ({A: graph(internal("n"))}, "create seq/d.cfg --name d --step -1 --file seq/n.seq", "other way"),
    "edit under -P": ({A: graph(internal("n"))}, f"set {A} --file ${{SEQ_DIR}}/b.seq -P SEQ_DIR=graph", "in seq/n.seq"),
    "another context": ({A: graph(internal("n")), "seqedit.conf": CONTEXT}, f"set {A} --file seq/b.seq", "in live/n.seq"),
    "a path that differs only in another context": (
        {A: graph(internal("n", file="seq/n.seq")), "seqedit.conf": CONTEXT}, f"set {A} --file ${{SEQ_DIR}}/n.seq", "not carried"),
    "one position becomes two": (
        {A: graph(link("n")), "seq/n.cfg": config("n", file="seq/n.seq"),
         "graph/b.grf": graph('<Property name="PROJECT" value="other"/>', link("n").replace("${SEQ_DIR}", "seq"))},
        "set seq/n.cfg --file ${SEQ_DIR}/b.seq", "in both"),
    "damaged sharer": ({A: graph(internal("n")), "graph/b.grf": graph(internal("n")) + "<"}, f"set {A} --file seq/b.seq",
                       "graph/b.grf cannot be read"),
    "damaged linker": ({"seq/m.cfg": config("m", file=False), A: graph(link("m", persistent=False)) + "<"},
                       "set seq/m.cfg --file seq/b.seq", "graph/a.grf may link"),
    "waking a hidden twin": ({A: graph(internal("n", file="seq/b.seq"), internal("n"))}, f"remove {A}#@2", "was hidden"),
    "written into another project": ({A: graph(internal("n"))}, f"externalize {A} --dir ../Other/seq", "second counter"),
    "the graph's own SEQ_DIR": ({A: graph('<Property name="SEQ_DIR" value="graph"/>', internal("n"))}, f"export {A}",
                                "second counter"),
}


@pytest.mark.parametrize("name", HAZARDS)
def test_it_needs_confirming(project, tmp_path, name):
    files, command, cause = HAZARDS[name]
    Project.create(tmp_path / "Other")
    for path, content in files.items():
        project.write(path, content)
    project.set_state("seq/n.seq", 50)
    before = project.files()
    assert cause in project.run(*command.split(), status=1).stderr
    assert project.files() == before
    project.run(*command.split(), "--yes")


@pytest.mark.parametrize("content", [None, b"\xef\xbb\xbfSEQ_DIR=live\n", b"<GraphParameters><GraphParameter name="])
def test_a_lost_parameter_file_never_leads_to_another_state_file(project, content):
    project.write(A, graph('<Property fileURL="live.prm"/>', internal("n"), internal("plain", "B", file="seq/p.seq")))
    if content:
        project.write("live.prm", content)
    assert "live.prm" in project.run("next", f"{A}#n", status=1).stderr
    assert project.run("next", f"{A}#plain").stdout == "1\n"


@pytest.mark.parametrize("alias, target, ref", [("jobs/a.grf", A, "jobs/a.grf"), ("jobs/all", "graph", "jobs/all/a.grf")])
def test_a_symlink_from_outside_reaches_the_same_position(project, tmp_path, alias, target, ref):
    project.write(A, graph(internal("n", file="n.seq")))
    (tmp_path / "jobs").mkdir()
    (tmp_path / alias).symlink_to(project / target)
    assert [project.run("next", path).stdout for path in (A, tmp_path / ref)] == ["1\n", "2\n"]


def test_the_named_project_comes_before_the_working_folder(project, tmp_path):
    other = Project.create(tmp_path / "Other")
    for each, value in ((project, 10), (other, 20)):
        each.write("seq/n.cfg", config("n"))
        each.set_state("seq/n.seq", value)
    assert project.run("peek", "seq/n.cfg", "--project", other.root).stdout == "20\n"
    assert [row["next"] for row in project.list("seq", "--project", "../Other")] == ["20"]


def test_an_unrelated_edit_creates_no_state_folder(project):
    project.write(A, graph(internal("n", file="unmounted/n.seq")))
    project.run("set", A, "--cached", "3")
    assert not (project / "unmounted").exists()
    project.run("set", A, "--file", "unmounted/n.seq")
    assert (project / "unmounted").is_dir()


def test_a_blank_after_a_folder_parameter_is_named(project):
    project.write("workspace.prm", "SEQ_DIR=seq \n")
    project.write(A, graph(internal("n")))
    assert "blank before" in project.run("next", A, status=1).stderr


def test_a_symlink_to_a_graph_is_no_second_user(project):
    project.write(A, graph(internal("n")))
    (project / "graph/alias.grf").symlink_to("a.grf")
    project.run("set", "graph/alias.grf", "--file", "seq/b.seq")
