"""Hit points, and the penalties for losing them ("Fighters Profiles")."""

from aarklash.cards.profiles import Size
from aarklash.editions.common.define import effect
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules import wounds
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics import prospects
from aarklash.kernel.messages import N_, Term
from aarklash.kernel.readings import Readings
from aarklash.kernel.requests import Rule

readings = Readings()
_HIT_POINTS = {Size.SMALL: 4, Size.MEDIUM: 4, Size.LARGE: 5, Size.VERY_LARGE: 5}
_WORST_PENALTY = 3
# Yes or no, starting at yes: whether being Stunned hinders him.
FEELS_STUNNED = "feels-stunned"

EFFECTS = (
    effect(
        "state",
        "",
        N_("Stunned"),
        N_("Until the end of the round, -1 on INI, ATT, STR, DEF and AIM. A wounded fighter cannot be Stunned."),
    ),
)


@readings(wounds.hit_points)
def hit_points(table: Table, fighter: int) -> int:
    return table.modify(Hook.HIT_POINTS, fighter, _HIT_POINTS[table[fighter].profile.size])


@readings(wounds.worsened)
def worsened(table: Table, fighter: int, harm: int) -> int:
    return table[fighter].wound + max(harm, 0)


@readings(wounds.worsen)
def worsen(table: Table, effect: str, fighter: int) -> Rule[None]:
    if not table[fighter].out and not wounds.is_proof(table, effect, fighter):
        table.emit("event.wounded-by", subject=fighter, name=effect, harm="1")
        yield from wounds.suffer(table, fighter, 1)


@readings(wounds.wound_penalty)
def wound_penalty(table: Table, fighter: int, stat: Stat = Stat.STR) -> list[Term]:
    lost = min(table[fighter].wound, _WORST_PENALTY)
    if lost and (penalty := table.modify(Hook.WOUND_PENALTY, fighter, lost, About(style=stat))) > 0:
        return [("source.wounds", -penalty)]
    stunned = table.has(fighter, "stunned") and table.modify(FEELS_STUNNED, fighter, True)
    return [("effect.stunned", -1)] if stunned else []


@readings(wounds.may_be_stunned)
def may_be_stunned(table: Table, fighter: int) -> bool:
    """Only one whose wounds cost him nothing, such as a Possessed fighter who has lost 1."""
    lost = min(table[fighter].wound, _WORST_PENALTY)
    return not lost or table.modify(Hook.WOUND_PENALTY, fighter, lost) <= 0


@readings(prospects.share_lost)
def share_lost(table: Table, fighter: int, wound: int) -> float:
    most = hit_points(table, fighter)
    return 1.0 if wound >= most else 0.08 * min(wound, _WORST_PENALTY) + 0.5 * wound / most
