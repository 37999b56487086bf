#!/usr/bin/python3
"""Uses the real window at random, while the project's files change, break and vanish under it.

    SEQ_BUILD_DIR=_build-asan tests/gui/monkey.py SEED SECONDS

It prints each step, and at the end the dialogs that it met and the actions that it never could use. It fails if the editor crashes, warns, hangs or, in a sanitizer build, leaks. A seed fixes
the choices but not the timing, so two runs may part ways.

It stays in a temporary folder: file choosers are cancelled, and an entry's text is only ever replaced whole, by
a relative name. It reaches no server: SQLite is its only ODBC driver, and it fills in a connection's dialog but
always cancels it. It shuns whatever would open a link or another program.
"""
import argparse
import collections
import contextlib
import os
import random
import re
import shutil
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))

from gi.repository import Gio, GLib  # noqa: E402

from driver import APP_ID, APP_PATH, CONTROLS, ROLES, Desktop, Editor, call  # noqa: E402
from portal import WITHOUT_LEAK_CHECK, running_portal  # noqa: E402
from projects import SOURCE, Project  # noqa: E402
from transformations import counter, group_by, ktr, step, watching  # noqa: E402

# For the names of actions and widgets.
SHUNNED = re.compile(r"^test$|help|file manager|show-folder|quit|close window|^close$|minimize", re.IGNORECASE)
# For the titles of dialogs.
NEVER_CONFIRMED = re.compile(r"(new|edit|import).* connection|about", re.IGNORECASE)
OPENS_CHOOSER = re.compile(r"^open|(save|restore).*positions|picture|another project|"
                           r"choose (where|a (file|folder|location|state|delimited))", re.IGNORECASE)
IN_FILE_CHOOSER = {"Recent", "Other Locations"}
PRESSABLE = CONTROLS.difference(ROLES["text"], ["password text", "progress bar", "link"])
MENU_ITEMS = ROLES["menu item"]
TEXTS = ("", "0", "1", "-1", "7", "500", " 42 ", "9223372036854775807", "-9223372036854775808", "1e99", "orders",
         "invoices", "id", "new", "two words", "live", "Größe", "注文", "<b>&amp;", "%s%n", "a_b", "'\"", "seq/new.cfg",
         "seq/orders.seq", "data-in/orders.csv", "data-out/out.csv", "graph", "${NONE}x", "x" * 300)
MOVES = ("Up", "Down", "Left", "Right", "Home", "End", "Prior", "Next", "Tab", "shift+Tab", "shift+Down", "ctrl+Down",
         "shift+Right", "ctrl+Next", "ctrl+Prior", "F6", "ctrl+a", "ctrl+z", "ctrl+shift+z", "Escape")
# These may open a menu or a dialog, so nothing follows them before the next look.
OPENERS = ("Return", "space", "Delete", "F2", "shift+F10", "F10", "ctrl+n", "ctrl+r", "ctrl+k", "ctrl+w")
JOBS = ("graph/load.grf", "graph/returns.grf", "graph/customers.grf", "etl/rows.ktr")
OTHER_FILES = ("", "seq/tickets.sequence", "seq/parcels.sequence", "seq/orders.cfg")
HEADER_HEIGHT = 56
LOOKS_REUSED = 5
PRESS_SECONDS = 0.3  # GTK shows a button as pressed for 250 ms before it acts


class Vandal:
    """Another program at work in the project."""

    def __init__(self, project, dice):
        self.project, self.dice = project, dice
        self.originals = {name: content for name, content in project.files().items() if content}

    def damage(self):
        name = self.dice.choice(sorted(self.originals))
        path, content = self.project / name, self.originals[name]
        cut = self.dice.randrange(len(content))
        how, act = self.dice.choice((
            ("truncate", lambda: self.project.write(name, content[:cut])),
            ("scramble", lambda: self.project.write(name, self.dice.randbytes(cut))),
            ("renumber", lambda: self.project.write(name, content.replace(b"1", b"2"))),
            ("rename within", lambda: self.project.write(name, content.replace(b"orders", b"returns"))),
            ("delete", path.unlink),
            ("move", lambda: path.rename(path.with_stem(path.stem + " copy"))),
            ("delete the folder of", lambda: path.parent != self.project.root and shutil.rmtree(path.parent)),
        ))
        with contextlib.suppress(OSError):  # it may be gone already
            act()
        return f"{how} {name}"

    def restore(self):
        for name, content in self.originals.items():
            with contextlib.suppress(OSError):
                if not (self.project / name).exists() or self.dice.random() < 0.7:
                    self.project.write(name, content)
        return "restore the files"


class Monkey:
    """Each kind of step returns a line for the log."""

    def __init__(self, editor, project, seed, choosers):
        self.editor, self.project, self.choosers = editor, project, choosers
        self.dice = random.Random(seed)
        self.vandal = Vandal(project, self.dice)
        self.main = editor.windows()[0]
        self.main_xid = editor.xid(self.main)
        self.uses = collections.Counter({name: 0 for name in editor.actions("List")[0]
                                         if not self.shuns(name) and name != "context"})
        self.steps, self.dialogs = 0, collections.Counter()
        self.seen, self.looks_left = [], 0

    def shuns(self, name):
        return SHUNNED.search(name) or (not self.choosers and OPENS_CHOOSER.search(name))

    def look(self, window):
        """Its widgets. Reading them is the dearest part of a step, so a reading serves several."""
        self.looks_left -= 1
        if self.looks_left < 0 or self.seen[0].path != window.path:
            self.seen, self.looks_left = list(window.walk()), LOOKS_REUSED
            self.editor.roles_of([node.path for node in self.seen])
        return self.seen

    def step(self):
        if self.dice.random() < 0.1:
            return self.dice.choice((self.vandal.damage, self.vandal.restore))()
        for _ in range(3):  # each answer takes a turn of the main loop, which also handles an earlier key or click
            windows = self.editor.windows()
        mapped = self.editor.xdotool("search", "--onlyvisible", "--pid", self.editor.process.pid, check=False).split()
        if len(mapped) < len(windows):
            return "wait for a window to come or go"
        if len(mapped) > len(windows) and (done := self.use_popup(windows[-1])):
            return done
        if len(windows) > 1:
            return self.use_dialog(windows[-1])
        weights = {self.act: 14, self.click_row: 3, self.use_control: 3, self.scroll: 1, self.undo_and_redo: 2,
                   self.open_file: 3, self.switch_context: 1, self.resize: 1, self.search: 1}
        # The inspector of several rows has a button that opens a chooser.
        if self.choosers or self.editor.enabled("edit") or not self.editor.enabled("remove"):
            weights |= {self.click: 3, self.keys: 4, self.drag: 2}
        return self.dice.choices(list(weights), weights.values())[0]()

    def pick(self, nodes, roles):
        """A usable one of `nodes`, and its name."""
        for node in self.dice.sample(nodes, len(nodes)):
            if node.role in roles and not self.shuns(name := node.name) and node.has("sensitive"):
                return node, name
        return None, None

    def press(self, node):
        if node.role in ROLES["button"] or node.role in MENU_ITEMS:
            node.call("org.a11y.atspi.Action.DoAction", "i", 0)
            time.sleep(PRESS_SECONDS)
        elif self.is_in_view(node):
            self.editor.click(node, dx=0.3, blindly=True)

    def is_in_view(self, node):
        x, y, width, height = node.box
        _, _, right, bottom = node.window.box
        return width > 0 and 0 < x + width * 0.3 < right and HEADER_HEIGHT < y + height / 2 < bottom

    # Menus and dialogs

    def use_popup(self, window):
        """None if it is only a tooltip, or what a drag has left on the screen."""
        self.looks_left = 0
        nodes = self.look(window)
        items = [node for node in nodes if node.role in MENU_ITEMS]
        item, name = self.pick(items, MENU_ITEMS)
        if name and self.dice.random() < 0.8:  # the newest GTK gives them no names
            self.press(item)
            return f"choose {name!r}"
        # Or a dialog's row beside a tooltip, which no key would ever close.
        is_drop_down = any(node.role in ROLES["row"] and not node.name and node.has("focused") for node in nodes)
        if is_drop_down and self.dice.random() < 0.7:
            keys = [*self.dice.choices(("Down", "Down", "Up"), k=self.dice.randrange(5)), "Return"]
            self.editor.key(*keys)
            return f"keys {keys} in the list"
        if items or is_drop_down or self.dice.random() < 0.2:
            self.editor.key("Escape")
            return "dismiss the popup"
        return None

    def use_dialog(self, dialog):
        title = dialog.name
        self.dialogs[re.sub(r"“.*”|\d+|\S+\.\w+", "…", title)] += 1
        if len(self.window_paths()) > 1 or IN_FILE_CHOOSER.intersection(self.names_in(dialog)):
            return self.cancel(title)
        nodes = self.look(dialog)
        for _ in range(self.dice.randrange(3)):
            entry, name = self.pick(nodes, ROLES["text"])
            if entry and name not in ("Source", "Changes"):
                text = self.dice.choice(TEXTS)
                print(f"  fill {name!r} with {text[:30]!r}")
                entry.call("org.a11y.atspi.EditableText.SetTextContents", "s", text)
        luck = self.dice.random()
        if luck < 0.25 or NEVER_CONFIRMED.search(title):
            return self.cancel(title)
        if luck < 0.65:
            return self.confirm(title, nodes)
        control, name = self.pick(nodes, PRESSABLE)
        if control:
            self.press(control)
        return f"press {name!r} in {title!r}"

    def names_in(self, dialog):
        """Only a file chooser must be told by them."""
        return [name for _, name in dialog.survey()] if self.choosers else []

    def confirm(self, title, nodes):
        """The header's buttons come first: Cancel, then the verb."""
        buttons = (node for node in nodes if node.role in ROLES["button"] and node.name != "Cancel")
        if (verb := next(buttons, None)) and not self.shuns(name := verb.name) and verb.has("sensitive"):
            self.press(verb)
            return f"confirm {title!r} with {name!r}"
        return self.cancel(title)

    def window_paths(self):
        """Of the main windows, on the session bus."""
        parent = APP_PATH + "/window"
        listing = call(self.editor.desktop.session, APP_ID, parent, "org.freedesktop.DBus.Introspectable.Introspect")
        return [f"{parent}/{number}" for number in re.findall(r'<node name="(\d+)"', listing[0])]

    def cancel(self, title):
        """Closes the dialog, and any main window but the first."""
        self.editor.key("Escape")
        for path in self.window_paths():
            if not path.endswith("/1"):
                call(self.editor.desktop.session, APP_ID, path, "org.gtk.Actions.Activate", "sava{sv}", "close", [], {})
        return f"cancel {title!r}"

    # The main window

    def act(self):
        states = self.editor.actions("DescribeAll")[0]
        enabled = [name for name in sorted(self.uses) if states[name][0]]
        # Those that are seldom enabled go first.
        name = self.dice.choices(enabled, [(1 + self.uses[name]) ** -3 for name in enabled])[0]
        self.uses[name] += 1
        self.editor.fire(name)
        return f"action {name}"

    def switch_context(self):
        context = self.dice.choice(("", "", "staging", "live"))
        self.editor.fire("context", context)
        return f"context {context!r}"

    def undo_and_redo(self):
        names = self.dice.choices(("undo", "undo", "redo", "close-tab", "reload"), k=3)
        for name in names:
            self.editor.fire(name)
        self.uses.update(names)
        return f"actions {names}"

    def open_file(self):
        path = self.dice.choice([self.project / name for name in JOBS + OTHER_FILES])
        if path.exists():
            self.editor.open(path)
        return f"open {path.name}"

    def click_row(self):
        row, name = self.pick(self.look(self.main), ROLES["row"])
        if row and self.is_in_view(row):
            self.editor.click(row, dx=0.3, blindly=True, **self.dice.choice(
                ({}, {}, {}, {"hold": "ctrl"}, {"hold": "shift"}, {"repeat": 2}, {"button": 3})))
        return f"click row {name!r}"

    def use_control(self):
        control, name = self.pick(self.look(self.main), PRESSABLE)
        if control:
            self.press(control)
        return f"press {name!r}"

    def place(self):
        """Arguments that move the pointer somewhere below the header."""
        _, _, width, height = self.main.box
        return ["mousemove", "--window", self.main_xid, self.dice.randrange(20, width - 20),
                self.dice.randrange(HEADER_HEIGHT, height - 20)]

    def pointer(self, *arguments):
        self.editor.xdotool(*arguments)
        return " ".join(map(str, arguments)).replace(f" --window {self.main_xid}", "")

    def click(self):
        return self.pointer(*self.place(), "click", *self.dice.choice(([1], [1], [3], ["--repeat", 2, 1])))

    def scroll(self):
        key = self.dice.choice(("ctrl", "shift", "Super_L"))
        return self.pointer(*self.place(), "keydown", key, "click", "--repeat", 4, "--delay", 5,
                            self.dice.choice((4, 5)), "keyup", key)

    def drag(self):
        path = [word for _ in range(4) for word in (*self.place(), "sleep", 0.05)]
        midway = self.dice.choice(([], [], ["key", "Escape"], ["key", "ctrl+z"], ["key", "ctrl+w"]))
        return self.pointer(*self.place(), "mousedown", 1, *path, *midway, "mouseup", 1)

    def keys(self):
        keys = self.dice.choices(MOVES, k=self.dice.randint(1, 5)) + self.dice.sample(OPENERS, self.dice.randrange(2))
        self.editor.key(*keys)
        return f"keys {keys}"

    def search(self):
        text = self.dice.choice([text for text in TEXTS if text.isalnum() and len(text) < 10])
        self.editor.key("ctrl+f")
        self.editor.type(text)
        if self.dice.random() < 0.7:
            self.editor.key("Escape")
        return f"search {text!r}"

    def resize(self):
        size = self.dice.choice(((1200, 760), (1200, 760), (900, 600), (600, 700), (360, 300)))
        self.editor.xdotool("windowmove", self.main_xid, 0, 0, "windowsize", self.main_xid, *size)
        return f"resize to {size}"


def make_project(folder):
    project = Project.copy(SOURCE / "data/example", folder)
    project.write("etl/rows.ktr", ktr(step("Read"), counter("Number", shared="keys"), watching("Lines", "region"),
                                      counter("Again", "key", shared="keys"), group_by("Group", "day"), step("Write")))
    project.run("create", "seq/tickets.sequence", "--name", "tickets", "--kind", "repository")
    (folder.parent / "shop.db").touch()
    project.run("db", "add", "shop", "--type", "sqlite", "--database", folder.parent / "shop.db")
    project.run("create", "seq/parcels.sequence", "--name", "parcels", "--kind", "repository", "--connection", "shop")
    project.run("context", "add", "staging", "--override", "SEQ_DIR=seq/staging")
    project.run("context", "add", "live", "--protected")
    return project


def romp(monkey, seconds):
    """Stops at the first fault, so that the last lines lead to it."""
    editor = monkey.editor
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline and not re.search("WARNING|CRITICAL", editor.log.read_text(errors="replace")):
        assert editor.process.poll() is None, "the editor ended by itself"
        try:
            print(monkey.steps + 1, monkey.step(), flush=True)
            monkey.steps += 1
        except GLib.Error as error:  # a widget may go while it is read
            assert not error.matches(Gio.io_error_quark(), Gio.IOErrorEnum.TIMED_OUT), "the editor hangs"
            monkey.looks_left = 0
    return monkey


def play(desktop, folder, seed, seconds, choosers=False):
    """Returns the Monkey. The XDG_*_HOME variables must name private folders."""
    project = make_project(folder / "projects/Shop")
    # Should a key land in a menu that opened late, there is still no program to launch and no server to reach.
    (folder / "odbcinst.ini").write_text("[SQLite3]\nDriver=libsqlite3odbc.so\n")
    env = {"HOME": str(folder), "GIO_LAUNCH_DESKTOP": shutil.which("false"), "ODBCSYSINI": str(folder)}
    env |= WITHOUT_LEAK_CHECK if choosers else {}
    with running_portal(desktop), contextlib.chdir(folder):  # a relative name may start here
        editor = Editor(desktop, folder / "log", *(project / name for name in JOBS), env=env)
        with contextlib.closing(editor):
            return romp(Monkey(editor.wait_until_shown(), project, seed, choosers), seconds)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("seed", type=int)
    parser.add_argument("seconds", type=float)
    parser.add_argument("--choosers", action="store_true", help="open file choosers too, and look for no leaks")
    options = parser.parse_args()
    os.environ["G_SLICE"] = "always-malloc"
    os.environ.setdefault("LSAN_OPTIONS", f"print_suppressions=0:suppressions={SOURCE}/tests/support/leaks.supp")
    with tempfile.TemporaryDirectory(prefix="monkey-") as folder:
        for name in ("CACHE", "CONFIG", "DATA", "STATE"):
            os.environ[f"XDG_{name}_HOME"] = f"{folder}/{name.lower()}"
        with Desktop.running() as desktop:
            monkey = play(desktop, Path(folder), options.seed, options.seconds, options.choosers)
    print("Dialogs:", ", ".join(sorted(monkey.dialogs)))
    print("Actions never used:", ", ".join(sorted(name for name, count in monkey.uses.items() if count == 0)) or "none")
    print(f"{monkey.steps} steps, and no fault")


if __name__ == "__main__":
    main()
