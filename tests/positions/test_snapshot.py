"""seqctl snapshot."""
import json
import resource

import pytest

from engine import running_graph
from projects import config, graph, internal, link


@pytest.fixture
def shop(project):
    """Saved with orders at 2^53 + 1, refunds at -50 and falling, and no state file for fresh."""
    project.write("seq/orders.cfg", config("orders"))
    project.write("graph/a.grf", graph(link("orders"), internal("line", "L", file=False)))
    project.write("graph/b.grf", graph(internal("refunds", "R", step=-1), internal("fresh", "F")))
    project.set_state("seq/orders.seq", 2**53 + 1)
    project.set_state("seq/refunds.seq", -50)
    project.run("snapshot", "save", "before.json")
    return project


def run_job(project):
    for ref in ("orders", "graph/b.grf#refunds", "graph/b.grf#fresh"):
        project.run("next", ref, "-n", 10)


def differences(project, *arguments):
    report = json.loads(project.run("snapshot", "diff", "--json", "before.json", *arguments).stdout)
    return {row["name"]: (row["saved"], row["now"]) for row in report["differences"]}


def edit(project, change):
    snapshot = json.loads(project.read("before.json"))
    change(snapshot)
    project.write("before.json", json.dumps(snapshot))


def test_round_trip(shop):
    saved = shop.files()
    assert differences(shop) == {} and not (shop / "seq/fresh.seq").exists()
    run_job(shop)
    assert differences(shop) == {"orders": (str(2**53 + 1), str(2**53 + 11)), "refunds": ("-50", "-60"),
                                 "fresh": (None, "11")}
    assert "not stored" in shop.run("snapshot", "diff", "before.json").stdout

    moved = shop.files()
    assert "-60 → -50" in shop.run("snapshot", "restore", "before.json", "--dry-run").stdout
    assert "from -60 to -50" in shop.run("snapshot", "restore", "before.json", status=1).stderr
    assert shop.files() == moved
    shop.run("snapshot", "restore", "before.json", "--yes")
    assert {name: content for name, content in shop.files().items() if not name.startswith(".seqedit")} == saved

    assert "restore" in shop.run("history", "graph/b.grf#fresh").stdout
    shop.run("undo-reset", "graph/b.grf#fresh")
    assert shop.state("seq/fresh.seq") == 11


def test_forward_needs_no_consent(shop):
    shop.set_state("seq/orders.seq", 4)
    (shop / "seq/refunds.seq").unlink()
    shop.run("snapshot", "restore", "before.json")
    assert (shop.state("seq/orders.seq"), shop.state("seq/refunds.seq")) == (2**53 + 1, -50)


def test_selection(shop):
    shop.run("snapshot", "save", "part.json", "graph/a.grf")
    assert [row["store"] for row in json.loads(shop.read("part.json"))["positions"]] == ["seq/orders.seq"]
    run_job(shop)
    assert list(differences(shop, "graph/a.grf")) == ["orders"]
    shop.run("snapshot", "restore", "before.json", "graph/b.grf", "--yes")
    assert list(differences(shop)) == ["orders"]
    shop.run("snapshot", "save", "other.json", "graph/typo.grf", status=1)
    assert not (shop / "other.json").exists()


def test_busy_restores_nothing(shop):
    run_job(shop)
    before = shop.files()
    with running_graph(shop / "seq/fresh.seq"):
        shop.run("snapshot", "restore", "before.json", "--yes", status=3)
    assert shop.files() == before


def test_damaged_state(shop):
    shop.write("seq/refunds.seq", b"\1")
    assert "“refunds” is left out" in shop.run("snapshot", "save", "later.json").stderr
    shop.run("snapshot", "restore", "before.json", status=1)
    shop.run("snapshot", "restore", "before.json", "--yes")
    assert shop.state("seq/refunds.seq") == -50


def test_replaces_only_a_snapshot(shop):
    run_job(shop)
    shop.run("snapshot", "save", "before.json")
    assert differences(shop) == {}
    before = shop.files()
    assert "not a snapshot" in shop.run("snapshot", "save", "graph/a.grf", "--yes", status=1).stderr
    assert shop.files() == before


def test_touches_only_the_projects_stores(shop):
    shop.write("notes", "8 bytes!")
    edit(shop, lambda snapshot: snapshot["positions"].append({"store": "notes", "next": None}))
    assert "left out" in shop.run("snapshot", "restore", "before.json", "--yes").stderr
    assert shop.read("notes") == "8 bytes!"
    assert "another project or context" in shop.run("snapshot", "restore", "before.json", "--yes",
                                                    "-P", "SEQ_DIR=graph", status=1).stderr


def test_saved_by_an_editor(shop):
    shop.write("before.json", "\ufeff" + shop.read("before.json").replace("\n", "\r\n"))
    run_job(shop)
    assert len(differences(shop)) == 3


@pytest.mark.parametrize("change, cause", [
    (lambda s: s.update(version=2), "version 1"),
    (lambda s: s.update(positions={}), "not a snapshot"),
    (lambda s: s["positions"][0].update(next=5), "Position 1"),
    (lambda s: s["positions"][1].update(next=str(2**63)), "Position 2"),
    (lambda s: s["positions"][1].pop("next"), "Position 2"),
    (lambda s: s["positions"].append([]), "Position 4"),
    (lambda s: s["positions"].append(s["positions"][0]), "two positions")])
def test_bad_content(shop, change, cause):
    edit(shop, change)
    assert cause in shop.run("snapshot", "restore", "before.json", "--yes", status=1).stderr


@pytest.mark.parametrize("text", ["", "{", "[]", "[" * 200_000, "<Graph/>"], ids=lambda text: text[:8])
def test_not_a_snapshot(shop, text):
    shop.write("before.json", text)
    assert "before.json is not a snapshot" in shop.run("snapshot", "diff", "before.json", status=1).stderr


def test_many_positions_in_more_folders_than_files_may_be_open(project):
    names = [f"s{n}" for n in range(250)]
    for name in names:
        project.write(f"seq/{name}/own.cfg", config(name))
        project.set_state(f"seq/{name}.seq", 5)
    project.run("snapshot", "save", "all.json")
    for name in names:
        project.set_state(f"seq/{name}.seq", 9)
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    project.run("snapshot", "restore", "all.json", "--yes",
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (128, hard)))
    assert {project.state(f"seq/{name}.seq") for name in names} == {5}
    assert [line[0] for line in project.read(".seqedit/history").splitlines()] == ["#"] + ["+"] * len(names)
