"""Clover projects on disk, and the built seqctl to run in them."""
import json
import os
import shutil
import struct
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SEQ_BUILD_DIR", SOURCE / "_build")).resolve()
SEQCTL = BUILD / "src/cli/seqctl"
SEQEDIT = BUILD / "src/app/seqedit"
SHARED = Path(os.environ.get("SEQ_SHARED_DIR", SOURCE.parent / "shared"))
SANITIZED = os.environ.get("SEQ_SANITIZE", "none") != "none"

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is absent")


def sample(cases, stride):
    """Under sanitizers, where each process costs many times more, only every `stride`th of the cases."""
    return list(cases)[::stride if SANITIZED else 1]


WORKSPACE = """<?xml version="1.0" encoding="UTF-8"?>
<GraphParameters>
<GraphParameter name="PROJECT" value="."/>
<GraphParameter name="SEQ_DIR" value="${PROJECT}/seq"/>
</GraphParameters>
"""


def internal(name, id="Sequence0", start=1, step=1, cached=1, file=None):
    """A <Sequence> as Clover Designer writes it. `file=False` makes it non-persistent."""
    url = "" if file is False else f' fileURL="{file or "${SEQ_DIR}/" + name + ".seq"}"'
    kind = "PRIMITIVE" if file is False else "SIMPLE"
    return (f'<Sequence cached="{cached}"{url} id="{id}" name="{name}" start="{start}" step="{step}"'
            f' type="{kind}_SEQUENCE"/>')


def link(name, id="Sequence0", persistent=True):
    kind = "SIMPLE" if persistent else "PRIMITIVE"
    return f'<Sequence id="{id}" seqConfig="${{SEQ_DIR}}/{name}.cfg" type="{kind}_SEQUENCE"/>'


def graph(*globals_, phase=""):
    """A graph with those elements in <Global>, and `phase` as the content of its one phase."""
    return ('<?xml version="1.0" encoding="UTF-8"?>\n<Graph id="1" name="main">\n<Global>\n'
            '<GraphParameters>\n<GraphParameterFile fileURL="workspace.prm"/>\n</GraphParameters>\n'
            + "".join(element + "\n" for element in globals_)
            + f'<Dictionary/>\n</Global>\n<Phase number="0">\n{phase}</Phase>\n</Graph>\n')


def config(name, start=1, step=1, cached=1, file=None):
    url = "" if file is False else f'fileURL={file or "${SEQ_DIR}/" + name + ".seq"}\n'
    return f"name={name}\n{url}start={start}\nstep={step}\ncached={cached}\n"


class Project:
    def __init__(self, root):
        self.root = Path(root)

    @classmethod
    def create(cls, root):
        project = cls(root)
        project.write("workspace.prm", WORKSPACE)
        for folder in ("graph", "seq"):
            (project.root / folder).mkdir()
        return project

    @classmethod
    def copy(cls, source, root):
        """A writable copy of a project."""
        shutil.copytree(source, root, copy_function=shutil.copyfile)
        for folder, _, _ in os.walk(root):
            os.chmod(folder, 0o755)
        return cls(root)

    def __truediv__(self, name):
        return self.root / name

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def set_state(self, name, value):
        self.write(name, struct.pack(">q", value))

    def state(self, name):
        return struct.unpack(">q", (self.root / name).read_bytes())[0]

    def files(self):
        """Every file's bytes by relative path, to compare before and after."""
        return {str(path.relative_to(self.root)): path.read_bytes()
                for path in sorted(self.root.rglob("*")) if path.is_file()}

    def run(self, *arguments, status=0, **options):
        """Runs seqctl in the project, and checks its exit status unless that is None."""
        options.setdefault("cwd", self.root)
        if "input" not in options:
            options.setdefault("stdin", subprocess.DEVNULL)
        result = subprocess.run([SEQCTL, *map(str, arguments)], capture_output=True, text=True, timeout=120,
                                **options)
        assert status is None or result.returncode == status, (arguments, result.returncode, result.stderr)
        return result

    def list(self, *arguments):
        return json.loads(self.run("list", "--json", *(arguments or ["."])).stdout)["sequences"]
