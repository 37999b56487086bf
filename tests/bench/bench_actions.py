"""Every action of the window, on a usual project and on one ten times as large."""
import contextlib
import random

from driver import Desktop
from large_project import generate
from projects import internal
from stalls import TimedEditor, compare

USUAL_GRAPHS = 100
JOB = "graph/area0/job1.grf"
DIALOGS = ("history", "attach", "view-source", "show-last-change", "new-shared-sequence", "new-graph",
           "new-project", "number-file", "new-connection", "draw", "separate", "new-context", "shortcuts", "about")


def make_project(root, graphs, seed):
    """Three sequences for each graph."""
    rng = random.Random(seed)
    project = generate(root, graphs, seed)
    for number, path in enumerate(sorted(project.root.glob("graph/*/*.grf"))):
        more = "".join(internal(f"key{number}_{n}", f"Key{n}", rng.randrange(1000), file=rng.choice((None, False))) + "\n"
                       for n in range(rng.randint(1, 3) + (path == project / JOB) * 6))
        path.write_text(path.read_text().replace("<Dictionary/>", more + "<Dictionary/>"))
    project.run("context", "add", "staging", "--override", "SEQ_DIR=seq/staging")
    return project


def browse(window, project):
    window.time("open a project", window.open, project.root)
    for key in ("Down", "Down", "Next", "End", "Home"):
        window.time("select a row", window.key, key)
    window.time("select all", window.action, "select-all")
    window.time("copy the table", window.action, "copy-table")
    window.time("select a row", window.key, "Down")
    for column in (0, 4):
        window.time("sort", window.view_option, "sheet.sort", column)
    for grouping in (1, 0):
        window.time("group", window.view_option, "table.group", grouping)
    for key in ("ctrl+f", "k", "3", "BackSpace", "BackSpace", "7", "Escape"):
        window.time("type in search", window.key, key)
    for context in ("staging", ""):
        window.time("switch the context", window.fire, "context", context)
    window.time("a file changes outside", project.write, JOB, project.read(JOB).replace('start="1"', 'start="2"'))
    window.time("a file changes outside", project.set_state, "seq/shared1.seq", 2000)
    window.time("reload", window.action, "reload", draws=False)
    for page in ("problems", "values"):
        window.time("open Problems or Values", window.action, page)
    window.time("open a file", window.open, project / JOB)
    for key in ["ctrl+Prior"] * 3 + ["ctrl+Next"] * 3:
        window.time("switch or close tabs", window.key, key)


def edit(window, project):
    def changes(path=JOB):
        before = project.read(path)
        return lambda: project.read(path) != before

    def through_dialog(action, text, done, key="Return"):
        window.open_dialog("open a dialog", action)
        if text:
            window.time("type in a dialog", window.type, text)
        window.answer(action, key, done)

    through_dialog("export", None, (project / "seq/own1.cfg").exists)
    window.time("undo", window.action, "undo", done=lambda: not (project / "seq/own1.cfg").exists())
    through_dialog("externalize", None, changes())
    window.time("internalize", window.action, "internalize", done=changes())
    through_dialog("rename", "renamed", changes())
    through_dialog("edit", "\t5", changes())
    through_dialog("reset", "2000000", lambda: project.state("seq/own1.seq") == 2000000, key="alt+r")
    through_dialog("move-forward", "3000000", lambda: project.state("seq/own1.seq") == 3000000)
    for action in ("zoom-in", "zoom-out", "zoom-in", "zoom-fit"):
        window.time("zoom the canvas", window.action, action)
    for action in DIALOGS:
        window.open_dialog("open a dialog", action)
        window.answer("close a dialog", "Escape")
    through_dialog("link", "shared1", changes())
    through_dialog("new-sequence", "fresh", changes())
    for action in ("remove", "undo", "redo"):
        window.time(action, window.action, action, done=changes())
    window.time("open a file", window.open, project / "seq/shared1.cfg")
    window.open_dialog("open a dialog", "convert")
    window.answer("close a dialog", "Escape")
    window.time("switch or close tabs", window.action, "close-tab")


def time_actions(work, desktop, graphs, seed):
    project = make_project(work / f"{graphs}-{seed}/Shop", graphs, seed)
    with contextlib.closing(TimedEditor(desktop, work / "log")) as window:
        browse(window, project)
        edit(window, project)
        return window.timings


def run(work):
    with Desktop.running() as desktop:
        yield from compare(lambda run, factor: time_actions(work, desktop, factor * USUAL_GRAPHS, seed=11 + run))
