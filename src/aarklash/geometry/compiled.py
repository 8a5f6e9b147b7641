"""The modules of `loops`: machine code where the install had a C compiler, or else as they are. Both play alike."""

from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING
from zlib import crc32

__all__ = ["rays", "rects", "routes"]


def _modules() -> list[ModuleType]:
    """`hatch_build.py` names a build after its source, so that an edit never leaves an older one in use."""
    try:
        source = b"".join((Path(__file__).parent / "loops" / f"{name}.py").read_bytes() for name in __all__)
        return [import_module(f"aarklash.geometry._loops_{crc32(source):08x}_{name}") for name in __all__]
    except (ImportError, OSError):
        return [import_module(f"aarklash.geometry.loops.{name}") for name in __all__]


if TYPE_CHECKING:
    from aarklash.geometry.loops import rays, rects, routes
else:
    rays, rects, routes = _modules()
