"""Graphs outside a shared file's project that link it, or name its state file."""
import json
import os
import subprocess

import pytest

from nodes import draw, node
from projects import SEQCTL, Project, config, graph, internal, link


def linking(url, name="orders"):
    return graph(f'<Sequence id="Sequence0" seqConfig="{url}" type="SIMPLE_SEQUENCE"/>', phase=node(draw(name)))


@pytest.fixture
def sales(project):
    project.write("seq/orders.cfg", config("orders", file="sandbox://Shop/seq/orders.seq"))
    return Project.create(project.root.parent / "Sales")


URLS = ["sandbox://Shop/seq/orders.cfg", "../Shop/seq/orders.cfg"]


@pytest.mark.parametrize("url", URLS)
def test_uses_risks_and_leftovers_see_them(project, sales, url):
    job = sales.write("graph/a.grf", linking(url))
    sales.write("graph/b.grf", graph(internal("batches", file="../Shop/seq/batches.seq")))
    project.set_state("seq/batches.seq", 7)
    assert [use["file"] for use in json.loads(project.run("uses", "orders", "--json").stdout)["uses"]] == [str(job)]
    assert json.loads(project.run("risks", "orders", "--json").stdout)["links"] == [f"{job}#Sequence0"]
    assert json.loads(project.run("leftovers", "--json").stdout) == {"configs": [], "state_files": []}
    assert [row["file"] for row in project.list()] == ["seq/orders.cfg"]


@pytest.mark.parametrize("way", ["parameter", "symlink", "UTF-16", "escapes"])
def test_a_link_is_found_however_it_is_spelled(tmp_path, way):
    shop, sales = Project.create(tmp_path / "Bílá labuť"), Project.create(tmp_path / "Sales")
    shop.write("seq/orders.cfg", config("orders"))
    text = linking({"parameter": "${SEQ_DIR}", "symlink": "common", "UTF-16": "../Bílá labuť/seq",
                    "escapes": "../B%C3%ADl&#225;%20labu%C5%A5/seq"}[way] + "/orders.cfg")
    sales.write("graph/a.grf", text.replace("UTF-8", way).encode(way) if way == "UTF-16" else text)
    if way == "parameter":
        sales.write("workspace.prm", sales.read("workspace.prm").replace('"."', '"../Bílá labuť"'))
    if way == "symlink":
        (sales / "common").symlink_to(shop / "seq")
    assert "Sales/graph/a.grf" in shop.run("uses", "orders").stdout


def test_a_sandbox_that_lies_elsewhere_is_searched(project, sales):
    far = Project.create(project.root.parent / "far/away/Far")
    far.write("graph/a.grf", linking(project / "seq/orders.cfg"))
    assert project.run("uses", "orders").stdout == ""
    assert "a.grf" in project.run("uses", "orders", "--sandbox", f"Far={far.root}").stdout


def test_a_parameter_given_for_this_project_makes_no_link_in_another(project, sales):
    sales.write("seq/orders.cfg", config("orders"))
    sales.write("graph/a.grf", graph(link("orders"), phase=node(draw("orders"))))
    before = sales.files()
    project.run("rename", "orders", "ids", "-P", f"SEQ_DIR={project / 'seq'}", "--project", project.root)
    assert sales.files() == before


def test_paths_of_several_projects_start_at_the_folder_that_holds_them(project, sales):
    for each in (project, sales):
        each.write("graph/a.grf", graph(internal("ids"), internal("idle", id="Idle"), phase=node(draw("ids"))))
    jobs = ["Shop/graph/a.grf", "Sales/graph/a.grf"]

    def run(*arguments):
        return project.run(*arguments, *jobs, cwd=project.root.parent).stdout

    assert [finding["file"] for finding in json.loads(run("check", "--json"))["findings"]] == jobs
    assert [line.split()[0] for line in run("list").splitlines()[1::2]] == [job + "#Sequence0" for job in jobs]
    rows = [line.split(",") for line in run("list", "--csv").splitlines()[1:]]
    assert [(row[0], row[-2]) for row in rows] == [(job, uses) for job in jobs for uses in "10"]


def test_checking_a_changed_cfg_checks_the_graphs_that_link_it(project):
    project.write("seq/orders.cfg", config("renamed_by_hand"))
    project.write("graph/a.grf", graph(link("orders"), phase=node(draw("orders"))))
    assert "[undefined-sequence]" in project.run("check", "seq/orders.cfg", status=1).stdout


@pytest.mark.parametrize("url", URLS)
def test_rename_and_move_update_them(project, sales, url):
    sales.write("graph/a.grf", linking(url))
    for command in (["rename", "orders", "ids"], ["move", "seq/orders.cfg", "seq/ids.cfg"]):
        before = project.files(), sales.files()
        assert f"another project, {sales.root}" in project.run(*command, status=1).stderr
        assert (project.files(), sales.files()) == before
        project.run(*command, "--yes")
    assert "sequence(ids" in sales.read("graph/a.grf")
    assert [(row["config"], row["problem"]) for row in sales.list()] == [(str(project / "seq/ids.cfg"), None)]


def test_a_rename_from_one_linking_project_reaches_the_others(project, sales):
    stock = Project.create(project.root.parent / "Stock")
    for each in (project, sales, stock):
        each.write("graph/a.grf", linking(URLS[0]))
    sales.run("rename", "graph/a.grf#orders", "ids", "--yes")
    assert {each.read("graph/a.grf") for each in (project, sales, stock)} == {linking(URLS[0], "ids")}


def test_an_edit_of_the_linked_file_alone_asks_nothing(project, sales):
    for each in (project, sales):
        each.write("graph/a.grf", linking(URLS[0]))
    sales.run("set", "graph/a.grf#orders", "--cached", "9")
    assert "cached=9" in project.read("seq/orders.cfg")


def test_a_position_in_another_project_is_not_carried_unasked(project, sales):
    project.write("seq/orders.cfg", config("orders"))
    sales.write("graph/a.grf", linking(URLS[1]))
    sales.set_state("seq/orders.seq", 70)
    before = sales.files()
    assert f"another project, {sales.root}" in project.run("set", "orders", "--file", "seq/new.seq", status=1).stderr
    assert sales.files() == before
    project.run("set", "orders", "--file", "seq/new.seq", "--yes")
    assert sales.state("seq/new.seq") == 70


def test_a_read_only_graph_of_another_project_is_named_in_full(project, sales):
    job = sales.write("graph/a.grf", linking(URLS[1]))
    job.chmod(0o444)
    plain = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    before = project.files()
    told = subprocess.run([*plain, SEQCTL, "rename", "orders", "ids", "--yes"], cwd=project.root, capture_output=True,
                          text=True).stderr
    if told.startswith("setpriv"):
        pytest.skip("root cannot give up its privilege here")
    assert f"{job} is read-only" in told and project.files() == before


def test_a_backup_copy_is_not_edited_unasked_through_a_cfg_in_no_project(project):
    common = Project(project.root.parent / "common")
    common.write("orders.cfg", config("orders", file=False))
    project.write("graph/a.grf", linking("../common/orders.cfg").replace("SIMPLE", "PRIMITIVE"))
    backup = Project.copy(project.root, project.root.parent / "Shop.bak")
    assert "Shop.bak" in common.run("rename", "orders.cfg", "ids", status=1).stderr
    assert "sequence(orders" in backup.read("graph/a.grf")


def test_code_that_another_project_shares_with_a_namesake_stops_a_rename(project, sales):
    sales.write("n.ctl", draw("orders"))
    calling = node(transformURL="n.ctl")
    sales.write("graph/a.grf", graph(f'<Sequence id="S" seqConfig="{URLS[0]}" type="SIMPLE_SEQUENCE"/>', phase=calling))
    sales.write("graph/b.grf", graph(internal("orders"), phase=calling))
    assert "runs this code too" in project.run("rename", "orders", "ids", status=1).stderr


@pytest.mark.parametrize("job, cfg, url", [
    ("graph/a.grf", "conf/orders.cfg", "conf/orders.cfg"),
    ("graph/a.grf", "conf/sales/2024/orders.cfg", "conf/sales/2024/orders.cfg"),
    ("a.grf", "conf/orders.cfg", "conf/orders.cfg"),
    ("jobs/a.grf", "conf/orders.cfg", "../conf/orders.cfg"),
])
def test_an_edit_sees_the_links_in_a_project_without_a_marker(tmp_path, job, cfg, url):
    bare = Project(tmp_path / "Bare")
    text = linking(url).replace('<GraphParameterFile fileURL="workspace.prm"/>', "")
    bare.write(job, text)
    bare.write(cfg, config("orders", file="orders.seq"))
    bare.set_state(bare.list(job)[0]["state_file"] if job != "jobs/a.grf" else "jobs/orders.seq", 500)
    bare.run("rename", cfg, "ids")
    assert bare.read(job) == text.replace("sequence(orders", "sequence(ids")
    assert "--yes" in bare.run("set", cfg, "--step", "-1", status=1).stderr
    bare.run("set", cfg, "--file", "moved.seq", "--yes")
    assert bare.list(job)[0]["next"] == "500"


@pytest.mark.parametrize("command", ["next", "advance --past 900", "reset --to 900 --yes"])
def test_a_cfg_in_no_project_begins_no_second_counter(tmp_path, command):
    bare = Project(tmp_path / "Bare")
    bare.write("conf/orders.cfg", config("orders", file="orders.seq"))
    job = bare.write("graph/a.grf", linking("conf/orders.cfg").replace("GraphParameterFile", "Other"))
    before = bare.files()
    assert "second counter" in bare.run(*command.split(), "conf/orders.cfg", status=1).stderr
    assert bare.files() == before
    job.unlink()
    bare.run(*command.split(), "conf/orders.cfg")
