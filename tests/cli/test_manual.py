"""The manual's commands run, and the help, manual page and completion agree with the program."""
import contextlib
import os
import re
import select
import shlex
import subprocess
import termios
import tty

import pytest

from projects import BUILD, SEQCTL, SOURCE, Project, config

DOCS = sorted(path.name for path in (SOURCE / "docs").glob("*.md"))


@pytest.fixture
def example(tmp_path):
    return Project.copy(SOURCE / "data/example", tmp_path / "Example")


def shell(project, script, program="bash"):
    return subprocess.run([program, "-e", "-c", script], cwd=project.root, capture_output=True, text=True,
                          stdin=subprocess.DEVNULL, env=dict(os.environ, PATH=f"{SEQCTL.parent}:{os.environ['PATH']}"))


def on_terminal(project, argv, keys="", **variables):
    """What the program prints on a terminal where `keys` have been typed."""
    ours, theirs = os.openpty()
    tty.setraw(theirs)
    attributes = termios.tcgetattr(theirs)
    attributes[tty.LFLAG] |= termios.ECHO  # or shells do not edit lines
    os.write(ours, keys.encode())
    termios.tcsetattr(theirs, termios.TCSANOW, attributes)
    variables = {"PATH": f"{SEQCTL.parent}:{os.environ['PATH']}", "TERM": "xterm", "NO_COLOR": "", "HISTFILE": "", **variables}
    printed = b""
    with subprocess.Popen(argv, cwd=project.root, stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True,
                          env=os.environ | variables) as process, contextlib.suppress(OSError):
        os.close(theirs)
        while select.select([ours], [], [], 100)[0]:
            printed += os.read(ours, 65536)
        process.kill()
    os.close(ours)
    return printed.decode()


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (SOURCE / "docs" / name).read_text(), re.S | re.M)


def test_the_reference_is_current(example):
    assert example.run("help", "--markdown").stdout == (SOURCE / "docs/commands.md").read_text(), (
        "run: seqctl help --markdown > docs/commands.md")


def test_every_command_has_an_example(example):
    sections = (SOURCE / "docs/commands.md").read_text().split("\n## ")[1:]
    assert len(sections) > 30
    assert [section.splitlines()[0] for section in sections if "```sh" not in section] == []


@pytest.mark.parametrize("name", DOCS)
def test_documented_command_lines_are_well_formed(example, name):
    """Many need files or servers that the example lacks, so these may fail, but not as malformed."""
    for block in blocks(name, "sh"):
        for line in re.findall(r"^seqctl (.*)", block.replace("\\\n", ""), re.M):
            words = shlex.split(re.split(r" [|>#<&]", line)[0])
            # Without a name to connect by, no line reaches a server.
            if words[:2] == ["db", "add"]:
                words.append("--dry-run")
            assert example.run(*words, status=None).returncode in (0, 1), line


@pytest.mark.parametrize("name", [name for name in DOCS if blocks(name, "console")])
def test_transcripts_are_true(example, name):
    """A page's `console` blocks run one after another in a copy of the example project."""
    for block in blocks(name, "console"):
        for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
            printed = shell(example, f"{{ {command}; }} 2>&1").stdout
            assert re.fullmatch(re.escape(expected).replace("…", ".*"), printed, re.S), f"$ {command}\n{printed}"


@pytest.mark.parametrize("name", DOCS + ["../README.md", "../CHANGELOG.md"])
def test_links_lead_somewhere(name):
    page = SOURCE / "docs" / name
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            assert anchor in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
                              for title in re.findall(r"^#+ (.*)", linked.read_text(), re.M)], anchor


@pytest.mark.parametrize("page", [BUILD / "src/cli/seqctl.1", SOURCE / "data/integration/seqedit.1"], ids=lambda p: p.name)
def test_manual_pages_render(page):
    result = subprocess.run(["man", "--warnings", "-l", page], capture_output=True, text=True, check=True)
    assert result.stderr == "" and "SYNOPSIS" in result.stdout


COMPLETIONS = {
    "ext": "externalize", "snapshot re": "snapshot restore", "help db tr": "help db trust", "set x --no": "set x --no-file",
    "peek ord": "peek orders", "reset graph/load.grf#li": "reset graph/load.grf#line_no",
    "list work": "list workspace.prm", "rename orders work": "rename orders work", "fix unu": "fix unused",
    "list --context pr": "list --context production", "list --context=pr": "list --context=production",
    "-P A=b --project ../Other peek tw": "-P A=b --project ../Other peek two words",
}


@pytest.mark.parametrize("program, setup", [
    (["bash", "--norc", "-i"], "source {}/seqctl.bash"),
    (["zsh", "-f", "-i"], "fpath=({} $fpath); autoload compinit; compinit -u -D"),
], ids=["bash", "zsh"])
def test_completion(example, program, setup):
    """Presses Tab in a real shell, and then has it print the line's words."""
    example.write("seqedit.conf", "[seqedit]\nversion=1\n\n[context production]\nprotected=true\n")
    Project.create(example.root.parent / "Other").write("seq/two.cfg", config("two words"))
    keys = [setup.format(SOURCE / "src/cli/completion")]
    keys += [f"seqctl {typed}\t\x01echo >>../lines " for typed in COMPLETIONS]
    on_terminal(example, program, "\n".join([*keys, "exit\n"]))
    assert example.read("../lines").splitlines() == [f"seqctl {line}" for line in COMPLETIONS.values()]


def test_colour_only_on_a_terminal(example):
    diff = [SEQCTL, "set", "orders", "--step", "2", "--dry-run"]
    assert "\033[32m+step=2" in on_terminal(example, diff)
    assert "\033" not in on_terminal(example, diff, NO_COLOR="1") + example.run(*diff[1:]).stdout


@pytest.mark.parametrize("line", ["list seq", "list seq --csv", "list seq --json", "reset seq/odd.cfg"])
def test_a_name_cannot_drive_the_terminal(example, line):
    example.write("seq/odd.cfg", config("odd\\u001b[2J\\u009b2J", file="seq/orders.seq"))
    printed = on_terminal(example, [SEQCTL, *line.split()], "n\n")
    assert "odd" in printed and "\033[2J" not in printed and "\x9b" not in printed


@pytest.mark.parametrize("typed, meant", [("lst", "“list”"), ("db lst", "“db list”"), ("list --jsno", "--json?")])
def test_a_slip_gets_a_suggestion(example, typed, meant):
    assert meant in example.run(*typed.split(), status=2).stderr


@pytest.mark.parametrize("line", ["next orders -n2", "--wait 5 next orders -n 2", "-PA=b next --count=2 orders"])
def test_the_usual_spellings_of_options(example, line):
    assert example.run(*line.split()).stdout == "1001\n1002\n"


@pytest.mark.parametrize("arguments", [["catch-up", ""], ["list", "--project", ""]])
def test_an_empty_path_is_not_the_working_folder(example, arguments):
    example.run(*arguments, status=2)


@pytest.mark.parametrize("signals", ["", "trap '' PIPE;"])
@pytest.mark.parametrize("line, first", [("next graph/load.grf#line_no -n 100000000", "10"), ("number ../big", "id,a,b")])
def test_a_closed_pipe_ends_it_quietly(example, signals, line, first):
    example.write("../big", "a,b\n" * 1000000)
    result = shell(example, f"{signals} seqctl {line} | head -1")
    assert (result.stdout, result.stderr) == (first + "\n", "")


def test_the_commit_hook_stops_a_broken_link(example):
    commit = "git add graph seq/*.cfg && git -c user.name=test -c user.email=test@example.org commit -qm change"
    assert shell(example, f"git init -q && cp {SOURCE}/data/integration/pre-commit .git/hooks && {commit}").returncode == 0
    (example / "seq/orders.cfg").rename(example / "seq/moved.cfg")
    result = shell(example, commit)
    assert result.returncode == 1 and "missing-config" in result.stderr
