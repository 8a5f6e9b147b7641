"""Finds a supported Python of another version than this one. As a script, it prints its path."""

import os
import shutil
import subprocess
import sys
from pathlib import Path


def other_python():
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    on_path = [shutil.which(f"python3.{minor}") for minor in range(20, 10, -1)]
    paths = [os.environ.get("OTHER_PYTHON"), *on_path, *sorted(pyenv.glob("versions/3.1*/bin/python"), reverse=True)]
    probe = f"import sys, ensurepip; sys.exit(not (3, 11) <= sys.version_info[:2] != {sys.version_info[:2]})"
    usable = (
        path for path in paths if path and not subprocess.run([path, "-c", probe], capture_output=True).returncode
    )
    return next(usable, None)


if __name__ == "__main__":
    print(other_python() or "missing")
