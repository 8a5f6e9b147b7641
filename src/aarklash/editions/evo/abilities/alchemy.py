"""Abilities for which the camp hands out dice in each round."""

import re
from collections.abc import Callable
from math import ceil

from msgspec.structs import replace

from aarklash.cards.profiles import RANK_CATEGORY, Profile
from aarklash.editions.common.define import active, effect, mark, passive
from aarklash.editions.common.hooks import About
from aarklash.editions.common.pieces import Denies
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.damage import DamageRoll
from aarklash.editions.skirmish.rules.pieces import source_of
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents import mutagen, venom
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Roll, Rule

STANDING_ORDERS = {"mutagen": mutagen.DECISIONS, "talents": venom.DECISIONS}
_IMMORTALS = ("immortal", "being-of-light", "being-of-destiny", "being-of-darkness")


def _roll_and_hand_out(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    hundreds, able = mutagen.camps_share(table, bearer, borne.effect)
    if not (hundreds and able):
        return
    seat = table[bearer].seat
    faces = yield Roll(borne.effect, seat, ceil(hundreds))
    table.emit("event.mutagen-dice", seat=seat, rolls=(faces,))
    for face in sorted(faces, reverse=True)[: len(able)]:
        options = [Answer("bestow", target=fighter, name="mutagen-points") for fighter in able]
        mutant = able.pop(options.index((yield from choose(seat, "mutagen-die", options, face=face))))
        held = table.kit(mutant).find(borne.effect) or borne
        points = 1 if face == 1 else max(1, min(face + int(held.x), 6))
        mutagen.keep_points(table, mutant, mutagen.points_of(table, mutant) + points)
        table.emit("event.mutagen", subject=mutant, rolls=((face,),), points=points)


def _by_rank(table: Table, bearer: int, borne: Borne, most: int) -> int:
    return RANK_CATEGORY[table[bearer].profile.rank] + 2


def _has_a_dash(ability: str) -> Callable[[Profile], int | None]:
    printed = re.compile(rf"\s*{ability}\s*/\s*[-\u2013\u2212]\s*\.?", re.IGNORECASE)
    return lambda card: 0 if any(map(printed.fullmatch, card.abilities)) else None


def _resist_poison(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    poison = roll.terms[0][0] == f"effect.{venom.TOXIC}"
    return replace(roll, shifts=(*roll.shifts, (source_of(borne), -1))) if poison else roll


EFFECTS = (
    active(
        N_("Mutagenic/X"),
        N_(
            "Each round, the camp rolls a die for every 100 A.P. of such fighters, or part of it, and hands them out. "
            "Its face plus X, from 1 to 6, is his points for MOV, INI, ATT, STR, DEF or RES: up to his rank + 2 in "
            "each. A 1 stays a 1."
        ),
        Script(Hook.STRATEGY, _roll_and_hand_out),
        *mutagen.MUTATIONS,
        Changes(mutagen.MOST_IN_ONE, _by_rank),
        default_x=0,
    ),
    *mutagen.MUTAGEN_MARKS,
    mark(
        N_("No Mutagenic die"),
        N_("Has Mutagenic/-: he counts towards the camp's dice, but takes none."),
        Denies(mutagen.TAKES_MUTAGEN),
        by_right=_has_a_dash("mutagenic"),
    ),
    passive(
        N_("Toxic/X"),
        N_(
            "Each round, the camp hands out a die for every 100 A.P. of such fighters, or part of it. It is spent on "
            "an attack or a shot before the test. If that wounds, a second Damage roll follows, of STR X against RES 0."
        ),
        Script(Hook.STRATEGY, venom.hand_out_dice),
        default_x=0,
    ),
    *venom.TOXIC_MARKS,
    mark(
        N_("No Toxic die"),
        N_("Has Toxic/-: he counts towards the camp's dice, but takes none."),
        Denies(venom.TAKES_TOXIC_DIE),
        by_right=_has_a_dash(venom.TOXIC),
    ),
    effect(
        "rule",
        "wounds",
        N_("Immortal"),
        N_("An Immortal, or a Being of Light, Destiny or Darkness, reads the Damage roll of Toxic one row higher."),
        Changes(Hook.DAMAGE_TAKEN, _resist_poison),
        by_right=lambda card: 0 if card.prints(*_IMMORTALS) else None,
    ),
)
