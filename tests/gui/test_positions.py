"""Move Forward, the history, saved positions and the live status, in the real window."""
import re
import struct

import pytest
from gi.repository import GLib

from driver import until
from engine import running_graph
from portal import choices  # noqa: F401
from projects import graph, internal

ORDERS = "seq/orders.seq"
REFUNDS = "seq/refunds.seq"


@pytest.fixture
def window(project, editor):
    project.write("graph/load.grf", graph(internal("orders", "A", step=10), internal("refunds", "B")))
    project.set_state(ORDERS, 1001)
    return editor(project / "graph/load.grf")


def test_move_forward(project, window):
    window.select("orders")
    window.action("move-forward")
    window.dialog("Move “orders” Forward")
    for typed, answer in (("9223372036854775808", "64 bits"), ("5", "far enough"),
                          ("9007199254740993", "1001 → 9007199254740993")):
        window.fill("New Next Value", typed)
        window.see(answer)
    assert project.state(ORDERS) == 1001
    window.key("Return")
    window.no_dialog()
    assert project.state(ORDERS) == 9007199254740993
    window.see("Moved forward: 1001 → 9007199254740993")

    project.set_state(ORDERS, 1001)
    window.action("select-all")
    window.until(lambda: window.row("refunds").has("selected"))
    window.action("move-forward")
    window.dialog("Move 2 Sequences Forward")
    window.click(window.find("Past a Value", "row"))
    window.fill("Highest Value in Use", 2004)
    window.press("Move")
    window.no_dialog()
    assert (project.state(ORDERS), project.state(REFUNDS)) == (2011, 2005)


def test_live_status_and_history(project, window):
    window.select("orders")
    window.see("No reset or other move")
    with running_graph(project / ORDERS) as state:
        window.see("in use")
        state.write(struct.pack(">q", 7001))
        window.see("7001")
    window.until(lambda: "in use" not in window.row("orders").name)

    project.run("reset", "graph/load.grf#orders", "--yes")
    window.see("Reset: 7001 → 1")
    window.press("Undo Reset")
    window.see("Reset undone: 1 → 7001")
    assert project.state(ORDERS) == 7001
    window.gone("Undo Reset", "button")
    window.action("history")
    window.dialog("History of “orders”")
    window.see("Reset: 7001 → 1")


def test_save_and_restore(project, choices, window):
    choices["Save Positions"] = choices["Restore Positions"] = project / "before.json"
    window.row("orders")
    place = window.point(window.row("orders"))
    window.action("save-positions")
    window.see("The snapshot has")
    assert window.point(window.row("orders")) == place, "a notice must move nothing under the pointer"
    until((project / "before.json").exists)
    window.no_dialog()
    for name in ("orders", "refunds"):
        project.run("next", f"graph/load.grf#{name}", "-n", 5)

    window.action("restore-positions")
    window.see("from 1051 to 1001")
    assert project.state(ORDERS) == 1051
    window.press("Restore")
    until(lambda: project.state(ORDERS) == 1001 and not (project / REFUNDS).exists())

    window.no_dialog()
    window.action("undo")
    until(lambda: project.state(ORDERS) == 1051 and (project / REFUNDS).exists())
    assert project.state(REFUNDS) == 6


def test_drawn_values_are_copied_and_used_up(project, window):
    window.select("orders")
    window.action("draw")
    window.dialog("Draw")
    window.fill("How Many", 0)
    window.see("from 1 to 10000")
    window.fill("How Many", 3)
    window.key("Return")
    window.dialog("Drawn")
    until(lambda: window.clipboard() == "1001\n1011\n1021")
    assert project.state(ORDERS) == 1031


def test_only_the_selected_positions_are_restored(project, choices, window):
    project.run("snapshot", "save", "before.json")
    choices["Restore Selected Positions"] = project / "before.json"
    for name in ("orders", "refunds"):
        project.run("next", f"graph/load.grf#{name}", "-n", 5)
    window.select("orders")
    window.action("restore-selected-positions")
    window.see("from 1051 to 1001")
    window.press("Restore")
    until(lambda: project.state(ORDERS) == 1001)
    window.no_dialog()
    assert project.state(REFUNDS) == 6


@pytest.mark.parametrize("action, button, drawn", [("draw", "Draw", 1), ("number-file-with", "Number Rows", 2)])
def test_drawing_in_a_protected_context_waits_for_its_name(project, window, action, button, drawn):
    project.write("in.csv", "city,size\nOslo,1\nLima,2\n")
    project.run("context", "add", "production", "--protected")
    window.see("Context: No context")
    window.actions("Activate", "sava{sv}", "context", [GLib.Variant("s", "production")], {})
    window.see("Context: production")
    window.select("orders")
    window.action(action)
    window.see("is protected")
    if action != "draw":
        window.fill("File", "in.csv")
        window.find("Lima")
    assert not window.find(re.compile(f"^_?{button}$"), "button").has("sensitive")
    window.fill("Context Name", "production")
    window.press(re.compile(f"^_?{button}$"))
    until(lambda: project.state(ORDERS) == 1001 + 10 * drawn)
