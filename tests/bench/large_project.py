"""A generated Clover project. Its graphs average 15 kB, as published ones do."""
import random

from projects import Project, config, graph, internal, link

HINTS = "".join(f"""
// Called {moment}. Remove the comment signs to use it, and free here what it needs.
// function void {name}() {{}}
""" for moment, name in [("once, when the component starts", "init"), ("before each run", "preExecute"),
                         ("after each run", "postExecute"), ("when a record fails", "transformOnError")])
TYPES = ["string", "string", "integer", "long", "date", "decimal"]


def metadata(rng, number):
    fields = "".join(f'<Field name="field_{n}" nullable="true" type="{rng.choice(TYPES)}"/>\n'
                     for n in range(rng.randint(4, 20)))
    return (f'<Metadata id="Metadata{number}">\n<Record fieldDelimiter="|" name="record{number}" '
            f'recordDelimiter="\\n" type="delimited">\n{fields}</Record>\n</Metadata>')


def transform(rng, names):
    lines = [f'\t$out.0.field_{n} = nvl($in.0.field_{n}, "none");\n' for n in range(rng.randint(2, 12))]
    lines += [f"\t$out.0.id = sequence({name}, long).next();\n" for name in names]
    imports = f'import "trans/common{rng.randrange(20)}.ctl";\n' if rng.random() < 0.15 else ""
    return (f'<attr name="transform"><![CDATA[//#CTL2\n{imports}\nfunction integer transform() {{\n'
            f'{"".join(lines)}\treturn ALL;\n}}\n{HINTS}]]></attr>\n')


def node(rng, number, names):
    start = (f'<Node enabled="enabled" guiName="Step {number}" guiX="{number * 180}" guiY="{rng.randrange(400)}" '
             f'id="NODE{number}"')
    if names or rng.random() < 0.3:
        return f'{start} type="REFORMAT">\n{transform(rng, names)}</Node>\n'
    if rng.random() < 0.5:
        return f'{start} sortKey="field_0(a);field_1(d)" type="EXT_SORT"/>\n'
    return (f'{start} charset="UTF-8" fileURL="${{PROJECT}}/data-in/part{number}.csv" type="DATA_READER">\n'
            '<attr name="guiDescription"><![CDATA[Reads what the shop sent last night.]]></attr>\n</Node>\n')


def edge(number):
    return (f'<Edge debugMode="false" fromNode="NODE{number}:0" guiBendpoints="" guiRouter="Manhattan" id="Edge{number}" '
            f'inPort="Port 0 (in)" metadata="Metadata0" outPort="Port 0 (out)" toNode="NODE{number + 1}:0"/>\n')


def generate(root, count, seed=1):
    """A third of the graphs have no sequence, a third their own, and a third link a shared one."""
    rng = random.Random(seed)
    project = Project.create(root)
    for number in range(20):
        project.write(f"trans/common{number}.ctl", "//#CTL2\n" + HINTS * 5)
        project.write(f"seq/shared{number}.cfg", config(f"shared{number}"))
        project.set_state(f"seq/shared{number}.seq", 1000)
    for number in range(count):
        own, shared = f"own{number}", f"shared{rng.randrange(20)}"
        sequences = [{}, {own: internal(own)}, {shared: link(shared)}][number % 3]
        if own in sequences:
            project.set_state(f"seq/{own}.seq", rng.randrange(10**6))
        size = rng.randint(4, 34)
        phase = "".join([node(rng, n, list(sequences) if n == 1 else []) for n in range(size)]
                        + [edge(n) for n in range(size - 1)])
        records = [metadata(rng, n) for n in range(rng.randint(1, 6))]
        project.write(f"graph/area{number // 100}/job{number}.grf", graph(*records, *sequences.values(), phase=phase))
    return project
