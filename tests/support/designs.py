"""Nodes, edges and metadata for Clover graphs."""
from projects import graph, internal

FIELDS = {"name": "string", "id": "long", "count": "integer", "price": "decimal", "born": "date", "rate": "number"}


def record(fields=FIELDS):
    return ('<Record fieldDelimiter="|" name="row" recordDelimiter="\\n" type="delimited">\n'
            + "".join(f'<Field name="{name}" type="{kind}"/>\n' for name, kind in fields.items()) + "</Record>")


def metadata(id="Metadata0", fields=FIELDS):
    return f'<Metadata id="{id}">\n{record(fields)}\n</Metadata>'


def attributes(**values):
    return "".join(f' {name}="{value}"' for name, value in sorted(values.items()) if value is not None)


def node(id, type, x=None, y=60, code=None, setting="transform", **more):
    start = "<Node" + attributes(guiName=id.title(), guiX=x, guiY=None if x is None else y, id=id, type=type, **more)
    return f'{start}/>\n' if code is None else f'{start}>\n<attr name="{setting}"><![CDATA[{code}]]></attr>\n</Node>\n'


def edge(id, source, target, metadata="Metadata0", **more):
    source, target = (end if ":" in end else end + ":0" for end in (source, target))
    return "<Edge" + attributes(fromNode=source, id=id, metadata=metadata, toNode=target, **more) + "/>\n"


def transform(body):
    return f"//#CTL2\nfunction integer transform() {{\n{body}}}\n"


COPY = transform("\t$out.0.* = $in.0.*;\n\treturn ALL;\n")


def simple(*globals_, **more):
    """READ, Edge0, SAVE, and the sequence "orders" unless others are given."""
    return graph(metadata(), *(globals_ or [internal("orders")]),
                 phase=node("READ", "DATA_READER", 40) + node("SAVE", "DATA_WRITER", 520)
                 + edge("Edge0", "READ", "SAVE", **more))


def mapped(code=COPY, *globals_, **more):
    """READ, Edge0, MAP, Edge1, SAVE."""
    return graph(metadata(), *(globals_ or [internal("orders")]),
                 phase=node("READ", "DATA_READER", 40) + node("MAP", "REFORMAT", 280, code=code, **more)
                 + node("SAVE", "DATA_WRITER", 520) + edge("Edge0", "READ", "MAP") + edge("Edge1", "MAP", "SAVE"))


def large(count):
    """Rows of 40 joined nodes, of which every tenth draws from "orders"."""
    drawing = transform("\t$out.0.* = $in.0.*;\n\t$out.0.id = sequence(orders, long).next();\n\treturn ALL;\n")
    nodes = [node(f"STEP_{i}", "EXT_SORT" if i % 10 else "REFORMAT", i % 40 * 180, i // 40 * 100 + i % 3 * 8,
                  code=None if i % 10 else drawing) for i in range(count)]
    edges = [edge(f"Edge{i}", f"STEP_{i - 1}", f"STEP_{i}") for i in range(count) if i % 40]
    return graph(metadata(), internal("orders"), phase="".join(nodes + edges))
