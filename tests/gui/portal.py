"""A desktop portal that answers file choosers in the user's place.

It keeps tests off the rest of the disk, and off the layout of GTK's own chooser. GTK 4.8 builds that all the same,
and its sidebar leaks from code that has no symbols to suppress it by: hence WITHOUT_LEAK_CHECK.
"""
import contextlib
import threading
import time
from unittest import mock

import pytest
from gi.repository import Gio, GLib

from driver import DBUS, call, connect

PATH = "/org/freedesktop/portal/desktop"
CHOSEN, CANCELLED = 0, 1
WITHOUT_LEAK_CHECK = {"LSAN_OPTIONS": "detect_leaks=0"}
ARGUMENTS = '<arg type="s"/><arg type="s"/><arg type="a{sv}"/><arg type="o" direction="out"/>'
INTERFACE = f"""<node><interface name="org.freedesktop.portal.FileChooser">
<method name="OpenFile">{ARGUMENTS}</method><method name="SaveFile">{ARGUMENTS}</method>
<property name="version" type="u" access="read"/></interface>
<interface name="org.freedesktop.portal.Inhibit"><method name="CreateMonitor">
<arg type="s"/><arg type="a{{sv}}"/><arg type="o" direction="out"/></method></interface></node>"""


@contextlib.contextmanager
def running_portal(desktop):
    """For editors that start meanwhile. Gives a dict of a chooser's title to its path; any other is cancelled."""
    choices = {}

    def answer(bus, sender, path, interface, method, parameters, invocation):
        if method == "CreateMonitor":  # newer GTK warns of a portal that cannot watch the session
            return invocation.return_value(GLib.Variant("(o)", (f"{PATH}/request/monitor",)))
        _, title, options = parameters.unpack()
        request = f"{PATH}/request/{sender[1:].replace('.', '_')}/{options['handle_token']}"
        uris = [choices[title].as_uri()] if title in choices else []
        invocation.return_value(GLib.Variant("(o)", (request,)))
        # As a user would. Newer GTK uses freed memory if the answer comes while it still reads the start folder.
        time.sleep(3)
        bus.emit_signal(sender, request, "org.freedesktop.portal.Request", "Response",
                        GLib.Variant("(ua{sv})", (CHOSEN if uris else CANCELLED, {"uris": GLib.Variant("as", uris)})))

    bus = connect(desktop.env["DBUS_SESSION_BUS_ADDRESS"])
    loop = GLib.MainLoop(GLib.MainContext())
    loop.get_context().push_thread_default()
    for interface in Gio.DBusNodeInfo.new_for_xml(INTERFACE).interfaces:
        bus.register_object(PATH, interface, answer, lambda *_: GLib.Variant("u", 4), None)
    loop.get_context().pop_thread_default()
    call(bus, DBUS, "/", DBUS + ".RequestName", "su", "org.freedesktop.portal.Desktop", 0)
    threading.Thread(target=loop.run, daemon=True).start()
    try:
        with mock.patch.dict(desktop.env, GDK_DEBUG=desktop.env["GDK_DEBUG"] + ",portals"):
            yield choices
    finally:
        bus.close_sync()
        loop.quit()


@pytest.fixture
def choices(desktop):
    """`choices["Open File"] = path`. List it before any fixture that starts the editor."""
    with running_portal(desktop) as choices, mock.patch.dict(desktop.env, WITHOUT_LEAK_CHECK):
        yield choices
