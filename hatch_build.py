"""Compiles the inner loops of geometry and of `champion` with mypyc, where that works. Else they are only slower.

With AARKLASH_COMPILE=0 it does not try, and the wheel suits any machine.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.machinery import EXTENSION_SUFFIXES
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

PACKAGES = (Path("aarklash", "geometry"), Path("aarklash", "editions", "skirmish", "strategy"))
SETUP = """
import os, sys
from mypyc.build import mypycify
from setuptools import setup

modules = mypycify(sys.argv[2:], opt_level="3", debug_level="0", group_name=sys.argv[1])
for module in modules if os.name != "nt" else ():
    # A fused multiply-add rounds otherwise than Python does, and a seed would give another game.
    module.extra_compile_args.append("-ffp-contract=off")
setup(name="loops", packages=[], ext_modules=modules, script_args=["build_ext", "--build-lib", "built"])
"""


def compile_loops(source, package, folder):
    """The files that were built, each with its package. `geometry/compiled.py` looks for the same names."""
    sources = {path.stem: path.read_bytes() for path in sorted((source / package).glob("loops/[a-z]*.py"))}
    prefix = f"_loops_{crc32(b''.join(sources.values())):08x}"
    folder = folder / package.name
    (folder / package).mkdir(parents=True)
    for parent in (package, *package.parents[:-1]):
        (folder / parent / "__init__.py").touch()
    copies = [package / f"{prefix}_{name}.py" for name in sources]
    for copy, text in zip(copies, sources.values(), strict=True):
        (folder / copy).write_bytes(text.replace(b".loops.", f".{prefix}_".encode()))
    command = [sys.executable, "-c", SETUP, ".".join((*package.parts, prefix)), *copies]
    done = subprocess.run(command, cwd=folder, capture_output=True)
    if done.returncode:
        cause = (done.stdout + done.stderr).decode("ascii", "ignore")[-1000:]
        print(f"Aarklash will run without its compiled loops:\n{cause}", file=sys.stderr)
        return []
    built = (folder / "built" / package).iterdir()
    return [(path, package) for path in built if path.name.endswith(tuple(EXTENSION_SUFFIXES))]


def can_compile():
    compiler = (os.environ.get("CC") or sysconfig.get_config_var("CC") or "cl").split()[0]
    wanted = os.environ.get("AARKLASH_COMPILE") != "0"
    headers = Path(sysconfig.get_path("include"), "Python.h").exists()
    return wanted and headers and sys.implementation.name == "cpython" and shutil.which(compiler) is not None


class CompileLoops(BuildHookInterface):
    def dependencies(self):
        return ["mypy==2.5.0", "setuptools>=70"] if can_compile() else []

    def initialize(self, version, build_data):
        self.scratch, source = TemporaryDirectory(), Path(self.root, "src")
        if not can_compile():
            return
        with ThreadPoolExecutor() as pool:
            builds = list(pool.map(lambda package: compile_loops(source, package, Path(self.scratch.name)), PACKAGES))
        for built, package in chain(*builds):
            if version == "editable":
                # A running server may have the old file mapped, so it is not written over. Windows will not even
                # remove it then, but one of the same name was built from the same source.
                with suppress(PermissionError):
                    (source / package / built.name).unlink(missing_ok=True)
                    shutil.copy(built, source / package)
            else:
                build_data["force_include"][str(built)] = (package / built.name).as_posix()
                build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version, build_data, artifact_path):
        self.scratch.cleanup()
