"""Numbering 200 MB from a persistent sequence, to /dev/null, beside `qsv enum`."""
import shutil
import subprocess

from harness import Lacking, Result, command, peak_megabytes, side_by_side
from number_inputs import MAKE_CSV, NO_GENERATOR, each_file, persistent_numbering, qsv_enum


def through_pipe(path, measure):
    """Calls `measure` with the file's bytes as its `stdin`."""
    with subprocess.Popen(["cat", path], stdout=subprocess.PIPE) as cat:
        return measure(stdin=cat.stdout)


def piped(path, argv):
    return lambda: through_pipe(path, lambda stdin: command(*argv, stdin=stdin)())


def run(work):
    if not MAKE_CSV.exists():
        yield Lacking("number", NO_GENERATOR)
        return
    has_qsv = shutil.which("qsv")
    if not has_qsv:
        yield Lacking("number, beside qsv enum", "qsv is not on the PATH")
    ours = persistent_numbering(work)
    memory = []
    for shape, path, delimiter in each_file(work):
        peer, peer_name, target = (qsv_enum(delimiter), "qsv enum", 3) if has_qsv else (["cat"], "cat", None)
        megabytes = path.stat().st_size / 1e6
        times = side_by_side(command(*ours, path), command(*peer, path), piped(path, ours), piped(path, peer), runs=3)
        speeds = [megabytes * 1000 / time for time in times]
        yield Result(f"number {shape} rows from a file", speeds[0], "MB/s", peer_name, speeds[1], at_least=target)
        yield Result(f"number {shape} rows from a pipe", speeds[2], "MB/s", peer_name, speeds[3], at_least=target)
        memory += [peak_megabytes(*ours, path, check=True),
                   through_pipe(path, lambda stdin: peak_megabytes(*ours, stdin=stdin, check=True))]
    yield Result("number: most memory in any of those", max(memory), "MB", at_most=32)
