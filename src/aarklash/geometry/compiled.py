"""The modules of `loops`: machine code where the install had a C compiler, or else as they are. Both play alike."""

from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING
from zlib import crc32

__all__ = ["rays", "rects", "routes"]


def loops_of(package: str, beside: str, names: list[str]) -> list[ModuleType]:
    """`hatch_build.py` names a build after its source, so that an edit never leaves an older one in use."""
    try:
        source = b"".join(path.read_bytes() for path in sorted(Path(beside).parent.glob("loops/[a-z]*.py")))
        return [import_module(f"{package}._loops_{crc32(source):08x}_{name}") for name in names]
    except (ImportError, OSError):
        return [import_module(f"{package}.loops.{name}") for name in names]


if TYPE_CHECKING:
    from aarklash.geometry.loops import rays, rects, routes
else:
    rays, rects, routes = loops_of(__package__, __file__, __all__)
