"""Numbering the groups of 200 MB, to /dev/null, beside Miller."""
import shutil
import sys
import time

from harness import Lacking, Result, command, side_by_side
from number_inputs import MAKE_CSV, NO_GENERATOR, ROWS, each_file
from projects import SEQCTL


def run(work):
    if not MAKE_CSV.exists() or not shutil.which("mlr"):
        yield Lacking("number in groups", NO_GENERATOR if not MAKE_CSV.exists() else "mlr is not on the PATH")
        return
    options = ["--restart-on", "--group-by"]
    for shape, path, delimiter in each_file(work):
        megabytes = path.stat().st_size / 1e6
        times = side_by_side(*(command(SEQCTL, "number", path, option, "grp") for option in options), runs=3)
        # Miller takes so long that it runs once, on the first tenth of the rows.
        tenth = work / "tenth.csv"
        with open(tenth, "wb") as output:
            command(sys.executable, MAKE_CSV, ROWS[shape] // 10, shape, stdout=output)()
        start = time.perf_counter()
        command("mlr", "--csv", "--fs", delimiter, "cat", "-n", "-g", "grp", tenth)()
        miller = tenth.stat().st_size / 1e6 / (time.perf_counter() - start)
        for option, taken in zip(options, times):
            yield Result(f"number {shape} rows {option}", megabytes * 1000 / taken, "MB/s", "mlr cat -n -g, on 20 MB",
                         miller, at_least=5)
