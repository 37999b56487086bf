"""A project with a connection "db" to a fresh schema."""
import json

import pytest

from projects import BUILD

DRAWER = BUILD / "tests/database/drawer/database-drawer"
SERVERS = ("postgresql", "mariadb")


class Site:
    def __init__(self, project, server):
        self.project, self.server, self.run = project, server, project.run
        if server is not None:
            self.schema = server.new_schema()
            self.run("db", "add", "db", "--odbc", server.odbc())

    def sql(self, text):
        """With "@." for the schema."""
        return self.server.sql(text.replace("@.", self.schema + "."))

    def options(self, kind, name, start=1, step=1):
        """Makes what the kind needs in the database, and gives the options that name it."""
        if self.server is None:
            return ["--kind", kind]
        options = ["--kind", kind, "--connection", "db", "--schema", self.schema]
        if kind == "native":
            cache = "NOCACHE" if self.server.name == "mariadb" else ""
            self.sql(f"CREATE SEQUENCE @.{name} START WITH {start} INCREMENT BY {step} {cache}"
                     " MINVALUE -9223372036854775807 MAXVALUE 9223372036854775806")
            return options + ["--object", name]
        if kind == "table":
            self.sql(f"CREATE TABLE @.{name} (id varchar(20) PRIMARY KEY, last bigint);"
                     f"INSERT INTO @.{name} VALUES ('mine', {start - step}), ('other', 77)")
            return options + ["--table", name, "--column", "last", "--filter", "id = 'mine'"]
        return options

    def create(self, kind, name="ids", start=1, step=1, more=()):
        numbers = [] if kind == "native" else ["--start", start, "--step", step]
        self.run("create", f"seq/{name}.sequence", "--name", name, *self.options(kind, name, start, step), *numbers,
                 *more)
        return f"seq/{name}.sequence"

    def peek(self, ref, *more):
        return int(self.run("peek", ref, *more).stdout)

    def next(self, ref, count=1, *more):
        return [int(line) for line in self.run("next", ref, "-n", count, *more).stdout.split()]

    def refused(self, *arguments, status=1, **options):
        """The message of a command that fails, prints no result and changes no definition."""
        def files():
            return {name: data for name, data in self.project.files().items() if not name.startswith(".seqedit")}
        before = files()
        result = self.run(*arguments, status=status, **options)
        assert result.stdout == "" and files() == before
        return result.stderr

    def json(self, *arguments):
        return next(iter(json.loads(self.run(*arguments, "--json").stdout).values()))


@pytest.fixture
def site(request, project):
    """Parametrize it indirectly with a server's name, or "embedded"."""
    return Site(project, None if request.param == "embedded" else request.getfixturevalue(request.param))


def on(*servers):
    return pytest.mark.parametrize("site", servers, indirect=True)


def each(*pairs):
    return pytest.mark.parametrize("site, kind", pairs, indirect=["site"])
