"""Each feature through seqctl, the library and Python, on an input of the usual size and on ten times that.

SEQ_BENCH_SEED chooses other inputs, and SEQ_BENCH_ONLY is a pattern for the rows to run."""
import os
import random
import re
import shutil
import statistics
import subprocess
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Callable

import shapes
from harness import Growth
from projects import BUILD, SEQCTL, Project

LIBRARY = BUILD / "src/seqfile"
USUAL = {shapes.graphs: 100, shapes.sequences: 500, shapes.utf16: 500, shapes.links: 500, shapes.parameters: 1000,
         shapes.data_files: 10_000, shapes.moves: 1000, shapes.nodes: 200, shapes.steps: 200, shapes.rows: 100_000,
         shapes.values: 100_000, shapes.tables: 50}
READING = {"list", "check", "uses", "risks", "leftovers", "history", "edges"}


@dataclass
class Feature:
    """`name` and `line` may have a place for the size. `line` is a seqctl command, after which come the words of `each(n)`."""
    name: str
    shape: Callable
    line: list
    each: Callable = None

    def words(self, count):
        return [*(str(word).format(count) for word in self.line), *(map(self.each, range(count)) if self.each else [])]


def ref(number):
    return f"graph/a.grf#s{number}"


RENAME = ["rename", "orders", "order_ids"]
FEATURES = [
    Feature("List {} graphs", shapes.graphs, ["list", "."]),
    Feature("Check {} graphs", shapes.graphs, ["check", "."]),
    Feature("Uses in {} graphs", shapes.graphs, ["uses", "orders"]),
    Feature("Causes of repeats among {} graphs", shapes.graphs, ["risks", "orders"]),
    Feature("Leftovers among {} graphs", shapes.graphs, ["leftovers"]),
    Feature("Edit a `.cfg` that {} graphs link", shapes.graphs, ["set", "orders", "--start", 7]),
    Feature("Move a `.cfg` that {} graphs link", shapes.graphs, ["move", "seq/orders.cfg", "seq/ids.cfg"]),
    Feature("Rename across {} graphs", shapes.graphs, RENAME),
    Feature("Undo a rename across {} graphs", shapes.graphs, ["undo", *RENAME]),
    Feature("Share one sequence among {} graphs", shapes.graphs, ["share", "--name", "batches", "--yes"],
            lambda number: shapes.graph_path(number) + "#batch"),
    Feature("Separate the state files of {} graphs", shapes.graphs, ["separate", "--name", "STATE_DIR"]),
    Feature("List a project with {} data files", shapes.data_files, ["list", "."]),
    Feature("List {} sequences of a graph", shapes.sequences, ["list", "graph/a.grf"]),
    Feature("Create one beside {}", shapes.sequences, ["create", "graph/a.grf", "--name", "added"]),
    Feature("Edit one of {}", shapes.sequences, ["set", ref(3), "--start", 777]),
    Feature("Edit one of {}, in UTF-16", shapes.utf16, ["set", ref(3), "--start", 777]),
    Feature("Draw a value from one of {}", shapes.sequences, ["next", ref(3), "-n", 1]),
    Feature("Draw {} values", shapes.values, ["next", "orders", "-n", "{}"]),
    Feature("Show the diff of externalizing {}", shapes.sequences, ["externalize", "--dry-run"], ref),
    Feature("Externalize {}", shapes.sequences, ["externalize"], ref),
    Feature("Undo externalizing {}", shapes.sequences, ["undo", "externalize"], ref),
    Feature("Export {}", shapes.sequences, ["export"], ref),
    Feature("Internalize {}", shapes.links, ["internalize"], ref),
    Feature("Link {}", shapes.links, ["link", "graph/empty.grf"], lambda number: f"seq/s{number}.cfg"),
    Feature("Remove {}", shapes.sequences, ["remove"], ref),
    Feature("Reset {}", shapes.sequences, ["reset", "--yes"], ref),
    Feature("Move {} forward", shapes.sequences, ["advance", "--past", 10**10], ref),
    Feature("Save {} positions", shapes.sequences, ["snapshot", "save", "now.json"]),
    Feature("Compare {} positions", shapes.sequences, ["snapshot", "diff", "before.json"]),
    Feature("Restore {} positions", shapes.sequences, ["snapshot", "restore", "before.json", "--yes"]),
    Feature("Catch up with {} SQLite tables", shapes.tables, ["catch-up"]),
    Feature("The next values of {} shared sequences", shapes.tables, ["values"]),
    Feature("Convert one of {} to the repository", shapes.tables, ["convert", "loose", "--kind", "repository"]),
    Feature("A history of {} moves", shapes.moves, ["history", "orders"]),
    Feature("List with {} parameters", shapes.parameters, ["list", "graph/a.grf"]),
    Feature("Edit with {} parameters", shapes.parameters, ["set", ref(3), "--start", 777]),
    Feature("The edges of {} nodes", shapes.nodes, ["edges", "graph/a.grf"]),
    Feature("Number a field among {} nodes", shapes.nodes, ["attach", "graph/a.grf#orders", "--edge", "Edge7", "--field", "count"]),
    Feature("Arrange {} nodes", shapes.nodes, ["arrange", "--by", "10,10", "graph/a.grf"], lambda number: f"STEP_{number}"),
    Feature("List a `.ktr` of {} steps", shapes.steps, ["list", "a.ktr"]),
    Feature("Edit a `.ktr` of {} steps", shapes.steps, ["set", "a.ktr#step 0", "--start", 777]),
    Feature("Number {} rows by group, to a file", shapes.rows, ["number", "rows.csv", "-o", "out.csv", "--group-by", "shop"]),
]


def output_of(argv, root, **options):
    result = subprocess.run(argv, cwd=root, stdin=subprocess.DEVNULL, capture_output=True, **options)
    assert result.returncode == 0, (argv[:4], result.stderr[-500:])
    return result.stdout


def through_seqctl(words, root):
    start = time.perf_counter()
    output_of([SEQCTL, *words], root)
    return (time.perf_counter() - start) * 1000


def values(words):
    return ["diff"] * ("--dry-run" in words) + [word for word in words if not word.startswith("-")]


def through_library(words, root):
    return float(output_of([BUILD / "tests/bench/calls/bench-calls", *values(words)], root))


def through_python(words, root):
    return float(output_of(["/usr/bin/python3", Path(__file__).parent / "calls/calls.py", *values(words)], root,
                           env=dict(os.environ, GI_TYPELIB_PATH=LIBRARY, LD_LIBRARY_PATH=LIBRARY)))


def run(work):
    @cache
    def original(shape, count):
        project = Project.create(work / f"{shape.__name__}-{count}/Shop")
        shape(project, count, random.Random(int(os.environ.get("SEQ_BENCH_SEED", 1)) + count))
        return project.root

    def once(interface, feature, count):
        root = original(feature.shape, count)
        if feature.line[0] not in READING:
            shutil.rmtree(work / "copy", ignore_errors=True)
            subprocess.run(["cp", "-a", root.parent, work / "copy"], check=True)
            root = work / "copy/Shop"
        if feature.shape is shapes.tables:
            Project(root).run("db", "trust", "--yes")
        os.sync()
        return interface(feature.words(count), root)

    for feature in FEATURES:
        usual = USUAL[feature.shape]
        name = feature.name.format(f"{usual:,} / {usual * 10:,}")
        if not re.search(os.environ.get("SEQ_BENCH_ONLY", ""), name):
            continue
        interfaces = {"`seqctl`": None if feature.line[0] == "undo" else through_seqctl, "Library": through_library,
                      "Python": through_python if (LIBRARY / "Seq-1.typelib").exists() else None}
        yield Growth(name, {label: interface and [statistics.median(once(interface, feature, count) for _ in range(3))
                                                  for count in (usual, usual * 10)]
                            for label, interface in interfaces.items()})
