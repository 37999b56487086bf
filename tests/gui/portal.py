"""A desktop portal whose file chooser is always cancelled.

GTK's own chooser shows the whole disk, and leaks from code that has no symbols to suppress it by.
"""
import contextlib
import threading

from gi.repository import Gio, GLib

from driver import DBUS, call, connect

PATH = "/org/freedesktop/portal/desktop"
CANCELLED = 1
ARGUMENTS = '<arg type="s"/><arg type="s"/><arg type="a{sv}"/><arg type="o" direction="out"/>'
INTERFACE = f"""<node><interface name="org.freedesktop.portal.FileChooser">
<method name="OpenFile">{ARGUMENTS}</method><method name="SaveFile">{ARGUMENTS}</method>
<property name="version" type="u" access="read"/></interface></node>"""


def cancel(bus, sender, path, interface, method, parameters, invocation):
    _, title, options = parameters.unpack()
    request = f"{PATH}/request/{sender[1:].replace('.', '_')}/{options['handle_token']}"
    print(f"  cancel the chooser {title!r}")
    invocation.return_value(GLib.Variant("(o)", (request,)))
    bus.emit_signal(sender, request, "org.freedesktop.portal.Request", "Response",
                    GLib.Variant("(ua{sv})", (CANCELLED, {"uris": GLib.Variant("as", [])})))


@contextlib.contextmanager
def cancelling_portal(desktop):
    """Gives the environment that makes an editor use it."""
    bus = connect(desktop.env["DBUS_SESSION_BUS_ADDRESS"])
    loop = GLib.MainLoop(GLib.MainContext())
    loop.get_context().push_thread_default()
    bus.register_object(PATH, Gio.DBusNodeInfo.new_for_xml(INTERFACE).interfaces[0], cancel,
                        lambda *_: GLib.Variant("u", 4), None)
    loop.get_context().pop_thread_default()
    call(bus, DBUS, "/", DBUS + ".RequestName", "su", "org.freedesktop.portal.Desktop", 0)
    threading.Thread(target=loop.run, daemon=True).start()
    try:
        yield {"GDK_DEBUG": desktop.env["GDK_DEBUG"] + ",portals"}
    finally:
        bus.close_sync()
        loop.quit()
