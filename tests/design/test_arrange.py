"""seqctl nodes, arrange and new."""
import json

import pytest

from designs import edge, mapped, node
from projects import Project, graph, internal

GRAPH = "graph/main.grf"


def places(project):
    return {node["id"]: (node["x"], node["y"])
            for node in json.loads(project.run("nodes", GRAPH, "--json").stdout)["nodes"]}


def test_only_the_coordinates_change(project):
    project.write(GRAPH, mapped())
    project.run("arrange", GRAPH, "MAP", "SAVE", "MAP", "--by", "-300,0")
    assert project.read(GRAPH) == mapped().replace('"280"', '"-20"').replace('"520"', '"220"')
    project.run("arrange", GRAPH, "SAVE", "MAP", "--to", "520,60")
    assert project.read(GRAPH) == mapped()


def test_nodes_without_places_stay_where_they_were_shown(project):
    project.write(GRAPH, graph(phase=node("C", "X") + node("B", "X") + node("A", "X") + edge("E0", "A", "B")
                               + edge("E1", "B", "C")))
    shown = places(project)
    assert shown["A"][0] < shown["B"][0] < shown["C"][0]
    project.run("arrange", GRAPH, "B", "--by", "0,100")
    assert places(project) == {**shown, "B": (shown["B"][0], shown["B"][1] + 100)}


def test_ports_move_with_a_subgraph_border(project):
    border = '<Node guiX="10" guiY="%d" id="IN" type="SUBGRAPH_INPUT">\n<Port guiY="%d" name="0"/>\n</Node>\n'
    project.write(GRAPH, graph(phase=border % (0, 150)))
    project.run("arrange", GRAPH, "IN", "--by", "0,20")
    assert project.read(GRAPH) == graph(phase=border % (20, 170))


@pytest.mark.parametrize("arguments, status", [
    (["NOBODY", "--by", "1,1"], 1), (["MAP", "--by", "4000000,0"], 1), (["MAP", "--by", "1"], 2), (["MAP"], 2)])
def test_bad_moves(project, arguments, status):
    project.write(GRAPH, mapped())
    project.run("arrange", GRAPH, *arguments, status=status)
    assert project.read(GRAPH) == mapped()


def test_new_project_with_a_generator(tmp_path):
    Project(tmp_path).run("new", "project", "Nový obchod")
    project = Project(tmp_path / "Nový obchod")
    assert all((project / name).is_dir() for name in ("graph", "seq", "data-in", "data-out", "meta"))
    project.run("new", "graph", "graph/Čísla & co.grf", "--generator")
    sequence, = project.list()
    assert (sequence["name"], sequence["state_file"], sequence["state_exists"], sequence["problem"]) == (
        "Cisla___co", "seq/Cisla___co.seq", False, None)
    text = project.read("graph/Čísla & co.grf")
    assert "$out.0.id = sequence(Cisla___co, long).next();" in text and '"${SEQ_DIR}/' in text
    assert json.loads(project.run("check", "--json", ".").stdout)["findings"] == []


def test_generator_takes_nobodys_files(project):
    project.write(GRAPH, graph(internal("other", file="${SEQ_DIR}/orders.seq")))
    project.set_state("seq/orders_2.seq", 7)
    project.write("data-out/orders.txt", "precious")
    project.run("new", "graph", "graph/orders.grf", "--generator")
    assert project.list("graph/orders.grf")[0]["state_file"] == "seq/orders_3.seq"
    assert "data-out/orders_2.txt" in project.read("graph/orders.grf")


def test_graph_without_a_workspace(tmp_path):
    project = Project(tmp_path)
    project.run("new", "graph", "date.grf", "--generator")
    assert "${" not in project.read("date.grf") and "workspace" not in project.read("date.grf")
    assert [(s["name"], s["problem"]) for s in project.list()] == [("seq_date", None)]


def test_empty_graph_takes_a_sequence(project):
    project.run("new", "graph", GRAPH)
    assert places(project) == {}
    project.run("create", GRAPH, "--name", "orders", "--file", "${SEQ_DIR}/orders.seq")
    assert project.list()[0]["problem"] is None


def test_nothing_is_replaced(project):
    project.write(GRAPH, mapped())
    before = project.files()
    assert "exists already" in project.run("new", "graph", GRAPH, status=1).stderr
    assert "exists already" in project.run("new", "project", ".", status=1).stderr
    assert ".grf" in project.run("new", "graph", "graph/new.txt", status=1).stderr
    project.run("new", "project", "Other", "--dry-run")
    assert project.files() == before and not (project / "Other").exists()
