"""Powers and stances that a card offers in its bearer's activation, outside the rules for casting and calling."""

from typing import Any, ClassVar

from msgspec.structs import replace

from aarklash.editions.c3.appendix import APPENDICES
from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.hooks import About
from aarklash.editions.common.offers import agrees
from aarklash.editions.common.pieces import Modifier, Trigger
from aarklash.editions.skirmish.conditions import FoeWithin
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.invoking import as_deed, invoke
from aarklash.editions.skirmish.mystic.targeting import casts
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.deeds import deeds
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Effect, Until
from aarklash.kernel.requests import Rule


class Wields(Modifier, frozen=True):
    """Like `Invokes`, for a power that takes no time: it goes with any move and any shot."""

    power: str

    def hooks(self) -> tuple[str, ...]:
        return (Hook.DEEDS,)

    def modify(self, table: Table, bearer: int, borne: Borne, value: Any) -> Any:
        def rule() -> Rule[object]:
            return invoke(table, list(casts(table, bearer, self.power)))

        return (*value, *(deed._replace(rule=rule, free=True) for deed in as_deed(table, bearer, self.power)))


class AfterAssault(Trigger, frozen=True):
    """Once his assault is over, he is offered his deeds of these names, or else that of this effect.

    What may follow a charge may follow a move under cover, which also leaves him no further choice of deeds.
    """

    names: tuple[str, ...] = ()
    after_a_charge: bool = True

    def hooks(self) -> tuple[str, ...]:
        return (Hook.ACTED,)

    def fire(self, table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
        if (turn := table.state.turn) is None:
            return
        moved = [one.fighter for one in turn.assaults if self.after_a_charge or not one.charge]
        if bearer not in (*moved, *turn.covering * self.after_a_charge):
            return
        names = self.names or (borne.effect,)
        while ways := {deed.answer: deed for deed in deeds(table, bearer) if deed.answer.name in names}:
            options = [Answer("decline", bearer), *ways]
            answer = yield from choose(table[bearer].seat, "occasion", options, subject=bearer, name=borne.effect)
            if answer not in ways:
                return
            yield from ways[answer].rule()


class MayAnnounce(Trigger, frozen=True):
    """As he is activated, he may take on an effect for the round. That is the default where it `pays`."""

    effect: str
    pays: Condition

    def hooks(self) -> tuple[str, ...]:
        return (Hook.ACTIVATED,)

    def fire(self, table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
        if table[bearer].pose is None:
            return
        offer, pays = Answer("adopt", bearer, name=self.effect), self.pays.holds(table, bearer, about)
        if (yield from agrees(table[bearer].seat, "adopt", offer, advised=pays, name=borne.effect)):
            table.confer(bearer, self.effect, Until.ROUND)


class FoeInReach(Condition, frozen=True):
    """An enemy is within twice the bearer's MOV."""

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return FoeWithin(2 * table.mov(bearer)).holds(table, bearer, about)


class Late(Script, frozen=True):
    """After the plain pieces of its moment, which may have settled it."""

    order: ClassVar[int] = 1


class Early(Script, frozen=True):
    order: ClassVar[int] = -1


def as_a_mode(power: Effect) -> Effect:
    """A power that comes with another card, and is neither learnt nor listed."""
    return replace(power, kind="mark", group="", listed_as="", chapter=APPENDICES)
