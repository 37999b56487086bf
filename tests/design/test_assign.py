"""seqctl attach --node: an assignment in a node's own code."""
import xml.etree.ElementTree as ET

import pytest

from designs import COPY, edge, mapped, node, transform

GRAPH = "graph/main.grf"
DRAW = "$out.0.id = sequence(orders, long).next();"


def assign(project, *more, **options):
    return project.run("attach", GRAPH + "#orders", "--node", "MAP", "--field", "id", *more, **options)


@pytest.mark.parametrize("body, expected", [
    ("\t$out.0.* = $in.0.*;\n\treturn ALL;\n", f"\t$out.0.* = $in.0.*;\n\t{DRAW}\n\treturn ALL;\n"),
    ("  $out.0.id = $in.0.id; return OK;", f"  $out.0.id = $in.0.id; {DRAW} return OK;"),
    ("\tif (a) return SKIP;\n\tif (b) {\n\t\treturn 0;\n\t}\n\tif (c) return 1;\n\treturn port;\n",
     f"\tif (a) return SKIP;\n\tif (b) {{\n\t\t{DRAW}\n\t\treturn 0;\n\t}}\n\tif (c) return 1;\n\t{DRAW}\n\treturn port;\n"),
    ('\t// return 0; $out.0.id\n\ts = "} return 0;";\n\treturn ALL;\n',
     f'\t// return 0; $out.0.id\n\ts = "}} return 0;";\n\t{DRAW}\n\treturn ALL;\n'),
])
def test_before_each_record_is_sent(project, body, expected):
    other = "function integer helper() {\n\treturn 0;\n}\n// function integer transform() {\n"
    wrap = lambda text: mapped(transform(text).replace("function", other + "function", 1) + other)
    project.write(GRAPH, wrap(body))
    assign(project)
    assert project.read(GRAPH) == wrap(expected)


def test_windows_line_ends(project):
    project.write(GRAPH, mapped().replace("\n", "\r\n"))
    assign(project)
    assert project.read(GRAPH) == mapped().replace("\treturn", f"\t{DRAW}\n\treturn").replace("\n", "\r\n")


def test_code_in_an_attribute(project):
    project.write(GRAPH, mapped(None, transform=COPY.replace("\n", "&#10;").replace("\t", "&#9;")))
    assign(project)
    assert ET.parse(project / GRAPH).find(".//*[@id='MAP']").get("transform") == COPY.replace("\treturn", f"\t{DRAW}\n\treturn")


def test_generator(project):
    project.write(GRAPH, mapped(COPY.replace("transform", "generate"), setting="generate"))
    assign(project)
    assert DRAW in project.read(GRAPH)


def test_second_port(project):
    text = mapped(transform("\tif (a) {\n\t\treturn 1;\n\t}\n\treturn 0;\n")).replace(
        "</Phase>", node("REST", "TRASH", 520, 200) + edge("Edge2", "MAP:1", "REST") + "</Phase>")
    project.write(GRAPH, text)
    assert "port 2" in assign(project, "--port", 2, status=1).stderr
    assign(project, "--port", 1)
    assert project.read(GRAPH) == text.replace("return 1", DRAW.replace(".0.", ".1.") + "\n\t\treturn 1")


@pytest.mark.parametrize("text, cause, paste", [
    (mapped("public class T extends DataRecordTransform {}"), "Java", 'getSequence("Sequence0")'),
    (mapped(None, transformURL="map.ctl"), "no CTL2 transform", DRAW),
    (mapped(COPY.replace("CTL2", "TL")), "no CTL2 transform", DRAW),
    (mapped(transform("\tif (a) return 0;\n\treturn ALL;\n")), "not plain", DRAW),
    (mapped(transform("\treturn fill();\n")), "not plain", DRAW),
    (mapped().replace("REFORMAT", "ROLLUP"), "not plain", DRAW),
    (mapped('//#CTL2\nimport "all.ctl";\n'), "not plain", DRAW),
    (mapped(transform(f"\t{DRAW}\n\treturn ALL;\n")), "already numbers", DRAW),
    (mapped(transform('\t$out.0.name = "n" + $out.0.id;\n\treturn ALL;\n')), "reads it back", DRAW),
])
def test_refusal_gives_the_code_to_paste(project, text, cause, paste):
    project.write(GRAPH, text)
    message = assign(project, status=1).stderr
    assert cause in message and paste in message and "graph/main.grf:" in message
    assert project.read(GRAPH) == text
