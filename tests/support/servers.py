"""Throw-away database servers, on sockets in private folders. They run as root or as an ordinary user."""
import itertools
import os
import pwd
import shutil
import signal
import sqlite3
import subprocess
import tempfile
import time
from pathlib import Path

import pytest

PATH = os.pathsep.join([*map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)),
                        os.environ.get("PATH", ""), "/usr/sbin"])
PASSWORD = "p;a}s{s+%41 wörd"
NUMBERS = itertools.count(1)


def program(name):
    return shutil.which(name, path=PATH)


def wait_for(probe, what):
    deadline = time.monotonic() + 120
    while not probe():
        assert time.monotonic() < deadline, what() if callable(what) else what
        time.sleep(0.02)


class Server:
    """Its user "test" may do anything without a password. "guarded" has PASSWORD, and no rights."""
    has_sequences = True

    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="seqedit-db-"))
        self.data = self.folder / "data"
        self.owner = {}
        if os.getuid() == 0:
            nobody = pwd.getpwnam("nobody")
            self.owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
        self.process = None

    @classmethod
    def missing(cls):
        """Why it cannot run here, or None."""
        drivers = Path("/etc/odbcinst.ini")
        if not drivers.exists() or f"[{cls.driver}]" not in drivers.read_text():
            return f"the ODBC driver {cls.driver} is not installed"
        return next((f"{name} is not installed" for name in cls.programs if not program(name)), None)

    def __enter__(self):
        try:
            self.install()
            self.start()
            self.sql(self.accounts)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        if self.process:
            self.crash()
        shutil.rmtree(self.folder)

    def run(self, *argv):
        subprocess.run(list(map(str, argv)), check=True, cwd=self.folder, stdout=subprocess.DEVNULL, **self.owner)

    def start(self):
        def is_up():
            if self.process is None or self.process.poll() is not None:
                with open(self.folder / "log", "a") as log:
                    self.process = subprocess.Popen(list(map(str, self.command())), stdout=log, stderr=log,
                                                    cwd=self.folder, start_new_session=True, **self.owner)
            return self.client("SELECT 1").returncode == 0
        wait_for(is_up, lambda: (self.folder / "log").read_text()[-2000:])

    def signal(self, number):
        """To the server and its children; PostgreSQL gives each of those a process group of its own."""
        pid = self.process.pid
        os.kill(pid, signal.SIGSTOP)
        for child in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
            os.kill(int(child), number)
        os.kill(pid, number)

    def crash(self):
        """Loses all that the server has not yet written."""
        if self.process.poll() is None:
            self.signal(signal.SIGKILL)
        self.process.wait()
        self.process = None
        for lock in (*self.folder.glob(".s.*.lock"), *self.folder.glob("data/postmaster.pid")):
            lock.unlink()

    def sql(self, text):
        """The rows, each as its cells joined by tabs."""
        result = self.client(text)
        assert result.returncode == 0, result.stderr
        return result.stdout.splitlines()

    def client(self, text):
        return subprocess.run(self.client_command(), input=text, capture_output=True, text=True, timeout=120)

    def new_schema(self):
        name = f"s{next(NUMBERS)}"
        self.sql(f"CREATE SCHEMA {name}")
        return name

    def quote(self, name):
        return self.mark + name.replace(self.mark, self.mark * 2) + self.mark


class PostgreSQL(Server):
    name, driver, mark = "postgresql", "PostgreSQL Unicode", '"'
    programs = ("initdb", "postgres", "psql")
    socket = ".s.PGSQL.5432"
    accounts = f"CREATE USER guarded PASSWORD '{PASSWORD}'"

    def install(self):
        self.run(program("initdb"), "-N", "-A", "trust", "-U", "test", "-E", "UTF8", "--locale=C", "-D", self.data)
        (self.data / "pg_hba.conf").write_text("local all guarded scram-sha-256\nlocal all all trust\n")

    def command(self):
        return [program("postgres"), "-D", self.data, "-k", self.folder, "-p", 5432, "-h", "",
                "-c", "shared_buffers=32MB", "-c", "shared_memory_type=mmap", "-c", "dynamic_shared_memory_type=mmap",
                "-c", "recovery_init_sync_method=syncfs", "-c", "wal_writer_delay=10s"]

    def client_command(self):
        return [program("psql"), "-XqAt", "-F", "\t", "-v", "ON_ERROR_STOP=1", "-h", str(self.folder), "-p", "5432",
                "-U", "test", "dbname=postgres client_encoding=UTF8"]

    def odbc(self, user="test", folder=None):
        return f"Driver={{{self.driver}}};Server={folder or self.folder};Port=5432;Database=postgres;Uid={user}"


class MariaDB(Server):
    name, driver, mark = "mariadb", "MariaDB Unicode", "`"
    programs = ("mariadb-install-db", "mariadbd", "mariadb")
    socket = "socket"
    options = ("--no-defaults", "--innodb-log-file-size=8M", "--innodb-buffer-pool-size=32M",
               "--character-set-server=utf8mb4", "--sql-mode=")
    accounts = ("CREATE DATABASE main; CREATE USER test@localhost; GRANT ALL ON *.* TO test@localhost;"
                f"CREATE USER guarded@localhost IDENTIFIED BY '{PASSWORD}'; GRANT SELECT ON main.* TO guarded@localhost")

    def install(self):
        self.run(program("mariadb-install-db"), *self.options, f"--datadir={self.data}", "--skip-test-db",
                 "--auth-root-authentication-method=normal", "--debug-no-sync")

    def command(self):
        return [program("mariadbd"), *self.options, f"--datadir={self.data}", f"--tmpdir={self.folder}",
                f"--socket={self.folder / self.socket}", "--skip-networking"]

    def client_command(self):
        return [program("mariadb"), "--no-defaults", "-NBr", "--unbuffered", "--default-character-set=utf8mb4",
                "-S", str(self.folder / self.socket), "-u", "root"]

    def odbc(self, user="test", folder=None):
        return f"Driver={{{self.driver}}};Socket={(folder or self.folder) / self.socket};Database=main;Uid={user}"


class SQLite(Server):
    """A file in place of a server. Its one schema is emptied for each use."""
    name, driver, mark = "sqlite", "SQLite3", '"'
    programs = ()
    has_sequences = False

    def __enter__(self):
        self.path = self.folder / "a;b é.db"
        return self

    def new_schema(self):
        self.path.write_bytes(b"")
        return "main"

    def sql(self, text):
        database = sqlite3.connect(self.path, timeout=60, isolation_level=None)
        rows = database.execute(text) if text.startswith("SELECT") else database.executescript(text)
        lines = ["\t".join("" if cell is None else str(cell) for cell in row) for row in rows]
        database.close()
        return lines

    def odbc(self):
        return f"Driver={{{self.driver}}};Database={{{self.path}}}"


def fixture_for(kind):
    @pytest.fixture(scope="session", name=kind.name)
    def server():
        if reason := kind.missing():
            pytest.skip(reason)
        with kind() as running:
            yield running
    return server


postgresql, mariadb, sqlite = map(fixture_for, (PostgreSQL, MariaDB, SQLite))
