"""Assassin: slipping through a fray, and the first blow after a charge."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from aarklash.editions.common.define import passive
from aarklash.editions.common.hooks import About
from aarklash.editions.ragnarok.abilities.swordplay import has_charged
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.contact import Approach
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.melee.attacks import DEVASTATING
from aarklash.editions.ragnarok.melee.combat import side
from aarklash.editions.ragnarok.melee.frays import members
from aarklash.editions.ragnarok.pieces import Amends, Script, When
from aarklash.editions.ragnarok.rules.wound_table import Damage
from aarklash.editions.ragnarok.rules.wounds import is_immune
from aarklash.editions.ragnarok.units.measures import able
from aarklash.geometry.shapes import Pose
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

STANDING_ORDERS = {"talents": ("stalk",)}
_ASSASSIN = "assassin"
# A hook: the 2 dice of his first Damage Roll.
ASSASSINS_DICE = "assassins-dice"
# No fray is wider than this.
_ANYWHERE = 100


def _free_place(field: Field, assassin: int, prey: list[int]) -> dict[int, Pose | None]:
    ways = Approach(field, [assassin], prey, _ANYWHERE, lambda obstacle: False)
    return dict(ways.places()) if ways.possible() else {}


def _traded_place(field: Field, assassin: int, prey: list[int]) -> dict[int, Pose | None]:
    me = field[assassin]
    for friend in map(field.__getitem__, field.unit(me.unit).members):
        if friend.profile.base is me.profile.base and not field.has(friend.id, _ASSASSIN) and {*friend.foes} & {*prey}:
            return {assassin: friend.pose, friend.id: me.pose}
    return {}


def _stalk(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """One answer sends as many of his group as there is room for."""
    seat, unit = field[bearer].seat, field[bearer].unit
    enemies = [one for one in members(field) if field[one].seat != seat and able(field, one)]
    groups = [group for group in field.groups(enemies) if not is_immune(field, group[0], _ASSASSIN)]
    groups.sort(key=lambda group: (not field[group[0]].independent, -field.cost(group[0])))
    ways = {
        Answer(verb, bearer, group[0]): partial(way, field, prey=group)
        for group in groups
        for verb, way in (("stalk", _free_place), ("trade-places", _traded_place))
    }
    while free := [one for one in field.fellows(bearer) if able(field, one) and not field[one].foes]:
        options = [answer for answer, way in ways.items() if way(free[0])]
        answer = yield from choose(seat, "stalk", [*options, Answer("hold", bearer)], subject=bearer, count=len(free))
        if answer not in ways:
            return
        way, moved = ways.pop(answer), 0
        while moved < len(free) and (places := way(free[moved])):
            field.place(unit, places)
            moved += 1
        field.emit("event.stalks", subject=bearer, target=answer.target, count=moved)


def _has_a_victim(field: Field, bearer: int, about: About) -> bool:
    if about.other is None or field.has(about.other, _ASSASSIN) or is_immune(field, about.other, _ASSASSIN):
        return False
    return has_charged(field, bearer, about)


def _strike_first(
    field: Field, bearer: int, borne: Borne, about: About, handfuls: tuple[Damage, ...]
) -> Rule[tuple[Damage, ...]]:
    """Each Assassin among the attackers makes one of the rolls with two dice."""
    yield from ()
    dice = max(handfuls[0].dice, field.modify(ASSASSINS_DICE, bearer, 2))
    return first_rolls(field, bearer, borne, about, handfuls, dice=dice)


def first_rolls(
    field: Field, bearer: int, borne: Borne, about: About, handfuls: tuple[Damage, ...], **changes: Any
) -> tuple[Damage, ...]:
    """Set apart and alter one Damage Roll for each attacker whom this effect has not yet served in this round."""
    attackers = side(field, field[bearer].seat).fighters if field.state.combat else ()
    if about.style == DEVASTATING or bearer not in attackers:
        attackers = (bearer,)
    (first, *rest), deed = handfuls, f"struck-first-{borne.effect}"
    fresh = [one for one in attackers if deed not in field[one].did][: first.count]
    for one in fresh:
        field.note(one, deed)
    keen = replace(first, count=len(fresh), sources=(*first.sources, f"effect.{borne.effect}"), **changes)
    return tuple(one for one in (keen, replace(first, count=first.count - len(fresh)), *rest) if one.count)


EFFECTS = (
    passive(
        N_("Assassin"),
        N_(
            "Before his fray is split, if he is free he may step into contact with any enemy in it, or trade places "
            "with a comrade. His first Damage Roll against a Unit that he has just charged is the better of two dice, "
            "except against an Assassin."
        ),
        Script(Hook.BEFORE_SPLITTING, _stalk, when=When(lambda field, me, _: field.modify(Hook.MAY_ATTACK, me, True))),
        Amends(Hook.BEFORE_DAMAGE, _strike_first, when=When(_has_a_victim)),
    ),
)
