"""Drawing values through the library and seqctl."""
import statistics
import subprocess

from harness import Result, command, side_by_side
from projects import BUILD, SEQCTL, Project, config, graph, internal, link

PROGRAMS = BUILD / "tests/bench/generator"
MANY = 100_000_000


def rates(state, *jobs, runs=7):
    """The median values a second of each (work, threads, cached, count), run in turn."""
    files = {"project": state.parents[1] / "graph/bench.grf"}
    samples = [[float(subprocess.check_output([PROGRAMS / "draw-rate", work, files.get(work, state),
                                               *map(str, numbers)]))
                for work, *numbers in jobs] for _ in range(runs)]
    return map(statistics.median, zip(*samples))


def library(project):
    project.set_state("seq/bench.seq", 1)
    project.write("seq/bench.cfg", config("bench"))
    project.write("graph/bench.grf", graph(link("bench")))
    state = project / "seq/bench.seq"
    probe, = rates(state, ("sync", 1, 1, 20), runs=3)
    count = int(probe / 4) + 10  # about a quarter of a second, on any disk
    bare, one, linked, sixteen = rates(state, ("sync", 1, 1, count), ("generator", 1, 1, count),
                                       ("project", 1, 1, count), ("generator", 16, 1, count // 2))
    yield Result("generator, cached=1", one, "values/s", "write + fdatasync", bare, at_least=0.85)
    yield Result("generator of a graph's link, cached=1", linked, "values/s", "write + fdatasync", bare, at_least=0.85)
    yield Result("generator, cached=1, 16 threads", sixteen, "values/s", "write + fdatasync", bare, at_least=3)
    mutex, cached = rates(state, ("mutex", 1, 1, 20_000_000), ("generator", 1, 10_000_000, 20_000_000))
    yield Result("generator, large cache", cached, "values/s", "mutex lock, add, unlock", mutex, at_least=2)


def many_values(project):
    for step in (1, 7, 1000):
        project.write("graph/many.grf", graph(internal("many", step=step)))

        def draw():
            project.set_state("seq/many.seq", 1)
            command(SEQCTL, "next", project / "graph/many.grf", "-n", MANY)()
        ours, = side_by_side(draw, runs=3)
        # For a large step, seq falls back on printf and takes half a minute, so it gets every tenth number.
        share = 10 if step == 1000 else 1
        peer, = side_by_side(command("seq", 1, step * share, 1 + step * (MANY - 1)), runs=1)
        yield Result(f"seqctl next -n {MANY}, step {step}", MANY / ours * 1000, "values/s",
                     "seq" if share == 1 else "seq, on every tenth", MANY / share / peer * 1000, at_least=4)


def one_value(project):
    nodes = "".join(f'<Node guiName="Step {n}" guiX="{n * 90}" guiY="40" id="N{n}" type="SIMPLE_COPY"/>\n'
                    for n in range(20))
    path = project.write("graph/one.grf", graph(internal("one"), phase=nodes))
    project.set_state("seq/one.seq", 1)
    ours, floor = side_by_side(command(SEQCTL, "next", f"{path}#one"),
                               command(PROGRAMS / "next-floor", path, project / "seq/one.seq"), runs=200)
    yield Result("seqctl next, one value", ours, "ms", "load, parse and sync", floor, at_most=1.25)


def run(work):
    project = Project.create(work / "Draws")
    yield from library(project)
    yield from many_values(project)
    yield from one_value(project)
