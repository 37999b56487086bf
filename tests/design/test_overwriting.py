"""Attaching to a field that is numbered further up."""
import pytest

from projects import SOURCE, Project

JOB = "graph/customers.grf"


@pytest.fixture
def shop(tmp_path):
    project = Project.copy(SOURCE / "data/example", tmp_path / "Shop")
    sorting = ('<Node id="SORT" sortKey="name(a)" type="EXT_SORT"/>\n<Node id="COPY" type="REFORMAT"><attr name="transform">'
               '//#CTL2\nfunction integer transform() {\n\t$out.0.* = $in.0.*;\n\treturn ALL;\n}\n</attr></Node>\n'
               '<Edge fromNode="SORT:0" id="Edge2" metadata="Metadata1" toNode="COPY:0"/>\n'
               '<Edge fromNode="COPY:0" id="Edge3" metadata="Metadata1" toNode="SAVE:0"/>\n</Phase>')
    project.write(JOB, project.read(JOB).replace('toNode="SAVE:0"', 'toNode="SORT:0"').replace("</Phase>", sorting))
    return project


@pytest.mark.parametrize("place", ["--edge Edge1", "--edge Edge3", "--node COPY"])
def test_replacing_numbers_must_be_confirmed(shop, place):
    command = ["attach", "invoices", "--graph", JOB, *place.split(), "--field"]
    before = shop.files()
    assert "from “customers” already" in shop.run(*command, "customer_id", status=1).stderr
    assert shop.files() == before
    assert "already" not in shop.run(*command, "invoice_no", "--dry-run").stderr
    shop.run(*command, "customer_id", "--yes")
    assert "customer_id = sequence(invoices" in shop.read(JOB)
