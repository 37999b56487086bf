"""Pentaho and Hop files, beside the least that any reader of them does: parsing the XML."""
import shutil

from harness import Lacking, Result, command, peak_megabytes, side_by_side
from projects import SEQCTL
from transformations import counter, hpl, ktr, step


def steps(count):
    """One step in ten is a counter; the others have a dozen fields."""
    fields = {"field": [{"name": f"column_{i}", "rename": "", "length": -2, "precision": -2} for i in range(12)]}
    return [counter(f"step {i}", f"id{i}", start="${FIRST}") if i % 10 == 5 else
            step(f"step {i}", "SelectValues", fields=fields) for i in range(count)]


def beside_xmllint(name, arguments, files, **target):
    ours, peer = side_by_side(command(SEQCTL, *arguments), command("xmllint", "--noout", *files), runs=5)
    return Result(name, ours, "ms", "xmllint --noout", peer, **target)


def run(work):
    if shutil.which("xmllint") is None:
        yield Lacking("Pentaho and Hop", "xmllint is not installed")
        return
    for count in (20, 20000):
        path = work / f"steps-{count}" / "load.ktr"
        path.parent.mkdir()
        path.write_text(ktr(*steps(count), parameters={"FIRST": 1}))
        yield beside_xmllint(f"list, a .ktr of {count} steps", ["list", path], [path],
                             at_most=0.5 if count > 20 else None)
    yield beside_xmllint("check it", ["check", path], [path], at_most=0.5)
    yield beside_xmllint("plan a step's rename in it", ["set", f"{path}#step 5", "--step-name", "n", "--dry-run"], [path])
    yield beside_xmllint("plan a counter on one of its hops",
                         ["attach", path, "--edge", "step 0 -> step 1", "--field", "key", "--dry-run"], [path])

    yield beside_xmllint("plan the removal of its 2,000 counters",
                         ["remove", *(f"{path}#step {i}" for i in range(5, count, 10)), "--dry-run"], [path])

    project = work / "hop"
    project.mkdir()
    (project / "project-config.json").write_text('{"config": {"variables": [{"name": "FIRST", "value": "1"}]}}')
    files = [project / f"load-{i}.hpl" for i in range(3000)]
    text = hpl(*steps(20))
    for file in files:
        file.write_text(text)
    yield beside_xmllint("check a Hop project of 3,000 pipelines", ["check", project], files, at_most=0.5)
    yield Result("its memory", peak_megabytes(SEQCTL, "check", project), "MB", at_most=150)
