"""The library through GObject Introspection."""
import os
import subprocess

import pytest

from projects import BUILD, SANITIZED, SOURCE, Project

LIBRARY = BUILD / "src/seqfile"
pytestmark = pytest.mark.skipif(SANITIZED or not (LIBRARY / "Seq-1.typelib").exists(),
                                reason="built without introspection, or with sanitizers")

SCRIPT = """
import gi
gi.require_version("Seq", "1")
from gi.repository import GLib, Seq

project = Seq.Project.new_for_path(".")
graph = project.load_document("graph/customers.grf")
print([sequence.get_name() for sequence in graph.get_sequences()])

sequences = project.find_all(["graph/customers.grf#customers"], None)
change = project.plan_externalize(sequences, project.suggest_shared_paths(sequences, None), None)
change.apply(None)
print(change.dup_summary())

generator = project.open_generator(project.find("customers", None), None)
print([generator.next(None) for _ in range(3)])
generator.close(None)

try:
    project.find("nothing", None)
except GLib.Error as error:
    print(error.code == Seq.Error.NOT_FOUND)
"""


def test_python_opens_externalizes_and_draws(tmp_path):
    project = Project.copy(SOURCE / "data/example", tmp_path / "Example")
    result = subprocess.run(["/usr/bin/python3", "-c", SCRIPT], cwd=project.root, capture_output=True, text=True,
                            env=dict(os.environ, GI_TYPELIB_PATH=str(LIBRARY), LD_LIBRARY_PATH=str(LIBRARY)))
    assert (result.stdout, result.stderr) == ("['customers']\nChanged 2 files\n[5420, 5421, 5422]\nTrue\n", "")
    assert project.list("graph/customers.grf")[0]["config"] == "seq/customers.cfg"
    assert project.state("seq/customers.seq") == 5423
