"""The window: its start beside an empty one's, and scrolling through a long outline."""
import os
import statistics
import subprocess
import time
from pathlib import Path

from bench_canvas import build_bare_window
from driver import Desktop
from harness import Lacking, Result
from projects import BUILD, SEQEDIT, SHARED, Project, graph, internal

PROBE = BUILD / "tests/bench/window/libwindow-probe.so"
REAL_GRAPH = "graph/graphApproximativeJoin.grf"
RENDERERS = {"GTK's default renderer": {"GSK_RENDERER": None, "GDK_DEBUG": None, "GDK_DISABLE": None},
             "cairo, GL off": {}}
# Pixels a frame: a wheel, a page at a time, and a dragged scroll bar.
SCROLLS = {"by the wheel": [60] * 100, "by pages": [600] * 60, "by the scroll bar": [4000] * 60 + [-9000] * 20}


def environment(desktop, **changes):
    env = {**os.environ, **desktop.env, "LD_PRELOAD": str(PROBE), **changes}
    return {name: value for name, value in env.items() if value is not None}


def start_editor(env, path):
    """Milliseconds until its last frame, peak megabytes, and the probe's further lines."""
    state = Path(os.environ["XDG_STATE_HOME"]) / "seqedit/window.ini"
    state.parent.mkdir(parents=True, exist_ok=True)
    state.write_text("[seqedit]\nversion=1\n[window]\nwidth=1000\nheight=700\n")  # as the bare window
    return start(env, SEQEDIT, path)


def start(env, *argv):
    began = time.monotonic()
    ended, peak, *rest = subprocess.run(argv, env=env, stdout=subprocess.PIPE, text=True, check=True,
                                        timeout=100).stdout.split()
    return int(ended) / 1000 - began * 1000, int(peak) / 1024, rest


def start_bare(env, program):
    """The same for the bare window, which ends by itself after its first frame."""
    began = time.monotonic()
    with subprocess.Popen([program], env={**env, "LD_PRELOAD": ""}, stdout=subprocess.PIPE) as child:
        child.stdout.readline()
        taken = time.monotonic() - began
        return taken * 1000, os.wait4(child.pid, 0)[2].ru_maxrss / 1024


def time_start(work, desktop):
    if not SHARED.is_dir():
        yield Lacking("Window: a real graph's outline is shown", "../shared has the graph and the bare window")
        return
    project = Project.copy(SHARED / "corpus/clover/engine/SimpleExamples", work / "SimpleExamples")
    bare = build_bare_window(work)
    for renderer, changes in RENDERERS.items():
        env = environment(desktop, **changes)
        runs = [(*start_editor(env, project / REAL_GRAPH)[:2], *start_bare(env, bare)) for _ in range(8)][1:]
        ours_ms, ours_mb, bare_ms, bare_mb = map(statistics.median, zip(*runs))
        yield Result(f"Window: a real graph is shown and idle ({renderer})", ours_ms, "ms", "bare window", bare_ms,
                     at_most=1.5)
        yield Result(f"Window: its memory ({renderer})", ours_mb, "MB", "bare window", bare_mb, at_most=1.3)


def time_scrolling(work, desktop):
    project = Project.create(work / "Shop")
    path = project.write("graph/long.grf", graph(*(
        internal(f"order_{n * 7919 % 10007}", f"Sequence{n}", n, n % 9 + 1, file=None if n % 3 else False)
        for n in range(10000))))
    steps = " ".join(str(pixels) for scroll in SCROLLS.values() for pixels in scroll)
    shown, _, frames = start_editor(environment(desktop, PROBE_SCROLL=steps), path)
    yield Result("Window: an outline of 10,000 sequences is shown and idle", shown, "ms")
    for name, scroll in SCROLLS.items():
        taken = [int(frames.pop(0)) / 1000 for _ in scroll]
        yield Result(f"Window: scrolling it {name}, median frame", statistics.median(taken), "ms")
        yield Result(f"Window: scrolling it {name}, longest frame", max(taken), "ms", at_most=50)


def run(work):
    with Desktop.running() as desktop:
        yield from time_start(work, desktop)
        yield from time_scrolling(work, desktop)
