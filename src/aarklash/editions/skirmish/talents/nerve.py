"""What the editions' abilities of courage and of fear are made of."""

from msgspec.structs import replace

from aarklash.cards.profiles import slug
from aarklash.editions.common.building.alliances import DARKNESS, PATH_OF
from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.offers import agrees
from aarklash.editions.common.pieces import AtMost
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.fear import fear_of, regain_nerve
from aarklash.editions.skirmish.rules.leadership import led_test
from aarklash.editions.skirmish.rules.pieces import Bonus, source_of
from aarklash.editions.skirmish.rules.trials import passes
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

# A moment: he gives his Rallying cry.
CRIES_OUT = "cries-out"


def stand_ground(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    test = led_test(table, bearer, Stat.DIS, [("stat.fear", about.figure)])
    if stands := (yield from passes(table, test)):
        table.emit("event.stands-ground", subject=bearer)
    return stands


def appal(table: Table, bearer: int, borne: Borne, test: Test) -> Test:
    if test.stat is not Stat.COU or test.worst:
        return test
    # The term adds nothing: it says in the log why the dice are as they are.
    return replace(test, dice=1 if test.dice > 1 else 2, worst=True, against=(*test.against, (source_of(borne), 0)))


def may_frighten(table: Table, fighter: int) -> bool:
    """By his FEAR, or by some power."""
    odd = table.listens(Hook.FEAR_CAUSED, fighter) or table.listens(Hook.DEEDS, fighter)
    return odd or fear_of(table, fighter, charging=True) is not None


def camp_of(table: Table, fighter: int) -> list[int]:
    return [one.id for one in table.state.fighters if one.seat == table[fighter].seat and not one.out]


def wants_to_cry(table: Table, bearer: int, borne: Borne, shaken: int) -> Rule[bool]:
    """He is asked only if it could be of use."""
    seat = table[bearer].seat
    menaced = not table.has(bearer, "heartened") and any(may_frighten(table, one) for one in table.standing(1 - seat))
    if not (shaken or menaced):
        return False
    offer = Answer("use", bearer, name=borne.effect)
    return (yield from agrees(seat, "rallying-cry", offer, advised=bool(shaken), routed=shaken))


def hearten(table: Table, bearer: int, hearers: list[int]) -> Rule[None]:
    table.gain(bearer, HOARSE.id)
    table.emit("event.rallying-cry", subject=bearer)
    yield from table.trigger(CRIES_OUT, bearer)
    for fighter in hearers:
        table.gain(fighter, "heartened", Until.ROUND)


def cry(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    camp = camp_of(table, bearer)
    shaken = [one for one in camp if routed(table, one)]
    if (yield from wants_to_cry(table, bearer, borne, len(shaken))):
        yield from hearten(table, bearer, camp)
        for fighter in shaken:
            yield from regain_nerve(table, fighter)


class OfDarkness(Condition, frozen=True):
    """The bearer is of a people of the Meanders of Darkness, or is one of its creatures."""

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        card = table[bearer].profile
        return (
            PATH_OF.get(card.people) == DARKNESS
            or table.has(bearer, "living-dead")
            or table.has(bearer, "being-of-darkness")
            or {"elemental", "darkness"} <= set(slug(card.name).split("-"))
        )


def dazzle(table: Table, bearer: int, borne: Borne, fear: int | None) -> int:
    return max(fear or 0, table.value(bearer, Stat.COU))


MINDLESS = (AtMost(VALUE[Stat.DIS], 0), AtMost(Hook.DIS_LENT, 0))
HOARSE = mark(N_("Hoarse"), N_("Has used his Rallying cry."), tags=("spent",))
HEARTENED = mark(N_("Heartened"), N_("+1 on Courage tests this round, from a Rallying cry."), Bonus(1, on=(Stat.COU,)))
