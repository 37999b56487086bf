"""seqctl draw --dry-run."""
from projects import graph


def test_reads_the_graph_and_writes_nothing(project):
    project.write("graph/a.grf", graph())
    before = project.files()
    assert project.run("draw", "graph/a.grf", "-o", "a.svg", "--dry-run").stdout == "Would write a.svg\n"
    project.run("draw", "graph/missing.grf", "-o", "a.svg", "--dry-run", status=1)
    assert project.files() == before
