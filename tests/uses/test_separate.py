"""seqctl separate: state files get a folder parameter of their own."""
import random
import shutil

import pytest

from projects import WORKSPACE, Project, config, graph, internal, link

A, B = "graph/a.grf", "graph/b.grf"
DEFINED = '<GraphParameter name="STATE_DIR" value="${SEQ_DIR}"/>\n</GraphParameters>'


def stores(project, *options):
    return [(row["file"], row["name"], row["state_file"], row["next"]) for row in project.list(".", *options)]


def refused(project, *arguments):
    before = project.files()
    message = project.run("separate", *arguments, status=1).stderr
    assert project.files() == before
    return message


@pytest.fixture
def shop(project):
    project.write("seq/orders.cfg", config("orders"))
    project.write(A, graph(link("orders"), internal("lines", id="L", file=False),
                           internal("bills", id="B", file="${SEQ_DIR}/sales/bills.seq")))
    project.write(B, graph(link("orders")))
    project.set_state("seq/orders.seq", 1001)
    project.set_state("seq/sales/bills.seq", 70)
    return project


def test_only_the_paths_and_the_parameter_change(shop):
    files, before = shop.files(), stores(shop)
    assert "+fileURL=${STATE_DIR}/orders.seq" in shop.run("separate", "--dry-run").stdout
    assert shop.files() == files
    shop.run("separate")
    assert shop.files() == {
        **files,
        "workspace.prm": WORKSPACE.replace("</GraphParameters>", DEFINED).encode(),
        "seq/orders.cfg": config("orders", file="${STATE_DIR}/orders.seq").encode(),
        A: files[A].replace(b"${SEQ_DIR}/sales", b"${STATE_DIR}/sales"),
    }
    assert stores(shop) == before
    assert "Nothing to change" in shop.run("separate").stderr


def test_production_keeps_its_positions_apart(shop):
    shop.run("separate")
    shop.set_state("live/orders.seq", 70000)
    assert shop.run("next", B + "#orders", "-P", "STATE_DIR=live").stdout == "70000\n"
    assert (shop.state("seq/orders.seq"), shop.state("live/orders.seq")) == (1001, 70001)


def test_a_launch_that_overrides_the_old_parameter_finds_the_same_files(shop):
    shutil.copytree(shop / "seq", shop / "elsewhere")
    before = stores(shop, "-P", "SEQ_DIR=elsewhere")
    shop.run("separate")
    assert stores(shop, "-P", "SEQ_DIR=elsewhere") == before


@pytest.mark.parametrize("before, added, encoding", [
    ("PROJECT=.\r\nSEQ_DIR=${PROJECT}/seq\r\n|", "STATE_DIR=${SEQ_DIR}\r\n", "latin-1"),
    ("<?xml version='1.0' encoding='UTF-16'?>\r\n<GraphParameters>\r\n\t<GraphParameter name='SEQ_DIR' value='seq'/>"
     "\r\n|</GraphParameters>", "\t<GraphParameter name='STATE_DIR' value='${SEQ_DIR}'/>\r\n", "utf-16"),
])
def test_the_parameter_follows_the_habits_of_its_file(shop, before, added, encoding):
    shop.write("workspace.prm", before.replace("|", "").encode(encoding))
    shop.run("separate")
    assert shop.files()["workspace.prm"] == before.replace("|", added).encode(encoding)


def test_sharers_go_along_and_others_stay(shop):
    shop.write("graph/c.grf", graph(internal("twin", file="${SEQ_DIR}/orders.seq")))
    shop.run("separate", B + "#orders", "--name", "KEYS")
    assert "${KEYS}/orders.seq" in shop.read("graph/c.grf") and "${KEYS}/orders.seq" in shop.read("seq/orders.cfg")
    assert "KEYS" not in shop.read(A)


def test_a_graph_that_would_lack_the_parameter_keeps_its_sharers_as_they_are(shop):
    shop.write(B, graph(link("orders")).replace('<GraphParameterFile fileURL="workspace.prm"/>',
                                                '<GraphParameter name="SEQ_DIR" value="seq"/>'))
    assert "workspace.prm: “orders” in graph/b.grf" in shop.run("separate").stderr
    assert shop.read("seq/orders.cfg") == config("orders") and "${STATE_DIR}/sales/bills.seq" in shop.read(A)


def test_a_definition_that_another_project_links_stays(shop):
    other = Project.create(shop.root.parent / "Other")
    other.write(A, graph(link("orders").replace("${SEQ_DIR}", f"sandbox://{shop.root.name}/seq")))
    assert "Other/graph/a.grf" in shop.run("separate").stderr
    assert shop.read("seq/orders.cfg") == config("orders")


def test_another_folder_is_left_for_another_parameter(shop):
    shop.write("graph/c.grf", graph(internal("far", file="far.seq")))
    assert "“far” in graph/c.grf" in shop.run("separate").stderr
    shop.run("separate", "graph/c.grf#far", "--name", "FAR")
    assert 'name="FAR" value="."' in shop.read("workspace.prm") and "${FAR}/far.seq" in shop.read("graph/c.grf")


def test_a_graph_with_a_folder_of_its_own_is_not_merged_with_the_rest(shop):
    own = graph(internal("orders")).replace("<GraphParameterFile", '<GraphParameter name="SEQ_DIR" value="graph"/><GraphParameterFile')
    shop.write("graph/c.grf", own)
    assert "“orders” in graph/c.grf" in shop.run("separate").stderr
    assert shop.read("graph/c.grf") == own and "STATE_DIR" in shop.read("seq/orders.cfg")


def test_another_spelling_of_the_folder_is_asked_about(shop):
    shop.write("graph/c.grf", graph(internal("plain", file="seq/plain.seq")))
    assert "“plain” in graph/c.grf is written differently" in refused(shop)
    shop.run("separate", "--yes")
    assert "${STATE_DIR}/plain.seq" in shop.read("graph/c.grf")


def test_a_context_whose_positions_would_change_is_asked_about(shop):
    shop.run("context", "add", "production", "--override", "STATE_DIR=live", "--yes")
    assert "The context “production” sets STATE_DIR" in refused(shop)
    assert "overridden" in refused(shop, "--context", "production", "--yes")


def test_a_name_that_a_graph_has_for_itself_is_refused(shop):
    shop.write("graph/c.grf", graph().replace("</GraphParameters>", DEFINED.replace("${SEQ_DIR}", "states/usa")))
    assert "graph/c.grf uses the name STATE_DIR" in refused(shop, "--yes")


def test_refusals_name_their_cause(shop):
    assert "ASCII letters" in refused(shop, "--name", "a b")
    assert "has a state file" in refused(shop, A + "#lines")
    shop.write("workspace.prm", WORKSPACE.replace("</GraphParameters>", ""))
    assert "workspace.prm" in refused(shop)
    (shop / "workspace.prm").unlink()
    assert "workspace.prm does not exist" in refused(shop)


@pytest.mark.parametrize("seed", range(4))
def test_no_path_changes_and_no_shared_file_is_split(project, seed):
    dice = random.Random(seed)
    folders = ["${SEQ_DIR}/", "${SEQ_DIR}//", "seq/", "${PROJECT}/seq/", "file:seq/", f"{project.root}/seq/", "", "graph/"]

    def url():
        return dice.choice(folders) + dice.choice(["a", "b%20c", "d", "e"]) + ".seq"
    for number in range(4):
        project.write(f"seq/s{number}.cfg", config(f"s{number}", file=url()))
        project.write(f"graph/g{number}.grf", graph(link(f"s{dice.randrange(4)}"), internal("own", id="O", file=url())))
    before = stores(project)
    project.run("separate", "--yes")
    moved = stores(project, "-P", "STATE_DIR=live")
    assert stores(project) == before != moved
    assert len({(old[2], new[2]) for old, new in zip(before, moved)}) == len({old[2] for old in before})
