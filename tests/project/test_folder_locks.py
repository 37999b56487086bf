"""The folders that a change locks: those that it writes in, and those of the files that it was planned from."""
import os
import subprocess

import pytest

from projects import SEQCTL, config, graph, internal, link

JOB = "graph/a.grf"


def run_under(project, prefix, *arguments):
    if prefix and subprocess.run([*prefix, "true"], cwd=project.root, capture_output=True).returncode != 0:
        pytest.skip(f"{prefix[0]} cannot be used here")
    result = subprocess.run([*prefix, SEQCTL, *arguments], cwd=project.root, capture_output=True, text=True, timeout=20)
    assert result.returncode == 0, result.stderr


def test_a_parameter_file_may_lie_in_a_folder_that_cannot_be_listed(project):
    secrets = project.write("../private/prod.prm", project.read("workspace.prm"))
    project.write(JOB, graph(internal("orders")).replace("workspace.prm", str(secrets)))
    plain = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    secrets.parent.chmod(0o111)
    try:
        run_under(project, plain, "set", JOB, "--cached", "5")
    finally:
        secrets.parent.chmod(0o755)
    assert 'cached="5"' in project.read(JOB)


def test_a_folder_that_is_mounted_twice_is_locked_once(project):
    project.write("seq/orders.cfg", config("orders"))
    project.write(JOB, graph(link("orders")).replace("workspace.prm", "mounted/workspace.prm"))
    (project / "mounted").mkdir()
    mounting = ["unshare", "--map-root-user", "--mount", "sh", "-c", 'mount --bind . mounted && exec "$@"', "sh"]
    run_under(project, mounting, "advance", JOB, "--to", "50")
    assert project.state("seq/orders.seq") == 50
