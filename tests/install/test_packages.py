"""From a fresh clone to Debian packages and to another prefix, and the main job as an ordinary user."""
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from projects import SANITIZED, SOURCE, Project

pytestmark = pytest.mark.skipif(SANITIZED or not (SOURCE / ".git").exists(),
                                reason="needs a git checkout, and one run without sanitizers is enough")

MAIN_JOB = """
seqctl externalize graph/load.grf#line_no
seqctl reset orders --to 5000 --yes
seqctl next orders -n 2
seqctl create seq/tickets.sequence --name tickets --kind repository
seqctl next tickets
seqctl draw graph/load.grf -o load.svg
seqctl check . --fail-on warning >&2
seqedit --version
"""


def run(*argv, **options):
    result = subprocess.run(list(map(str, argv)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
    return result.stdout


@pytest.fixture(scope="module")
def work():
    # Not pytest's own folder, which other users cannot enter.
    with tempfile.TemporaryDirectory(prefix="seqedit-install-") as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


@pytest.fixture(scope="module")
def installed(work):
    """Both ways of installing, with the clone and its build gone afterwards."""
    clone = work / "clone"
    run("git", "-c", "safe.directory=*", "clone", "-q", SOURCE.as_uri(), clone)
    env = {name: value for name, value in os.environ.items() if not name.startswith(("SEQ", "G_", "MALLOC", "LC_ALL"))}
    run(clone / "build-aux/deb", work / "packages", env={**env, "SEQ_SETUP": os.environ.get("SEQ_SETUP", "")})
    run("meson", "install", "-C", clone / "_build-deb", "--no-rebuild", "--destdir", work / "moved", env=env)
    run("meson", "dist", "-C", clone / "_build-deb", "--no-tests", "--formats", "gztar", env=env)
    shutil.move(clone / "_build-deb/meson-dist", work / "dist")
    shutil.rmtree(clone)

    for name in ("info", "updates"):
        (work / "root/var/lib/dpkg" / name).mkdir(parents=True)
    (work / "root/var/lib/dpkg/status").touch()
    run("dpkg", f"--root={work / 'root'}", f"--log={work / 'dpkg.log'}", "--force-depends", "--force-not-root",
        "--force-bad-path", "--install", *(work / "packages").glob("*.deb"))
    return work


@pytest.mark.parametrize("prefix", ["root/usr", "moved/usr"])
def test_an_ordinary_user_does_the_main_job(installed, prefix):
    home = Path(tempfile.mkdtemp(dir=installed))
    project = Project.copy(installed / prefix / "share/seqedit/example", home / "Example")
    run("chmod", "-R", "a+rwX", home)
    output = run("sh", "-ec", MAIN_JOB, cwd=project.root, user="nobody" if os.geteuid() == 0 else None,
                 env={"PATH": f"{installed / prefix}/bin:/usr/bin:/bin", "HOME": str(home), "LC_ALL": "C.UTF-8"})
    assert output.split()[:3] == ["5000", "5001", "1"]
    assert "name=line_no" in project.read("seq/line_no.cfg") and "<svg" in project.read("load.svg")


def test_only_the_editor_needs_gtk(installed):
    depends = {path.name.partition("_")[0]: run("dpkg-deb", "--field", path, "Depends")
               for path in (installed / "packages").glob("*.deb")}
    assert {name: "gtk" in text for name, text in depends.items()} == {
        "seqedit": True, "seqctl": False, "libseqfile-dev": False}
    assert "libxml2" in depends["seqctl"]


@pytest.mark.parametrize("package, ending", [
    ("seqedit", "applications/org.seqedit.SeqEdit.desktop"), ("seqedit", "man1/seqedit.1.gz"),
    ("seqedit", "html/tour.html"),
    ("seqctl", "man1/seqctl.1.gz"), ("seqctl", "completions/seqctl"), ("seqctl", "de/LC_MESSAGES/seqedit.mo"),
    ("seqctl", "Seq-1.typelib"), ("libseqfile-dev", "seqfile.pc"), ("libseqfile-dev", "seqfile-1/class.Project.html")])
def test_each_package_has_its_files(installed, package, ending):
    assert f"{ending}\n" in run("dpkg-deb", "--contents", *(installed / "packages").glob(f"{package}_*.deb"))


def test_the_source_archive_is_whole(installed):
    listed = run("tar", "-tf", *(installed / "dist").glob("*.tar.gz"))
    assert "/meson.build\n" in listed and "/data/example/graph/load.grf\n" in listed
