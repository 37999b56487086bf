"""Files as people and Windows save them give what clean ones give, or the reason why their tool would not."""
import re

import pytest

from projects import WORKSPACE, Project, config, graph, internal, link, sample
from transformations import counter, ktr, hpl, step

CODE = """<Node guiName="Café" id="A" type="REFORMAT">
<attr name="transform"><![CDATA[//#CTL2
import "trans/n.ctl";
function integer transform() {
	$out.0.id = sequence(orders, long).next();
	return ALL;
}
]]></attr>
</Node>
"""
STEPS = step("Lis"), counter("Numérote", start="${FIRST}"), step("Écris")
CLEAN = {
    "graph/a.grf": graph('<Property fileURL="old.prm"/>', internal("orders", start="${FIRST}"), link("lines", "Sequence1"),
                         phase=CODE),
    "workspace.prm": WORKSPACE,
    "old.prm": "# été\nFIRST=40\n",
    "seq/lines.cfg": "# été\n" + config("lines", start=100),
    "trans/n.ctl": "//#CTL2\n// été\nfunction long n() {\n\treturn sequence(lines, long).next();\n}\n",
    "a.ktr": ktr(*STEPS, parameters={"FIRST": 3}),
    "a.hpl": hpl(*STEPS, parameters={"FIRST": 3}),
}
XML = ("graph/a.grf", "workspace.prm", "a.ktr", "a.hpl")


def saved(encoding, declared=None, mark=""):
    return lambda text: (mark + text.replace('"UTF-8"', f'"{declared or encoding}"')).encode(encoding)


def typed(old, new):
    return lambda text: re.sub(old, new, text).encode()


def work(project, spell=str):
    """Edits every file, and returns what the commands print. Lines may have moved."""
    told = [project.run(*map(spell, command)) for command in (
        ["rename", "graph/a.grf#lines", "rows"], ["rename", "graph/a.grf#orders", "bills"],
        ["create", "graph/a.grf", "--name", "größe"], ["set", "a.ktr#Numérote", "--step-name", "Zähle", "--max", "9"],
        ["attach", "a.hpl", "--edge", "Lis -> Numérote", "--field", "clé"],
        ["list"], ["check"], ["uses", "graph/a.grf#rows"])]
    return re.sub(r":\d+:", "", "".join(result.stdout + result.stderr for result in told))


def fill(root, change=str.encode, names=CLEAN, spell=str):
    project = Project(root)
    for name, text in CLEAN.items():
        project.write(spell(name), change(text) if name in names else text)
    return project


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    project = fill(tmp_path_factory.mktemp("clean"))
    return work(project), {name: project.read(name) for name in CLEAN}


SAME = {
    "crlf": (CLEAN, typed("\n", "\r\n")),
    "cr": (CLEAN, typed("\n", "\r")),
    "bom": (CLEAN, saved("UTF-8", mark="\ufeff")),
    "latin-1": (CLEAN, saved("ISO-8859-1")),
    "windows": (CLEAN, lambda text: saved("windows-1252")(text.replace("\n", "\r\n"))),
    "utf-16-le": (XML + ("trans/n.ctl",), saved("UTF-16LE", "UTF-16", "\ufeff")),
    "utf-16-be": (XML + ("trans/n.ctl",), saved("UTF-16BE", "UTF-16", "\ufeff")),
    "utf-16-without-a-mark": (XML, saved("UTF-16LE")),
    "bom-before-a-legacy-declaration": (["workspace.prm"], saved("UTF-8", "ISO-8859-1", "\ufeff")),
    "no-declaration": (XML, typed(r"<\?xml.*\n", "")),
    "single-quotes": (XML, typed('="([^"]*)"', r"='\1'")),
    "one-line": (XML, typed(r">\s+<", "><")),
    "no-last-line-end": (CLEAN, typed(r"\n\Z", "")),
    "spaced-keys": (["old.prm", "seq/lines.cfg"], typed(r"(?m)^(\w+)=", r"  \1 : ")),
}


@pytest.mark.parametrize("name", sample(SAME, 3))
def test_the_same_result_in_the_files_own_habits(tmp_path, clean, name):
    names, change = SAME[name]
    told, edited = clean
    project = fill(tmp_path, change, names)
    assert work(project) == told
    for file in names:
        assert (project / file).read_bytes() == change(edited[file]), file


@pytest.mark.parametrize("folder", ["My Project (2)", "Účty, 100%", "Счета #1", "請求書 ${A}", "e\u0301te\u0301", "caf\udce9"])
def test_any_folder_and_upper_case_extensions(tmp_path, clean, folder):
    def spell(text):
        return re.sub(r"\.(grf|ktr|hpl)\b", lambda found: found[0].upper(), text)

    assert work(fill(tmp_path / folder, spell=spell), spell) == spell(clean[0])


@pytest.mark.parametrize("name", ["my files", "účty 100%", "счета#1", "請求書"])
def test_any_name_in_a_path_that_is_written(project, name):
    project.write("graph/a.grf", graph(internal("n", file="seq/n.seq")))
    project.run("next", "graph/a.grf")
    project.run("externalize", "graph/a.grf", "--to", f"{name}/{name}.CFG")
    state = f"{name}/{name}.seq".replace("#", "")
    project.run("set", "graph/a.grf", "--file", state.replace("%", "%25"))
    assert [(row["state_file"], row["next"], row["problem"]) for row in project.list()] == [(state, "2", None)] * 2


MISREAD = [
    ("graph/a.grf", saved("UTF-16", "UTF-8"), "saved as UTF-16LE but declares UTF-8"),
    ("graph/a.grf", saved("UTF-8", "utf-16"), "saved as UTF-8 but declares utf-16"),
    ("graph/a.grf", saved("UTF-8", "ISO-8859-1"), "garbles"),
    ("graph/a.grf", saved("UTF-8", "ISO-8859-1", "\ufeff"), "garbles"),
    ("graph/a.grf", saved("windows-1252", "UTF-8"), "(?i)UTF-8|encoding"),
    ("graph/a.grf", typed("^", "\n"), "XML declaration|start of the document"),
    ("graph/a.grf", typed("/orders", r"\\orders"), "backslash"),
    ("graph/a.grf", typed("/lines", r"\\lines"), "backslash"),
    ("graph/a.grf", typed("old.prm", r".\\old.prm"), "backslash"),
    ("a.ktr", saved("UTF-16", "UTF-8"), "declares UTF-8"),
    ("a.hpl", saved("UTF-8", "ISO-8859-1"), "garbles"),
    ("workspace.prm", saved("UTF-16", "UTF-8"), "declares UTF-8"),
    ("workspace.prm", lambda text: saved("UTF-8", "ISO-8859-1")(text.replace("/seq", "/séq")), "garbles"),
    ("workspace.prm", typed("/seq", r"\\seq"), "backslash"),
    ("workspace.prm", typed('value="."', 'value="C:/Shop"'), "Windows"),
    ("workspace.prm", lambda _: "SEQ_DIR=séq\n".encode(), "saved as UTF-8"),
    ("workspace.prm", lambda _: b"SEQ_DIR=.\\seq\n", "backslash"),
    ("old.prm", saved("UTF-16"), "UTF-16"),
    ("old.prm", typed("^.*\n", "\ufeff"), "byte order mark"),
    ("old.prm", typed("40", "40 "), "blank"),
    ("seq/lines.cfg", saved("UTF-16"), "UTF-16"),
    ("seq/lines.cfg", typed("^.*\n", "\ufeff "), "byte order mark"),
    ("seq/lines.cfg", typed("/lines", "/lignées"), "saved as UTF-8"),
    ("seq/lines.cfg", typed("/lines", r"\\lines"), "backslash"),
    ("seq/lines.cfg", typed("/lines", r"\\numbers"), "backslash"),
    ("seq/lines.cfg", typed("fileURL", "fileUrl"), "write it as “fileURL”"),
    ("seq/lines.cfg", typed("100", "100 # checked"), "not a whole number"),
]


@pytest.mark.parametrize("name, change, cause", MISREAD, ids=[f"{row[0]}-{row[2]}" for row in MISREAD])
def test_what_the_tool_would_misread_is_the_problem(tmp_path, name, change, cause):
    project = fill(tmp_path, change, [name])
    assert project.run("list", status=None).stderr
    assert re.search(cause, project.run("check", status=1).stdout)


def test_code_behind_a_backslash_is_not_renamed_blindly(tmp_path):
    project = fill(tmp_path, typed("trans/", r"trans\\\\"), ["graph/a.grf"])
    assert "backslash" in project.run("rename", "graph/a.grf#lines", "rows", status=1).stderr


@pytest.mark.parametrize("content, cause", [("FIRST=1".encode("utf-16"), "UTF-16"), ("\ufeffFIRST=1", "byte order mark")])
def test_kettle_properties_that_pentaho_misreads(project, monkeypatch, content, cause):
    monkeypatch.setenv("KETTLE_HOME", str(project.root))
    project.write(".kettle/kettle.properties", content)
    project.write("a.ktr", ktr(*STEPS))
    assert cause in project.list()[0]["problem"]


def test_a_path_that_is_not_utf8_is_never_written(project):
    project.write("graph/a.grf", graph(internal("n")))
    before = project.files()
    assert "not UTF-8" in project.run("externalize", "graph/a.grf", "--dir", "caf\udce9", status=1, errors="replace").stderr
    assert project.files() == before
