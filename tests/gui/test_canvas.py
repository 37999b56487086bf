"""The canvas, with the real pointer and keys."""
import re
import xml.etree.ElementTree as ET

from designs import COPY, mapped, simple, transform
from driver import until
from portal import choices  # noqa: F401
from projects import config, internal, link

GRAPH = "graph/main.grf"
DRAW = "$out.0.id = sequence(orders, long).next();"


def reach(window, name):
    """Walks from the first node along the flow, and gives the node or edge whose name begins so."""
    window.click(window.see("Read, DATA_READER"))
    for _ in range(10):
        here, text = window.until(lambda: [(node, node.name) for node in window.find("Diagram").children
                                           if node.has("focused")])[0]
        if text.startswith(name):
            return here
        window.key("Right")
        window.gone(text)
    raise AssertionError(f"{name} was not reached")


def places(project):
    return {node.get("id"): (int(node.get("guiX")), int(node.get("guiY")))
            for node in ET.parse(project / GRAPH).iter("Node")}


def test_drag_onto_an_edge_then_detach(project, editor):
    project.write(GRAPH, simple())
    window = editor(project / GRAPH)
    target = window.point(reach(window, "Edge from Read to Save"))
    window.drag(window.point(window.row("orders"), 0.2), target)
    window.dialog("Number a Field")
    window.see("id (long)")
    window.key("Return")
    until(lambda: DRAW in project.read(GRAPH))
    attached = project.read(GRAPH)
    assert 'fromNode="READ:0" id="Edge0" metadata="Metadata0" toNode="NUMBER_ID:0"' in attached
    window.no_dialog()

    window.until(lambda: window.click(window.find("Diagram")) or window.enabled("detach"))
    window.action("detach")
    until(lambda: project.read(GRAPH) == simple())
    window.action("undo")
    until(lambda: project.read(GRAPH) == attached)


def test_drag_a_shared_file_onto_a_node(project, editor):
    project.write("seq/orders.cfg", config("orders"))
    project.write(GRAPH, text := mapped(COPY, internal("other")))
    window = editor(project / GRAPH)
    target = window.point(reach(window, "Map"))
    window.drag(window.point(window.row("orders.cfg")), target)
    window.dialog("Number a Field")
    window.see("id (long)")
    window.key("Return")
    until(lambda: project.read(GRAPH) != text)
    assert project.read(GRAPH) == mapped(COPY.replace("\treturn", f"\t{DRAW}\n\treturn"), internal("other"),
                                         link("orders", "Sequence1"))


def test_unknown_fields_and_a_refusal(project, editor):
    project.write(GRAPH, text := simple(metadata=None))
    window = editor(project / GRAPH)
    window.action("attach")
    window.dialog("Number a Field")
    window.fill("Field Name", "no good")
    window.see("cannot be a field’s name")
    assert project.read(GRAPH) == text
    window.fill("Field Name", "id")
    window.key("Return")
    until(lambda: DRAW in project.read(GRAPH))


def test_keys_read_nodes_select_sequences_and_open_code(project, editor):
    project.write(GRAPH, mapped(transform(f"\t{DRAW}\n\treturn ALL;\n"), internal("first"), internal("orders", "S1")))
    window = editor(project / GRAPH)
    assert reach(window, "Map").name == "Map, REFORMAT, phase 0, uses orders"
    window.until(lambda: window.row("orders").has("selected"))
    window.key("Down")
    window.find("Save, DATA_WRITER, phase 0")
    window.key("Left", "Left", "Return")
    window.dialog("Map")
    window.until(lambda: any(DRAW in node.text for node in window.find_all(re.compile(""), "text")))


def test_nodes_move_only_while_arranging(project, editor):
    project.write(GRAPH, mapped())
    window = editor(project / GRAPH)
    x, y = window.point(reach(window, "Map"))
    window.drag((x, y), (x, y + 40))
    window.until(lambda: abs(window.point(window.see("Map, "))[1] - y - 40) <= 2, "the drag did not pan")
    assert project.read(GRAPH) == mapped()

    window.action("arrange")
    window.drag((x, y + 40), (x, y - 20))
    until(lambda: project.read(GRAPH) != mapped())
    moved = places(project)
    assert moved["MAP"][0] == 280 and moved["MAP"][1] <= 2 and (moved["READ"], moved["SAVE"]) == ((40, 60), (520, 60))

    window.key("ctrl+Down", "space", "Right", "Right", "shift+Down")
    expected = {"READ": (40, 60), "MAP": (300, moved["MAP"][1] + 1), "SAVE": (540, 61)}
    until(lambda: places(project) == expected)


def test_new_graph(project, editor):
    window = editor(project.root)
    window.action("new-graph")
    window.dialog("New Graph")
    window.fill("Name", "tickets")
    window.key("Return")
    window.no_dialog()
    window.find("Make rows, DATA_GENERATOR, phase 0, uses tickets")
    assert project.list()[0]["state_file"] == "seq/tickets.seq"


def test_new_project_from_the_start_page(tmp_path, editor):
    window = editor()
    window.action("new-project")
    window.dialog("New Project")
    window.fill("Name", "Shop")
    window.fill("Location", tmp_path)
    window.key("Return")
    window.no_dialog()
    window.row("workspace.prm")
    assert (tmp_path / "Shop/seq").is_dir()


def test_insert_a_counter_on_a_hop(project, editor):
    step = "<step><name>%s</name><type>Dummy</type><GUI><xloc>%d</xloc><yloc>80</yloc><draw>Y</draw></GUI></step>\n"
    project.write("load.ktr", "<transformation>\n<info><name>load</name></info>\n<order>\n"
                  "<hop><from>Read</from><to>Save</to><enabled>Y</enabled></hop>\n</order>\n"
                  + step % ("Read", 40) + step % ("Save", 400) + "</transformation>\n")
    window = editor(project / "load.ktr")
    window.action("attach")
    window.dialog("Insert Counter")
    window.fill("Start", 100)
    window.key("Return")
    until(project.list)
    assert [(found["name"], found["start"]) for found in project.list()] == [("id", "100")]
    window.no_dialog()
    window.click(window.find("Read, Dummy"))
    window.key("Return")
    window.dialog("Read")
    assert "<type>Dummy</type>" in window.value("Source")


def test_frame_selects_several_nodes(project, editor):
    project.write(GRAPH, mapped())
    window = editor(project / GRAPH)
    map_x, y = window.point(reach(window, "Map"))
    window.key("End")
    save_x, _ = window.point(window.see("Save, DATA_WRITER"))
    window.action("arrange")
    window.drag((map_x, y - 70), (save_x, y))
    window.key("Up")
    until(lambda: places(project) == {"READ": (40, 60), "MAP": (280, 50), "SAVE": (520, 50)})


def test_export_picture(project, choices, editor):
    project.write(GRAPH, mapped())
    window = editor(project / GRAPH)
    choices["Export Picture"] = project / "main.svg"
    window.action("export-picture")
    until(lambda: (project / "main.svg").exists() and "</svg>" in project.read("main.svg"))
    project.run("draw", GRAPH, "-o", "drawn.svg")
    assert ET.parse(project / "main.svg").getroot().attrib == ET.parse(project / "drawn.svg").getroot().attrib
