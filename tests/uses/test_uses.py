"""seqctl uses: every way that a graph can refer to a sequence."""
import codecs
import os
import random

import pytest

from nodes import ctl, draw, line_of, node, rules, uses
from projects import Project, config, graph, internal, link

JOB = "graph/a.grf"
REF = JOB + "#Sequence0"
JAVA = """import org.jetel.data.sequence.Sequence;
public class Numberer extends DataRecordTransform {
  Sequence ids;
  @SuppressWarnings({"a", "b"})
  public boolean init() throws ComponentNotReadyException {
    %s
  }
  public int transform(DataRecord[] in, DataRecord[] out) {
    %s
  }
}
"""


def found(project, phase, *globals_):
    project.write(JOB, graph(*globals_, internal("orders"), phase=phase))
    return uses(project, REF)


def summary(listed):
    return [(use["action"], use["function"], use["32_bit"]) for use in listed]


@pytest.mark.parametrize("code, expected", [
    (ctl("x = sequence(orders).next();"), [("next", "transform", True)]),
    (ctl("x = sequence(orders, integer).current();"), [("current", "transform", True)]),
    (ctl("x = sequence(orders,string).next();"), [("next", "transform", False)]),
    (ctl("if (a) { sequence /* c */ (\n orders // d\n , long ) . reset ( ); }"), [("reset", "transform", False)]),
    (ctl("", before="if (true) { sequence(orders).reset(); }\n"), [("reset", None, False)]),
    (ctl("", before="function map[string, long] f(integer a) { sequence(orders, long).next(); }\n"),
     [("next", "f", False)]),
    (ctl("""s = "it's // \\" /*"; sequence(orders, long).next();"""), [("next", "transform", False)]),
    (ctl("mysequence(orders).next(); a.sequence(orders).next(); $in.0.sequence = 1;"), []),
    (ctl("sequence(Orders).next(); sequence(Sequence0).next();"), []),
    ("//#TL\nfunction transform() { $0.id := sequence(Sequence0).next; }", [("next", "transform", True)]),
    ("//#CTL1\nfunction transform() { $0.id := sequence(Sequence0, long).next(); }", [("next", "transform", False)]),
    ("//#TL\nfunction transform() { $0.id := sequence(orders).next; }", []),
    (JAVA % ("", 'getGraph().getSequence("Sequence0").nextValueLong();'), [("next", "transform", False)]),
    (JAVA % ('ids = graph.getSequence("Sequence0");', "ids.nextValueInt(); ids.resetValue(); it.resetValue();"),
     [("reference", "init", True), ("reset", "transform", False)]),
    (JAVA % ('addRule("${out.0.id}", "${seq.Sequence0.nextInt}");', ""), [("next", "init", True)]),
    ("${out.0.id} = ${seq.Sequence0};", [("next", None, False)]),
    ("<Mappings>\n<Mapping xpath='a>b' sequenceField='id'\n sequenceId = 'Sequence0'/></Mappings>",
     [("next", None, False)]),
    (" Sequence0\n", [("reference", None, False)]),
])
def test_forms(project, code, expected):
    assert summary(found(project, node(code))["uses"]) == expected


def test_place(project):
    [use] = found(project, node(draw("orders"), id="NUMBER"))["uses"]
    assert (use["file"], use["line"], use["node"]) == (JOB, line_of(project, JOB, "sequence(orders"), "NUMBER")
    assert use["text"] == "$out.0.id = sequence(orders, long).next();"


def test_text_that_does_not_run(project):
    phase = (node(ctl("// don't sequence(orders).next();\n/* sequence(orders).reset(); */ s = 'sequence(orders).next()';"))
             + node(draw("orders"), id="OFF", enabled="${MODE}")
             + node('<M><!-- <Mapping sequenceId="Sequence0"/> --></M>', id="XML")
             + node("sequence(orders).next()", id="Sequence0", setting="guiDescription", guiName="Sequence0"))
    listed = found(project, phase, '<Property name="MODE" value="passThrough"/>')
    assert listed["uses"] == []
    assert [use["state"] for use in listed["inactive"]] == ["comment", "comment", "string", "disabled", "comment"]


def test_attributes(project):
    phase = (node(id="A", transform="//#CTL2&#10;x = &quot;a&quot;; &#115;equence(orders).next();")
             + node(id="B", counter="Sequence0") + node(id="C", sequenceFields="$a:=Sequence0;b")
             + node("//#CTL2\n", id="D", transform="sequence(orders).next()")
             + '<Node id="E"><Mapping element="a" sequenceId="Sequence0"/></Node>\n')
    assert [use["node"] for use in found(project, phase)["uses"]] == ["A", "B", "C", "C", "E"]


@pytest.mark.parametrize("type, narrow", [("integer", True), ("long", False)])
@pytest.mark.parametrize("linked", [False, True])
def test_a_mapping_takes_its_width_from_the_field(project, type, narrow, linked):
    record = f'<Record name="r"><Field name="id" type="{type}"/></Record>'
    project.write("meta/r.fmt", record)
    metadata = '<Metadata id="M" fileURL="meta/r.fmt"/>' if linked else f'<Metadata id="M">{record}</Metadata>'
    phase = (node('<Mapping outPort="1" sequenceField="id" sequenceId="Sequence0"/>', setting="mapping")
             + '<Edge id="E" fromNode="N:1" toNode="W:0" metadata="M"/>\n')
    assert summary(found(project, phase, metadata)["uses"]) == [("next", None, narrow)]


def test_parameters(project):
    phase = node(draw("${WHICH}"), id="A") + node(id="B", transform="${CODE}") + node(id="C", counter="${ID}")
    listed = found(project, phase, '<Property name="WHICH" value="orders"/>', '<Property name="ID" value="Sequence0"/>',
                   '<Property name="CODE" value="sequence(orders).next();"/>')
    assert [use["node"] for use in listed["uses"]] == ["A", "B", "C"]


@pytest.mark.parametrize("encode", [
    str.encode, lambda text: codecs.BOM_UTF8 + text.encode(), lambda text: text.encode("utf-16"),
    lambda text: text.replace("\n", "\r\n").encode("cp1250"), lambda text: text.replace("\n", "\r").encode(),
], ids=["utf-8", "bom", "utf-16", "windows", "cr"])
def test_files_and_imports(project, encode):
    project.write("trans/main.txt", encode('import "${PROJECT}/trans/lib.clt";\n'))
    project.write("trans/lib.clt", encode("// číslo\nimport 'trans/main.txt';\n" + draw("orders")))
    [use] = found(project, node(transformURL="trans/main.txt"))["uses"]
    assert (use["file"], use["line"], use["job"], use["node"]) == ("trans/lib.clt", 5, JOB, "N")


@pytest.mark.parametrize("phase, reason", [
    (node(transformClass="com.shop.Numberer"), "com.shop.Numberer"),
    (node(generateURL="trans/gone.ctl"), "trans/gone.ctl"),
    (node(transformURL="trans/pipe"), "regular file"),
    (node(ctl("", before='import "trans/gone.ctl";\n')), "trans/gone.ctl"),
    (node(draw("${AT_LAUNCH}")), "AT_LAUNCH"),
    (node(transform="${AT_LAUNCH}"), "AT_LAUNCH"),
    (node(JAVA % ("ids = getGraph().getSequence(name);", "")), "while it runs"),
])
def test_unknown_is_never_unused(project, phase, reason):
    (project / "trans").mkdir()
    os.mkfifo(project / "trans/pipe")
    listed = found(project, phase)
    assert listed["uses"] == [] and reason in listed["unknown"][0]["text"]
    assert rules(project) == []
    project.run("remove", REF, status=1)


def test_the_last_of_a_name_gets_the_calls(project):
    project.write(JOB, graph(internal("id", file=False), internal("id", id="Sequence1", file=False), phase=node(draw("id"))))
    assert [len(uses(project, f"{JOB}#Sequence{n}")["uses"]) for n in (0, 1)] == [0, 1]


def test_a_shared_file_has_the_uses_of_its_links(project):
    project.write("seq/orders.cfg", config("orders"))
    for name in "ab":
        project.write(f"graph/{name}.grf", graph(link("orders"), phase=node(draw("orders"))))
    assert [use["file"] for use in uses(project, "seq/orders.cfg")["uses"]] == ["graph/a.grf", "graph/b.grf"]
    assert [use["file"] for use in uses(project, REF)["uses"]] == ["graph/a.grf"]


def test_each_project_of_a_folder_has_its_own_root(tmp_path):
    for name in ("one", "two"):
        project = Project.create(tmp_path / name)
        project.write("trans/n.ctl", draw(name))
        project.write(JOB, graph(internal(name, file="seq/ids.seq"), phase=node(transformURL="trans/n.ctl")))
    assert rules(Project(tmp_path)) == []


def test_passwords_stay_out_of_the_text(project):
    listed = found(project, node(ctl('url = "ftp://me:hunter2@host/" + sequence(orders).next();')))
    assert "hunter2" not in listed["uses"][0]["text"]


def test_random_code(project):
    """Whatever stands between the calls, exactly the live ones are found and renamed."""
    rng = random.Random(4)
    call = "sequence(orders).next()"
    noise = [f"// {call} \" '\n", f"/* {call} // \n */", f'"{call} \\" /*"', f"'// {call}'", "a / b", "{", "}", "é", "\n",
             "$in.0.x", "xsequence(orders).next()", "a[b[1]] > 2", "${P}", '"\\\\"']
    pieces = [rng.choice(noise) if rng.random() < 0.8 else None for _ in range(3000)]

    def write(name):
        return "//#CTL2\n" + " ".join(piece or call.replace("orders", name) for piece in pieces)
    assert len(found(project, node(write("orders")))["uses"]) == pieces.count(None)
    project.run("rename", REF, "ids")
    assert write("ids") in project.read(JOB)
