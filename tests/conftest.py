"""Fixtures for every Python test, and a TAP report for Meson."""
import os
import sys

import pytest

from projects import Project


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keeps the user's own settings, recent files and global sequences out of the tests."""
    home = tmp_path_factory.mktemp("home")
    for name in ("CONFIG", "DATA", "STATE"):
        monkeypatch.setenv(f"XDG_{name}_HOME", str(home / name.lower()))
    return home


@pytest.fixture
def project(tmp_path):
    """An empty Clover project with a workspace.prm."""
    return Project.create(tmp_path / "Shop")


def pytest_addoption(parser):
    parser.addoption("--tap", action="store_true", help="report in the Test Anything Protocol")


@pytest.hookimpl(trylast=True)
def pytest_configure(config):
    if config.getoption("--tap"):
        config.pluginmanager.unregister(name="terminalreporter")
        config.pluginmanager.register(TapReport())


class TapReport:
    def __init__(self):
        self.count = 0
        self.out = os.fdopen(os.dup(sys.__stdout__.fileno()), "w", buffering=1)

    def line(self, verdict, report, suffix=""):
        self.count += 1
        print(f"{verdict} {self.count} {report.nodeid.replace('#', '_')}{suffix}", file=self.out)

    def pytest_collectreport(self, report):
        if not report.passed:
            self.pytest_runtest_logreport(report)

    def pytest_runtest_logreport(self, report):
        if report.failed:
            self.line("not ok", report)
            for text in (report.longreprtext + "\n" + report.capstderr).splitlines():
                print(f"# {text}", file=self.out)
        elif report.skipped:
            self.line("ok", report, f" # SKIP {report.longrepr[2]}")
        elif report.when == "call":
            self.line("ok", report)

    def pytest_sessionfinish(self):
        print(f"1..{self.count}", file=self.out)
