"""Which Aarklash this is."""

from functools import cache
from importlib.metadata import PackageNotFoundError, version


@cache
def release() -> str:
    try:
        return version("aarklash")
    except PackageNotFoundError:  # run from its source, and not installed
        return "?"
