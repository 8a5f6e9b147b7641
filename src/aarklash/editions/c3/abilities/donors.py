"""What Devotion and Martyr share: a mystic draws power from a friend, who suffers for it."""

from collections.abc import Callable

from aarklash.editions.c3.characteristics import routed
from aarklash.editions.c3.deeds import Does
from aarklash.editions.c3.wounds import inflict
from aarklash.editions.skirmish.conditions import Holds, within
from aarklash.editions.skirmish.hooks import About
from aarklash.editions.skirmish.pieces import Radiates
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.requests import Rule

_REACH, _STR_A_POINT = 10, 5


def _gives(table: Table, donor: int, mystic: int) -> bool:
    if donor == mystic or table[donor].seat != table[mystic].seat or not within(table, donor, mystic, _REACH):
        return False
    # One who is Killed Outright and still stands would give without end.
    dying = any("fatal" in table.ruleset.effects[one.effect].tags for one in table.kit(donor).held)
    return not (dying or routed(table, donor) or routed(table, mystic) or table.foes(mystic))


def donates(room: Callable[[Table, int], int], receive: Callable[[Table, int, int], Rule[None]], verb: str) -> Radiates:
    """`room` is how much a fighter can take, and `receive` gives it to him."""

    def offered(table: Table, donor: int, about: About) -> bool:
        return about.other is not None and room(table, about.other) > 0 and _gives(table, donor, about.other)

    def draw(table: Table, mystic: int, borne: Borne) -> Rule[None]:
        options = [
            Answer(verb, mystic, donor, (points, _STR_A_POINT * points))
            for donor in table.standing(table[mystic].seat)
            if (held := table.kit(donor).find(borne.effect)) and _gives(table, donor, mystic)
            for points in range(1, min(int(held.x), room(table, mystic)) + 1)
        ]
        options.append(Answer("cancel", mystic))
        answer = yield from choose(table[mystic].seat, "draw-on", options, subject=mystic, name=borne.effect)
        if answer.target is not None:
            table.emit("event.draws-on", subject=mystic, target=answer.target, name=borne.effect)
            yield from receive(table, mystic, answer.values[0])
            yield from inflict(table, borne.effect, answer.target, answer.values[1], bare=True)

    return Radiates(Does(draw), Holds(offered))
