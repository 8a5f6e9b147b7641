"""The capacities of the mystic warriors and of the tribe of the Behemoth."""

from aarklash.cards.profiles import slug
from aarklash.editions.c3.named.bran_o_kor import ORC_PEOPLES, ORCS
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.conditions import All, Has, Not, OfPeople
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.names import goes_by
from aarklash.editions.common.pieces import Sets, X
from aarklash.editions.skirmish.conditions import AllInAttack, Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Overrides, Script
from aarklash.editions.skirmish.rules.assaults import assault_of, charged_by
from aarklash.editions.skirmish.rules.characteristics import force
from aarklash.editions.skirmish.rules.exchanges import Strike
from aarklash.editions.skirmish.rules.pieces import Bonus, Styled
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.boosts import Lapses
from aarklash.geometry.shapes import Box, pose
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_MASTER_STRIKE = "master-strike"
_OF_STONE = ("Warrior of stone", "Guerrier de pierre")
_NOT_DRY_LAND = ("water", "bridge")


def _on_dry_land(table: Table, bearer: int, about: About) -> bool:
    if table[bearer].level:
        return False
    wet = [one for one in table.setup.battlefield.scenery if one.look in _NOT_DRY_LAND or "bridge" in slug(one.name)]
    if not wet or table[bearer].pose is None:
        return True
    base = table.box(bearer)
    return all(Box(pose(one.x, one.y, one.angle), one.width, one.length).distance_to(base.x, base.y) for one in wet)


def _no_master_strike(table: Table, bearer: int, borne: Borne, ways: tuple[Strike, ...]) -> tuple[Strike, ...]:
    """A Character has one by right."""
    return tuple(way for way in ways if way.style != _MASTER_STRIKE or table[bearer].profile.character)


def _draw_on_the_land(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    table.gain(bearer, "strength-of-the-land", Until.COMBAT, 1 + AllInAttack().holds(table, bearer, about))


def _crush(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    own = table.modify(Hook.FORCE_CHARGING, bearer, force(table, bearer))
    for foe in charged_by(table, assault_of(table, bearer)):
        if table.has(foe, "charge-penalty") and own - table.modify(Hook.FORCE_CHARGED, foe, force(table, foe)) >= 2:
            table.confer(foe, "crushed-by-stone", Until.ROUND)


_DRY = Holds(_on_dry_land)

EFFECTS = (
    ORCS.innate(
        N_("The Blood of Bran-Ô-Kor"),
        N_(
            "Has Master strike/1, with +1 on its Attack test, or +2 if all his dice are in attack. He loses this in "
            "the air, in water and on a bridge."
        ),
        Script(Hook.ATTACKING, _draw_on_the_land, when=All((Styled(_MASTER_STRIKE), _DRY))),
        Overrides(Hook.STRIKES, _no_master_strike, when=Not(_DRY)),
        grants=(Grant(_MASTER_STRIKE, 1, raises=1, cap=1),),
        bearers=("Mystic warrior", "Guerrier mystique"),
        aliases=("Le Sang de Bran-Ô-Kor",),
    ),
    mark(
        N_("Strength of the land/X"),
        N_("+X on the Attack test of this Master strike."),
        Bonus(X(), on=(Stat.ATT,)),
        Lapses((Hook.ATTACK_OVER,)),
    ),
    ORCS.innate(
        N_("The Warriors of Stone"),
        N_("His basic Force is 2. His charge gives penalties of -2 to one whose Force is lower by 2 or more."),
        Sets(Hook.FORCE, 2),
        Script(Hook.CHARGED_HOME, _crush),
        bearers=_OF_STONE,
        by_right=lambda card: 0 if card.people in ORC_PEOPLES and goes_by(card, _OF_STONE) else None,
        aliases=("Les Guerriers de Pierre", "Warrior of stone"),
        lacks=N_("The book gives neither who may be one nor the cost. Any card may print it, and count it in its A.P."),
    ),
    mark(
        N_("Crushed by stone"),
        N_("His charge penalties are 1 worse."),
        Bonus(-1, on=(Stat.INI, Stat.ATT, Stat.DEF, Stat.AIM), when=Has("charge-penalty")),
    ),
    ORCS.capacity(
        N_("The Patrollers of the Behemoth"),
        N_("An orc crossbowman is a Scout, and has Precision in place of Brutal."),
        Requires(OfPeople(ORC_PEOPLES), "army.reserved"),
        grants=("scout", "precision"),
        strips=("brutal",),
        bearers=("Crossbowman", "Cross-bowman", "Arbalétrier"),
        aliases=("Patroller of the Behemoth", "Les Patrouilleurs du Béhémoth"),
        cost=4,
    ),
)
