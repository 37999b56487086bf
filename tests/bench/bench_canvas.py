"""A graph of 2,000 nodes: opening it, frames while panning and zooming, pictures, and changes."""
import os
import statistics
import subprocess

from designs import large
from driver import Desktop
from harness import Lacking, Result, command, side_by_side
from projects import BUILD, SEQCTL, SEQEDIT, SHARED, Project

PROBE = BUILD / "tests/bench/window/libcanvas-probe.so"
PAN = "r" * 10 + "d" * 10 + "l" * 10 + "u" * 10
# From the whole graph to past full size, panning at each zoom, and out again.
TOUR = (PAN + "i") * 12 + "o" * 12 + ("i" * 12 + "o" * 12) * 2


def build_bare_window(work):
    flags = subprocess.run(["pkg-config", "--cflags", "--libs", "libadwaita-1"], capture_output=True, text=True, check=True)
    subprocess.run(["cc", "-O2", SHARED / "bench/bare-window.c", "-o", work / "bare-window", *flags.stdout.split()], check=True)
    return work / "bare-window"


def time_window(work, graph, desktop):
    env = {**os.environ, **desktop.env, "LD_PRELOAD": str(PROBE)}
    if SHARED.is_dir():
        ours, bare = side_by_side(command(SEQEDIT, graph, env=env), command(build_bare_window(work), env=env), runs=11)
        yield Result("Window: a 2,000-node graph is on the screen", ours, "ms", "bare window", bare, at_most=2)
    else:
        yield Lacking("Window: a 2,000-node graph is on the screen", "../shared has the bare window")

    lines = subprocess.run([SEQEDIT, graph], env={**env, "PROBE_STEPS": TOUR}, capture_output=True, text=True,
                           check=True, timeout=100).stdout.split()[1:]
    assert len(lines) == len(TOUR)
    for name, keys in (("panning", "lrud"), ("zooming", "io")):
        frames = [int(line) / 1000 for line, step in zip(lines, TOUR) if step in keys]
        yield Result(f"Canvas: a frame while {name}, median", statistics.median(frames), "ms", at_most=16)
        yield Result(f"Canvas: a frame while {name}, 95th percentile", statistics.quantiles(frames, n=20)[-1], "ms", at_most=16)


def time_commands(project, graph, count):
    def attach_and_detach():
        project.run("attach", f"{graph}#orders", "--edge", "Edge7", "--field", "count")
        project.run("detach", graph, "NUMBER_COUNT")
    actions = {"edges": command(SEQCTL, "edges", graph), "attach and detach": attach_and_detach,
               "draw, SVG": command(SEQCTL, "draw", graph, "-o", project / "graph.svg")}
    for name, taken in zip(actions, side_by_side(*actions.values(), runs=3 if count <= 2000 else 1)):
        yield Result(f"`seqctl` {name}: {count:,} nodes", taken, "ms")


def run(work):
    project = Project.create(work / "Shop")
    graph = project.write("graph/large.grf", large(2000))
    with Desktop.running() as desktop:
        yield from time_window(work, graph, desktop)
    for count in (20, 2000, 20000):
        yield from time_commands(project, project.write("graph/large.grf", large(count)), count)
