"""Attaching to a field that the node upstream numbers."""
from projects import SOURCE, Project


def test_says_whose_numbers_are_replaced(tmp_path):
    project = Project.copy(SOURCE / "data/example", tmp_path / "Shop")

    def notes(job, edge, field):
        return project.run("attach", "invoices", "--graph", job, "--edge", edge, "--field", field, "--dry-run").stderr
    assert "from “customers” already" in notes("graph/customers.grf", "Edge1", "customer_id")
    assert "already" not in notes("graph/load.grf", "Edge1", "quantity")
