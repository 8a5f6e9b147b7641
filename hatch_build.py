"""Compiles the inner loops of geometry with mypyc, where that works. Without them the product is only slower.

With AARKLASH_COMPILE=0 it does not try, and the wheel suits any machine.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from contextlib import suppress
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGE = Path("aarklash", "geometry")
SETUP = """
import os, sys
from mypyc.build import mypycify
from setuptools import setup

modules = mypycify(sys.argv[2:], opt_level="2", debug_level="0", group_name=sys.argv[1])
for module in modules if os.name != "nt" else ():
    # A fused multiply-add rounds otherwise than Python does, and a seed would give another game.
    module.extra_compile_args.append("-ffp-contract=off")
setup(name="loops", packages=[], ext_modules=modules, script_args=["build_ext", "--build-lib", "built"])
"""


def compile_loops(loops, folder):
    """The files that were built. `geometry/compiled.py` looks for the same names."""
    sources = {path.stem: path.read_bytes() for path in sorted(loops.glob("[a-z]*.py"))}
    prefix = f"_loops_{crc32(b''.join(sources.values())):08x}"
    (folder / PACKAGE).mkdir(parents=True)
    for package in (PACKAGE, PACKAGE.parent):
        (folder / package / "__init__.py").touch()
    copies = [PACKAGE / f"{prefix}_{name}.py" for name in sources]
    for copy, source in zip(copies, sources.values(), strict=True):
        (folder / copy).write_bytes(source.replace(b"geometry.loops.", f"geometry.{prefix}_".encode()))
    command = [sys.executable, "-c", SETUP, f"aarklash.geometry.{prefix}", *copies]
    done = subprocess.run(command, cwd=folder, capture_output=True)
    if done.returncode:
        cause = (done.stdout + done.stderr).decode("ascii", "ignore")[-1000:]
        print(f"Aarklash will run without its compiled loops:\n{cause}", file=sys.stderr)
        return []
    return [path for path in (folder / "built" / PACKAGE).iterdir() if path.name.endswith(tuple(EXTENSION_SUFFIXES))]


def can_compile():
    compiler = (os.environ.get("CC") or sysconfig.get_config_var("CC") or "cl").split()[0]
    wanted = os.environ.get("AARKLASH_COMPILE") != "0"
    headers = Path(sysconfig.get_path("include"), "Python.h").exists()
    return wanted and headers and sys.implementation.name == "cpython" and shutil.which(compiler) is not None


class CompileLoops(BuildHookInterface):
    def dependencies(self):
        return ["mypy==2.5.0", "setuptools>=70"] if can_compile() else []

    def initialize(self, version, build_data):
        self.scratch, package = TemporaryDirectory(), Path(self.root, "src", PACKAGE)
        if not can_compile():
            return
        for built in compile_loops(package / "loops", Path(self.scratch.name)):
            if version == "editable":
                # A running server may have the old file mapped, so it is not written over. Windows will not even
                # remove it then, but one of the same name was built from the same source.
                with suppress(PermissionError):
                    (package / built.name).unlink(missing_ok=True)
                    shutil.copy(built, package)
            else:
                build_data["force_include"][str(built)] = (PACKAGE / built.name).as_posix()
                build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version, build_data, artifact_path):
        self.scratch.cleanup()
