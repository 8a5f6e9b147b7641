"""Abilities that keep a fighter standing, or wear him down."""

from functools import partial
from math import ceil

from aarklash.editions.c2.presets import FIRST_EDITION
from aarklash.editions.c2.wound_table import DamageRoll2
from aarklash.editions.common.conditions import Friend, Not, PlaysWith
from aarklash.editions.common.define import mark, passive
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.labels import blood_brother, immunity_reader
from aarklash.editions.common.pieces import Adds, Denies
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import structure
from aarklash.editions.skirmish.pieces import Amends, Overrides, Script
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.pieces import Bonus, ReadsHigher, Styled
from aarklash.editions.skirmish.rules.trials import roll_for
from aarklash.editions.skirmish.rules.wounds import SOFTENS, wound_directly
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents import healing, immunity, reinforcement
from aarklash.editions.skirmish.talents.brothers import Bound, brothers
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Roll, Rule

_OLDER = PlaysWith(FIRST_EDITION)
_SPARED: immunity.Spared = {
    **{place: place for place in DamageRoll2.locations},
    **dict.fromkeys(("belly", "chest"), "torso"),
    "stunned": Harm.STUNNED,
}


def _discount(table: Table, bearer: int, borne: Borne, cost: int) -> int:
    return cost - ceil(cost / 4)


def _mourn(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    fallen = about.other
    if fallen is not None and (fallen in brothers(table, bearer) or bearer in brothers(table, fallen)):
        table.confer(bearer, "bereaved")
    yield from ()


def _fade(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """It stops once he is Killed Outright, even if something keeps him standing."""
    while not table[bearer].out and (yield from roll_for(table, bearer, borne.effect, int(borne.x), baneful=True)):
        before = (table[bearer].wound, table[bearer].breaches)
        yield from wound_directly(table, borne.effect, bearer, Harm.LIGHT)
        if (table[bearer].wound, table[bearer].breaches) <= before or (
            before[0] == Harm.CRITICAL and not structure(table, bearer)
        ):
            return


def _still_stunned(table: Table, bearer: int, about: About) -> bool:
    """In the translation, a Possessed fighter's Light Wound weighs as being Stunned does."""
    light = table[bearer].wound == Harm.LIGHT and not table.has(bearer, "stunned")
    return light and table.plays_with(FIRST_EDITION)


def _cheat_death(table: Table, bearer: int, borne: Borne, about: About, harm: int) -> Rule[int]:
    if harm == Harm.KILLED and (yield from roll_for(table, bearer, borne.effect, 6)):
        table.emit("event.cheats-death", subject=bearer)
        return Harm.CRITICAL
    return harm


def _reinforce(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if table.state.phase is not Phase.STRATEGIC:
        return
    rival = 1 - table[bearer].seat
    if table.plays_with(FIRST_EDITION):
        fighter, reach = (yield from _roll_twelve(table, bearer, borne)), 2 * table[bearer].profile.mov
    else:
        fighter = yield from reinforcement.roll_for_the_cheapest(table, bearer, borne, table.cost)
        reach = sum(table.terrain.size)
    if fighter is not None:
        reinforcement.refit(table, fighter)
        yield from reinforcement.come_back(table, fighter, reinforcement.bases_of(table, rival), reach)


def _roll_twelve(table: Table, fighter: int, borne: Borne) -> Rule[int | None]:
    if not table[fighter].out or table[fighter].profile.character:
        return None
    faces = yield Roll(borne.effect, table[fighter].seat, 2)
    table.emit("event.ability-roll", subject=fighter, name=borne.effect, rolls=(faces,), difficulty=12)
    return fighter if sum(faces) == 12 else None


EFFECTS = (
    blood_brother(
        N_(
            "In one army with the fighter that X names, both cost 25% less, with all that they carry. If one dies, the "
            "other has -1 on the die of all his tests."
        ),
        Bound(Overrides(Hook.COST, _discount)),
        Bound(Script(Hook.FALLS, _mourn)),
    ),
    mark(N_("Bereaved"), N_("His Blood brother is dead: -1 on the die of all his tests."), Bonus(-1, on=tuple(Stat))),
    passive(
        N_("Ephemeral/X"),
        N_(
            "At the end of each round, suffers a Light Wound on a roll of X or more, and rolls again until it is less. "
            "A machine loses a structure point. Regeneration does nothing for him."
        ),
        Script(Hook.ADVERSE_UPKEEP, _fade),
        Denies(Hook.HEALS, when=Styled(healing.REGENERATION)),
    ),
    passive(
        N_("Hard-boiled"),
        N_("Damage to him is read one row higher, but for a double or a result of Killed Outright."),
        ReadsHigher(1),
        aliases=("Tough", "Dur à cuire"),
    ),
    passive(
        N_("Immunity/X"),
        N_(
            "Is not harmed by X: fear, firing, magic, faith, spells of an Element, wounds to a location, being "
            "Stunned, Exceptional Wounds, a kind of ground, Toxic, Assassin or Master strike."
        ),
        *immunity.pieces(_SPARED),
        immunity.without("master-strike"),
        immunity.two_dice("assassin"),
        immunity.NO_SHOTS,
        Script(Hook.RESISTS, immunity.ignore_power, when=Not(Friend())),
        takes_word=True,
        several=True,
        card=immunity_reader((*_SPARED, "firing", "magic", "faith")),
    ),
    passive(
        N_("Possessed"),
        N_("His wounds hinder him one degree less. Under First edition, a Light Wound hinders him like being Stunned."),
        Adds(Hook.WOUND_PENALTY, -1, when=Not(Holds(_still_stunned))),
        aliases=("Possédé",),
    ),
    passive(
        N_("Regeneration/X"),
        N_("At the end of each round, heals one degree on a roll of X or more, or 5 with no X, until a roll fails."),
        Script(Hook.PASSIVE_UPKEEP, partial(healing.regenerate, most=Harm.CRITICAL)),
        default_x=5,
        aliases=("Regenerate",),
    ),
    passive(
        N_("Reinforcement"),
        N_(
            "As each round begins, his camp rolls for the cheapest such fighter that it has lost. On 1 or 2 he is gone "
            "for good. On 5 or 6 he returns anywhere out of contact. Under First edition, each but a Character rolls "
            "two dice, and on 12 returns within a charge of an enemy."
        ),
        Script(Hook.RETURNS, _reinforce),
        aliases=("Renfort",),
    ),
    reinforcement.GONE,
    passive(
        N_("Survival instinct"),
        N_(
            "Before each Damage roll against him, a roll of 6 cancels it. Under First edition he rolls only after a "
            "result of Killed Outright, and a 6 makes it a Critical Wound."
        ),
        Script(Hook.SAVES, healing.dodge_death, when=Not(_OLDER)),
        Amends(SOFTENS, _cheat_death, when=_OLDER),
        aliases=("Self preservation", "Instinct de survie"),
    ),
)
