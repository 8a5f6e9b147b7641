"""What installed Python packages add through entry points. Unlike a pack, that is code, which the user trusts."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

EFFECTS, BOTS = "aarklash.effects", "aarklash.bots"


def _declared(group: str) -> bool:
    """A quick look, since importing `importlib.metadata` and asking it would slow every command."""
    for folder in sys.path:
        with suppress(OSError):
            for name in os.listdir(folder or "."):  # noqa: PTH208
                if name.endswith((".dist-info", ".egg-info")):
                    with suppress(OSError):
                        if group.encode() in Path(folder, name, "entry_points.txt").read_bytes():
                            return True
    return False


def plugged(group: str, name: str | None = None) -> Iterator[tuple[str, Any]]:
    """Each entry point's name and object, in one order everywhere. One that fails is reported and left out."""
    if not _declared(group):
        return
    from importlib.metadata import entry_points

    for point in sorted(entry_points(group=group), key=lambda point: (point.name, point.value)):
        if name in (None, point.name):
            try:
                found = point.load()
            except Exception as error:
                logging.getLogger("aarklash").warning(
                    "%s = %s, in %s, is left out: %r", point.name, point.value, group, error
                )
            else:
                yield point.name, found
