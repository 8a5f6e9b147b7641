"""Who may have anything on each hook, so that a rule need not ask every fighter in turn."""

from collections.abc import Iterable
from functools import lru_cache

from aarklash.kernel.effects import Kit

_ANYONE = -1
# By hook, a bit for each fighter. It may name too many, never too few. Tables share it, so it never changes.
Heard = dict[str, int]


class _Everything(Heard):
    def __contains__(self, hook: object) -> bool:
        return True

    def __missing__(self, hook: str) -> int:
        return _ANYONE


EVERYTHING: Heard = _Everything()


def heard_of(kits: Iterable[Kit]) -> Heard:
    heard: Heard = {}
    for fighter, kit in enumerate(kits):
        for hook in kit.hooks:
            heard[hook] = heard.get(hook, 0) | 1 << fighter
    return heard


def also(before: Heard, hooks: Iterable[str], fighter: int | None = None) -> Heard:
    """With a fighter on these hooks too, or with None anyone."""
    heard, bits = before, _ANYONE if fighter is None else 1 << fighter
    for hook in hooks if before is not EVERYTHING else ():
        if (old := before.get(hook, 0)) | bits != old:
            heard = before.copy() if heard is before else heard
            heard[hook] = old | bits
    return heard


@lru_cache(maxsize=256)
def named(bits: int, count: int) -> tuple[int, ...]:
    return tuple([fighter for fighter in range(count) if bits >> fighter & 1])
