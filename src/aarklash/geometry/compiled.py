"""`loops.py` as machine code, where the install had a C compiler, and otherwise as it is. Both give the same games."""

from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING
from zlib import crc32

from aarklash.geometry import loops as loops

if not TYPE_CHECKING:
    # `hatch_build.py` names it after its source, so that an edit never leaves an older build in use.
    with suppress(ImportError, OSError):
        loops = import_module(f"aarklash.geometry._loops_{crc32(Path(loops.__file__).read_bytes()):08x}")
