"""What a skirmish's table and a battle's field have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Any, TypeVar

from msgspec.structs import replace

from aarklash.cards.profiles import BASE_SIZE, Base, Profile
from aarklash.editions.common.hooks import About, Stat
from aarklash.geometry.shapes import Box, Pose
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import Board
from aarklash.kernel.effects import Borne, Kit, Until
from aarklash.kernel.errors import Runaway
from aarklash.kernel.messages import Term
from aarklash.kernel.requests import Rule

T = TypeVar("T")
_MOST_TRIGGER_DEPTH = 20
KEEP, REROLL = Answer("keep"), Answer("reroll")
ON_CARD: dict[Stat, Callable[[Profile], Any]] = {
    Stat.MOV: attrgetter("mov"),
    Stat.INI: attrgetter("ini"),
    Stat.ATT: attrgetter("att"),
    Stat.STR: attrgetter("strength"),
    Stat.DEF: attrgetter("defence"),
    Stat.RES: attrgetter("res"),
    Stat.AIM: lambda card: card.aim or 0,
    Stat.COU: attrgetter("morale"),
    Stat.FEAR: lambda card: card.fear or 0,
    Stat.DIS: attrgetter("dis"),
    Stat.POW: lambda card: card.pow or 0,
    Stat.FAITH: lambda card: sum(card.aspects or ()),
}


class Arena(Board[Any], ABC):
    """A board whose fighters bear effects, and hold gems and T.F. In a battle, a Unit may be a bearer too."""

    # How many triggers are under way, one inside another.
    _depth: int

    @abstractmethod
    def __getitem__(self, fighter: int, /) -> Any: ...
    @abstractmethod
    def update(self, fighter: int, **changes: Any) -> None: ...
    @abstractmethod
    def kit(self, fighter: int, /) -> Kit: ...
    @abstractmethod
    def has(self, fighter: int, effect: str, /) -> bool: ...
    @abstractmethod
    def borne_by(self, bearer: int, /) -> tuple[Borne, ...]: ...
    @abstractmethod
    def bear(self, bearer: int, effects: tuple[Borne, ...], /) -> None: ...
    @abstractmethod
    def modify(self, hook: str, fighter: int, value: T, about: About = ..., /) -> T: ...
    @abstractmethod
    def value(self, fighter: int, stat: Stat, /) -> int: ...

    def plays_with(self, option: str) -> bool:
        return option in self.setup.options and option in self.ruleset.effects

    def update_camp(self, seat: int, **changes: Any) -> Any:
        """Returns the camp as it now is."""
        camps = list(self.state.camps)
        camps[seat] = replace(camps[seat], **changes)
        self.state.camps = tuple(camps)
        return camps[seat]

    def on_card(self, fighter: int, stat: Stat) -> Any:
        return ON_CARD[stat](self.state.fighters[fighter].profile)

    def gain(
        self, bearer: int, effect: str, until: Until = Until.GAME, x: int = 0, label: str = "", by: int | None = None
    ) -> None:
        """Give an effect. It replaces one of the same name and label that would end at the same time."""
        kept = []
        for one in self.borne_by(bearer):
            if one.effect != effect or one.until != until or one.label != label or one.known:
                kept.append(one)
        self.bear(bearer, (*kept, Borne(effect, x, until, False, label, by)))

    def lose(self, bearer: int, effect: str) -> None:
        self.bear(bearer, tuple([one for one in self.borne_by(bearer) if one.effect != effect or one.known]))

    def confer(self, bearer: int, effect: str, until: Until = Until.GAME, x: int = 0, by: int | None = None) -> None:
        """Like `gain`, and the log says so."""
        self.gain(bearer, effect, until, x, by=by)
        self.emit("event.gains", subject=bearer, name=effect)

    def withdraw(self, bearer: int, effect: str) -> None:
        """Like `lose`, and the log says so."""
        self.lose(bearer, effect)
        self.emit("event.loses", subject=bearer, name=effect)

    def _fire(self, piece: Any, fighter: int, borne: Borne, about: About) -> Rule[bool]:
        """Play one trigger. Effects that set each other off without end are stopped, and named."""
        self._depth += 1
        if self._depth > _MOST_TRIGGER_DEPTH:
            raise Runaway(_MOST_TRIGGER_DEPTH)
        try:
            settled = yield from piece.fire(self, fighter, borne, about)
        except Runaway as runaway:
            runaway.chain.append(self.ruleset.edition_effects[borne.effect].name)
            raise
        self._depth -= 1
        return bool(settled)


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
