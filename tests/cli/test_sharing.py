"""externalize, export, internalize and link."""
import pytest

from projects import Project, config, graph, internal, link


def test_externalize_several_with_free_names(project):
    original = graph(internal("id", "A"), internal("id", "B", 10, 5, 20, False), internal("a/b", "C", file=False))
    project.write("graph/a.grf", original)
    project.write("seq/id.cfg", "taken")
    refs = [f"graph/a.grf#{id}" for id in "ABC"]
    project.run("externalize", *refs)
    assert project.read("graph/a.grf") == graph(link("id_2", "A"), link("id_3", "B", False), link("a_b", "C", False))
    assert project.read("seq/id.cfg") == "taken"
    assert project.read("seq/id_3.cfg") == "name=id\nstart=10\nstep=5\ncached=20\ntype=PRIMITIVE_SEQUENCE\n"
    assert project.run("next", "graph/a.grf#B", "-n", "3").stdout == "10\n15\n20\n"
    project.run("internalize", *refs)
    assert project.read("graph/a.grf") == original and (project / "seq/id_3.cfg").exists()


def test_unknown_attributes_survive(project):
    original = graph(internal("n", file=False).replace(" id=", ' fileURL="stray" guiNote="keep" id='))
    project.write("graph/a.grf", original)
    project.run("externalize", "graph/a.grf")
    assert project.list("graph/a.grf")[0]["problem"] is None
    project.run("internalize", "graph/a.grf")
    assert project.read("graph/a.grf") == original


def test_a_graph_without_seq_dir_gets_a_plain_path(project):
    project.write("graph/a.grf", f'<Graph name="a"><Global>{internal("n", file=False)}</Global></Graph>')
    project.run("externalize", "graph/a.grf", "--to", "my seq/100%.cfg")
    assert 'seqConfig="my seq/100%25.cfg"' in project.read("graph/a.grf")


def test_a_parameter_of_this_graph_alone_is_pointed_out(project):
    project.write("graph/a.grf", graph('<Property name="FIRST" value="7"/>', internal("n", start="${FIRST}")))
    message = project.run("externalize", "graph/a.grf").stderr
    assert "${FIRST}" in message and "Only graph/a.grf defines" in message and "SEQ_DIR" not in message
    assert "start=${FIRST}\n" in project.read("seq/n.cfg")
    project.write("graph/b.grf", graph())
    assert "${FIRST} is not defined" in project.run("link", "graph/b.grf", "seq/n.cfg", status=1).stderr


def test_a_move_that_would_change_the_numbers_is_refused(project):
    project.write("graph/a.grf", graph('<Property name="FIRST" value="MIN_LONG"/>', internal("n", start="${FIRST}")))
    before = project.files()
    assert "read it as 0" in project.run("externalize", "graph/a.grf", status=1).stderr
    assert project.files() == before


def test_export_writes_the_same_file_and_leaves_the_graph(project):
    project.write("graph/a.grf", graph(internal("orders")))
    project.run("export", "graph/a.grf", "--dir", "copies")
    assert project.read("graph/a.grf") == graph(internal("orders"))
    project.run("externalize", "graph/a.grf")
    assert project.read("copies/orders.cfg") == project.read("seq/orders.cfg")


@pytest.mark.parametrize("command", ["externalize", "export"])
def test_an_existing_file_is_replaced_only_when_asked(project, command):
    project.write("graph/a.grf", graph(internal("orders")))
    project.write("seq/x.cfg", "dbURL=precious")
    assert "will be replaced" in project.run(command, "graph/a.grf", "--to", "seq/x.cfg", status=1).stderr
    assert project.read("seq/x.cfg") == "dbURL=precious"
    project.run(command, "graph/a.grf", "--to", "seq/x.cfg", "--yes")
    assert project.list("seq/x.cfg")[0]["name"] == "orders" and "precious" not in project.read("seq/x.cfg")


def test_a_replaced_file_breaks_no_other_graph(project):
    project.write("graph/a.grf", graph(internal("orders", file=False)))
    project.write("graph/b.grf", graph(link("x")))
    project.write("seq/x.cfg", config("x"))
    assert "graph/b.grf" in project.run("export", "graph/a.grf", "--to", "seq/x.cfg", "--yes", status=1).stderr


def test_link_takes_persistence_from_the_file(project):
    project.write("graph/a.grf", graph())
    project.write("seq/a.cfg", config("a"))
    project.write("seq/b.cfg", config("b", file=False))
    project.run("link", "graph/a.grf", "seq/a.cfg", "B")
    assert project.read("graph/a.grf") == graph(link("a"), link("b", "Sequence1", False))


@pytest.mark.parametrize("arguments, cause", [
    (["link", "graph/a.grf", "seq/a.cfg"], "already"),
    (["link", "graph/a.grf", "seq/alias.cfg"], "already"),
    (["link", "graph/a.grf", "seq/clash.cfg"], "“own” is used"),
    (["link", "graph/a.grf", "seq/free.cfg", "seq/free.cfg"], "already"),
    (["link", "graph/a.grf", "seq/free.cfg", "conn/db.cfg"], "not a sequence"),
    (["link", "graph/a.grf", "seq/none.cfg"], "does not exist"),
    (["link", "graph/a.grf", "seq/stuck.cfg"], "step of 0"),
    (["externalize", "graph/a.grf#own", "graph/a.grf#a"], "shared file already"),
    (["externalize", "graph/a.grf#own", "--to", "seq/own.txt"], ".cfg"),
    (["internalize", "graph/a.grf#own"], "not a link"),
])
def test_refusals_change_nothing(project, arguments, cause):
    project.write("graph/a.grf", graph(link("a"), internal("own", "Sequence1")))
    for name, content in [("a", config("a")), ("clash", config("own")), ("free", config("free")),
                          ("stuck", config("stuck", step=0))]:
        project.write(f"seq/{name}.cfg", content)
    (project / "seq/alias.cfg").symlink_to("a.cfg")
    project.write("conn/db.cfg", "name=db\ndbURL=x\n")
    before = project.files()
    assert cause in project.run(*arguments, status=1).stderr
    assert project.files() == before


@pytest.mark.parametrize("place, options", [("Common", []), ("far/away", ["--sandbox", "Common=../far/away"])])
def test_a_link_to_another_project_starts_no_second_counter(project, tmp_path, place, options):
    other = Project.create(tmp_path / place)
    other.write("seq/orders.cfg", config("orders"))
    other.set_state("seq/orders.seq", 77)
    project.write("graph/a.grf", graph())
    arguments = ["link", "graph/a.grf", "sandbox://Common/seq/orders.cfg", *options]
    message = project.run(*arguments, status=1).stderr
    assert "second counter" in message and "--absolute" in message
    project.run(*arguments, "--absolute")
    assert 'seqConfig="sandbox://Common/seq/orders.cfg"' in project.read("graph/a.grf")
    assert other.read("seq/orders.cfg") == config("orders", file="sandbox://Common/seq/orders.seq")
    assert project.list("graph/a.grf", *options)[0]["next"] == "77"
