"""seqctl number: what it does to a kept sequence and to its output file, also when things go wrong."""
import fcntl
import os
import re
import resource
import shutil
import signal
import subprocess

import pytest

from projects import BUILD, SANITIZED, SEQCTL, config, graph, internal

STATE = "seq/orders.seq"
ROWS = "a,b\nx,1\n\ny,2\nz,3\n"


@pytest.fixture
def shop(project):
    project.write("seq/orders.cfg", config("orders", start=10, step=5, cached=100))
    project.write("in.csv", ROWS)
    return project


def start(project, *arguments):
    return subprocess.Popen([SEQCTL, "number", *arguments], cwd=project.root, stdin=subprocess.PIPE,
                            stdout=subprocess.PIPE, stderr=subprocess.PIPE)


def feed(process):
    """Returns once the process is certainly at work, since no pipe holds that much."""
    process.stdin.write(b"a,b\n" + b"x,1\n" * 600000)
    process.stdin.flush()


def test_advances_by_exactly_the_rows(shop):
    assert shop.run("number", "in.csv", "--sequence", "orders").stdout == "id,a,b\n10,x,1\n\n15,y,2\n20,z,3\n"
    assert shop.state(STATE) == 25
    assert shop.run("number", "--sequence", "orders", input=ROWS).stdout == "id,a,b\n25,x,1\n\n30,y,2\n35,z,3\n"
    assert shop.state(STATE) == 40


def test_a_long_pipe(shop):
    count = 200000
    output = shop.run("number", "--sequence", "orders", input="a\n" + ("x" * 99 + "\n") * count).stdout
    assert re.findall(r"\d+", output) == [str(10 + 5 * n) for n in range(count)]
    assert shop.state(STATE) == 10 + 5 * count


def test_a_sequence_without_a_position_starts_afresh(shop):
    shop.write("graph/load.grf", graph(internal("line", start=7, file=False)))
    before = shop.files()
    for _ in range(2):
        assert "\n7,y,2" in shop.run("number", "in.csv", "--sequence", "graph/load.grf#line", "--group-by", "a").stdout
    assert shop.files() == before


def test_a_pausing_pipe_gets_its_rows(shop):
    with start(shop, "--sequence", "orders") as process:
        process.stdin.write(b"a,b\n" + b"x,1\n" * 200)
        process.stdin.flush()
        assert [process.stdout.readline() for _ in range(201)][-1] == b"1005,x,1\n"
        assert shop.state(STATE) == 1010
        assert process.communicate(b"y,2")[0] == b"1010,y,2"


@pytest.mark.parametrize("source", ["in.csv", "-"])
def test_no_row_is_written_before_its_sync(shop, source):
    if SANITIZED or not shutil.which("strace") or subprocess.run(["strace", "-o", os.devnull, "true"]).returncode:
        pytest.skip("strace cannot be used here")

    def traced(*options):
        return subprocess.run(["strace", "-fyo", "../trace", *options, SEQCTL, "number", source, "--sequence", "orders"],
                              cwd=shop.root, input=ROWS.encode(), capture_output=True)
    shop.set_state(STATE, 10)
    assert traced("-e", "write,fsync,fdatasync").returncode == 0
    assert re.findall(r"sync(?=.*orders.seq)|id,a,b", shop.read("../trace")) == ["sync", "id,a,b"]
    failed = traced("-e", "inject=fsync,fdatasync:error=EIO")
    assert (failed.returncode, failed.stdout) == (1, b"")


@pytest.mark.parametrize("content, arguments, cause", [
    ("a,b\n" + "x,1\n" * 100000 + '"y,2\n', [], "in.csv:100002: a quote"),
    (ROWS, ["--group-by", "a"], "cannot start again"),
    (ROWS, ["--column", "A"], "already"),
    (ROWS, ["-o", "missing/out.csv"], "cannot be written"),
    (ROWS, ["-o", "seq"], "cannot be written"),
    ("id,a\n,x\n900,y\n", ["--fill"], "in.csv:3: the column “id” already holds 900"),
], ids=range(6))
def test_a_refusal_changes_nothing(shop, content, arguments, cause):
    shop.write("in.csv", content)
    before = shop.files()
    assert cause in shop.run("number", "in.csv", "--sequence", "orders", "-o", "in.csv", *arguments, status=1).stderr
    assert shop.files() == before


def test_dry_run(shop):
    before = shop.files()
    result = shop.run("number", "in.csv", "--sequence", "orders", "-o", "out.csv", "--dry-run")
    assert result.stdout == "Would number 3 rows, from 10 to 20\n"
    assert shop.files() == before


def test_fill_draws_only_for_empty_cells(shop):
    shop.write("in.csv", "id,a\n,x\n5,y\n,z\n")
    assert shop.run("number", "in.csv", "--sequence", "orders", "--fill").stdout == "id,a\n10,x\n5,y\n15,z\n"
    assert shop.state(STATE) == 20


def test_busy(shop):
    shop.set_state(STATE, 10)
    with open(shop / STATE, "r+b") as held:
        fcntl.lockf(held, fcntl.LOCK_EX)
        assert shop.run("number", "in.csv", "--sequence", "orders", status=3).stdout == ""
        waiting = start(shop, "--sequence", "orders", "--wait", "100")
        feed(waiting)
    assert waiting.communicate()[0].startswith(b"id,a,b\n10,x,1\n")
    assert shop.state(STATE) == 10 + 5 * 600000


def test_numbers_that_were_drawn_meanwhile_do_not_reach_the_output(shop):
    shop.set_state(STATE, 99990)
    with open(shop / STATE, "r+b", buffering=0) as held:
        fcntl.lockf(held, fcntl.LOCK_EX)
        waiting = start(shop, "in.csv", "-o", "in.csv", "--sequence", "orders", "--wait", "100")
        assert b"Waiting" in waiting.stderr.readline()
        assert shop.read("in.csv") == ROWS
        held.write((20).to_bytes(8, "big"))
    assert b"3 rows, from 20 to 30" in waiting.communicate()[1]
    assert (shop.read("in.csv"), shop.state(STATE)) == ("id,a,b\n20,x,1\n\n25,y,2\n30,z,3\n", 35)


def test_a_file_that_is_still_being_written_gives_no_output(shop):
    shop.set_state(STATE, 10)
    with open(shop / STATE, "r+b") as held:
        fcntl.lockf(held, fcntl.LOCK_EX)
        waiting = start(shop, "in.csv", "-o", "out.csv", "--sequence", "orders", "--wait", "100")
        assert b"Waiting" in waiting.stderr.readline()
        shop.write("in.csv", ROWS + "late,4\n")
    assert b"changed while it was being read" in waiting.communicate()[1]
    assert not (shop / "out.csv").exists()


def test_an_output_needs_no_proc(shop):
    hiding = ["unshare", "--map-root-user", "--mount", "sh", "-c", 'mount -t tmpfs none /proc && exec "$@"', "sh"]
    if SANITIZED or subprocess.run([*hiding, "true"], capture_output=True).returncode != 0:
        pytest.skip("/proc cannot be hidden here")
    subprocess.run([*hiding, SEQCTL, "number", "in.csv", "-o", "out.csv", "--sequence", "orders"], cwd=shop.root,
                   env=dict(os.environ, LD_LIBRARY_PATH=str(BUILD / "src/seqfile")), check=True)
    assert shop.read("out.csv").startswith("id,a,b\n10,x,1\n")


def test_a_malformed_file_draws_nothing_for_an_output(shop):
    shop.write("in.csv", "a,b\n" + "x,1\n" * 100000 + '"y,2\n')
    before = shop.files()
    shop.run("number", "in.csv", "-o", "out.csv", "--sequence", "orders", status=1)
    assert shop.files() == before


def test_protected_context(shop):
    shop.write("seqedit.conf", "[seqedit]\nversion=1\n\n[context prod]\nprotected=true\n")
    arguments = ["number", "in.csv", "--sequence", "orders", "--context", "prod"]
    assert "protected" in shop.run(*arguments, status=1).stderr
    assert not (shop / STATE).exists()
    assert "10,x" in shop.run(*arguments, "--confirm-context", "prod").stdout


def test_in_place_keeps_mode_and_link(shop):
    os.chmod(shop / "in.csv", 0o640)
    os.symlink("in.csv", shop / "link.csv")
    assert "Numbered 3 rows, from 1 to 3" in shop.run("number", "link.csv", "-o", "link.csv").stderr
    assert shop.read("in.csv") == "id,a,b\n1,x,1\n\n2,y,2\n3,z,3\n"
    assert (shop / "link.csv").is_symlink() and (shop / "in.csv").stat().st_mode & 0o777 == 0o640


def test_a_kill_leaves_nothing(shop):
    before = shop.files()
    with start(shop, "-o", "in.csv") as process:
        feed(process)
        process.kill()
    assert shop.files() == before


def test_a_failed_write_leaves_nothing(shop):
    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))
    before = shop.files()
    result = shop.run("number", "in.csv", "-o", "in.csv", status=1, preexec_fn=limit_files)
    assert "in.csv cannot be written" in result.stderr and shop.files() == before


def test_a_target_that_changes_meanwhile_is_kept(shop):
    with start(shop, "-o", "in.csv") as process:
        feed(process)
        shop.write("in.csv", "newer")
        assert b"changed by another program" in process.communicate()[1]
    assert shop.read("in.csv") == "newer"


def test_appending_to_the_input_is_refused(shop):
    with open(shop / "in.csv", "a") as output:
        assert subprocess.run([SEQCTL, "number", shop / "in.csv"], stdout=output).returncode == 1
    assert shop.read("in.csv") == ROWS


@pytest.mark.parametrize("output", ["graph/a.grf", "seq/orders.cfg", "workspace.prm", "seqedit.conf", "alias.csv",
                                    STATE, "seq/other.seq", "seq/position", "seq/negative"])
def test_never_replaces_a_file_of_the_project(shop, output):
    shop.write("graph/a.grf", graph(internal("a")))
    shop.write("seqedit.conf", "")
    (shop / "alias.csv").symlink_to("graph/a.grf")
    for name, value in (("other.seq", 2**62), ("position", 7), ("negative", -7)):
        shop.set_state(f"seq/{name}", value)
    before = shop.files()
    message = shop.run("number", "in.csv", "--sequence", "orders", "-o", output, status=1).stderr
    assert "Choose another output" in message and shop.files() == before


@pytest.mark.parametrize("name, content", [("out.csv", "a,b\nx,1\n"), ("rows.seq", ROWS)])
def test_replaces_any_other_file(shop, name, content):
    shop.write(name, content)
    shop.run("number", "in.csv", "-o", name)
    assert shop.read(name).startswith("id,a,b\n1,x,1\n")
