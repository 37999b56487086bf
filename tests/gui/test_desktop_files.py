"""The desktop entry, the AppStream data and the MIME types, by the desktop's own tools."""
import os
import shutil
import subprocess

from projects import BUILD, SEQEDIT, graph

NAME = "org.seqedit.SeqEdit"


def output(*argv, **options):
    result = subprocess.run(argv, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def test_validators():
    assert "error" not in output("desktop-file-validate", BUILD / f"data/{NAME}.desktop")
    output("appstreamcli", "validate", "--no-net", BUILD / f"data/{NAME}.metainfo.xml")


def test_a_double_click_finds_the_editor(tmp_path, project):
    packages = tmp_path / "share/mime/packages"
    packages.mkdir(parents=True)
    shutil.copy(BUILD / f"data/{NAME}.xml", packages)
    env = {**os.environ, "XDG_DATA_HOME": str(tmp_path / "share")}
    output("update-mime-database", packages.parent, env=env)
    entry = (BUILD / f"data/{NAME}.desktop").read_text()

    for name in ("a.grf", "A.GRF", "a.sgrf", "a.jbf", "a.sjbf", "a.rjob", "a.ktr", "a.hpl", "a.sequence"):
        info = output("gio", "info", "-a", "standard::content-type", project.write(name, graph()), env=env)
        assert info.split()[-1] + ";" in entry, name


def test_version_needs_no_display():
    assert output(SEQEDIT, "--version", env={"LC_ALL": "C"}).startswith("seqedit ")
