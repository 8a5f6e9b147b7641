"""What a skirmish's table and a battle's field have in common."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, Protocol, TypeVar

from aarklash.cards.profiles import BASE_SIZE, Base, Profile
from aarklash.editions.common.hooks import About, Stat
from aarklash.geometry.shapes import Box, Pose
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.effects import Kit
from aarklash.kernel.messages import Term

T = TypeVar("T")


class Arena(Protocol):
    """A board whose fighters bear effects, and hold gems and T.F."""

    @property
    def ruleset(self) -> Ruleset: ...
    @property
    def setup(self) -> Any: ...
    def __getitem__(self, fighter: int, /) -> Any: ...
    def update(self, fighter: int, /, *, gems: tuple[int, ...] = ..., faith: int = ...) -> object: ...
    def kit(self, fighter: int, /) -> Kit: ...
    def has(self, fighter: int, effect: str, /) -> bool: ...
    def withdraw(self, fighter: int, effect: str, /) -> None: ...
    def modify(self, hook: str, fighter: int, value: T, about: About = ..., /) -> T: ...
    def value(self, fighter: int, stat: Stat, /) -> int: ...
    def plays_with(self, option: str, /) -> bool: ...
    def emit(self, event: str, /, **params: Any) -> None: ...


MOST_TRIGGER_DEPTH = 20
KEEP, REROLL = Answer("keep"), Answer("reroll")
ON_CARD: dict[Stat, Callable[[Profile], Any]] = {
    Stat.MOV: lambda card: card.mov,
    Stat.INI: lambda card: card.ini,
    Stat.ATT: lambda card: card.att,
    Stat.STR: lambda card: card.strength,
    Stat.DEF: lambda card: card.defence,
    Stat.RES: lambda card: card.res,
    Stat.AIM: lambda card: card.aim or 0,
    Stat.COU: lambda card: card.morale,
    Stat.FEAR: lambda card: card.fear or 0,
    Stat.DIS: lambda card: card.dis,
    Stat.POW: lambda card: card.pow or 0,
    Stat.FAITH: lambda card: sum(card.aspects or ()),
}


def total_of(terms: Iterable[Term]) -> int:
    total = 0
    for _, amount in terms:
        total += amount
    return total


@lru_cache(maxsize=1024)
def box_at(at: Pose, base: Base) -> Box:
    return Box(at, *BASE_SIZE[base])


def stats_on(card: Profile) -> list[Stat]:
    lacking = {Stat.AIM: card.aim is None, Stat.FEAR: card.fear is None, Stat.COU: card.fear is not None}
    lacking |= {Stat.POW: card.pow is None, Stat.FAITH: card.aspects is None}
    return [stat for stat in Stat if not lacking.get(stat)]
