"""Pentaho transformations and Hop pipelines, laid out as those tools write them."""
import json
import textwrap
import xml.etree.ElementTree as ET
from xml.sax.saxutils import escape

import pytest

from projects import Project

SECRET = "Encrypted 0123456789abcdef0123456789abcdef"


def elements(**children):
    """Text is escaped. A dict is an element with children, and a list repeats the element."""
    lines = []
    for name, value in children.items():
        for one in value if isinstance(value, list) else [value]:
            if isinstance(one, dict):
                lines.append(f"<{name}>\n{textwrap.indent(elements(**one), '  ')}</{name}>\n")
            elif one is not None:
                lines.append(f"<{name}>{escape(str(one))}</{name}>\n" if one != "" else f"<{name}/>\n")
    return "".join(lines)


def step(name, type="Dummy", **settings):
    return {"name": name, "type": type, "distribute": "Y", "copies": 1, **settings}


def counter(name, value="id", start=1, by=1, max=999999999, shared="", **settings):
    return step(name, "Sequence", **{
        "valuename": value, "use_database": "N", "connection": "", "schema": "", "seqname": "SEQ_",
        "use_counter": "Y", "counter_name": shared, "start_at": start, "increment_by": by, "max_value": max,
        **settings})


def native(name, connection="shop", sequence="day_seq", **settings):
    return counter(name, use_database="Y", use_counter="N", connection=connection, seqname=sequence, **settings)


def watching(name, *keys, value="nr", start=1, by=1):
    return step(name, "FieldsChangeSequence", start=start, increment=by, resultfieldName=value,
                fields={"field": [{"name": key} for key in keys]})


def group_by(name, *keys, **settings):
    return step(name, "GroupBy", **{"all_rows": "Y", "add_linenr": "Y", "linenr_fieldname": "line",
                                    "group": {"field": [{"name": key} for key in keys]}, **settings})


def connection(name="shop", type="POSTGRESQL", **settings):
    return {"name": name, "server": "127.0.0.1", "type": type, "access": "Native", "database": "shop", "port": 1,
            "username": "etl", "password": SECRET, **settings}


def hop_connection(name="shop", **settings):
    database = {"databaseName": "shop", "pluginId": "POSTGRESQL", "accessType": 0, "hostname": "127.0.0.1",
                "password": SECRET, "port": "1", "attributes": {}, "username": "etl", **settings}
    return json.dumps({"rdbms": {"POSTGRESQL": database}, "name": name}, indent=2)


def job(root, tag, steps, hops, parameters, rest):
    """`hops` are "A>B", or "A/B" for a disabled one; by default the steps form a chain."""
    names = [one["name"] for one in steps]
    if hops is None:
        order = [{"from": a, "to": b, "enabled": "Y"} for a, b in zip(names, names[1:])]
    else:
        order = [dict(zip(("from", "to"), hop.replace("/", ">").split(">")), enabled="N" if "/" in hop else "Y")
                 for hop in hops]
    placed = [{"GUI": None, **one} for one in steps]
    placed = [{**one, "GUI": one.pop("GUI") or {"xloc": 64 + 160 * i, "yloc": 96}} for i, one in enumerate(placed)]
    declared = [{"name": name, "default_value": value} for name, value in (parameters or {}).items()]
    content = {"info": {"name": "load", "parameters": {"parameter": declared}}, **rest, "order": {"hop": order},
               tag: placed}
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + elements(**{root: content})


def ktr(*steps, hops=None, parameters=None, **rest):
    return job("transformation", "step", steps, hops, parameters, rest)


def hpl(*steps, hops=None, parameters=None, **rest):
    return job("pipeline", "transform", steps, hops, parameters, rest)


class Etl(Project):
    """A folder of such files, read back with Python's parser."""

    def xml(self, name):
        return ET.parse(self / name).getroot()

    def step(self, name, step_name):
        root = self.xml(name)
        return next(one for one in root.findall("step") + root.findall("transform")
                    if one.findtext("name") == step_name)

    def hops(self, name):
        return [hop.findtext("from") + (">" if hop.findtext("enabled") == "Y" else "/") + hop.findtext("to")
                for hop in self.xml(name).findall("order/hop")]

    def next(self, ref, count=3, *options):
        return [int(line) for line in self.run("next", ref, "-n", count, *options).stdout.split()]

    def findings(self, *options):
        return json.loads(self.run("check", "--json", ".", *options, status=None).stdout)["findings"]


@pytest.fixture
def etl(tmp_path, monkeypatch):
    """An empty Hop project, and a user without Pentaho or Hop settings."""
    monkeypatch.setenv("KETTLE_HOME", str(tmp_path))
    monkeypatch.delenv("HOP_CONFIG_FOLDER", raising=False)
    project = Etl(tmp_path / "Etl")
    project.write("project-config.json", '{"metadataBaseFolder": "${PROJECT_HOME}/metadata"}')
    return project
