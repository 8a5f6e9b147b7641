"""Abilities that single out some enemies."""

from typing import Any, cast

from msgspec.structs import replace

from aarklash.editions.common.conditions import Friend, Not
from aarklash.editions.common.define import passive
from aarklash.editions.common.enemies import NAMES_AN_ENEMY, designates, is_called
from aarklash.editions.common.hooks import About
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.pieces import Changes, Script
from aarklash.editions.ragnarok.rules.wound_table import Damage
from aarklash.editions.ragnarok.rules.wounds import heal
from aarklash.editions.ragnarok.units.measures import able
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

# What no victory can teach.
_INBORN = frozenset(
    (
        *("additional-limb", "colossal", "construct", "dreadful", "enormous", "flight", "gigantic", "hyperian"),
        *("immortal", "being-of-light", "being-of-destiny", "being-of-darkness"),
        *("immunity", "living-dead", "selenite", "war-horse"),
    )
)


def _bites_deeper(field: Field, bearer: int, borne: Borne, damage: Damage) -> Damage:
    source = f"effect.{borne.effect}"
    if source in damage.sources or not designates(cast("Any", field), borne.label, damage.target):
        return damage
    return replace(damage, rows=damage.rows + 1, sources=(*damage.sources, source))


def _triumphs(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    me, fallen = field[bearer], about.other
    if fallen is None or not (able(field, bearer) and me.profile.character and field[fallen].profile.character):
        return
    if field[fallen].seat == me.seat or not is_called(field[fallen].profile, borne.label):
        return
    field.emit("event.avenged", subject=bearer, target=fallen)
    heal(field, bearer, me.wounds)
    spoils = {
        Answer("learn", bearer, name=one.effect): replace(one, printed=False)
        for one in field.kit(fallen).held
        if one.printed and field.ruleset.effects[one.effect].kind == "ability"
        if one.effect not in _INBORN and not field.has(bearer, one.effect)
    }
    if spoils:
        answer = yield from choose(me.seat, "spoils", list(spoils), subject=bearer)
        field.bear(bearer, (*field[bearer].effects, spoils[answer]))
        field.emit("event.gains", subject=bearer, name=answer.name)


EFFECTS = (
    passive(
        N_("Bane/X"),
        N_("His Damage Rolls are read one row lower against X: a name, a people, an ability, a rank or a status."),
        Changes(Hook.DAMAGE_DEALT, _bites_deeper, when=Not(Friend())),
        **NAMES_AN_ENEMY,
    ),
    passive(
        N_("Personal enemy/X"),
        N_("If he kills the Character X, all his Wounds heal, and he gains one of X's abilities that is not inborn."),
        Script(Hook.KILLS, _triumphs),
        **NAMES_AN_ENEMY,
    ),
)
