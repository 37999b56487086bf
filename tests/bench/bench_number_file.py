"""Numbering 200 MB from a persistent sequence, to a file, beside `qsv enum` and beside a plain copy.

Only -o syncs its file, which qsv never does; a synced copy of the numbered file shows what the disk allows."""
import shutil
import subprocess

from harness import Lacking, Result, command, side_by_side
from number_inputs import MAKE_CSV, NO_GENERATOR, each_file, persistent_numbering, qsv_enum


def run(work):
    if not MAKE_CSV.exists() or not shutil.which("qsv"):
        yield Lacking("number to a file", NO_GENERATOR if not MAKE_CSV.exists() else "qsv is not on the PATH")
        return
    ours = persistent_numbering(work)
    outputs = []

    def writing(*argv, redirect=False):
        """Unless `redirect`, the output’s path completes the last argument."""
        def action():
            outputs.append(work / f"out{len(outputs)}.csv")
            if not redirect:
                return command(*argv[:-1], f"{argv[-1]}{outputs[-1]}", stderr=subprocess.DEVNULL)()
            with open(outputs[-1], "wb") as output:
                return command(*argv, stdout=output)()
        return action

    def tidy():
        """Timed apart, so that no run pays for deleting a file."""
        while outputs:
            outputs.pop().unlink()

    for shape, path, delimiter in each_file(work):
        numbered = work / "numbered.csv"
        command(*ours, path, "-o", numbered, stderr=subprocess.DEVNULL)()
        actions = [writing(*ours, path, redirect=True), writing(*ours, path, "--output="),
                   writing(*qsv_enum(delimiter), path, redirect=True),
                   writing("dd", f"if={numbered}", "bs=1M", "conv=fsync", "of=")]
        times = side_by_side(*(step for action in actions for step in (action, tidy)), runs=3)[::2]
        redirected, whole, qsv, copy = (path.stat().st_size / 1000 / time for time in times)
        yield Result(f"number {shape} rows > file", redirected, "MB/s", "qsv enum", qsv, at_least=2)
        yield Result(f"number {shape} rows -o file, synced", whole, "MB/s", "qsv enum, not synced", qsv, at_least=2)
        yield Result(f"number {shape} rows -o file, synced", whole, "MB/s", "dd conv=fsync of the result", copy)
