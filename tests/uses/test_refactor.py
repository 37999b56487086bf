"""seqctl rename, share and move, and what remove and set say about uses."""
import fcntl

import pytest

from nodes import ctl, draw, node, rules
from projects import Project, config, graph, internal, link

A, B, C = (f"graph/{name}.grf" for name in "abc")


def refused(project, *arguments, status=1):
    before = project.files()
    message = project.run(*arguments, status=status).stderr
    assert project.files() == before
    return message


def shop(name):
    """Two graphs that link one sequence and call it in every way, and one with a namesake of its own."""
    code = ctl(f"sequence( {name} , long).next(); // sequence(orders).next()\ns = 'sequence(orders).next()';")
    return {
        "seq/orders.cfg": config(name, file="seq/orders.seq"),
        "trans/n.ctl": b"// \xe8\xedslo\r\n" + draw(name).replace("\n", "\r\n").encode(),
        A: graph(link("orders"), phase=node(code) + node(id="F", transformURL="trans/n.ctl")
                 + node(draw(name), id="OFF", enabled="disabled") + node(id="ID", counter="Sequence0")),
        B: graph(link("orders", id="Other"),
                 phase=node(transform=f"import &quot;trans/n.ctl&quot;;&#10;sequence({name}).current();"))
        .replace("UTF-8", "UTF-16").encode("utf-16"),
        C: graph(internal("orders", file=False), phase=node(draw("orders"))),
    }


@pytest.mark.parametrize("ref", ["orders", A + "#orders"])
def test_rename_changes_the_name_and_nothing_else(project, ref):
    for name, content in shop("orders").items():
        project.write(name, content)
    before = project.files()
    assert "+\t$out.0.id = sequence(order_id, long).next();" in project.run("rename", ref, "order_id", "--dry-run").stdout
    assert project.files() == before
    project.run("rename", ref, "order_id")
    assert project.files() == {**before, **{name: content if isinstance(content, bytes) else content.encode()
                                            for name, content in shop("order_id").items()}}


@pytest.mark.parametrize("name, cause", [
    ("taken", "already called"), ("order id", "cannot spell"), ("date", "cannot spell"), ("číslo", "cannot spell"),
    ("", "empty"),
])
def test_rename_refuses_names(project, name, cause):
    project.write("seq/orders.cfg", config("orders"))
    project.write(A, graph(link("orders"), phase=node(draw("orders"))))
    project.write(B, graph(link("orders"), internal("taken", id="Sequence1")))
    assert cause in refused(project, "rename", A + "#orders", name, "--yes")


def test_any_name_serves_where_no_code_spells_it(project):
    project.write(A, graph(internal("orders"), phase=node(counter="Sequence0")))
    project.run("rename", A, "order id")
    assert project.list()[0]["name"] == "order id"


def test_rename_refuses_code_that_serves_another_sequence(project):
    project.write("trans/n.ctl", draw("orders"))
    (project / "lib").symlink_to("trans")
    project.write(A, graph(internal("orders"), phase=node(transformURL="trans/n.ctl")))
    project.write(B, graph(internal("orders"), phase=node(transformURL="lib/n.ctl")))
    assert B in refused(project, "rename", A, "ids", "--yes")


def test_rename_refuses_a_name_from_a_parameter(project):
    project.write(A, graph('<Property name="WHICH" value="orders"/>', internal("orders"), phase=node(draw("${WHICH}"))))
    assert "parameter" in refused(project, "rename", A, "ids", "--yes")


def test_rename_asks_about_missing_code_but_not_about_java(project):
    project.write(A, graph(internal("orders"), phase=node(transformURL="trans/gone.ctl")))
    assert "trans/gone.ctl" in refused(project, "rename", A, "ids")
    project.run("rename", A, "ids", "--yes")
    project.write(B, graph(internal("orders"), phase=node(transformClass="Numberer")))
    project.run("rename", B, "ids")


def test_remove_and_set_name_what_they_affect(project):
    project.write("seq/orders.cfg", config("orders"))
    project.write(A, graph(link("orders"), phase=node(draw("orders"))))
    project.write(B, graph(link("orders"), phase=node(ctl("// sequence(orders).next();"))))
    result = project.run("set", A, "--step", 2, "--dry-run")
    assert f"{A}, {B}" in result.stdout + result.stderr
    assert A + ":14" in refused(project, "remove", A)
    project.run("remove", B)


def duplicates(project, **positions):
    for name, position in positions.items():
        project.write(f"graph/{name}.grf", graph(internal(name + "_id", id=name.upper()), phase=node(draw(name + "_id"))))
        if position is not None:
            project.set_state(f"seq/{name}_id.seq", position)


def test_share_goes_on_from_the_furthest(project):
    duplicates(project, a=500, b=900, c=None)
    project.run("share", A, B, C, "--name", "orders")
    for name in "abc":
        assert project.read(f"graph/{name}.grf") == graph(link("orders", id=name.upper()), phase=node(draw("orders")))
    assert [project.run("next", job).stdout for job in (A, B, C)] == ["900\n", "901\n", "902\n"]
    assert set(rules(project)) == {"shared-state"}


def test_share_counts_a_start_that_was_never_drawn(project):
    duplicates(project, a=500)
    project.write(B, graph(internal("b_id", start=1000)))
    project.write(C, graph(internal("c_id", start=5000, file=False)))
    project.run("share", A, B, C, "--name", "orders", "--to", "seq/all/ids.cfg")
    assert {(row["next"], row["persistent"]) for row in project.list()} == {("1000", True)}


def test_share_of_falling_sequences(project):
    for job, name, position in ((A, "a", -7), (B, "b", -3)):
        project.write(job, graph(internal(name, start=-1, step=-1)))
        project.set_state(f"seq/{name}.seq", position)
    project.run("share", A, B, "--name", "orders")
    assert project.run("peek", "orders").stdout == "-7\n"


def test_share_writes_out_a_parameter_of_one_graph(project):
    duplicates(project, a=5)
    project.write(B, graph('<Property name="MINE" value="seq"/>', internal("b", file="${MINE}/b.seq")))
    project.set_state("seq/b.seq", 70)
    project.run("share", A, B, "--name", "orders")
    assert {(row["state_file"], row["next"]) for row in project.list()} == {("seq/b.seq", "70")}


def test_share_rewrites_code_that_all_its_graphs_run(project):
    project.write("trans/n.ctl", draw("id"))
    for job in (A, B, C):
        project.write(job, graph(internal("id", file=False), phase=node(transformURL="trans/n.ctl")))
    assert C in refused(project, "share", A, B, "--name", "orders")
    project.run("share", A, B, C, "--name", "orders")
    assert project.read("trans/n.ctl") == draw("orders") and rules(project) == []


def test_share_refusals(project):
    duplicates(project, a=500, b=900)
    project.write(C, graph(internal("down", step=-1)))
    assert "other way" in refused(project, "share", A, C, "--name", "orders", "--yes")
    project.write("seq/old.cfg", config("old"))
    assert "exists" in refused(project, "share", A, B, "--name", "orders", "--to", "seq/old.cfg", "--yes")
    refused(project, "share", A, B, status=2)
    project.write(C, graph(internal("a_id")))
    assert C in refused(project, "share", A, B, "--name", "orders")

    before = project.files()
    with open(project / "seq/a_id.seq", "r+b") as state:
        fcntl.lockf(state, fcntl.LOCK_EX)
        project.run("share", A, B, "--name", "orders", "--yes", status=3)
    assert project.files() == before


def test_move_updates_every_link(project):
    text = b"# \xe9\r\n" + config("orders").encode()
    project.write("seq/orders.cfg", text)
    project.write("seq/other.cfg", config("other"))
    project.set_state("seq/orders.seq", 77)
    project.write(A, graph(link("orders")))
    project.write(B, graph(link("orders").replace("${SEQ_DIR}", "graph/../seq")))
    assert "exists" in refused(project, "move", "seq/orders.cfg", "seq/other.cfg")
    assert ".cfg" in refused(project, "move", "seq/orders.cfg", "seq/orders.txt")
    refused(project, "move", A, C)

    project.run("move", "seq/orders.cfg", "seq/sales/")
    assert (project / "seq/sales/orders.cfg").read_bytes() == text and not (project / "seq/orders.cfg").exists()
    assert project.read(A) == project.read(B) == graph(link("sales/orders"))
    assert project.run("peek", B).stdout == "77\n"


@pytest.mark.parametrize("text", [graph(link("orders").replace("SEQ_DIR", "AT_LAUNCH")), graph("<<<<<<<", link("orders"))])
def test_links_that_cannot_be_followed_are_asked_about(project, text):
    project.write("seq/orders.cfg", config("orders"))
    project.write(A, text)
    project.write(B, "<Graph")
    for command in (["move", "seq/orders.cfg", "seq/ids.cfg"], ["rename", "seq/orders.cfg", "ids"]):
        message = refused(project, *command)
        assert A in message and B not in message


@pytest.mark.parametrize("code, cause", [(ctl("sequence(c).reset();"), "reset"), (draw("c", "integer"), "32 bits")])
def test_share_asks_about_code_that_would_spoil_it(project, code, cause):
    duplicates(project, a=3000000000)
    project.write(C, graph(internal("c", file=False), phase=node(code)))
    assert cause in refused(project, "share", A, C, "--name", "orders")


@pytest.mark.parametrize("command", [("move", "seq/orders.cfg"), ("share", A, B, "--name", "keys", "--to")])
def test_a_definition_in_another_project_is_a_second_counter(project, tmp_path, command):
    other = Project.create(tmp_path / "Other")
    project.write("seq/orders.cfg", config("orders"))
    project.write(A, graph(link("orders")))
    project.write(B, graph(internal("b")))
    project.set_state("seq/orders.seq", 500)
    assert "second counter" in refused(project, *command, other / "seq/new.cfg")
    assert "second counter" not in project.run(*command, "elsewhere/new.cfg").stderr
    assert project.run("peek", "elsewhere/new.cfg").stdout == "500\n"


def test_share_and_move_keep_a_key_column(project):
    duplicates(project, a=5, b=9)
    project.write("keys.csv", "a,b\n40,70\n")
    project.run("advance", A, "--past-column", "a", "--in", "keys.csv")
    project.run("advance", B, "--past-column", "b", "--in", "keys.csv")
    assert "no longer look at the key column of “b_id”" in refused(project, "share", A, B, "--name", "orders")
    project.run("share", A, B, "--name", "orders", "--yes")
    project.run("move", "seq/orders.cfg", "seq/ids.cfg")
    project.write("keys.csv", "a,b\n400,700\n")
    project.run("catch-up")
    assert project.run("peek", "orders").stdout == "401\n"
