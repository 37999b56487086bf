"""Input past each limit, for the tests and the benchmark of refusals."""
import os
import resource
from dataclasses import dataclass
from typing import Callable

from projects import SANITIZED, config, graph, internal, link
from transformations import counter, hpl, ktr

MIB = 1 << 20


def cap_memory():
    """For `preexec_fn`. A sanitizer needs far more address space than it uses."""
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_AS, (512 * MIB, 512 * MIB))


@dataclass
class Case:
    """`make` gives the files: text, or a size for one that holds nothing but zeros. The first is the one to open."""
    limit: str
    make: Callable[[], dict]
    edit: tuple = ("export",)  # one that needs every setting, since any other may go ahead to repair a sequence

    def write(self, project):
        files = self.make()
        for name, content in files.items():
            path = project.write(name, "" if isinstance(content, int) else content)
            if isinstance(content, int):
                os.truncate(path, content)
        return next(iter(files))

    def command(self, project, name):
        """The one that shows a sum past its limit."""
        return ["uses", name] if "<Node" in project.read(name) else ["check", name]

    def commands(self, name):
        return [["list", name], ["check", name], [*self.edit, name]]


def with_doctype(declarations, *globals_):
    return graph(*globals_).replace("<Graph ", f"<!DOCTYPE Graph [{declarations}]>\n<Graph ")


def in_graph(*globals_):
    return {"graph/a.grf": graph(*globals_)}


def properties(values):
    return "".join(f'<Property name="{name}" value="{value}"/>' for name, value in values.items())


def counting(count, **settings):
    return "".join(internal(**{"name": f"n{i}", "id": f"S{i}", "file": False, **settings}) for i in range(count))


def nested(depth, width, last):
    return {f"P{i}": f"${{P{i + 1}}}" * width for i in range(depth)} | {f"P{depth}": last}


def from_graph(values):
    return in_graph(properties(values), counting(1, start="${P0}"))


def from_steps(values):
    return {"a.ktr": ktr(counter("n", start="${P0}"), parameters=values)}


LAUGHS = "".join(f'<!ENTITY e{i} "{f"&e{i - 1};" * 10 if i else "x" * 10}">' for i in range(10))
LONG = 10_500_000

CASES = {
    "graph": Case("256 MiB", lambda: {"graph/a.grf": 256 * MIB + 1}),
    "transformation": Case("256 MiB", lambda: {"a.ktr": 256 * MIB + 1}),
    "nesting": Case("256", lambda: in_graph("<a>" * 255 + "</a>" * 255)),
    "nesting-in-a-pipeline": Case("256", lambda: {"a.hpl": hpl().replace("<info>", "<a>" * 100_000)}),
    "attribute": Case("10 MB", lambda: in_graph(f'<a b="{"x" * LONG}"/>')),
    "cdata": Case("10 MB", lambda: in_graph(f'<a><![CDATA[{"x" * LONG}]]></a>')),
    "attributes": Case("5,000", lambda: in_graph("<a " + "".join(f'b{i}="" ' for i in range(90_000)) + "/>")),
    "namespaces": Case("5,000", lambda: in_graph("<a " + "".join(f'xmlns:b{i}="b" ' for i in range(90_000)) + "/>")),
    "names": Case("100,000", lambda: in_graph("".join(f"<a{i}/>" for i in range(120_000)))),
    "entity-bomb": Case("10 MB", lambda: {"graph/a.grf": with_doctype(LAUGHS, internal("&e9;"))}),
    "entity-repeated": Case("10 MB", lambda: {
        "graph/a.grf": with_doctype(f'<!ENTITY e "{"x" * 100_000}">', f"<a>{'&e;' * 100_000}</a>")}),
    "entity-bomb-in-a-prm": Case("10 MB", lambda: in_graph(internal("n")) | {
        "workspace.prm": f'<!DOCTYPE a [{LAUGHS}]><GraphParameters><GraphParameter name="A" value="&e9;"/></GraphParameters>'}),
    "cfg": Case("16 MiB", lambda: {"seq/n.cfg": 16 * MIB + 1}),
    "linked-cfg": Case("16 MiB", lambda: in_graph(link("n")) | {"seq/n.cfg": 16 * MIB + 1}, ("internalize",)),
    "sequence-file": Case("16 MiB", lambda: {"seq/n.sequence": 16 * MIB + 1}),
    "prm": Case("16 MiB", lambda: in_graph(internal("n")) | {"workspace.prm": 16 * MIB + 1}),
    "prm-of-a-cfg": Case("16 MiB", lambda: {"seq/n.cfg": config("n"), "workspace.prm": 16 * MIB + 1}, ("next",)),
    "parameter": Case("1 MiB", lambda: from_graph({"P0": "1" * (MIB + 1)})),
    "parameter-doubling": Case("1 MiB", lambda: from_graph(nested(8, 2, "1" * 10_000))),
    "parameter-nesting": Case("64", lambda: from_graph(nested(64, 1, "1"))),
    "parameter-references": Case("1,000", lambda: from_graph(nested(60, 2, ""))),
    "parameter-files": Case("64", lambda: in_graph(internal("n")) | {
        f"{i or 'workspace'}.prm": f'<GraphParameters><GraphParameterFile fileURL="{i + 1}.prm"/></GraphParameters>'
        for i in range(70)}),
    "variable": Case("1 MiB", lambda: from_steps(nested(8, 2, "1" * 10_000))),
    "variable-nesting": Case("64", lambda: from_steps(nested(64, 1, "1"))),
    "variable-references": Case("1,000", lambda: from_steps(nested(60, 2, ""))),
}


def in_nodes(count, code):
    return "".join(f'<Node id="N{i}" type="REFORMAT"><attr name="transform">{code}</attr></Node>' for i in range(count))


# Each value keeps to its limit, and the first sequence is sound.
SUMS = {
    "long-names": Case("16 MiB", lambda: in_graph(properties({"P": "x" * 1_000_000}), counting(2000, name="${P}"))),
    "many-references": Case("16 MiB", lambda: in_graph(properties(nested(8, 2, "")), counting(5000, start="1${P0}"))),
    "long-variables": Case("16 MiB", lambda: {"a.ktr": ktr(*(counter(f"n{i}", shared="${P}") for i in range(1000)),
                                                           parameters={"P": "x" * 1_000_000})}),
    "links-to-a-long-name": Case("16 MiB", lambda: in_graph(*(link("n", f"S{i}") for i in range(2000))) | {
        "seq/n.cfg": config("x" * 1_000_000, file="seq/n.seq")}),
    "parameters-in-code": Case("16 MiB", lambda: {"graph/a.grf": graph(
        properties({"P": "x" * 1_000_000}), counting(1), phase=in_nodes(1, "${P} " * 20_000))}),
    "imports": Case("250,000", lambda: {"graph/a.grf": graph(counting(1), phase=in_nodes(5000, 'import "a.ctl";')),
                                        "a.ctl": "// sequence(other).next()\n" * 20_000}),
}
