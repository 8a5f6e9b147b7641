"""Who may have anything on each hook, so that a rule need not ask every fighter in turn."""

from collections.abc import Iterable

from aarklash.kernel.effects import Kit

# By hook, the fighters in order, or None for anyone. It may name too many, never too few.
# Tables share it, so it never changes.
Heard = dict[str, tuple[int, ...] | None]


class _Everything(Heard):
    def __contains__(self, hook: object) -> bool:
        return True

    def __missing__(self, hook: str) -> None:
        return None


EVERYTHING: Heard = _Everything()


def heard_of(kits: Iterable[Kit]) -> Heard:
    heard: Heard = {}
    for fighter, kit in enumerate(kits):
        for hook in kit.hooks:
            heard[hook] = (*(heard.get(hook) or ()), fighter)
    return heard


def also(before: Heard, hooks: Iterable[str], fighter: int | None = None) -> Heard:
    """With a fighter on these hooks too, or with None anyone."""
    heard = before
    for hook in hooks if before is not EVERYTHING else ():
        if (named := before.get(hook, ())) is not None and fighter not in named:
            heard = before.copy() if heard is before else heard
            heard[hook] = None if fighter is None else tuple(sorted((*named, fighter)))
    return heard
