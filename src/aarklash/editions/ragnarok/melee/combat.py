"""One combat: Initiative, and placing the dice (8.2.3.1 to 8.2.3.3, 8.3.1)."""

from typing import Any

from msgspec.structs import replace

from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.melee.frays import fray
from aarklash.editions.ragnarok.rules.dice import Opposed, readied, test_of
from aarklash.editions.ragnarok.rules.moments import moments
from aarklash.editions.ragnarok.state import Combat, Side
from aarklash.editions.ragnarok.units.measures import able, combat_dice
from aarklash.editions.ragnarok.units.states import EXTRA_DIE
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Until
from aarklash.kernel.requests import Rule

steps = Steps()
# A deed of a fighter: he has made an Attack or a Defence test.
SWUNG = "swung"
# A moment for both sides of a combat: their attack dice are spent.
AFTER_ATTACKS = "after-attacks"


def combat(field: Field) -> Combat:
    if field.state.combat is None:
        raise LookupError("no combat is under way")
    return field.state.combat


def side(field: Field, seat: int) -> Side:
    return combat(field).sides[seat]


def update_side(field: Field, seat: int, **changes: Any) -> None:
    sides = list(combat(field).sides)
    sides[seat] = replace(sides[seat], **changes)
    field.state.combat = replace(combat(field), sides=(sides[0], sides[1]))


def standing(field: Field, seat: int) -> list[int]:
    return [one for one in side(field, seat).fighters if able(field, one)]


def lead(field: Field, seat: int) -> int:
    """Whose figures a side uses. If all have fallen, one of the dead, for a last blow."""
    return (standing(field, seat) or side(field, seat).fighters)[0]


def against(field: Field, seat: int, style: str = "") -> About:
    return About(lead(field, 1 - seat), melee=True, style=style)


def unplaced(field: Field, fighter: int) -> int:
    return max(combat_dice(field, fighter) - field[fighter].spent, 0)


def wanted_later(field: Field, fighter: int) -> bool:
    """Whether he has another combat to come."""
    seat = field[fighter].seat
    return any(pair[seat] == fighter and able(field, pair[1 - seat]) for pair in fray(field).waiting)


@steps("combat.begin")
def begin(field: Field, *pairs: int) -> Rule[None]:
    sides = [Side(tuple(sorted({*pairs[seat::2]}))) for seat in (0, 1)]
    field.state.combat = Combat((sides[0], sides[1]))
    counts = [len(one.fighters) for one in sides]
    field.emit("event.combat", subject=lead(field, 0), target=lead(field, 1), count=counts[0], others=counts[1])
    for seat in (field.state.tactician, 1 - field.state.tactician):
        yield from field.trigger(Hook.BEFORE_INITIATIVE, lead(field, seat), against(field, seat))
    field.then(step("combat.initiative"))


@steps("combat.initiative")
def initiative(field: Field) -> Rule[None]:
    """A side with no die to place needs no test."""
    armed = [any(unplaced(field, one) for one in standing(field, seat)) for seat in (0, 1)]
    first = int(armed[1])
    if all(armed):
        tests = []
        for seat in (0, 1):
            who, about = lead(field, seat), against(field, seat)
            tests.append((yield from readied(field, who, test_of(field, who, Stat.INI, about=about), about)))
        first = yield Opposed((tests[0], tests[1]))
    field.state.combat = replace(combat(field), first=first)
    field.then(
        step("combat.place", 1 - first),
        step("combat.place", first),
        step("combat.attack", first),
        *moments(field, AFTER_ATTACKS, [lead(field, first), lead(field, 1 - first)]),
        step("combat.end"),
    )


def price_of_a_die(field: Field, fighters: list[int]) -> int | None:
    price: int | None = field.modify(Hook.EXTRA_DIE, fighter := fighters[0], None)
    if price is None or field.has(fighter, EXTRA_DIE) or any(SWUNG in field[one].did for one in fighters):
        return None
    return price if min(field.value(fighter, Stat.ATT), field.value(fighter, Stat.DEF)) >= price else None


def placings(field: Field, seat: int) -> list[tuple[int, int]]:
    """Each (attack, defence), with all the dice first. Only those with a combat to come may keep any back."""
    fighters = standing(field, seat)
    most = sum([unplaced(field, one) for one in fighters])
    least = most - sum([unplaced(field, one) for one in fighters if wanted_later(field, one)])
    totals = range(most, least - 1, -1) if len(fighters) == 1 else dict.fromkeys((most, least))
    if field.modify(Hook.ALL_IN_DEFENCE, lead(field, seat), False):
        return [(0, total) for total in totals]
    usual = [(attack, total - attack) for total in totals for attack in range(total, -1, -1)]
    return field.modify(Hook.PLACINGS, lead(field, seat), usual, against(field, seat)) or usual[:1]


@steps("combat.place")
def place(field: Field, seat: int) -> Rule[None]:
    fighters, who = standing(field, seat), lead(field, seat)
    options = [Answer("dice", who, values=one) for one in placings(field, seat)]
    if fighters and (price := price_of_a_die(field, fighters)) is not None:
        options.append(Answer("extra-die", who, values=(price,)))
    answer = yield from choose(seat, "dice", options, subject=who, target=lead(field, 1 - seat), count=len(fighters))
    if answer.verb == "extra-die":
        for one in fighters:
            field.gain(one, EXTRA_DIE, Until.ROUND, answer.values[0])
        field.emit("event.gains", subject=who, name=EXTRA_DIE)
        field.then(step("combat.place", seat))
        return
    attack, defence = answer.values
    hands, left = dict.fromkeys(side(field, seat).fighters, 0), attack + defence
    for one in sorted(fighters, key=lambda one: wanted_later(field, one)):
        hands[one] = min(unplaced(field, one), left)
        left -= hands[one]
    kept = sum([field[one].guard for one in fighters])
    field.update_each({one: {"spent": field[one].spent + hands[one], "guard": 0} for one in fighters})
    update_side(field, seat, hands=tuple(hands.values()), attack=attack, defence=defence + kept)
    if attack or defence or kept:
        field.emit("event.places", subject=who, attack=attack, defence=defence + kept)


@steps("combat.end")
def end(field: Field) -> None:
    """Defence dice that were not rolled are kept, first by those who have a combat to come."""
    for seat in (0, 1):
        left = side(field, seat).defence
        for one in sorted(standing(field, seat), key=lambda one: not wanted_later(field, one)):
            if kept := min(left, field[one].spent - field[one].guard):
                field.update(one, guard=field[one].guard + kept)
                left -= kept
        for one in side(field, seat).fighters:
            field.expire(one, Until.COMBAT)
    field.state.combat = None
