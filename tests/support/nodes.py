"""Nodes with code, for graphs that use their sequences."""
import json


def ctl(body, function="transform", before=""):
    return f"//#CTL2\n{before}function integer {function}() {{\n\t{body}\n\treturn ALL;\n}}\n"


def draw(name, type="long"):
    return ctl(f"$out.0.id = sequence({name}{', ' + type if type else ''}).next();")


def node(code=None, id="N", setting="transform", **attributes):
    written = "".join(f' {name}="{value}"' for name, value in attributes.items())
    content = "" if code is None else f'<attr name="{setting}"><![CDATA[{code}]]></attr>\n'
    return f'<Node id="{id}" type="REFORMAT"{written}>\n{content}</Node>\n'


def line_of(project, file, text):
    """The one line of the file that holds the text."""
    [number] = [n for n, line in enumerate(project.read(file).split("\n"), 1) if text in line]
    return number


def uses(project, ref):
    return json.loads(project.run("uses", ref, "--json").stdout)


def findings(project, *arguments, status=None):
    return json.loads(project.run("check", "--json", *arguments, status=status).stdout)["findings"]


def rules(project, *arguments):
    return sorted(finding["rule"] for finding in findings(project, *arguments))
