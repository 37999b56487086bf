"""seqctl draw."""
import struct
import subprocess
import xml.etree.ElementTree as ET
from concurrent.futures import ThreadPoolExecutor

import pytest

from designs import edge, mapped, node, simple
from projects import SEQCTL, SHARED, graph, needs_shared, sample

GRAPH = "graph/main.grf"


@pytest.fixture(autouse=True)
def no_display(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)


def draw(project, name, *more):
    project.run("draw", GRAPH, "-o", name, *more)
    return (project / name).read_bytes()


def png_size(data):
    assert data.startswith(b"\x89PNG")
    return struct.unpack(">II", data[16:24])


def test_svg_and_png_agree(project):
    project.write(GRAPH, mapped())
    width, height = map(int, ET.fromstring(draw(project, "a.svg")).get("viewBox").split()[2:])
    assert png_size(draw(project, "a.PNG")) == (2 * width, 2 * height)
    assert png_size(draw(project, "a.png", "--scale", 3)) == (3 * width, 3 * height)
    assert project.read(GRAPH) == mapped()


def test_picture_follows_style_and_parameters(project):
    project.write(GRAPH, mapped(enabled="${MAPS}"))
    on = draw(project, "a.png", "-P", "MAPS=enabled")
    assert on == draw(project, "a.png")
    assert on != draw(project, "a.png", "-P", "MAPS=disabled")
    assert on != draw(project, "a.png", "--dark")


@pytest.mark.parametrize("phase", [
    "",
    node("A", "X", 10**30, -10**30) + node("B", "X", 0, 0) + edge("E", "A", "B"),
    node("A", "X", "left") + node("A", "") + "<Node/><Edge/>" + edge("E", "A:99999", "A:x") + edge("F", "A", "GONE"),
    node("A" * 100000, "X", 0) + edge("E", "A" * 100000, "A" * 100000, guiBendpoints="1:2|3|:|x:5|9:9"),
], ids=["empty", "far", "broken", "long"])
def test_odd_graphs(project, phase):
    project.write(GRAPH, graph('<Note width="1" height="1" title="T"/><RichTextNote/>', phase=phase))
    assert max(png_size(draw(project, "a.png"))) <= 16001
    ET.fromstring(draw(project, "a.svg"))


def test_failures_write_nothing(project):
    project.write(GRAPH, simple()[:-30])
    project.write("graph/good.grf", simple())
    before = project.files()
    assert "graph/main.grf:" in project.run("draw", GRAPH, "-o", "a.svg", status=1).stderr
    assert "nowhere" in project.run("draw", "graph/good.grf", "-o", "nowhere/a.svg", status=1).stderr
    project.run("draw", "graph/good.grf", "-o", "graph/good.grf", status=2)
    project.run("draw", "graph/good.grf", "-o", "a.png", "--scale", "big", status=2)
    assert project.files() == before


def test_other_commands_load_no_graphics():
    assert b"cairo" not in subprocess.run(["ldd", SEQCTL], capture_output=True, check=True).stdout


@needs_shared
def test_every_real_graph_draws(project):
    paths = sorted(path for path in (SHARED / "corpus/clover").rglob("*") if path.suffix in (".grf", ".sgrf", ".jbf"))

    def count_shapes(path):
        project.run("draw", path, "-o", f"{paths.index(path)}.svg")
        return len(ET.parse(project / f"{paths.index(path)}.svg").findall(".//{*}path"))
    with ThreadPoolExecutor(2) as pool:
        chosen = sample(paths, 6)
        for path, shapes in zip(chosen, pool.map(count_shapes, chosen)):
            assert shapes > 2 * path.read_bytes().count(b"<Node ")
