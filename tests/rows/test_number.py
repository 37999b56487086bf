"""seqctl number: counters, groups, filling, and files as people save them."""
import csv
import io
import json
import random
import subprocess

import pytest

from projects import SEQCTL, SHARED, needs_shared


def number(data, *arguments, status=0):
    """Pipes the bytes or text through. Gives the output, or the message if it is to fail."""
    result = subprocess.run([SEQCTL, "number", *map(str, arguments)], capture_output=True, timeout=120,
                            input=data if isinstance(data, bytes) else data.encode())
    assert result.returncode == status, result.stderr
    if status != 0:
        return result.stderr.decode()
    return result.stdout if isinstance(data, bytes) else result.stdout.decode()


def numbers(data, *arguments):
    return [int(row[0]) for row in list(csv.reader(io.StringIO(number(data, *arguments))))[1:]]


# The expected output; without what stands in <>, it is the input.
SAVED_FILES = {
    "comma": "<id,>a,b\n<1,>x,y\n<2,>z,w\n",
    "semicolon with decimal commas": "<id;>a;b\r\n<1;>x;1,5\r\n<2;>y;2,5\r\n",
    "tab": "<id\t>a\tb\n<1\t>x, y\tz\n",
    "bar": "<id|>a|b\n<1|>x|y;z\n",
    "commas within quoted semicolon cells": '<id;>"a,b";"c,d"\n<1;>"e,f";"g,h"\n',
    "quoted line breaks": '<id,>a,"b\nc"\n<1,>"x\r\n\r\ny","""\n"\n<2,>z,w\n',
    "stray quote": '<id,>a,b\n<1,>5" nail,x\n<2,>y,3"\n<3,>"big" one,z\n',
    "space before a quote": '<id,>a, b\n<1,>x, "y\nz"\n<2,>p, q\n',
    "old Mac line ends": "<id,>a,b\r<1,>x,y\r<2,>z,w\r",
    "byte order mark": '\ufeff<id,>"a",b\n<1,>x,y\n',
    "no last newline": "<id,>a,b\n<1,>x,y",
    "only a header": "<id,>a,b",
    "nothing": "",
    "only empty lines": "\n\r\n",
    "empty rows": '\n<id,>a,b\n\n<1,>x,y\n,\n"",""\n  \n<2,>,w\n\n\x1a',
    "title": "Orders of May\n<id,>a,b\n<1,>x,y\n",
    "padded title": "Orders;;\n;;\n<id;>a;b;c\n<1;>x;y;1\n",
    "title with a comma": "Orders, May\n\n<id,>a,b,c\n<1,>x,y,z\n<2,>p,q,r\n",
    "title with a comma above semicolons": "Orders, May\n<id;>a;b\n<1;>x;1,5\n<2;>y;2,5\n",
    "title above years": "Sales\n\n<id,>region,2025,2026\n<1,>north,1,2\n",
    "comments": "# made by a tool\n# on Monday\n<id,>a,b\n<1,>x,1\n",
    "separator line": "sep=;\r\n<id;>a,b;c\r\n<1;>x,y;z\r\n",
    "unnamed first column": "<id,>,value\n<1,>0,x\n<2,>1,y\n",
    "header short of a name": "<id,>a,b\n<1,>r1,1,2\n<2,>r2,3,4\n",
    "delimiter after each row": "<id,>a,b\n<1,>x,y,\n<2,>z,w,\n",
    "short rows": "<id;>a;b;c\n<1;>x\n<2;>y\n<3;>z;w\n",
    "one column": "<id,>a\n<1,>x\n\n<2,>y\n",
    "one column of decimal commas": "<id;>price\n<1;>1,5\n<2;>2,5\n",
    "NUL in a cell": "<id,>a,b\n<1,>x\0y,z\n",
}


@pytest.mark.parametrize("name", SAVED_FILES)
def test_files_as_people_save_them(name):
    pieces = SAVED_FILES[name].replace(">", "<").split("<")
    assert number("".join(pieces[::2])) == "".join(pieces)


@pytest.mark.parametrize("encoding, mark", [("cp1252", ""), ("utf-16-le", "\ufeff"), ("utf-16-be", "\ufeff")])
def test_encodings_come_through(encoding, mark):
    text = "Zürich" if encoding == "cp1252" else "Zü😀rich\u0a0d"
    given = mark + "city\tn\r\n" + f"{text}\t1\r\n" * 30000
    expected = mark + "id\tcity\tn\r\n" + "".join(f"{n + 1}\t{text}\t1\r\n" for n in range(30000))
    assert number(given.encode(encoding)) == expected.encode(encoding)


def test_names_in_another_encoding():
    data = "Größe,n\nS,1\nS,2\n".encode("cp1252")
    assert "--encoding" in number(data, "--group-by", "Größe", status=1)
    assert "--encoding" in number(data, "--column", "Zähler", status=1)
    assert (number(data, "--group-by", "größe", "--column", "Zähler", "--encoding", "windows-1252")
            == "Zähler,Größe,n\n1,S,1\n2,S,2\n".encode("cp1252"))


@pytest.mark.parametrize("data, line, option, value, expected", [
    ("a,b;c\nx,y;z\n", 1, "--delimiter", ";", "id;a,b;c\n1;x,y;z\n"),
    ("Orders, May\na,b,c\nx,y,z\n", 1, "--skip", 1, "Orders, May\nid,a,b,c\n1,x,y,z\n"),
    ("Orders, May\n\na,b\nx,1\n", 1, "--skip", 2, "Orders, May\n\nid,a,b\n1,x,1\n"),
    ("Orders of May\n\nname\nx\n", 1, "--skip", 2, "Orders of May\n\nid,name\n1,x\n"),
    ("7,8\n9,10\n", 1, "--no-header", None, "1,7,8\n2,9,10\n"),
    ("2025,2026\n9,10\n", 1, "--skip", 0, "id,2025,2026\n1,9,10\n"),
    ('a,b\nx,y\n"z,w\np,q\n', 3, "--no-quotes", None, 'id,a,b\n1,x,y\n2,"z,w\n3,p,q\n'),
    ('a,b\n"x,y\nz,"w"\n', 2, "--no-quotes", None, 'id,a,b\n1,"x,y\n2,z,"w"\n'),
    ("\nID,b\n7,y\n", 2, "--column", "n", "\nn,ID,b\n1,7,y\n"),
    ("a\0\n\0x\0\n\0", 1, "--encoding", "UTF-16LE", "i\0d\0,\0a\0\n\0" + "1\0,\0x\0\n\0"),
])
def test_a_doubt_names_its_line_and_the_option_that_settles_it(data, line, option, value, expected):
    message = number(data, status=1)
    assert f"standard input:{line}: " in message and option in message
    assert number(data, option, *([] if value is None else [value])) == expected


@pytest.mark.parametrize("rows, doubted", [
    (",kg\nx,1\ny,2\n", [2]), ("x,1\ny,2\nTotal:,3\n\n", [4]), ("x,1\ny,2\n(2 rows)", [4]),
    (",€\n" + "x,1\n" * 50000 + ",SUMME\n", [2, 50003]), ("x,n/a\nTotal,2\ny,3\n", []), ("x\ny\nz\n", []),
], ids=["units", "total", "psql", "both", "data", "short rows"])
def test_a_row_that_may_be_none_is_named(project, rows, doubted):
    told = project.run("number", input="name,weight\n" + rows).stderr
    assert [int(line.split()[1]) for line in told.splitlines()] == doubted


def test_damaged_utf16():
    assert ":3: this is not valid UTF-16LE" in number("\ufeffa\nb\nc".encode("utf-16-le") + b"\0\xd8", status=1)


def test_no_header():
    assert number("x;1,5\nx;2,5\ny;3,5\n", "--no-header", "--restart-on", 1) == "1;x;1,5\n2;x;2,5\n1;y;3,5\n"
    assert "from 1 to 2" in number("x,y\n", "--no-header", "--group-by", "x", status=1)


def test_the_name_stays_text():
    assert number("a,b\n", "--column", 'n, "new"') == '"n, ""new""",a,b\n'
    assert "formula" in number("a,b\n", "--column", "=1+1", status=2)


@pytest.mark.parametrize("arguments", [
    ["--step", "0"], ["--start", "1e3"], ["--max", "9223372036854775808"], ["--skip", "-1"], ["--delimiter", "ab"],
    ["--encoding", "nonesuch"], ["--column", " "], ["--fill", "--group-by", "a"],
    ["--restart-on", "a", "--group-by", "a"], ["--sequence", "orders", "--start", "1"],
])
def test_malformed_options(arguments):
    assert arguments[0] in number("a\nx\n", *arguments, status=2)


def test_counters():
    rows = "a\n" + "x\n" * 6
    assert numbers(rows, "--max", 3) == [1, 2, 3, 1, 2, 3]
    assert numbers(rows, "--start", 0, "--step", -1, "--max", -2) == [0, -1, -2, 0, -1, -2]
    assert numbers(rows, "--start", 2**63 - 6) == list(range(2**63 - 6, 2**63))
    for extra in ([], ["--group-by", "a"]):
        assert "64" in number(rows, "--start", 2**63 - 5, *extra, status=1)


@needs_shared
@pytest.mark.parametrize("extra", [[], ["--restart-on", "a"]])
def test_counter_vectors(extra):
    for vector in json.loads((SHARED / "formats/counter-vectors.json").read_text()):
        values = [int(value) for value in vector["values"][:vector.get("overflow_at")]]
        if int(vector["increment"]) != 0:
            assert numbers("a\n" + "x\n" * len(values), "--start", vector["start"], "--step", vector["increment"],
                           "--max", vector["max"], *extra) == values, vector["name"]


def test_keys():
    rows = 'Region,n\nA,1\n"A",2\nB,3\nA,4\na,5\nA ,6\n'
    assert numbers(rows, "--restart-on", "region") == [1, 2, 1, 1, 1, 1]
    assert numbers(rows, "--group-by", "REGION") == [1, 2, 1, 3, 1, 1]
    assert numbers('a,b,c\nxy,,1\nx,y,2\n,xy,3\nxy\nxy,""\n', "--group-by", "b, a") == [1, 1, 1, 2, 3]
    assert numbers('"a,b",c\nx,1\nx,1\nx,2\n', "--restart-on", "a,b", "--restart-on", "c") == [1, 2, 1]
    assert ":1: there is no column “z”; choose from “Region”, “n”" in number(rows, "--group-by", "z", status=1)
    assert "--group-by: name at least one" in number(rows, "--group-by", "", status=1)
    assert "several columns" in number("k,k\n1,2\n", "--group-by", "k", status=1)


@pytest.mark.parametrize("seed", range(4))
def test_random_tables_match_a_model(seed):
    rnd = random.Random(seed)
    texts = ["", "a", "b", 'q"q', "x,y", "two\nlines", "w" * 300]
    table = [[rnd.choice(texts[:3 + seed]), "n", rnd.choice(texts)] for _ in range(20000)]
    table[rnd.randrange(20000)][1] = "long" * 100000
    written = io.StringIO()
    for row in [["k", "n", "m"]] + table:
        csv.writer(written, quoting=rnd.choice([csv.QUOTE_ALL, csv.QUOTE_MINIMAL])).writerow(row)
    csv.field_size_limit(1 << 20)

    counts, runs, grouped = {}, [], []
    for position, (k, _, m) in enumerate(table):
        runs.append(runs[-1] + 1 if position > 0 and table[position - 1][::2] == [k, m] else 0)
        grouped.append(counts.get((k, m), 0))
        counts[k, m] = grouped[-1] + 1
    for arguments, indexes in ([], range(20000)), (["--restart-on", "m,k"], runs), (["--group-by", "m,k"], grouped):
        output = number(written.getvalue(), "--start", -9000, "--step", 7, *arguments)
        assert list(csv.reader(io.StringIO(output, newline="")))[1:] == [
            [str(-9000 + 7 * index), *row] for index, row in zip(indexes, table)]


def test_fill_goes_on_past_the_highest(project):
    project.write("a.csv", 'name,ID\na,\nb,7\nc,""\n\nd\ne,n/a\nf,3.0\ng, \n')
    assert project.run("number", "a.csv", "--fill").stdout == 'name,ID\na,8\nb,7\nc,"9"\n\nd,10\ne,n/a\nf,3.0\ng, 11\n'


def test_fill_never_repeats_a_number(project):
    rows = "id,a\n,x\n,y\n5,z\n"
    assert ":4: the column “id” already holds 5" in number(rows, "--fill", "--start", 4, status=1)
    assert number(rows, "--fill", "--start", 3) == "id,a\n3,x\n4,y\n5,z\n"
    assert number(rows, "--fill", "--start", 4, "--step", 2) == "id,a\n4,x\n6,y\n5,z\n"
    assert "holds 5" in number(rows, "--fill", "--start", 6, "--step", -1, status=1)
    assert "--start" in number(rows, "--fill", status=1)
    assert ":3: “1.000”" in number("id;a\n;x\n1.000;y\n", "--fill", "--start", 1, status=1)


@pytest.mark.parametrize("key", ["1E+03", "1\u00a0000", "1\u202f000", "1’000", "'1000", "１０００", "−5", b"1\xa0000"])
def test_fill_takes_no_number_for_a_word(key):
    rows = b"id;a\n999;x\n;y\n" + (key if isinstance(key, bytes) else key.encode()) + b";z\n"
    assert ":4: " in number(rows, "--fill", "--start", 1000, status=1)


def test_the_row_limit(project):
    limit = 64 << 20
    project.write("a.csv", b"a,b\nx,y\nx," + b"y" * (limit - 2) + b"\r\nx,y\n")
    assert "3 rows" in project.run("number", "a.csv", "-o", "/dev/null").stderr
    project.write("a.csv", b'a,b\nx,y\n"' + b"y\n" * (limit // 2 + 9))
    assert "a.csv:3: this row is longer than the limit of 64 MiB" in project.run("number", "a.csv", status=1).stderr


def test_the_column_limit():
    assert "limit of 2000000 columns" in number("a" + "," * 2000000 + "\n", status=1)
