"""Checking, watching and renaming in a project of 5,000 graphs."""
import shutil
import statistics
import subprocess

from harness import Lacking, Result, command, peak_megabytes, side_by_side
from large_project import generate
from projects import BUILD, SEQCTL


def check(project):
    return command(SEQCTL, "check", project.root, stderr=subprocess.DEVNULL)


def run(work):
    large, small = generate(work / "large", 5000), generate(work / "small", 500, seed=2)
    graphs = sorted(path.relative_to(large.root) for path in large.root.rglob("*.grf"))
    if shutil.which("xmllint"):
        ours, peer = side_by_side(check(large), command("xmllint", "--noout", *graphs, cwd=large.root))
        yield Result("check 5,000 graphs", ours, "ms", "xmllint --noout", peer, at_most=0.5)
    else:
        yield Lacking("check 5,000 graphs", "xmllint is not installed")
    yield Result("check 5,000 graphs, memory", peak_megabytes(SEQCTL, "check", large.root), "MB", at_most=150)
    many, few = side_by_side(check(large), check(small))
    yield Result("check ten times the graphs", many, "ms", "500 graphs", few, at_most=12)

    watch = subprocess.run([BUILD / "tests/bench/watch/bench-watch", large.root, large / graphs[1]], check=True,
                           capture_output=True)
    stall, *saves = map(float, watch.stdout.split())
    yield Result("main loop's longest stall while 5,000 graphs are scanned", stall, "ms", at_most=50)
    yield Result("a saved graph reaches the index of 5,000", statistics.median(saves), "ms", at_most=200)

    rename = command(SEQCTL, "rename", large / "seq/shared0.cfg", "ids", "--dry-run", stderr=subprocess.DEVNULL)
    ours, peer = side_by_side(rename, check(large), runs=3)
    yield Result("plan a rename among 5,000 graphs", ours, "ms", "check", peer)

    (small / "data-in").mkdir()
    for number in range(100_000):
        (small / f"data-in/part{number}.csv").touch()
    ours, peer = side_by_side(check(small), command("ls", "-U", small / "data-in"))
    yield Result("what 100,000 data files add to a check", ours - few, "ms", "ls -U", peer)
