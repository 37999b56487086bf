"""Drives the real window on a private X server and session bus.

    def test_internalize(project, editor):
        project.write("seq/orders.cfg", config("orders"))
        project.write("graph/load.grf", graph(link("orders")))
        window = editor(project / "graph/load.grf")
        window.select("orders")
        window.action("internalize")
        until(lambda: "seqConfig" not in project.read("graph/load.grf"))

Widgets are found through AT-SPI by accessible name, in the topmost window. Every look-up waits. A test fails
if the editor prints a warning or does not end cleanly, or if it has shown a control without a name.
"""
import contextlib
import os
import re
import signal
import subprocess
import tempfile
import time
from pathlib import Path

from gi.repository import Gio, GLib

from projects import SANITIZED, SEQEDIT

APP_ID = "org.seqedit.SeqEdit"
APP_PATH = "/org/seqedit/SeqEdit"
TIMEOUT = float(os.environ.get("SEQ_GUI_TIMEOUT", 90 if SANITIZED else 40))
ACCESSIBLE = "org.a11y.atspi.Accessible"
DBUS = "org.freedesktop.DBus"
ROOT = "/org/a11y/atspi/accessible/root"
STATES = {"busy": 3, "checked": 4, "focusable": 11, "focused": 12, "pressed": 20, "selected": 23, "sensitive": 24}
# GLib abandons its first table of 2048 quarks on purpose when that is full. A suppression cannot name it, since
# the quick unwinder stops at g_malloc(), so it is excused where it is the only leak.
QUARK_TABLE_LEAK = re.compile(r"(?s)ERROR: LeakSanitizer.* in g_malloc .*: 16384 byte\(s\) leaked in 1 allocation")
# Toolkit versions disagree on roles.
ROLES = {"button": ("button", "push button", "toggle button"), "text": ("text", "text box", "entry"),
         "row": ("row", "table row", "list item"), "check": ("check box", "checkbox", "switch"),
         "menu item": ("menu item", "check menu item", "radio menu item")}
CONTROLS = {*ROLES["button"], *ROLES["text"], *ROLES["row"], *ROLES["check"], "password text", "radio button", "radio",
            "combo box", "page tab", "tab", "slider", "spin button", "progress bar", "link"}


def until(probe, what=None):
    """Polls until `probe` gives something true, and returns that. A widget may vanish while it is read."""
    def attempt():
        with contextlib.suppress(GLib.Error):
            return probe()
    deadline = time.monotonic() + TIMEOUT
    pause = 0.01
    while not (result := attempt()):
        if time.monotonic() > deadline:
            raise TimeoutError(what() if callable(what) else what or "the condition never held")
        time.sleep(pause)
        pause = min(pause * 1.5, 0.2)
    return result


def connect(address):
    flags = Gio.DBusConnectionFlags.AUTHENTICATION_CLIENT | Gio.DBusConnectionFlags.MESSAGE_BUS_CONNECTION
    return Gio.DBusConnection.new_for_address_sync(address, flags, None, None)


def call(bus, name, path, method, signature=None, *arguments):
    interface, member = method.rsplit(".", 1)
    parameters = GLib.Variant(f"({signature})", arguments) if signature else None
    return bus.call_sync(name, path, interface, member, parameters, None, 0, int(TIMEOUT * 1000), None).unpack()


def call_all(bus, name, questions):
    """The first value of each answer, still packed."""
    results = {}
    for number, question in enumerate(questions):
        bus.call(name, *question, None, 0, int(TIMEOUT * 1000), None,
                 lambda _, result, number=number: results.__setitem__(number, result))
    while len(results) < len(questions):
        GLib.MainContext.default().iteration(True)
    return [bus.call_finish(results[number]).get_child_value(0) for number in range(len(questions))]


def plain(name):
    """GTK 4.8 gives a widget without a name that of its class, and repeats some, the first time with their mnemonic."""
    if re.fullmatch(r"(Gtk|Adw|App)[A-Z]\w+", name):
        return ""
    half = name[len(name) // 2 + 1:]
    return half if f"{half} {half}" in (name, name.replace("_", "", 1)) else name


def find_schemas():
    """Those of the GTK that the editor links, which need not be the system's."""
    libraries = subprocess.run(["ldd", SEQEDIT], stdout=subprocess.PIPE, text=True, check=True).stdout
    folders = Path(re.search(r"libgtk-4\S* => (\S+)", libraries)[1]).resolve().parents
    return next(schemas for folder in folders if (schemas := folder / "share/glib-2.0/schemas").is_dir())


class Desktop:
    """An X server, a window manager and the buses."""

    def __init__(self, folder, size="1280x800"):
        self.children = []
        self.env = {"GDK_BACKEND": "x11", "GSK_RENDERER": "cairo", "GDK_DEBUG": "gl-disable",
                    "GDK_DISABLE": "gl,vulkan", "GSETTINGS_BACKEND": "memory", "GIO_USE_VFS": "local",
                    "GTK_USE_PORTAL": "0", "ADW_DISABLE_PORTAL": "1", "XDG_RUNTIME_DIR": str(folder),
                    "XDG_CONFIG_DIRS": str(folder), "GSETTINGS_SCHEMA_DIR": str(folder)}
        subprocess.run(["glib-compile-schemas", "--targetdir", folder, find_schemas()], capture_output=True, check=True)
        (folder / "gtk-4.0").mkdir()
        (folder / "gtk-4.0/settings.ini").write_text(
            "[Settings]\ngtk-enable-animations=0\ngtk-cursor-blink=0\ngtk-font-name=Cantarell 11\n"
            "gtk-decoration-layout=:close\ngtk-hint-font-metrics=1\n")
        self.env["DISPLAY"] = ":" + self.start("Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp",
                                               "-screen", "0", f"{size}x24")
        self.start("openbox", "--sm-disable", "--startup", "echo ready")
        address = self.start("dbus-daemon", "--session", "--nofork", "--print-address")
        self.env["DBUS_SESSION_BUS_ADDRESS"] = address
        self.session = connect(address)
        self.a11y = connect(call(self.session, "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus.GetAddress")[0])

    @classmethod
    @contextlib.contextmanager
    def running(cls, **options):
        # A short path, since sockets go there.
        with tempfile.TemporaryDirectory(prefix="seqedit-", ignore_cleanup_errors=True) as folder:
            with contextlib.closing(cls(Path(folder), **options)) as desktop:
                yield desktop

    def start(self, *argv):
        """Starts a server, and returns the line that it prints when ready."""
        child = subprocess.Popen(argv, env={**os.environ, **self.env, "G_DEBUG": ""}, stdout=subprocess.PIPE,
                                 stderr=subprocess.DEVNULL, text=True, start_new_session=True)
        self.children.append(child)
        return child.stdout.readline().strip()

    def run(self, *argv, check=True):
        return subprocess.run(list(map(str, argv)), env={**os.environ, **self.env}, check=check,
                              timeout=TIMEOUT, stdout=subprocess.PIPE, text=True).stdout

    def close(self):
        for child in reversed(self.children):
            os.killpg(child.pid, signal.SIGTERM)
            child.wait()
            child.stdout.close()


class Node:
    """A widget, as a screen reader sees it."""

    def __init__(self, editor, path, window=None):
        self.editor, self.path, self.window = editor, path, window or self

    def call(self, method, *arguments):
        return call(self.editor.desktop.a11y, self.editor.a11y_name, self.path, method, *arguments)[0]

    def get(self, interface, name):
        return self.call("org.freedesktop.DBus.Properties.Get", "ss", interface, name)

    @property
    def name(self):
        return plain(self.get(ACCESSIBLE, "Name"))

    @property
    def role(self):
        return self.editor.roles_of([self.path])[0]

    @property
    def text(self):
        return self.call("org.a11y.atspi.Text.GetText", "ii", 0, self.get("org.a11y.atspi.Text", "CharacterCount"))

    @property
    def children(self):
        return [Node(self.editor, path, self.window) for _, path in self.call(ACCESSIBLE + ".GetChildren")]

    @property
    def box(self):
        """x, y, width and height in its window."""
        return self.call("org.a11y.atspi.Component.GetExtents", "u", 1)

    def has(self, state):
        return bool(self.call(ACCESSIBLE + ".GetState")[0] >> STATES[state] & 1)

    def survey(self):
        """Each widget from here down, with its name. A whole level is asked for at once, which is far quicker."""
        names, children, level = {}, {}, [self.path]
        while level:
            answers = call_all(self.editor.desktop.a11y, self.editor.a11y_name, [
                question for path in level for question in (
                    (path, DBUS + ".Properties", "Get", GLib.Variant("(ss)", (ACCESSIBLE, "Name"))),
                    (path, ACCESSIBLE, "GetChildren", None))])
            for path, name, below in zip(level, answers[0::2], answers[1::2]):
                names[path] = plain(name.get_variant().get_string())
                children[path] = [below.get_child_value(i).get_child_value(1).get_string()
                                  for i in range(below.n_children())]
            level = [child for path in level for child in children[path]]
        self.editor.note_names(names, children)
        pending = [self.path]
        while pending:
            path = pending.pop()
            pending += reversed(children[path])
            yield Node(self.editor, path, self.window), names[path]

    def walk(self):
        return (node for node, _ in self.survey())

    def search(self, name, role):
        for node, its_name in self.survey():
            if (name.search(its_name) if isinstance(name, re.Pattern) else its_name == name) and (
                    role is None or node.role in ROLES.get(role, (role,))):
                yield node


class Editor:
    """A running seqedit. A `name` is a whole accessible name, or a compiled pattern to search for."""

    def __init__(self, desktop, log, *paths, env=None):
        self.desktop, self.log, self.a11y_name = desktop, log, None
        self.roles, self.unnamed = {}, {}  # by path
        with open(log, "w") as output:
            self.process = subprocess.Popen([SEQEDIT, *map(str, paths)], stdout=output, stderr=output,
                                            env={**os.environ, **desktop.env, "G_DEBUG": "", **(env or {})})

    def wait_until_shown(self):
        self.a11y_name = self.until(self.find_connection, "the editor never joined the accessibility bus")
        self.until(self.windows, "no window appeared")
        self.focus()
        return self

    def find_connection(self):
        """Through the registry, since GTK 4.8 fails if it is asked anything before it has registered."""
        bus = self.desktop.a11y
        for name, _ in call(bus, "org.a11y.atspi.Registry", ROOT, ACCESSIBLE + ".GetChildren")[0]:
            with contextlib.suppress(GLib.Error):  # an earlier editor may still be listed
                if call(bus, DBUS, "/", DBUS + ".GetConnectionUnixProcessID", "s", name)[0] == self.process.pid:
                    return name
        return None

    def until(self, probe, what=None):
        """As until(), but a crash ends the wait."""
        def attempt():
            assert self.process.poll() is None, f"the editor ended:\n{self.log.read_text()}"
            return probe()
        return until(attempt, what)

    # Looking

    def windows(self):
        return [Node(self, child.path) for child in Node(self, ROOT).children]

    def roles_of(self, paths):
        new = [path for path in paths if path not in self.roles]
        answers = call_all(self.desktop.a11y, self.a11y_name, [(path, ACCESSIBLE, "GetRoleName", None) for path in new])
        self.roles |= {path: answer.get_string() for path, answer in zip(new, answers)}
        return [self.roles[path] for path in paths]

    def note_names(self, names, children):
        """Of a survey. A control may get its name a little later, and a row or button may be named by what it holds."""
        def words(path):
            return names[path] or next(filter(None, map(words, children[path])), "")
        title = next(iter(names.values()))
        nameless = [path for path, name in names.items() if not name and title != "About"]  # all libadwaita's
        parents = {child: path for path in children for child in children[path]}
        for path in names.keys() & self.unnamed.keys():
            del self.unnamed[path]
        for path, role in zip(nameless, self.roles_of(nameless)):
            if (role in CONTROLS and not (role in ROLES["row"] + ROLES["button"] and words(path))
                    and self.is_shown(path, parents)):
                around = path
                while around in parents and not words(around):
                    around = parents[around]
                self.unnamed[path] = f"a {role} near {words(around)!r} in {title!r}"

    def is_shown(self, path, parents):
        """Newer GTK gives no name for a widget that was hidden, or whose window closed, during the survey."""
        siblings = Node(self, parents.get(path, ROOT)).children
        return path in [node.path for node in siblings] and (path not in parents or self.is_shown(parents[path], parents))

    def top(self):
        """The window or dialog that was opened last."""
        return self.windows()[-1]

    def names(self):
        return self.until(lambda: [name for _, name in self.top().survey() if name])

    def find_all(self, name, role=None):
        """What matches now, without waiting."""
        return self.until(lambda: [list(self.top().search(name, role))])[0]

    def find(self, name, role=None):
        return self.until(lambda: next(self.top().search(name, role), None),
                          lambda: f"no {role or 'widget'} {name!r} among {self.names()}")

    def see(self, text):
        """Waits until some name contains `text`."""
        return self.find(re.compile(re.escape(text)))

    def gone(self, name, role=None):
        self.until(lambda: not self.find_all(name, role), f"{name!r} stayed")

    def row(self, name):
        """The row of a sequence, file or entry."""
        return self.find(re.compile(f"^{re.escape(name)}(,|$)"), "row")

    def dialog(self, title):
        """Waits until the dialog whose title contains `title` is on top and has the keyboard."""
        self.until(lambda: len(self.windows()) > 1 and title in self.top().name,
                   lambda: f"no dialog {title!r}, but {self.names()}")
        self.focus()
        self.names()  # to check them

    def no_dialog(self):
        """Waits until the dialog is gone, and its change is applied."""
        self.until(lambda: len(self.windows()) == 1 and not self.top().has("busy"),
                   lambda: f"a dialog stayed: {self.names()}")
        self.focus()

    def clipboard(self):
        return self.desktop.run("xclip", "-o", "-selection", "clipboard", check=False)

    def screenshot(self, path):
        """The main window, with whatever lies over it."""
        x, y, width, height = self.geometry(self.windows()[0])
        shots = [None]

        def is_still():
            time.sleep(0.3)
            self.desktop.run("import", "-silent", "-window", "root", "-crop", f"{width}x{height}+{x}+{y}", "+repage",
                             "-strip", path)
            with open(path, "rb") as shot:
                shots.append(shot.read())
            return shots[-1] == shots[-2] or len(shots) > 6
        until(is_still)

    # Acting

    def actions(self, method, *arguments):
        return call(self.desktop.session, APP_ID, APP_PATH + "/window/1", "org.gtk.Actions." + method, *arguments)

    def enabled(self, name):
        return self.actions("Describe", "s", name)[0][0]

    def fire(self, name, *texts):
        self.actions("Activate", "sava{sv}", name, [GLib.Variant("s", text) for text in texts], {})

    def open(self, path):
        """As a double click in a file manager does."""
        call(self.desktop.session, APP_ID, APP_PATH, "org.freedesktop.Application.Open", "asa{sv}", [path.as_uri()], {})

    def action(self, name):
        """Activates "win.NAME" once it is enabled."""
        self.until(lambda: self.enabled(name), f"{name} stayed disabled")
        self.fire(name)

    def xdotool(self, *arguments, check=True):
        return self.desktop.run("xdotool", *arguments, check=check)

    def xid(self, window):
        """The X window of a toplevel: they are stacked in the order that they were opened."""
        def look():
            stack = re.findall(r"0x\w+", self.desktop.run("xprop", "-root", "_NET_CLIENT_LIST"))
            paths = [node.path for node in self.windows()]
            return len(stack) == len(paths) and window.path in paths and stack[paths.index(window.path)]
        return self.until(look, "the window is not on the screen")

    def geometry(self, window):
        report = self.desktop.run("xwininfo", "-id", self.xid(window))
        return [int(re.search(rf"{key}: +(-?\d+)", report)[1])
                for key in ("Absolute upper-left X", "Absolute upper-left Y", "Width", "Height")]

    def focus(self):
        self.xdotool("windowactivate", "--sync", self.xid(self.until(lambda: self.windows()[-1:])[0]))

    def resize(self, width, height):
        window = self.windows()[0]
        self.xdotool("windowsize", self.xid(window), width, height)
        self.until(lambda: abs(window.box[2] - width) <= 12, f"the window cannot be {width} px wide")

    def key(self, *keys):
        """Such as "ctrl+n" or "Return"."""
        self.xdotool("key", *keys)

    def type(self, text):
        self.xdotool("type", "--delay", 2, "--", text)

    def point(self, node, dx=0.5, dy=0.5):
        """The screen position of a place in a widget. Not for widgets in popovers."""
        def look():  # twice, since the layout may still be settling
            box, outer = node.box, self.geometry(node.window)
            return box[2] > 0 and box == node.box and (*box, *outer)
        x, y, width, height, left, top, outer_width, outer_height = self.until(look, "the widget has no place")
        # GTK 4.8 leaves the frame out of the window's box; newer ones begin that at minus the frame, and count
        # the frame twice in the boxes of its widgets.
        frame, _, inner_width, inner_height = node.window.box
        return (int(left + (outer_width - inner_width) / 2 - 2 * frame + x + width * dx),
                int(top + (outer_height - inner_height) / 2 - 2 * frame + y + height * dy))

    def is_over_popup(self):
        """The tooltip of where the pointer was may lie where it is now, and would take a click."""
        under = self.xdotool("getmouselocation").split("window:")[1].strip()
        return "Override Redirect State: yes" in self.desktop.run("xwininfo", "-id", under, check=False)

    def click(self, node, button=1, repeat=1, hold=None, dx=0.5, blindly=False):
        """With the real pointer, while the key `hold` is down."""
        click = ["click", "--repeat", repeat, "--delay", 20, button]
        self.xdotool("mousemove", *self.point(node, dx))
        self.until(lambda: blindly or not self.is_over_popup(), "a popup covers the widget")
        self.xdotool(*(["keydown", hold, *click, "keyup", hold] if hold else click))

    def drag(self, start, end):
        """Between two screen positions, from point()."""
        self.xdotool("mousemove", *start, "mousedown", 1, "sleep", 0.2)
        for step in range(1, 11):
            self.xdotool("mousemove", *(a + (b - a) * step // 10 for a, b in zip(start, end)), "sleep", 0.05)
        self.xdotool("sleep", 0.2, "mouseup", 1)

    def select(self, *names):
        """Selects those rows of the outline or table."""
        for position, name in enumerate(names):
            if len(names) > 1 or not self.row(name).has("selected"):
                self.click(self.row(name), hold="ctrl" if position else None, dx=0.2)
            self.until(lambda: self.row(name).has("selected"), f"{name} was not selected")

    def press(self, name, role="button"):
        """Activates a button once it is sensitive."""
        self.until(lambda: next(([node.call("org.a11y.atspi.Action.DoAction", "i", 0)]
                                 for node in self.top().search(name, role) if node.has("sensitive")), None),
                   lambda: f"no sensitive {role} {name!r} among {self.names()}")

    def pick(self, mnemonic):
        """From the menu that is opening. The newest GTK gives menu items no names."""
        self.find(re.compile(""), "menu item")
        self.key(mnemonic)
        self.gone(re.compile(""), "menu item")  # until then it takes the keys

    def fill(self, name, text):
        """Replaces the text of an entry."""
        self.until(lambda: [self.find(name, "text").call("org.a11y.atspi.EditableText.SetTextContents", "s", str(text))])

    def value(self, name):
        return self.until(lambda: [self.find(name, "text").text])[0]

    def close(self):
        """Ends the editor as a log-out would, and checks that it had nothing to complain of."""
        self.process.terminate()
        try:
            status = self.process.wait(TIMEOUT)
        finally:
            self.process.kill()
        output, excused = QUARK_TABLE_LEAK.subn("", self.log.read_text())
        assert status == (1 if excused else 0) and not re.search("WARNING|CRITICAL|ERROR|runtime error", output), output
        assert not self.unnamed, f"screen readers have no name for {sorted(set(self.unnamed.values()))}"
