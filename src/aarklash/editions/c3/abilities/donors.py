"""What Devotion and Martyr share: a mystic draws power from a friend, who suffers for it."""

from collections.abc import Callable

from aarklash.editions.common.hooks import About
from aarklash.editions.skirmish.conditions import Holds, within
from aarklash.editions.skirmish.pieces import Radiates
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.deeds import Does
from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.requests import Rule

_REACH, _STR_A_POINT = 10, 5
# Yes or no: whether he may draw on the other however far he is. The style is the ability.
DRAWS_FROM_AFAR = "draws-from-afar"


def _gives(table: Table, ability: str, donor: int, mystic: int) -> bool:
    if donor == mystic or table[donor].seat != table[mystic].seat:
        return False
    if not within(table, donor, mystic, _REACH) and not table.modify(
        DRAWS_FROM_AFAR, mystic, False, About(donor, style=ability)
    ):
        return False
    if f"gave-{ability}" in table[donor].did or f"drew-{ability}" in table[mystic].did:
        return False
    # One who is Killed Outright and still stands cannot be sacrificed.
    dying = any("fatal" in table.ruleset.effects[one.effect].tags for one in table.kit(donor).held)
    return not (dying or routed(table, donor) or routed(table, mystic) or table.foes(mystic))


def donates(
    ability: str,
    room: Callable[[Table, int], int],
    receive: Callable[[Table, int, int], Rule[Callable[[], None]]],
    verb: str,
) -> Radiates:
    """`room` is how much a fighter can take. `receive` gives it to him, and returns a way to give one more of it."""

    def offered(table: Table, donor: int, about: About) -> bool:
        return about.other is not None and room(table, about.other) > 0 and _gives(table, ability, donor, about.other)

    def draw(table: Table, mystic: int, borne: Borne) -> Rule[None]:
        options = [
            Answer(verb, mystic, donor, (points, _STR_A_POINT * points))
            for donor in table.standing(table[mystic].seat)
            if (held := table.kit(donor).find(ability)) and _gives(table, ability, donor, mystic)
            for points in range(1, min(int(held.x), room(table, mystic)) + 1)
        ]
        options.append(Answer("cancel", mystic))
        answer = yield from choose(table[mystic].seat, "draw-on", options, subject=mystic, name=ability)
        if answer.target is None:
            return
        donor = answer.target
        table.note(mystic, f"drew-{ability}")
        table.note(donor, f"gave-{ability}")
        table.emit("event.draws-on", subject=mystic, target=donor, name=ability)
        one_more = yield from receive(table, mystic, answer.values[0])
        yield from inflict(table, ability, donor, answer.values[1], bare=True)
        if table[donor].out and not table[mystic].out and room(table, mystic):
            one_more()

    return Radiates(Does(draw), Holds(offered))
