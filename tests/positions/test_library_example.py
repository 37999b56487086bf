"""The examples in docs/library.md, built and run as an outside program would be."""
import os
import re
import subprocess
from pathlib import Path

import pytest

from projects import BUILD, SANITIZED, SOURCE, config

LIBRARY = BUILD / "src/seqfile"


def output(*argv, **options):
    return subprocess.run(argv, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The library's folder in an installed tree, and the environment that finds it."""
    tree = tmp_path_factory.mktemp("installed")
    output("meson", "install", "-C", BUILD, "--no-rebuild", "--quiet", "--tags", "devel,runtime", "--destdir", tree)
    description = next(tree.rglob("seqfile.pc"))
    prefix = re.search("^prefix=(.*)", description.read_text(), re.M)[1]
    description.write_text(description.read_text().replace(f"prefix={prefix}", f"prefix={tree}{prefix}", 1))
    libraries = description.parents[1]
    return libraries, {**os.environ, "LD_LIBRARY_PATH": str(libraries),
                       "PKG_CONFIG_PATH": f"{description.parent}:{os.environ.get('PKG_CONFIG_PATH', '')}"}


@pytest.mark.skipif(SANITIZED, reason="a plain program cannot load a sanitized library")
def test_example(installed, project, tmp_path):
    _, env = installed
    manual = (SOURCE / "docs/library.md").read_text()
    (tmp_path / "draw.c").write_text(re.search("```c\n(.*?)```", manual, re.S)[1])
    output("sh", "-c", re.search("^cc .*", manual, re.M)[0] + " -Wall -Wextra -Werror", cwd=tmp_path, env=env)

    # GLib itself may come from a prefix of its own.
    glib = output("pkg-config", "--variable=libdir", "gio-2.0", env=env).strip()
    env = {**env, "LD_LIBRARY_PATH": f"{env['LD_LIBRARY_PATH']}:{glib}"}
    project.write("seq/orders.cfg", config("orders", start=10, step=5, cached=100))
    for expected in ("10\n15\n20\n", "25\n30\n35\n"):
        assert output(tmp_path / "draw", project.root, "orders", env=env) == expected


@pytest.mark.skipif(SANITIZED or not (LIBRARY / "Seq-1.typelib").exists(),
                    reason="built without introspection, or with sanitizers")
def test_python_example(project):
    project.write("seq/orders.cfg", config("orders", start=10, step=5))
    script = re.search("```python\n(.*?)```", (SOURCE / "docs/library.md").read_text(), re.S)[1]
    printed = output("/usr/bin/python3", "-c", script, cwd=project.root,
                     env=dict(os.environ, GI_TYPELIB_PATH=str(LIBRARY), LD_LIBRARY_PATH=str(LIBRARY)))
    assert "+cached=100\n" in printed and printed.endswith("10\nrange(15, 5015, 5)\n5015\n")


def test_only_the_public_functions_are_exported(installed):
    libraries, env = installed
    headers = Path(output("pkg-config", "--variable=includedir", "seqfile", env=env).strip())
    text = "".join(path.read_text() for path in headers.rglob("*.h"))
    declared = set(re.findall(r"\b(seq_\w+)\(", text))
    declared |= {name + "_get_type" for name in re.findall(r"G_DECLARE_\w+\(\w+,\s+(\w+)", text)}
    symbols = output("nm", "--dynamic", "--defined-only", "--format=just-symbols", libraries / "libseqfile.so")
    exported = {name for name in symbols.split() if not name.startswith("_")}
    assert "seq_generator_next" in exported and exported <= declared
