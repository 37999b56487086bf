"""Projects that are large in one direction each. A shape is `fill(project, count, rng)`."""
import contextlib
import json
import sqlite3

import designs
import large_project
import transformations
from projects import WORKSPACE, config, graph, internal, link


def saved(text, rng):
    """With the line ends of Unix or of Windows."""
    return text.replace("\n", rng.choice(["\n", "\r\n"]))


def graphs(project, count, rng):
    """Each links and calls "orders", and has a "batch" of its own."""
    project.write("seq/orders.cfg", config("orders", cached=100))
    project.set_state("seq/orders.seq", 1000)
    for number in range(count):
        size = rng.randint(3, 40)
        phase = "".join([large_project.node(rng, n, ["orders", "batch"] if n == 1 else []) for n in range(size)]
                        + [large_project.edge(n) for n in range(size - 1)])
        own = internal("batch", "Sequence1", file=f"${{SEQ_DIR}}/batch{number}.seq")
        project.set_state(f"seq/batch{number}.seq", rng.randrange(2, 10**6))
        project.write(graph_path(number), saved(graph(large_project.metadata(rng, 0), link("orders"), own, phase=phase), rng))
    for number in range(20):
        project.write(f"trans/common{number}.ctl", "//#CTL2\n" + large_project.HINTS)


def graph_path(number):
    return f"graph/úsek {number % 7}/job{number}.grf"


def many_sequences(count, rng):
    return graph(*(internal(f"s{n}", f"Sequence{n}", rng.randrange(100), rng.randint(1, 9)) for n in range(count)))


def sequences(project, count, rng):
    """One graph. All have been used, and again since before.json was saved."""
    project.write("graph/a.grf", many_sequences(count, rng).replace("\n", "\r\n"))
    for least in (1000, 10**6):
        for number in range(count):
            project.set_state(f"seq/s{number}.seq", rng.randrange(least, least * 1000))
        if least == 1000:
            project.run("snapshot", "save", "before.json")


def utf16(project, count, rng):
    project.write("graph/a.grf", many_sequences(count, rng).replace("UTF-8", "UTF-16").encode("utf-16"))


def links(project, count, rng):
    """a.grf links all the shared files, and empty.grf none."""
    for number in range(count):
        project.write(f"seq/s{number}.cfg", saved(config(f"s{number}", rng.randrange(100)), rng))
    project.write("graph/a.grf", graph(*(link(f"s{n}", f"Sequence{n}") for n in range(count))))
    project.write("graph/empty.grf", graph())


def tables(project, count, rng):
    """Each shared sequence is behind the keys of its own SQLite table."""
    links(project, count, rng)
    with contextlib.closing(sqlite3.connect(project / "shop.db")) as database:
        database.executescript("BEGIN;" + "".join(
            f"CREATE TABLE t{n} (id INTEGER); INSERT INTO t{n} VALUES ({rng.randrange(100, 10**9)});"
            for n in range(count)) + "COMMIT")
    project.run("db", "add", "shop", "--type", "sqlite", "--database", "shop.db")
    project.write("seqedit.conf", project.read("seqedit.conf") + "".join(
        f"[key-column seq/s{n}.cfg]\nconnection=shop\ncolumn=t{n}.id\n" for n in range(count)))
    project.write("seq/loose.cfg", config("loose"))


def parameters(project, count, rng):
    """Every other one names an earlier one. One sequence in ten starts at a parameter."""
    values = [f"${{P{rng.randrange(n) // 2 * 2}}}" if n % 2 else n + 1 for n in range(count)]
    lines = "".join(f'<GraphParameter name="P{n}" value="{value}"/>\n' for n, value in enumerate(values))
    project.write("workspace.prm", WORKSPACE.replace("</GraphParameters>", lines + "</GraphParameters>"))
    project.write("graph/a.grf", graph(*(internal(f"s{n}", f"S{n}", f"${{P{rng.randrange(count)}}}")
                                         for n in range(count // 10))))


def data_files(project, count, rng):
    graphs(project, 10, rng)
    (project / "data-in").mkdir()
    for number in range(count):
        (project / f"data-in/part{number}.{rng.choice(['csv', 'xml', 'txt'])}").touch()


def moves(project, count, rng):
    """A history: one real line, repeated."""
    graphs(project, 1, rng)
    project.run("advance", "orders", "--past", 5000)
    header, *lines = project.read(".seqedit/history").splitlines(keepends=True)
    project.write(".seqedit/history", header + "".join(lines) * count)


def values(project, count, rng):
    graphs(project, 1, rng)


def nodes(project, count, rng):
    project.write("graph/a.grf", saved(designs.large(count), rng))


def steps(project, count, rng):
    project.write("a.ktr", transformations.ktr(*(
        transformations.counter(f"step {n}", f"id{n}") if n == 0 or rng.random() < 0.2 else transformations.step(f"step {n}")
        for n in range(count))))


def rows(project, count, rng):
    names = [json.dumps(f"Shop {n}, {'x' * rng.randrange(30)}") for n in range(count // 100)]
    project.write("rows.csv", "shop,amount,note\r\n" + "".join(
        f"{rng.choice(names)},{rng.randrange(10**5)},{'n' * rng.randrange(60)}\r\n" for _ in range(count)))
