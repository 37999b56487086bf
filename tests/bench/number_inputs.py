"""The inputs and peers of the bench_number*.py files.

SEQ_BENCH_CSV_DIR names a folder that keeps the generated files between runs."""
import os
import subprocess
import sys
from pathlib import Path

from projects import SEQCTL, SHARED, Project, config

MAKE_CSV = SHARED / "bench/make-csv.py"
NO_GENERATOR = "../shared/bench/make-csv.py is absent"
# About 200 MB each.
ROWS = {"plain": 2_500_000, "quoted": 2_330_000, "wide": 340_000, "narrow": 25_400_000, "semicolon": 2_470_000}


def each_file(work):
    """Yields each shape's name, file and delimiter."""
    kept = os.environ.get("SEQ_BENCH_CSV_DIR")
    for shape, rows in ROWS.items():
        path = Path(kept or work).resolve() / f"{shape}-{rows}.csv"
        if not path.exists():
            with open(path.with_suffix(".part"), "wb") as part:
                subprocess.run([sys.executable, MAKE_CSV, str(rows), shape], stdout=part, check=True)
                os.fsync(part.fileno())
            path.with_suffix(".part").rename(path)
        yield shape, path, ";" if shape == "semicolon" else ","
        if not kept:
            path.unlink()


def persistent_numbering(work):
    """The command that numbers from a state file."""
    project = Project.create(work / "Bench")
    return [SEQCTL, "number", "--sequence", project.write("seq/ids.cfg", config("ids"))]


def qsv_enum(delimiter):
    return ["qsv", "enum", "--new-column", "id", "--start", "1", "--delimiter", delimiter]
