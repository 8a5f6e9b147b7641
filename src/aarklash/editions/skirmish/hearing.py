"""Who may have anything on each hook, so that a rule need not ask every fighter in turn."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from aarklash.kernel.effects import Kit

_ANYONE = -1


class Heard(dict[str, int]):
    """By hook, a bit for each fighter. It may name too many, never too few. Tables share it, so it never changes."""

    @classmethod
    def of(cls, kits: Iterable[Kit]) -> "Heard":
        heard = cls()
        for fighter, kit in enumerate(kits):
            for hook in kit.hooks:
                heard[hook] = heard.get(hook, 0) | 1 << fighter
        return heard

    def also(self, hooks: Iterable[str], fighter: int | None = None) -> "Heard":
        """With a fighter on these hooks too, or with None anyone."""
        heard, bits = self, _ANYONE if fighter is None else 1 << fighter
        for hook in hooks:
            if (old := self.get(hook, 0)) | bits != old:
                heard = Heard(self) if heard is self else heard
                heard[hook] = old | bits
        return heard

    def bearers(self, hook: str, count: int) -> Sequence[int]:
        return _named(self[hook], count) if hook in self else ()


class _Everything(Heard):
    def __contains__(self, hook: object) -> bool:
        return True

    def also(self, hooks: Iterable[str], fighter: int | None = None) -> Heard:
        return self

    def bearers(self, hook: str, count: int) -> Sequence[int]:
        return range(count)


EVERYTHING = _Everything()


@lru_cache(maxsize=256)
def _named(bits: int, count: int) -> tuple[int, ...]:
    return tuple([fighter for fighter in range(count) if bits >> fighter & 1])
