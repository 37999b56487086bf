"""Listing and editing definitions through seqctl, on usual inputs and on large ones."""
import shutil
import subprocess
import time

from corpus_graphs import repeated_nodes
from harness import Lacking, Result, command, peak_megabytes, side_by_side
from projects import SEQCTL, SHARED, SOURCE, Project, graph, internal


def many(count):
    return graph(*(internal(f"s{i}", f"Sequence{i}") for i in range(count)))


def big_graphs(project):
    text = graph(internal("orders"), phase=repeated_nodes(50_000_000, seed=1))
    path = project.write("graph/big.grf", text)
    ours, peer = side_by_side(command(SEQCTL, "list", path), command("xmllint", "--noout", path))
    yield Result("`list`, a 50 MB graph", 50_000 / ours, "MB/s", "`xmllint --noout`", 50_000 / peer, at_least=2)
    yield Result("its memory", peak_megabytes(SEQCTL, "list", path), "MB", "`xmllint --noout`",
                 peak_megabytes("xmllint", "--noout", path))

    starts = iter(range(2, 100))
    ours, peer = side_by_side(lambda: command(SEQCTL, "set", path, "--start", next(starts), stderr=subprocess.DEVNULL)(),
                              command("sh", "-c", 'xmllint "$0" -o "$0.out" && sync "$0.out"', path), runs=3)
    yield Result("`set`, the same graph", ours, "ms", "`xmllint -o`, synced", peer)

    wide = project.write("graph/wide.grf", text.replace("UTF-8", "UTF-16", 1).encode("utf-16"))
    ours, peer = side_by_side(command(SEQCTL, "list", wide), command("xmllint", "--noout", wide), runs=3)
    yield Result("`list`, the same in UTF-16", ours, "ms", "`xmllint --noout`", peer)


def growth(name, prepare, arguments, work, usual):
    """How much longer ten times the input takes. Each run gets a fresh project."""
    def median(count):
        times = []
        for _ in range(3):
            shutil.rmtree(work / "growth", ignore_errors=True)
            project = Project.create(work / "growth")
            prepare(project, count)
            start = time.perf_counter()
            project.run(*arguments(count))
            times.append((time.perf_counter() - start) * 1000)
        return sorted(times)[1]
    return Result(name, median(usual * 10), "ms", "a tenth of it", median(usual), at_most=12)


def write_many(project, count):
    project.write("graph/a.grf", many(count))


def write_parameters(project, count):
    project.write("workspace.prm", "SEQ_DIR=seq\n" + "".join(f"P{i}={i + 1}\n" for i in range(count)))
    project.write("graph/a.grf", graph(*(internal(f"s{i}", f"S{i}", f"${{P{i}}}") for i in range(count))))


def refs(count):
    return [f"graph/a.grf#s{i}" for i in range(count)]


def run(work):
    example = Project.copy(SOURCE / "data/example", work / "example")
    ours, peer = side_by_side(command(SEQCTL, "list", example / "graph/load.grf"),
                              command("xmllint", "--noout", example / "graph/load.grf"), runs=51)
    yield Result("`list`, a small graph", ours, "ms", "`xmllint --noout`", peer)
    if SHARED.is_dir():
        yield from big_graphs(Project.create(work / "big"))
    else:
        yield Lacking("`list`, a 50 MB graph", "../shared is absent")
    yield growth("`list --json`, 10,000 sequences", write_many, lambda _: ["list", "--json", "graph/a.grf"], work, 1000)
    yield growth("`list`, 10,000 parameters", write_parameters, lambda _: ["list", "graph/a.grf"], work, 1000)
    yield growth("`externalize` 5,000 sequences", write_many, lambda count: ["externalize", *refs(count)], work, 500)
    yield growth("`remove` 5,000 sequences", write_many, lambda count: ["remove", *refs(count)], work, 500)
