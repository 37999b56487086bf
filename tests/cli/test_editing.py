"""create, set and remove."""
import os
import pty
import subprocess

import pytest

from projects import SEQCTL, config, graph, internal, link

ORDERS = "${SEQ_DIR}/orders.seq"


def test_create_writes_what_designer_would(project):
    project.write("graph/a.grf", graph())
    project.run("create", "graph/a.grf", "--name", "orders", "--file", ORDERS)
    project.run("create", "graph/a.grf", "--name", "down", "--start", "-5", "--step", "-1", "--cached", "7")
    assert project.read("graph/a.grf") == graph(internal("orders"), internal("down", "Sequence1", -5, -1, 7, False))
    assert not (project / "seq/orders.seq").exists()


@pytest.mark.parametrize("before, after", [
    ("<Graph name='g'><Global/></Graph>", "<Graph name='g'><Global>@</Global></Graph>"),
    ("<Graph name='g'>\r\n  <Global>\r\n  </Global>\r\n</Graph>",
     "<Graph name='g'>\r\n  <Global>\r\n    @\r\n  </Global>\r\n</Graph>"),
    ("<Graph name='g'>\n\t<Global>\n\t\t<Metadata/>\n\t</Global>\n</Graph>",
     "<Graph name='g'>\n\t<Global>\n\t\t<Metadata/>\n\t\t@\n\t</Global>\n</Graph>"),
    ("<Graph name='g'>\n<Phase/>\n</Graph>", "<Graph name='g'>\n<Global>\n@\n</Global>\n<Phase/>\n</Graph>"),
])
def test_a_new_element_follows_the_files_habits(project, before, after):
    project.write("graph/a.grf", before)
    project.run("create", "graph/a.grf", "--name", "n")
    assert project.read("graph/a.grf") == after.replace(
        "@", "<Sequence id='Sequence0' name='n' start='1' step='1' type='PRIMITIVE_SEQUENCE'/>")


def test_a_new_id_serves_no_dangling_reference(project):
    project.write("graph/a.grf", graph(phase='<Node id="N" sequenceFields="$f:=Sequence0;" type="DATA_GENERATOR"/>'))
    project.run("create", "graph/a.grf", "--name", "n")
    assert project.list()[0]["id"] == "Sequence1"


@pytest.mark.parametrize("target", ["graph/a.grf", "seq/new.cfg"])
@pytest.mark.parametrize("name", ['"/><Evil a="', "a\\tb\\u0041\\", "čí€😀 = #1", "]]>&amp;'"])
def test_names_stay_text(project, target, name):
    project.write("graph/a.grf", graph().replace("UTF-8", "ISO-8859-1"))
    assert "cannot spell" in project.run("create", target, "--name", name, env={"LC_ALL": "C", **{
        key: value for key, value in os.environ.items() if key != "LC_ALL"}}).stderr
    assert [(row["name"], row["problem"]) for row in project.list(target)] == [(name, None)]


def test_create_shared_and_link_it(project):
    project.write("graph/a.grf", graph())
    project.run("create", "seq/orders.cfg", "--name", "orders", "--start", "MIN_LONG", "--file", "state/deep/o.seq",
                "--link", "graph/a.grf")
    assert project.read("seq/orders.cfg") == ("name=orders\nfileURL=state/deep/o.seq\nstart=-9223372036854775808\n"
                                              "step=1\ncached=1\ntype=SIMPLE_SEQUENCE\n")
    assert project.read("graph/a.grf") == graph(link("orders"))
    assert (project / "state/deep").is_dir()


@pytest.mark.parametrize("arguments, cause", [
    (["create", "graph/a.grf", "--name", "orders"], "already has"),
    (["create", "graph/a.grf", "--name", "n", "--step", "0"], "step of 0"),
    (["create", "graph/a.grf", "--name", "n", "--max", "9"], "no “max”"),
    (["create", "graph/a.grf", "--name", "n", "--kind", "native"], ".sequence"),
    (["create", "graph/a.grf", "--name", "n", "--file", "notes.txt"], "notes.txt"),
    (["create", "graph/a.grf", "--name", "n", "--file", "seq/new.cfg"], "cannot be a state file"),
    (["create", "graph/none.grf", "--name", "n"], "does not exist"),
    (["create", "seq/x.cfg", "--name", "n", "--yes"], "exists already"),
    (["set", "graph/a.grf", "--start", "9223372036854775808"], "64 bits"),
    (["set", "graph/a.grf", "--step", "2147483648"], "32 bits"),
    (["set", "graph/a.grf", "--start", "${NOPE}"], "not defined"),
    (["set", "graph/a.grf", "--step", "-1"], "--yes"),
    (["set", "graph/a.grf", "--no-file"], "--yes"),
    (["remove", "seq/x.cfg"], "whole file"),
])
def test_a_refused_command_changes_nothing(project, arguments, cause):
    project.write("graph/a.grf", graph(internal("orders")))
    project.write("seq/x.cfg", config("x"))
    project.write("notes.txt", "somebody's document")
    before = project.files()
    assert cause in project.run(*arguments, status=1).stderr
    assert project.files() == before


@pytest.mark.parametrize("encoding, declared", [("utf-8-sig", "UTF-8"), ("utf-16", "UTF-16"), ("cp1252", "windows-1252")])
def test_set_changes_only_that_value(project, encoding, declared):
    text = graph("<!-- é -->", internal("orders", start=1)).replace("UTF-8", declared).replace("\n", "\r\n")
    project.write("graph/a.grf", text.encode(encoding))
    project.run("set", "graph/a.grf", "--start", "9007199254740993", "--step", "1")
    assert (project / "graph/a.grf").read_bytes() == text.replace('start="1"', 'start="9007199254740993"').encode(encoding)


def test_mode_and_symlinks_stay(project):
    real = project.write("store/real.grf", graph(internal("orders")))
    real.chmod(0o640)
    (project / "graph/a.grf").symlink_to(real)
    project.run("set", "graph/a.grf", "--start", "2")
    assert (project / "graph/a.grf").is_symlink() and real.stat().st_mode & 0o777 == 0o640
    assert project.read("store/real.grf") == graph(internal("orders", start=2))


def test_a_dry_run_prints_a_patch_and_changes_nothing(project):
    project.write("graph/a b.grf", graph('<Connection id="C" password="hunter2"/>', *["<Note/>"] * 4,
                                         internal("orders")).replace("\n", "\r\n"))
    before = project.files()
    diff = subprocess.run([SEQCTL, "externalize", "graph/a b.grf", "--dry-run"], cwd=project.root,
                          capture_output=True, check=True).stdout
    assert project.files() == before
    subprocess.run(["git", "apply", "--whitespace=nowarn"], input=diff, cwd=project.root, check=True)
    assert project.list("graph/a b.grf")[0]["config"] == "seq/orders.cfg"


def test_a_diff_masks_passwords(project):
    project.write("graph/a.grf", graph('<Connection id="C" password="hunter2"/>', internal("orders")))
    diff = project.run("set", "graph/a.grf", "--start", "2", "--dry-run").stdout
    assert 'password="********"' in diff and "hunter2" not in diff


def test_editing_a_link_edits_its_file_and_every_links_type(project):
    for name in "ab":
        project.write(f"graph/{name}.grf", graph(link("orders", persistent=False)))
    project.write("seq/orders.cfg", "# ours\r\nname = orders\r\nstart = 1\r\nstep = 1\r\n")
    project.run("set", "graph/a.grf", "--start", "5", "--file", ORDERS)
    assert project.read("seq/orders.cfg") == (
        f"# ours\r\nname = orders\r\nstart = 5\r\nstep = 1\r\nfileURL={ORDERS}\r\ncached=1\r\n")
    assert project.read("graph/a.grf") == project.read("graph/b.grf") == graph(link("orders"))
    project.run("set", "orders", "--no-file", "--yes")
    assert project.read("graph/a.grf") == project.read("graph/b.grf") == graph(link("orders", persistent=False))


def test_a_new_state_file_starts_at_the_old_position(project):
    project.write("graph/a.grf", graph(internal("orders")))
    project.set_state("seq/orders.seq", 500)
    project.run("set", "graph/a.grf", "--file", "state/new.seq")
    assert project.state("state/new.seq") == project.state("seq/orders.seq") == 500


@pytest.mark.parametrize("there, option, expected", [(900, None, 900), (7, "--yes", 7), (7, "--move-forward", 500)])
def test_an_existing_state_file_keeps_its_value_unless_moved(project, there, option, expected):
    project.write("graph/a.grf", graph(internal("orders")))
    project.set_state("seq/orders.seq", 500)
    project.set_state("seq/other.seq", there)
    arguments = ["set", "graph/a.grf", "--file", "seq/other.seq"]
    if option:
        message = project.run(*arguments, status=1).stderr
        assert "is 7" in message and "500" in message and "--move-forward" in message
    project.run(*arguments, *filter(None, [option]))
    assert project.state("seq/other.seq") == expected


def test_leaving_a_sharer_behind_is_confirmed(project):
    project.write("graph/a.grf", graph(internal("orders")))
    project.write("graph/b.grf", graph(internal("other", file="seq/orders.seq")))
    assert "“other” in graph/b.grf" in project.run("set", "graph/a.grf", "--file", "seq/new.seq", status=1).stderr


@pytest.mark.parametrize("answer, status, step", [(b"y\n", 0, "-1"), (b"\n", 1, "1")])
def test_a_terminal_is_asked(project, answer, status, step):
    project.write("graph/a.grf", graph(internal("orders")))
    keyboard, terminal = pty.openpty()
    os.write(keyboard, answer)
    result = subprocess.run([SEQCTL, "set", "graph/a.grf", "--step", "-1"], cwd=project.root, stdin=terminal,
                            stderr=terminal, timeout=60)
    os.close(terminal)
    os.close(keyboard)
    assert (result.returncode, project.list()[0]["step"]) == (status, step)


@pytest.mark.parametrize("element, files, arguments", [
    (internal("n").replace(' cached="1"', ""), {}, ["--cached", "5"]),
    (internal("n", start="x"), {}, ["--start", "5"]),
    (internal("n").replace("SIMPLE", "RANDOM"), {}, ["--start", "5"]),
    (internal("n").replace(' id="Sequence0"', ""), {}, ["--start", "5"]),
    (link("n"), {"seq/n.cfg": config("n", start="1 ")}, ["--start", "1"]),
    (link("n"), {"seq/n.cfg": config("n", step=0)}, ["--step", "1"]),
    (link("n", persistent=False), {"seq/n.cfg": config("n")}, ["--file", "${SEQ_DIR}/n.seq"]),
    (link("n"), {"seq/n.cfg": config("n", file=False)}, ["--no-file", "--yes"]),
    (link("n"), {"seq/n.cfg": "\ufeff" + config("n")}, ["--name", "n"]),
    (link("n"), {"seq/n.cfg": config("n", start="1 ") + "type=SIMPLE_SEQUENCE \n"}, ["--start", "1"]),
    (link("n"), {}, ["--name", "n", "--file", "seq/n.seq"]),
])
def test_a_broken_sequence_is_repaired_in_place(project, element, files, arguments):
    for name, content in {"graph/a.grf": graph(element), **files}.items():
        project.write(name, content)
    assert project.list("graph/a.grf")[0]["problem"]
    project.run("set", "graph/a.grf", *arguments)
    assert project.list("graph/a.grf")[0]["problem"] is None


def test_one_broken_sequence_blocks_no_other(project):
    project.write("graph/a.grf", graph(link("gone"), internal("orders", "Sequence1")))
    project.run("set", "graph/a.grf#orders", "--start", "2")
    assert project.read("graph/a.grf") == graph(link("gone"), internal("orders", "Sequence1", 2))
    assert "“${SEQ_DIR}/gone.cfg” is broken: seq/gone.cfg" in project.list()[0]["problem"]


def test_remove_leaves_the_config_and_state_file(project):
    project.write("graph/a.grf", graph(link("orders"), internal("b", "Sequence1"), internal("c", "Sequence2")))
    project.write("seq/orders.cfg", config("orders"))
    project.set_state("seq/orders.seq", 9)
    before = project.files()
    project.run("remove", "graph/a.grf#orders", "graph/a.grf#b", "graph/a.grf#Sequence1")
    assert project.files() == {**before, "graph/a.grf": graph(internal("c", "Sequence2")).encode()}


def test_parallel_commands_lose_no_edit(project):
    project.write("graph/a.grf", graph())
    children = [subprocess.Popen([SEQCTL, "create", "graph/a.grf", "--name", f"n{i}"], cwd=project.root)
                for i in range(12)]
    assert [child.wait(120) for child in children] == [0] * 12
    listed = project.list()
    assert {row["name"] for row in listed} == {f"n{i}" for i in range(12)} and len({row["id"] for row in listed}) == 12


def test_a_diff_masks_a_password_that_its_neighbour_names(project):
    project.write("graph/a.grf", graph('<Property name="DB_PASSWORD">', "", '<attr name="value">hunter2</attr>', "",
                                       "</Property>", internal("orders")))
    diff = project.run("set", "graph/a.grf", "--start", "2", "--dry-run").stdout
    assert "DB_PASSWORD" not in diff and ">********<" in diff


def test_messages_mask_passwords(project):
    project.write("graph/a.grf", graph(link("x").replace("${SEQ_DIR}", "sftp://me:hunter2@host")))
    result = project.run("list", "graph/a.grf")
    assert "sftp://me:****" in result.stderr and "hunter2" not in result.stdout + result.stderr


def test_names_survive_an_encoding_that_swaps_ascii(project):
    project.write("graph/a.grf", graph().replace("UTF-8", "SHIFT_JIS"))
    project.run("create", "graph/a.grf", "--name", "a~\\x")
    assert project.list()[0]["name"] == "a~\\x"
