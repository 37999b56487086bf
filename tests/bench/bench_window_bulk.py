"""The window at dull work: very many sequences, graphs or data files at once."""
import contextlib
import random

import shapes
from driver import Desktop
from projects import Project
from stalls import TimedEditor, compare


def externalize(window, project, count):
    def is_linked():
        return project.read("graph/a.grf").count("seqConfig") == count

    project.write("graph/a.grf", shapes.many_sequences(count, random.Random(count)))
    window.time("open a graph of 500 sequences", window.open, project / "graph/a.grf")
    window.time("externalize them all", window.action, "select-all")
    window.open_dialog("externalize them all", "externalize")
    window.answer("externalize them all", "Return", is_linked)
    window.time("undo that", window.action, "undo", done=lambda: not is_linked() and not window.top().has("busy"))


def rename(window, project, count):
    shapes.graphs(project, count, random.Random(count))
    window.time("open a shared sequence that 100 graphs use", window.open, project / "seq/orders.cfg")
    window.open_dialog("rename it", "rename")
    window.time("rename it", window.type, "sales")
    window.answer("rename it", "Return", lambda: "sequence(sales" in project.read(shapes.graph_path(count - 1)))


def open_data(window, project, count):
    shapes.data_files(project, count, random.Random(count))
    window.time("open a project with 10,000 data files", window.open, project.root)


def open_graphs(window, project, count):
    shapes.graphs(project, count, random.Random(count))
    window.time("open a project of 500 graphs", window.open, project.root)


def measure(work, desktop, scenario, count, run):
    with contextlib.closing(TimedEditor(desktop, work / "log")) as window:
        scenario(window, Project.create(work / f"{scenario.__name__}-{count}-{run}/Shop"), count)
        return window.timings


def run(work):
    with Desktop.running() as desktop:
        for scenario, count in ((externalize, 500), (rename, 100), (open_data, 10000), (open_graphs, 500)):
            yield from compare(lambda run, factor: measure(work, desktop, scenario, factor * count, run))
