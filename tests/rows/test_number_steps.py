"""seqctl number with a step of a Pentaho transformation or a Hop pipeline as its sequence."""
import pytest

from transformations import counter, etl, group_by, hpl, ktr, watching  # noqa: F401

ROWS = "Region,n\nA,1\nA,1\nA,2\nB,2\nA,2\n"


@pytest.mark.parametrize("name, make", [("a.ktr", ktr), ("a.hpl", hpl)])
@pytest.mark.parametrize("step, expected", [
    (counter("s", max=3), [1, 2, 3, 1, 2]),
    (watching("s", "region", start=10, by=5), [10, 15, 20, 10, 10]),
    (watching("s"), [1, 2, 1, 1, 1]),
    (group_by("s", "n"), [1, 2, 1, 2, 3]),
    (group_by("s"), [1, 2, 3, 4, 5]),
])
def test_numbers_as_the_step_does(etl, name, make, step, expected):
    etl.write(name, make(step))
    lines = etl.run("number", "--sequence", name + "#s", input=ROWS).stdout.splitlines()
    assert [int(line.split(",")[0]) for line in lines[1:]] == expected


def test_a_watched_field_is_missing(etl):
    etl.write("a.ktr", ktr(watching("Line numbers", "region")))
    result = etl.run("number", "--sequence", "a.ktr#Line numbers", input="city\nOslo\n", status=1)
    assert "“Line numbers”" in result.stderr and "“region”" in result.stderr and result.stdout == ""


def test_a_step_that_restarts_takes_no_other_groups(etl):
    etl.write("a.ktr", ktr(watching("s", "region")))
    assert "restarts by itself" in etl.run("number", "--sequence", "a.ktr#s", "--group-by", "n", input=ROWS,
                                           status=1).stderr
