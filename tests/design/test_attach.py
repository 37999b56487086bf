"""seqctl attach and detach, on edges."""
import json
import random
import re
import xml.etree.ElementTree as ET

import pytest

from designs import COPY, edge, metadata, node, record, simple, transform
from projects import SHARED, Project, config, graph, internal, link, needs_shared, sample

GRAPH = "graph/main.grf"


def attach(project, edge="Edge0", field="id", *more, ref=GRAPH + "#orders", **options):
    return project.run("attach", ref, "--edge", edge, "--field", field, *more, **options)


def edges(project, path=GRAPH):
    return {edge["id"]: edge for edge in json.loads(project.run("edges", path, "--json").stdout)["edges"]}


def nodes(project, path=GRAPH):
    return {node["id"]: node for node in json.loads(project.run("nodes", path, "--json").stdout)["nodes"]}


def element(project, id):
    return ET.parse(project / GRAPH).find(f".//*[@id='{id}']")


def refused(project, *arguments, **options):
    before = project.files()
    message = attach(project, *arguments, status=1, **options).stderr
    assert project.files() == before
    return message


def assert_detach_restores(project, original):
    project.run("detach", GRAPH, "NUMBER_ID")
    assert project.read(GRAPH) == original


@needs_shared
def test_writes_what_the_engine_ran(tmp_path):
    project = Project.copy(SHARED / "clover-attach", tmp_path / "p")
    before = project.read("graph/before.grf")
    attach(project, ref="graph/before.grf#people")
    assert project.read("graph/before.grf") == project.read("graph/after.grf")
    project.run("detach", "graph/after.grf", "NUMBER_ID")
    assert project.read("graph/after.grf") == before


@pytest.mark.parametrize("field, expression", [
    ("id", "sequence(orders, long).next()"),
    ("price", "sequence(orders, long).next()"),
    ("name", "sequence(orders, string).next()"),
    ("count", "long2integer(sequence(orders, long).next())"),
])
def test_expression_follows_the_type(project, field, expression):
    project.write(GRAPH, simple())
    attach(project, field=field)
    step = "NUMBER_" + field.upper()
    assert f"\t$out.0.{field} = {expression};\n" in project.read(GRAPH)
    assert [(e["from"], e["to"]) for e in edges(project).values()] == [("READ", step), (step, "SAVE")]
    assert nodes(project)[step]["sequences"] == ["orders"]
    project.run("detach", GRAPH, step)
    assert project.read(GRAPH) == simple()


@pytest.mark.parametrize("encode", [
    lambda text: text.replace("\n", "\r\n").encode(),
    lambda text: b"\xef\xbb\xbf" + text.encode(),
    lambda text: text.replace("UTF-8", "UTF-16").encode("utf-16"),
    lambda text: text.replace("UTF-8", "windows-1250").replace("Read", "Čtení").encode("cp1250"),
    lambda text: text.replace('"', "'").encode(),
    lambda text: text.replace("\n", "").encode(),
    lambda text: text.replace("\n<", "\n    <").encode(),
    lambda text: re.sub('toNode="SAVE:0"/>', '><attr name="toNode">SAVE:0</attr></Edge>', text).encode(),
], ids=["crlf", "bom", "utf16", "legacy", "quotes", "one-line", "indented", "attr-child"])
def test_files_as_people_save_them(project, encode):
    original = encode(simple(inPort="Port 1 (slave)", debugMode="true", guiBendpoints="300:80|300:90"))
    project.write(GRAPH, original)
    attach(project)
    assert [(e["from"], e["to"]) for e in edges(project).values()] == [("READ", "NUMBER_ID"), ("NUMBER_ID", "SAVE")]
    if b"\r\n" in original:
        assert not re.search("(?<!\r)\n", project.read(GRAPH))
    project.run("detach", GRAPH, "NUMBER_ID")
    assert (project / GRAPH).read_bytes() == original


@pytest.mark.parametrize("field", ["born", "rate", "absent", "ID"])
def test_field_that_cannot_hold_a_number(project, field):
    project.write(GRAPH, simple())
    assert "name, id, count, price" in refused(project, "Edge0", field)


def test_list_field_is_refused(project):
    project.write(GRAPH, simple().replace('name="id"', 'containerType="list" name="id"'))
    assert "name, count, price" in refused(project)


def test_wrong_type_is_refused(project):
    project.write(GRAPH, simple())
    assert "long, not string" in refused(project, "Edge0", "id", "--type", "string")


def test_linked_metadata(project):
    project.write("meta/row.fmt", record({"key": "integer"}))
    project.write(GRAPH, simple().replace(metadata(), '<Metadata fileURL="${PROJECT}/meta/row.fmt" id="Metadata0"/>'))
    assert edges(project)["Edge0"]["fields"] == {"key": "integer"}


def test_unknown_fields_need_a_type(project):
    project.write(GRAPH, simple(metadata=None))
    assert "Give the type" in refused(project)
    assert "cannot fill" in refused(project, "Edge0", "id", "--type", "date")
    assert "field’s name" in refused(project, "Edge0", "id; evil()", "--type", "long")
    assert "not known" in attach(project, "Edge0", "id", "--type", "integer").stderr
    assert "long2integer" in project.read(GRAPH)
    assert_detach_restores(project, simple(metadata=None))


def chain(middle, first, second, **more):
    return graph(metadata(), metadata("Other", {"id": "integer"}), internal("orders"),
                 phase=node("READ", "DATA_READER", 40) + node("MID", middle, 400, code=COPY)
                 + node("SAVE", "DATA_WRITER", 800) + edge("Edge0", "READ", "MID", first)
                 + edge("Edge1", "MID", "SAVE", second, **more))


def test_metadata_from_upstream(project):
    project.write(GRAPH, original := chain("EXT_SORT", "Metadata0", None))
    attach(project, "Edge1")
    assert element(project, "Edge2").attrib == {"fromNode": "NUMBER_ID:0", "id": "Edge2", "metadata": "Metadata0",
                                                "toNode": "SAVE:0"}
    assert_detach_restores(project, original)


def test_metadata_from_downstream_still_reaches_the_reader(project):
    project.write(GRAPH, original := chain("EXT_SORT", None, "Metadata0"))
    attach(project)
    assert element(project, "Edge2").attrib == {"fromNode": "READ:0", "id": "Edge2", "metadata": "Metadata0",
                                                "toNode": "NUMBER_ID:0"}
    assert_detach_restores(project, original)


@pytest.mark.parametrize("middle, first, second, more, asked, expected", [
    ("REFORMAT", "Other", None, {}, "Edge1", {"id": "integer"}),
    ("REFORMAT", None, "Other", {}, "Edge0", None),
    ("AGGREGATE", "Other", None, {}, "Edge1", None),
    ("AGGREGATE", "Other", None, {"metadataRef": "#//Edge0"}, "Edge1", {"id": "integer"}),
    ("AGGREGATE", None, None, {"persistedImplicitMetadata": "Other"}, "Edge1", {"id": "integer"}),
    ("REFORMAT", "Other", None, {"persistedImplicitMetadata": "__static_template"}, "Edge1", None),
])
def test_how_metadata_is_handed_on(project, middle, first, second, more, asked, expected):
    project.write(GRAPH, original := chain(middle, first, second, **more))
    assert edges(project)[asked]["fields"] == expected
    attach(project, asked, "id", "--type", "integer")
    assert edges(project)["Edge2"]["fields"] == expected
    assert_detach_restores(project, original)


def test_edge_between_phases_stays_between_them(project):
    text = simple(edgeType="phase")
    save = node("SAVE", "DATA_WRITER", 520)
    project.write(GRAPH, text := text.replace(save, "").replace("</Graph>", f'<Phase number="5">\n{save}</Phase>\n</Graph>'))
    attach(project)
    assert nodes(project)["NUMBER_ID"]["phase"] == "5"
    assert element(project, "Edge0").get("fromNode") == "READ:0"
    assert_detach_restores(project, text)


def test_step_follows_the_switch_of_its_source(project):
    project.write(GRAPH, simple().replace('<Node guiName="Read"', '<Node enabled="${READS}" guiName="Read"'))
    attach(project)
    assert element(project, "NUMBER_ID").get("enabled") == "${READS}"
    project.write(GRAPH, simple().replace('<Node guiName="Read"', '<Node enabled="disabled" guiName="Read"'))
    assert "disabled" in refused(project)


def test_shared_sequence_is_linked_in_the_same_change(project):
    project.write("seq/tickets.cfg", config("tickets"))
    project.write(GRAPH, simple())
    attach(project, ref="tickets", status=2)
    attach(project, "Edge0", "id", "--graph", GRAPH, ref="tickets")
    attach(project, "Edge0", "count", "--graph", GRAPH, ref="seq/tickets.cfg")
    assert project.read(GRAPH).count("seqConfig") == 1
    assert link("tickets", "Sequence1") in project.read(GRAPH)
    assert nodes(project)["NUMBER_COUNT"]["sequences"] == ["tickets"]
    assert not (project / "seq/tickets.seq").exists()


def test_shared_sequence_with_a_taken_name_is_refused(project):
    project.write("seq/orders.cfg", config("orders", file="${SEQ_DIR}/other.seq"))
    project.write(GRAPH, simple())
    assert "used already" in refused(project, "Edge0", "id", "--graph", GRAPH, ref="seq/orders.cfg")


def test_sequence_of_another_graph_is_refused(project):
    project.write("graph/other.grf", graph(internal("tickets")))
    project.write(GRAPH, simple())
    assert "Externalize" in refused(project, "Edge0", "id", "--graph", GRAPH, ref="graph/other.grf#tickets")


@pytest.mark.parametrize("sequences", [
    [internal("my orders")], [internal("date")], [internal("orders"), internal("orders", "Sequence1", file=False)]])
def test_name_that_ctl_cannot_reach(project, sequences):
    project.write(GRAPH, simple(*sequences))
    assert 'getSequence("Sequence0")' in refused(project, ref=GRAPH + "#Sequence0")


def test_sequence_that_repeats_one_value_is_refused(project):
    project.write(GRAPH, simple(internal("orders", step=0)))
    assert "step" in refused(project)


def test_name_from_a_parameter_stays_a_parameter(project):
    project.write(GRAPH, simple(internal("${WHO}", file=False)))
    result = attach(project, "Edge0", "id", "-P", "WHO=orders", ref=GRAPH + "#Sequence0")
    assert "sequence(${WHO}, long)" in project.read(GRAPH)
    assert "same numbers again" in result.stderr


def test_missing_and_repeated_edges(project):
    project.write(GRAPH, simple().replace("</Phase>", edge("Edge0", "READ:1", "SAVE:1") + "</Phase>"))
    assert "no edge “Edge7”" in refused(project, "Edge7")
    assert "Several edges" in refused(project)


def step(code, first="Metadata0", second="Metadata0"):
    return chain("REFORMAT", first, second).replace(COPY, transform("\t$out.0.* = $in.0.*;\n" + code + "\treturn ALL;\n"))


DRAW = "\t$out.0.id = sequence(orders, long).next();\n"


@pytest.mark.parametrize("text, cause", [
    (step(""), "not just a numbering step"),
    (step(DRAW + '\t$out.0.name = "x";\n'), "not just a numbering step"),
    (step(DRAW, second="Other"), "turns the metadata"),
    (step(DRAW).replace("</Phase>", edge("Edge2", "READ:1", "SAVE:1", None, metadataRef="#//Edge1") + "</Phase>"),
     "takes its metadata"),
])
def test_detach_refuses_what_would_lose_something(project, text, cause):
    project.write(GRAPH, text)
    assert cause in project.run("detach", GRAPH, "MID", status=1).stderr
    assert project.read(GRAPH) == text


def test_detach_keeps_metadata_that_only_the_second_edge_names(project):
    project.write(GRAPH, step(DRAW, first=None))
    project.run("detach", GRAPH, "MID")
    assert element(project, "Edge0").attrib == {"fromNode": "READ:0", "id": "Edge0", "metadata": "Metadata0",
                                                "toNode": "SAVE:0"}


@pytest.mark.parametrize("seed", range(3))
def test_any_order_of_detaching_restores_the_graph(project, seed):
    chance = random.Random(seed)
    project.write(GRAPH, original := chain("EXT_SORT", *chance.choice([("Metadata0",) * 2, ("Metadata0", None)])))
    for _ in range(5):
        attach(project, chance.choice(sorted(edges(project))), chance.choice(["id", "count"]), "--yes")
    placed = list(nodes(project).values())
    assert all(abs(a["x"] - b["x"]) >= 128 or abs(a["y"] - b["y"]) >= 67 for a in placed for b in placed if a != b)
    steps = [node["id"] for node in placed if node["detachable"]]
    assert len(steps) == 5
    for id in chance.sample(steps, 5):
        project.run("detach", GRAPH, id)
    assert project.read(GRAPH) == original


@needs_shared
def test_real_graphs_come_back(project):
    chance, done = random.Random(1), 0
    paths = sorted(path for path in (SHARED / "corpus/clover").rglob("*") if path.suffix in (".grf", ".sgrf", ".jbf"))
    for path in sample(paths, 4):
        original = path.read_bytes().replace(b"</Global>", internal("probe", "Probe", file=False).encode() + b"</Global>")
        project.write(GRAPH, original)
        usable = [edge for edge in edges(project).values() if edge["enabled"] and edge["fields"] != {}]
        for edge in chance.sample(usable, min(len(usable), 3)):
            field, kind = next(iter((edge["fields"] or {"id": "long"}).items()))
            known = {element.get("id") for element in ET.fromstring(original).iter()}
            attach(project, edge["id"], field, "--type", kind, "--yes", ref=GRAPH + "#Probe")
            new, = {node.get("id") for node in ET.parse(project / GRAPH).iter("Node")} - known
            project.run("detach", GRAPH, new)
            assert (project / GRAPH).read_bytes() == original, (path, edge["id"])
            done += 1
    assert done > 10
