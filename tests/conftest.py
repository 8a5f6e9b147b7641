import gc
import os
import sys

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.conformance", "tests.scenes", "tests.secrecy", "tests.stage")

# The commands and the browsers that tests start speak English, whatever the machine does.
os.environ["LANGUAGE"] = "en"

# A worker holds thousands of tests and every edition, which a full collection goes over each time.
gc.set_threshold(50_000, 20, 100)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test reads or writes the real user's data."""
    monkeypatch.setenv("AARKLASH_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def stage():
    from tests.stage import Stage

    return Stage()


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Count a skipped test as a failure.")


def pytest_runtest_setup(item):
    for mark, is_here in (("posix", os.name == "posix"), ("linux", sys.platform == "linux")):
        if item.get_closest_marker(mark) and not is_here:
            pytest.skip(f"{item.name} needs {mark}")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"may not be skipped: {report.longrepr}"
    return report
