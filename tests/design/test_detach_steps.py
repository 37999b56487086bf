"""Detaching a Pentaho step asks what removing it asks."""
from transformations import counter, etl, ktr, step  # noqa: F401


def test_a_later_step_that_reads_the_field_needs_a_confirmation(etl):
    etl.write("a.ktr", ktr(step("Read"), counter("n"), step("Keep", "ExecSQL", sql="select id")))
    assert "step “Keep” names the field “id”" in etl.run("detach", "a.ktr", "n", status=1).stderr
    etl.run("detach", "a.ktr", "n", "--yes")
    assert etl.list() == []
