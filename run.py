#!/usr/bin/env python3
"""Sets the project up in .venv, and runs it.

python run.py             open the table in a browser
python run.py test        the checkers and the tests; more arguments go to pytest
python run.py ARGUMENTS   the same as `aarklash ARGUMENTS`
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
BIN = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / ("python.exe" if os.name == "nt" else "python"))


def digest(files: "list[Path]") -> bytes:
    return hashlib.sha256(bytes(ROOT) + b"".join(path.read_bytes() for path in files)).hexdigest().encode()


def is_current(stamp: Path, files: "list[Path]") -> bool:
    return stamp.exists() and stamp.read_bytes() == digest(files)


def once(stamp: Path, files: "list[Path]", command: "list[str]", **variables: str) -> None:
    """Run an installer, unless it has already run for these files in this folder. The first is its recipe."""
    if is_current(stamp, files):
        return
    print(f"Installing what {files[0].name} asks for. That may take a minute or two...", file=sys.stderr, flush=True)
    if subprocess.call(command, cwd=ROOT, stdout=sys.stderr, env={**os.environ, **variables}):
        sys.exit("The installation failed, for the reason above. It needs to reach the package registry.")
    stamp.write_bytes(digest(files))


def install(extra: str) -> None:
    if not Path(PYTHON).exists():
        try:
            # Cleared, since what was installed for a Python that is gone is of no use.
            venv.create(ENVIRONMENT, clear=True, with_pip=True, symlinks=os.name != "nt")
        except (OSError, subprocess.CalledProcessError, SystemExit):
            shutil.rmtree(ENVIRONMENT, ignore_errors=True)
            sys.exit("Python could not make .venv. On Debian and Ubuntu, install the package python3-venv.")
    if not any(BIN.glob("pip*")):  # it was interrupted, or another tool made it
        subprocess.call([PYTHON, "-m", "ensurepip"], stdout=sys.stderr)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--editable", f".[{extra}]" if extra else "."]
    files = [ROOT / "pyproject.toml", *sorted(ROOT.glob("src/**/loops/*.py"))]
    product = ENVIRONMENT / "installed-product"
    # What an editable install compiles stays in src, so one install serves both ways of running.
    variables = {"AARKLASH_COMPILE": "0"} if is_current(product, files) else {}
    once(ENVIRONMENT / f"installed-{extra or 'product'}", files, pip, **variables)
    if extra:
        product.write_bytes(digest(files))


def test(arguments: "list[str]") -> int:
    install("dev")
    checks = {
        "Ruff": [PYTHON, "-m", "ruff", "check"],
        "Ruff's format": [PYTHON, "-m", "ruff", "format", "--check"],
        "mypy": [PYTHON, "-m", "mypy"],
        "import-linter": [str(BIN / "lint-imports")],
    }
    npm = shutil.which("npm") if shutil.which("node") else None
    if npm:
        once(ROOT / "node_modules" / ".installed", [ROOT / "package-lock.json"], [npm, "ci", "--no-audit", "--no-fund"])
        checks |= {"Biome": [npm, "exec", "--", "biome", "ci"], "tsc": [npm, "exec", "--", "tsc"]}
    checks["pytest"] = [PYTHON, "-m", "pytest", "--quiet", "--numprocesses=auto", "--dist=worksteal", *arguments]
    failed = []
    for name, command in checks.items():
        print(f"== {name}", flush=True)
        if subprocess.call(command, cwd=ROOT):
            failed.append(name)
    if not npm:
        print("Skipped, for want of Node: Biome and tsc.")
    if failed:
        print(f"Failed: {', '.join(failed)}.")
    return int(bool(failed))


def with_a_command(arguments: "list[str]") -> "list[str]":
    """Options alone are those of `serve`."""
    first = arguments[0] if arguments else ""
    if first == "--lang" or first.startswith("--lang="):
        taken = 1 if "=" in first else 2
        return [*arguments[:taken], *with_a_command(arguments[taken:])]
    serves = not first or (first.startswith("--") and first not in ("--help", "--version"))
    return ["serve", *arguments] if serves else arguments


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Aarklash needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        return test(arguments[1:])
    install("")
    command = [PYTHON, "-m", "aarklash", *with_a_command(arguments)]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Ctrl-C reaches both processes. Interrupted, this one would kill the other before it has saved.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
