"""The product, installed outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import httpx
import pytest

from tests.commands import HERE, run, run_json, serving
from tests.manual import ROOT
from tests.pythons import other_python

COMPILER = os.environ.get("CC") or sysconfig.get_config_var("CC") or "cl"


@pytest.fixture
def source(tmp_path):
    """A copy of what is needed to build the project, as it stands."""
    folder = tmp_path / "source"
    shutil.copytree(ROOT / "src", folder / "src", ignore=shutil.ignore_patterns("__pycache__", "_loops_*"))
    for name in ("pyproject.toml", "hatch_build.py", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    return folder


def install(python, what, folder, **environment):
    subprocess.run([python, "-m", "venv", folder], check=True)
    scripts = folder / ("Scripts" if sys.platform == "win32" else "bin")
    subprocess.run(
        [scripts / "python", "-m", "pip", "install", "--quiet", "--no-compile", what],
        check=True,
        env=os.environ | environment,
    )
    return (scripts / "aarklash",)


def is_compiled(command):
    asked = "from aarklash.geometry.compiled import routes\n"
    asked += "from aarklash.editions.skirmish.strategy.compiled import land\n"
    asked += "print(routes.__file__.endswith('.py') or land.__file__.endswith('.py'))"
    return run("-I", "-c", asked, command=[command[0].with_name("python")]).stdout.strip() == "False"


def can_compile():
    return Path(sysconfig.get_path("include"), "Python.h").exists() and shutil.which(COMPILER.split()[0])


def hasty_compiler(folder):
    """Optimising is much of a build's time, and the checkout's own install has been through it."""
    if os.name == "nt" or not can_compile():
        return {}
    (script := folder / "cc").write_text(f'#!/bin/sh\nexec {COMPILER} "$@" -O0\n', encoding="utf-8")
    script.chmod(0o755)
    return {"CC": str(script)}


def serves_and_plays(command, cwd):
    with serving(command, cwd) as server, httpx.Client(base_url=server.url, trust_env=False) as client:
        assert "/static/main.js" in client.get("/").text
        for path in (web := ROOT / "src/aarklash/web").glob("static/**/*.*"):
            if not path.name.endswith(".d.ts"):  # only tsc reads those
                assert client.get(f"/{path.relative_to(web).as_posix()}").content == path.read_bytes(), path
        assert client.post("/api/games", json={"armies": ["alahan-150", "wolfen-150"]}).status_code == 201
    tally = run_json("simulate", "alahan-150", "wolfen-150", "--games", 1, command=command, cwd=cwd)
    return sum(tally["wins"]) + tally["draws"] == 1


SEARCH = """
from aarklash import Game, make_bot
from aarklash.bots import Champion
game = Game.start("alahan-150", "acheron-150", scenario="conquest", seed=1)
game.play(Champion(1, work=16), make_bot("veteran"))
print(ascii(game.record()))
"""


def records(folder, command=HERE, **environment):
    for seed, bots, scenario in ((1, "veteran,veteran", "conquest"), (11, "random,veteran", "execution")):
        options = ("--seed", seed, "--bots", bots, "--scenario", scenario, "--games", 3, "--save", folder)
        armies = ("acheron-300", "no-dan-kar-300") if seed == 1 else ("alahan-300", "wolfen-300")
        assert run("simulate", *armies, *options, command=command, **environment).returncode == 0
    saved = {path.name: path.read_bytes() for path in folder.iterdir()}
    assert len(saved) == 6
    python = [command[0].with_name("python")] if command != HERE else [sys.executable]
    searched = run("-c", SEARCH, command=python, **environment)
    assert searched.returncode == 0, searched.stderr
    return saved, searched.stdout


def test_from_a_wheel(source, tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, source]
    subprocess.run(build, check=True, env=os.environ | hasty_compiler(tmp_path))
    command = install(sys.executable, next(tmp_path.glob("*.whl")), tmp_path / "venv")
    shutil.rmtree(source)
    assert is_compiled(command) or not can_compile() or os.environ.get("AARKLASH_COMPILE") == "0"
    assert serves_and_plays(command, tmp_path)


@pytest.mark.skipif(not shutil.which("git"), reason="installing from a git URL needs git")
def test_from_git_with_no_compiler_another_python_and_hash_seed_give_the_same_records(source, tmp_path):
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for words in (("init", "-q"), ("add", "."), (*author, "commit", "-qm", "Test")):
        subprocess.run(["git", *words], cwd=source, check=True)
    python = other_python()
    command = install(python or sys.executable, f"git+{source.as_uri()}", tmp_path / "venv", CC="no-such-compiler")
    assert not is_compiled(command)
    # Only the product's own warnings, since a library's next release must not turn this red.
    warned = run("-m", "tests.installed", command=[command[0].with_name("python")], cwd=ROOT, PYTHONWARNINGS="default")
    assert warned.returncode == 0, warned.stderr
    assert not re.search(r"aarklash[/\\]\S+\.py:\d+: \w*Warning", warned.stderr), warned.stderr
    # The checkout's own install is compiled where that can be done, so this compares the two as well.
    assert records(tmp_path / "a", PYTHONHASHSEED="1") == records(tmp_path / "b", command, PYTHONHASHSEED="2")
    if python is None:
        pytest.skip("a second version of Python, on PATH or named by $OTHER_PYTHON, would have been compared too")
