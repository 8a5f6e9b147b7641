"""Cards that give a choice of things to do in the activation, and the picking of their targets."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.hooks import About
from aarklash.editions.common.pieces import Modifier
from aarklash.editions.skirmish.conditions import within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_obstacle
from aarklash.editions.skirmish.rules.deeds import Deed
from aarklash.editions.skirmish.rules.spotting import eludes, may_single_out
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.trying import chance_of_a_fight
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Until
from aarklash.kernel.requests import Rule


class Mode(Modifier, frozen=True):
    """Like `Does`, under the name of the mark that describes this use of the card."""

    name: str
    rule: Callable[[Table, int], Rule[None]]
    # For bots: the A.P. that it would bring now, beyond what trying it shows.
    worth: Callable[[Table, int], float] | None = None

    def hooks(self) -> tuple[str, ...]:
        return (Hook.DEEDS,)

    def modify(self, table: Table, bearer: int, borne: Any, value: Any) -> Any:
        worth = self.worth(table, bearer) if self.worth else 0.0
        return (*value, Deed(Answer("use", bearer, name=self.name), partial(self.rule, table, bearer), True, worth))


class Targets(Condition, frozen=True):
    """Those within reach whom the bearer may pick, and of whom, as the other, `to` holds. It holds if there is any."""

    reach: float
    to: Condition

    def of(self, table: Table, bearer: int) -> list[int]:
        """Enemies come first, and then those who are likeliest to fight and dearest."""
        seat = table[bearer].seat
        found = [one for one in table.standing(1 - seat) if not table.modify(Hook.UNTARGETABLE, one, False)]
        found = [
            one
            for one in found + table.standing(seat)
            if self.to.holds(table, bearer, About(one))
            and within(table, bearer, one, self.reach)
            and not is_obstacle(table, one)
            and (one == bearer or may_single_out(table, bearer, one, "effect"))
        ]
        return sorted(
            found, key=lambda one: (table[one].seat == seat, -chance_of_a_fight(table, one), -table.cost(one))
        )

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return bool(self.of(table, bearer))


def pick_target(table: Table, bearer: int, name: str, targets: Sequence[int]) -> Rule[int | None]:
    """None means that he has thought better of it, or has not found the one he picked."""
    options = [*(Answer("aim", bearer, one, name=name) for one in targets), Answer("cancel", bearer)]
    target = (yield from choose(table[bearer].seat, "pick-for", options, subject=bearer, name=name)).target
    if target is None or (yield from eludes(table, target, bearer)):
        return None
    table.emit("event.picks-for", subject=bearer, target=target, name=name)
    return target


def put_under(table: Table, fighter: int, effect: str, x: int = 0, by: int | None = None) -> None:
    """For the round, unless he is beyond the reach of such things."""
    if table.modify(Hook.UNALTERABLE, fighter, False):
        table.emit("event.unaltered", subject=fighter, name=effect)
    else:
        table.gain(fighter, effect, Until.ROUND, x, by=by)
        table.emit("event.falls-under", subject=fighter, name=effect)


def pick_figure(table: Table, bearer: int, kind: str, figures: Sequence[int], /, **facts: Any) -> Rule[int]:
    """One of some figures. `kind` is that of the decision, and the verb of its answers."""
    options = [Answer(kind, bearer, values=(figure,)) for figure in figures]
    return int((yield from choose(table[bearer].seat, kind, options, subject=bearer, **facts)).values[0])
