"""How the veteran uses magic and faith: by a rough gain in A.P., times the chance of success."""

from collections.abc import Callable
from typing import Any

from aarklash.editions.common.arena import total_of
from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.mystic.powers import Aim, Cast, School
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.mystic.incantation import against
from aarklash.editions.ragnarok.mystic.invoking import casts_at, offers
from aarklash.editions.ragnarok.mystic.mystics import Eyes, fights
from aarklash.editions.ragnarok.mystic.powers import bill_of, members_of, power_of, seat_of
from aarklash.editions.ragnarok.mystic.turns import known
from aarklash.editions.ragnarok.mystic.working import bearers
from aarklash.editions.ragnarok.state import Order, Phase
from aarklash.editions.ragnarok.units.measures import mov
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.edition import Chances
from aarklash.kernel.effects import Until

# In A.P.: a gem, and a T.F. point, which is soon renewed.
_GEM, _POINT = 0.5, 0.1
# What he takes a success to be worth when he weighs more dice.
_STAKE = 10


def chance(short: int, dice: int = 1) -> float:
    """That the best of so many dice makes up what a test is short of."""
    sixes, rest = divmod(max(short, 1) - 1, 6)
    one: float = min(6 - rest, 5) / 6 / 6**sixes
    return 1 - (1 - one) ** dice


def _in_danger(field: Field, fighter: int) -> bool:
    """In a fray, or, before the moves are made, near enough to an enemy for one to start."""
    unit = field.unit_of(fighter)
    if unit.engaged or unit.bounds is None:
        return unit.engaged
    early = field.state.phase in (Phase.RALLYING, Phase.ORDERS, Phase.FIRST_FIRING, Phase.MOVEMENT)
    return early and any(one.seat != unit.seat for one in field.around(unit.bounds, 2 * mov(field, unit.id)))


def _lasting(field: Field, cast: Cast, bearer: int) -> float:
    power, members = power_of(field, cast.power), members_of(field, bearer)
    if field.has(members[0], cast.power) or not (power.until is Until.GAME or _in_danger(field, members[0])):
        return 0.0
    gain = power.share * sum([field.cost(one) for one in members])
    friend = seat_of(field, bearer) == field[cast.caster].seat
    return gain if friend != (power.aim is Aim.ENEMY) else -gain


def worth(field: Field, cast: Cast) -> float:
    """What a success gains the caster's camp."""
    power, gain = power_of(field, cast.power), 0.0
    for outcome in power.does:
        gain += outcome.worth(field, cast, cast.target)
    for bearer in bearers(field, cast) if power.until else ():
        gain += _lasting(field, cast, bearer)
    return gain


def _profit(field: Field, cast: Cast) -> float:
    power, me, bill = power_of(field, cast.power), field[cast.caster], bill_of(field, cast)
    spell = power.school is School.SPELL
    if power.rite and not Eyes(field, me.id).reaches(cast.power, cast.target):
        return 0.0
    bonus = field.value(me.id, Stat.POW) if spell else me.faith * (1 + power.rite)
    dice = 1 + min(max(sum(me.gems) - bill.total, 0), 2) if spell else 1
    gain = worth(field, cast) * chance(total_of(against(field, cast)) - bonus, dice)
    # A council leaves the shelter of its Units, and a spell before the moves would hold back a run or a charge.
    exposure = 0.3 * field.cost(me.id) if spell and power.rite and field.troops(me.unit) else 0.0
    if not fights(field, me.id, power.school) and {Order.RUN, Order.CHARGE} & {*field.unit_of(me.id).orders}:
        return 0.0
    return gain - exposure - bill.total * (_GEM if spell else _POINT)


def _value(field: Field, answer: Answer) -> float:
    if answer.subject is None or answer.target is None or not answer.name:
        return 0.0
    mystic, name, target = answer.subject, answer.name, answer.target
    casts = [Cast(mystic, name, (target,))] if answer.verb == "initiate" else casts_at(field, mystic, name, target)
    return max([_profit(field, one) for one in casts], default=0.0)


def _best(decision: Decision, value: Callable[[Answer], float]) -> Answer:
    return max(decision.options, key=value)


def _invoke(field: Field, decision: Decision, chances: Chances) -> Answer:
    """He sacrifices nobody: a life is worth more than the gems."""
    return _best(decision, lambda answer: _value(field, answer))


def _chosen(answer: Answer) -> Cast:
    return Cast(answer.subject or 0, answer.name, (answer.target or 0,), answer.values[0])


def _intensity(field: Field, decision: Decision, chances: Chances) -> Answer:
    return _best(decision, lambda answer: _profit(field, _chosen(answer)))


def _boost(field: Field, decision: Decision, chances: Chances) -> Answer:
    return decision.options[-1]


def _more_dice(field: Field, decision: Decision, chances: Chances) -> Answer:
    """T.F. that buys a die no longer adds to it."""
    facts, bond = decision.prompt.params, decision.kind == "bond"
    stake = _STAKE * (3 if _is_rite(field, facts["name"]) else 1)

    def value(answer: Answer) -> float:
        spent, dice = answer.values
        short = facts["difficulty"] - facts["bonus"] + spent * bond
        return stake * chance(short, dice) - spent * (3 * _POINT if bond else 1.5 * _GEM)

    return _best(decision, value)


def _is_rite(field: Field, name: str) -> bool:
    return bool(getattr(field.ruleset.effects[name].card, "rite", False))


def _threat(field: Field, facts: dict[str, Any]) -> float:
    return worth(field, Cast(facts["subject"], facts["name"], (facts["target"],), facts["x"]))


def _counter(field: Field, decision: Decision, chances: Chances) -> Answer:
    facts = decision.prompt.params
    threat = _threat(field, facts)

    def value(answer: Answer) -> float:
        if answer.subject is None or answer.verb == "devote":
            return 0.0
        if answer.verb == "absorb":
            return threat - 2 * _GEM * answer.values[0]
        return threat * chance(facts["result"] - field.value(answer.subject, Stat.POW)) - 2 * _GEM

    return _best(decision, value)


def _censure(field: Field, decision: Decision, chances: Chances) -> Answer:
    facts = decision.prompt.params
    threat, short = _threat(field, facts), facts["difficulty"] - facts["bonus"]

    def value(answer: Answer) -> float:
        if answer.verb != "censure" or answer.subject is None:
            return 0.0
        points = answer.values[0]
        left = chance(short + points, facts["dice"]) if points < facts["bonus"] else 0.0
        price = 10 * _POINT if known(field, answer.subject, School.MIRACLE) else _POINT
        return threat * (chance(short, facts["dice"]) - left) - points * price

    return _best(decision, value)


def _rapid(field: Field, decision: Decision, chances: Chances) -> Answer:
    """Only a Warrior-mage about to charge has a reason: afterwards his targets may be out of sight."""
    magician = decision.prompt.params["subject"]
    eager = fights(field, magician, School.SPELL) and Order.CHARGE in field.unit_of(magician).orders
    spells = offers(field, magician, known(field, magician, School.SPELL)) if eager else ()
    return decision.options[any(_value(field, one) > 0 for one in spells)]


def _maintain(field: Field, decision: Decision, chances: Chances) -> Answer:
    keep = decision.options[-1]
    spare = sum(field[keep.subject or 0].gems) + field[keep.subject or 0].faith - keep.values[0]
    return keep if spare >= 2 else decision.options[0]


TACTICS = {
    **dict.fromkeys(("spell", "miracle", "occasion"), _invoke),
    **dict.fromkeys(("spell-x", "miracle-x"), _intensity),
    **dict.fromkeys(("mastery", "bond"), _more_dice),
    "empower": _boost,
    "counter-magic": _counter,
    "censure": _censure,
    "rapid": _rapid,
    "maintain": _maintain,
}
