"""run.py, with pip and venv stood in for."""

import pytest

import run


@pytest.fixture
def calls(tmp_path, monkeypatch):
    """What the launcher asks for in an empty clone: a venv, or an install and whether it may compile."""
    made, scripts = [], tmp_path / ".venv/bin"
    for name, value in {"ROOT": tmp_path, "ENVIRONMENT": scripts.parent, "BIN": scripts}.items():
        monkeypatch.setattr(run, name, value)
    monkeypatch.setattr(run, "PYTHON", str(scripts / "python"))
    monkeypatch.delenv("AARKLASH_COMPILE", raising=False)
    (tmp_path / "pyproject.toml").touch()

    def create(*_, **__):
        made.append("venv")
        scripts.mkdir(parents=True, exist_ok=True)
        for name in ("python", "pip"):
            (scripts / name).touch()

    monkeypatch.setattr(run.venv, "create", create)
    monkeypatch.setattr(
        run.subprocess, "call", lambda words, env=(), **_: made.append((words[-1], "AARKLASH_COMPILE" not in env))
    )
    return made


@pytest.mark.parametrize(
    ("extras", "installs"),
    [(["", "", "dev", "dev", ""], [(".", True), (".[dev]", False)]), (["dev", ""], [(".[dev]", True)])],
)
def test_it_compiles_once_and_again_when_the_loops_change(calls, tmp_path, extras, installs):
    for extra in extras:
        run.install(extra)
    assert calls == ["venv", *installs]
    (tmp_path / "src/loops").mkdir(parents=True)
    (tmp_path / "src/loops/new.py").write_bytes(b"pass")
    run.install("dev")
    assert calls == ["venv", *installs, (".[dev]", True)]


def test_a_venv_without_pip_is_given_one(calls):
    run.BIN.mkdir(parents=True)
    (run.BIN / "python").touch()
    run.install("")
    assert calls == [("ensurepip", True), (".", True)]


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("", "serve"),
        ("--port 0", "serve --port 0"),
        ("--version", "--version"),
        ("--lang fr", "--lang fr serve"),
        ("--lang=fr army list", "--lang=fr army list"),
    ],
)
def test_it_serves_unless_it_is_given_a_command(given, meant):
    assert run.with_a_command(given.split()) == meant.split()
