"""The manual's commands run, and the help, manual page and completion agree with the program."""
import os
import re
import shlex
import subprocess

import pytest

from projects import BUILD, SEQCTL, SOURCE, Project

DOCS = sorted(path.name for path in (SOURCE / "docs").glob("*.md"))


@pytest.fixture
def example(tmp_path):
    return Project.copy(SOURCE / "data/example", tmp_path / "Example")


def shell(project, script, program="bash"):
    return subprocess.run([program, "-e", "-c", script], cwd=project.root, capture_output=True, text=True,
                          stdin=subprocess.DEVNULL, env=dict(os.environ, PATH=f"{SEQCTL.parent}:{os.environ['PATH']}"))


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


COMPLETIONS = [("ext", ["externalize"]), ("snapshot re", ["restore"]), ("set x --no", ["--no-file"]),
               ("peek ord", ["orders"]), ("reset graph/load.grf#li", ["graph/load.grf#line_no"]),
               ("list work", ["workspace.prm"])]


@pytest.mark.parametrize("typed, expected", COMPLETIONS)
def test_bash_completion(example, typed, expected):
    script = f"""source {SOURCE}/src/cli/completion/seqctl.bash
        COMP_WORDS=(seqctl {typed}); COMP_CWORD={len(typed.split())}
        _seqctl seqctl {typed.split()[-1]} || true; printf '%s\\n' "${{COMPREPLY[@]}}" """
    assert shell(example, script).stdout.split() == expected


@pytest.mark.parametrize("typed, expected", COMPLETIONS)
def test_zsh_completion(example, typed, expected):
    script = f"""compadd() {{ shift; print -l -- "$@"; }}; _files() {{ print -l -- {typed.split()[-1]}*(N); }}
        words=(seqctl {typed}); CURRENT=$#words; () {{ source {SOURCE}/src/cli/completion/_seqctl; }}"""
    assert shell(example, script, "zsh").stdout.split() == expected


def test_a_closed_pipe_ends_it_quietly(example):
    result = shell(example, "seqctl next graph/load.grf#line_no -n 100000000 | head -1")
    assert (result.stdout, result.stderr) == ("10\n", "")


def test_the_commit_hook_stops_a_broken_link(example):
    commit = "git add graph seq/*.cfg && git -c user.name=test -c user.email=test@example.org commit -qm change"
    assert shell(example, f"git init -q && cp {SOURCE}/data/integration/pre-commit .git/hooks && {commit}").returncode == 0
    (example / "seq/orders.cfg").rename(example / "seq/moved.cfg")
    result = shell(example, commit)
    assert result.returncode == 1 and "missing-config" in result.stderr
