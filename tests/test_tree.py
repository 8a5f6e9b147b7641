"""What holds of every file, so that the project works on any system and its scripts do not rot."""

import ast
import re
import sys
import tomllib
from collections import Counter
from importlib.metadata import packages_distributions
from importlib.util import find_spec

import pytest

from tests.commands import run
from tests.manual import ROOT, text_of

FILES = [
    path.relative_to(ROOT).as_posix()
    for folder in ("src", "tests", "tools", "benchmarks", "docs")
    for path in (ROOT / folder).rglob("*")
    if "__pycache__" not in path.parts and path.is_file()
]
SOURCES = ["run.py", "hatch_build.py", *(name for name in FILES if name.endswith(".py"))]
# How many arguments a call has before the place of its encoding.
ENCODING_AT = {"read_text": 0, "write_text": 1}
# An import of every script, where the peers may not be installed.
IMPORTS = """
import importlib, importlib.util, sys, unittest.mock
sys.path[:0] = ["benchmarks", "."]
for peer in ("networkx", "catanatron"):
    if not importlib.util.find_spec(peer):
        sys.modules[peer] = unittest.mock.Mock()
for name in sys.argv[1:]:
    importlib.import_module(name)
"""


def test_every_name_suits_windows_and_macos():
    paths = {"/".join(name.split("/")[:depth]) for name in FILES for depth in range(1, name.count("/") + 2)}
    assert [name for name, count in Counter(map(str.casefold, paths)).items() if count > 1] == []
    barred = re.compile(r"(^|/)(con|prn|aux|nul|com\d|lpt\d)(\.|$)|[^\w./-]|\.$", re.IGNORECASE | re.ASCII)
    assert [name for name in paths if barred.search(name)] == []


def takes_the_systems_encoding(call):
    name, keywords = getattr(call.func, "attr", None), {one.arg for one in call.keywords}
    if keywords & {"encoding", None}:
        return False
    if name in ENCODING_AT:
        return len(call.args) == ENCODING_AT[name]
    if getattr(call.func, "id", None) == "open" or (name == "open" and "path" in ast.unparse(call.func.value)):
        return not any(re.fullmatch(r"'[rwxa+]+b\+?'", ast.unparse(one)) for one in call.args)
    return "universal_newlines" in keywords or any(ast.unparse(one) == "text=True" for one in call.keywords)


def test_text_is_never_left_to_the_systems_encoding():
    """Ruff's rule for this misses any path whose type it cannot see."""
    suspect = re.compile(r"\.(read|write)_text\(|\bopen\(|text=True")
    found = [
        f"{name}:{node.lineno}"
        for name in SOURCES
        if not name.startswith("tests/")
        and any(suspect.search(line) and "encoding=" not in line for line in text_of(name).splitlines())
        for node in ast.walk(ast.parse(text_of(name)))
        if isinstance(node, ast.Call) and takes_the_systems_encoding(node)
    ]
    assert found == []


def test_what_windows_lacks_is_not_imported_at_the_top():
    lacking = re.compile(r"^(import|from) (resource|fcntl|pwd|termios|pty)\b", re.MULTILINE)
    needed = [name for name in SOURCES if re.match(r"src/|tools/|\w+\.py|.*/(test_\w+|conftest)\.py", name)]
    assert [name for name in needed if lacking.search(text_of(name))] == []


def test_the_dependencies_are_what_the_product_imports():
    def plain(name):
        return re.match(r"[\w-]+", name)[0].lower().replace("_", "-")

    project = tomllib.loads(text_of("pyproject.toml"))["project"]
    code = "\n".join(text_of(name) for name in SOURCES if name.startswith("src/"))
    modules = set(re.findall(r"^ *(?:import (?=\S+(?: as \w+)?(?: +#.*)?$)|from (?=\S+ import ))(\w+)", code, re.M))
    owners = packages_distributions()
    used = {plain(owners[one][0]) for one in modules - {"aarklash", *sys.stdlib_module_names} if find_spec(one)}
    needed = set(map(plain, project["dependencies"]))
    optional = {plain(one) for extra in ("cluster", "rl") for one in project["optional-dependencies"][extra]}
    assert used - needed - optional == set()
    # uvicorn takes it up by itself.
    assert needed - used <= {"uvloop"}


@pytest.mark.posix
def test_every_benchmark_can_be_imported():
    done = run("-c", IMPORTS, *(path.stem for path in ROOT.glob("benchmarks/*.py")), command=[sys.executable], cwd=ROOT)
    assert done.returncode == 0, done.stderr
