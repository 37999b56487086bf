"""How long input past each limit takes to be refused, with 512 MB of memory."""
import os
import shutil
import subprocess
import time

from harness import Result
from oversized import CASES, MIB, SUMS, Case, cap_memory, in_nodes
from projects import SEQCTL, Project, graph

# The fault comes last in a file that is nearly as large as one may be.
LATE = Case("256", lambda: {"graph/a.grf": graph(
    phase=in_nodes(1, f"<![CDATA[{'$out.0.a = $in.0.a; ' * 100}]]>") * 120_000 + "<a>" * 300)})


def refusal(project, limit, commands):
    """The slowest command's best of three."""
    def once(arguments):
        start = time.perf_counter()
        result = subprocess.run([SEQCTL, *arguments], cwd=project.root, capture_output=True, preexec_fn=cap_memory)
        taken = (time.perf_counter() - start) * 1000
        assert result.returncode in (0, 1) and f"limit of {limit}".encode() in result.stdout + result.stderr, arguments
        return taken

    return max(min(once(arguments) for _ in range(3)) for arguments in commands)


def run(work):
    for name, case in {**CASES, "nesting-after-250-MB": LATE, **SUMS}.items():
        project = Project.create(work / "limit")
        file = case.write(project)
        commands = [case.command(project, file)] if name in SUMS else case.commands(file)
        yield Result(f"refuse past {case.limit}: {name}", refusal(project, case.limit, commands), "ms", at_most=1000)
        shutil.rmtree(project.root)

    project = Project.create(work / "limit")
    for name, start in (("record", "a,b\n1,"), ("quoted field", 'a,b\n1,"')):
        project.write("a.csv", start + "x" * (65 * MIB))
        os.truncate(project / "a.csv", 1024 * MIB)
        yield Result(f"refuse past 64 MiB: a CSV {name}",
                     refusal(project, "64 MiB", [["number", "a.csv", "-o", "b.csv"]]), "ms", at_most=1000)
