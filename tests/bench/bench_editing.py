"""Listing and editing definitions through seqctl, beside xmllint."""
import subprocess

from corpus_graphs import repeated_nodes
from harness import Lacking, Result, command, peak_megabytes, side_by_side
from projects import SEQCTL, SHARED, SOURCE, Project, graph, internal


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


def run(work):
    example = Project.copy(SOURCE / "data/example", work / "example")
    ours, peer = side_by_side(command(SEQCTL, "list", example / "graph/load.grf"),
                              command("xmllint", "--noout", example / "graph/load.grf"), runs=51)
    yield Result("`list`, a small graph", ours, "ms", "`xmllint --noout`", peer)
    if SHARED.is_dir():
        yield from big_graphs(Project.create(work / "big"))
    else:
        yield Lacking("`list`, a 50 MB graph", "../shared is absent")
