"""Numbering rows from sequences that live in a database."""
from servers import postgresql, sqlite  # noqa: F401
from sites import each, site  # noqa: F401


@each(("embedded", "repository"), ("sqlite", "table"), ("postgresql", "native"))
def test_numbers_rows(site, kind):
    number = ["number", "--sequence", site.create(kind, start=100, step=-7)]
    site.project.write("in.csv", "a\nx\n\ny\n")
    assert site.run(*number, "in.csv", "--dry-run").stdout == "Would number 2 rows, from 100 to 93\n"
    assert site.run(*number, "in.csv").stdout == "id,a\n100,x\n\n93,y\n"
    assert "already holds 5" in site.refused(*number, "--fill", input="id,a\n,x\n5,y\n")
    assert site.run(*number, "--fill", input="id,a\n,x\n93,y\n").stdout == "id,a\n86,x\n93,y\n"
    assert site.peek(number[-1]) == 79
