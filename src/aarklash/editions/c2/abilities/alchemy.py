"""Abilities for which the camp hands out dice in each round."""

from functools import partial
from math import floor

from aarklash.editions.c2.attacks import revise
from aarklash.editions.c2.mystic.divination import TAKING_RANK
from aarklash.editions.c2.presets import FIRST_EDITION
from aarklash.editions.common.conditions import Has, Not, PlaysWith
from aarklash.editions.common.define import mark, passive
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.pieces import Adds, Denies, Sets, X
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Amends, Script
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents import mutagen, venom
from aarklash.editions.skirmish.talents.boosts import before_assaults, gains_by_more, raised
from aarklash.editions.skirmish.talents.immunity import IMMUNE_TO_TOXIC
from aarklash.editions.skirmish.talents.venom import BLOW
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

STANDING_ORDERS = {"mutagen": mutagen.DECISIONS, "talents": venom.DECISIONS}
_OLDER = PlaysWith(FIRST_EDITION)
_NO_LIMIT = 99
_TESTED = {Stat.AIM: N_("Mutated AIM/X"), Stat.COU: N_("Mutated COU/X"), Stat.DIS: N_("Mutated DIS/X")}
_RAISED = N_("Raised by X.")


def _before_test(table: Table, bearer: int, borne: Borne, about: About, test: Test) -> Rule[Test]:
    # A test made with a leader's value gains nothing from his own.
    dodges_blades = any(source == "effect.mowing" for source, _ in test.against)
    if (
        not (test.stat in _TESTED or dodges_blades)
        or test.terms[0][0] != f"stat.{test.stat}"
        or not gains_by_more(test)
    ):
        return test
    yield from mutagen.offer_roll(table, bearer)
    spent = yield from mutagen.spend_points(table, bearer, borne, test.stat, for_test=True)
    return raised(test, f"mutated-{test.stat}", spent) if spent else test


def _before_assault(table: Table, bearer: int, borne: Borne, assailant: int, target: int) -> Rule[None]:
    if table[bearer].profile.fear is not None:
        yield from mutagen.offer_roll(table, bearer)
        yield from mutagen.spend_points(table, bearer, borne, Stat.FEAR)


def _before_shooting(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """Initiative sets the order of shots and spells."""
    card = table[bearer].profile
    if table.state.phase is Phase.SHOOTING and (card.weapon is not None or card.pow is not None):
        yield from mutagen.offer_roll(table, bearer)
        yield from mutagen.spend_points(table, bearer, borne, Stat.INI)


def _before_miracles(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from mutagen.offer_roll(table, bearer)
    yield from mutagen.spend_points(table, bearer, borne, Stat.DIS)


def _envenom(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """His attacks are all rolled before any lands, so the toxic one is known by its style: the mark's label."""
    yield from venom.envenom(table, bearer, borne, about)
    if about.melee and table.has(bearer, BLOW):
        style = about.style or BLOW
        revise(table, next(index for index, one in enumerate(table.combat.swings) if not one.hits), style=style)
        table.lose(bearer, BLOW)
        table.gain(bearer, BLOW, Until.ROUND, label=style)


def _take_hold(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if borne.label in ("", about.style) and borne.by is None:
        table.gain(bearer, BLOW, Until.ROUND, label=borne.label, by=about.other)
    yield from ()


def _poison(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if borne.label not in ("", about.style):
        return
    table.lose(bearer, BLOW)
    if borne.by is not None and not table[borne.by].out and not table.modify(IMMUNE_TO_TOXIC, borne.by, False):
        table.emit("event.poisons", subject=bearer, target=borne.by)
        yield from inflict(table, venom.TOXIC, borne.by, venom.potency(table, bearer), bearer)


EFFECTS = (
    passive(
        N_("Mutagenic/X"),
        N_(
            "Each round, the camp hands out a die for every full 100 A.P. of such fighters. Rolled when he likes, it "
            "gives its face plus X in points for any characteristics but POW and the Aspects. A natural or modified 1 "
            "gives none, except under First edition."
        ),
        Script(Hook.STRATEGY, partial(mutagen.hand_out_dice, rounded=floor)),
        *mutagen.MUTATIONS,
        Amends(Hook.BEFORE_TEST, _before_test),
        Script(Hook.PHASE_BEGINS, _before_shooting),
        Script(TAKING_RANK, _before_miracles),
        *before_assaults(_before_assault),
        Sets(mutagen.MOST_IN_ONE, _NO_LIMIT),
        Sets(mutagen.LEAST_POINTS, 2, when=Not(_OLDER)),
        Denies(mutagen.ONE_FAILS, when=_OLDER),
        default_x=0,
        aliases=("Mutant", "Mutagène", "Mutagen"),
    ),
    *mutagen.MUTAGEN_MARKS,
    *(mark(name, _RAISED, Adds(VALUE[stat], X())) for stat, name in _TESTED.items()),
    mark(N_("Mutated FEAR/X"), _RAISED, Adds(VALUE[Stat.FEAR], X()), Adds(VALUE[Stat.COU], X())),
    passive(
        N_("Toxic/X"),
        N_(
            "Each round, the camp hands out a die for every 100 A.P. of such fighters, or part of it. It replaces one "
            "Attack or Aim die. If that leads to a Damage roll, a second follows with STR X."
        ),
        Script(Hook.STRATEGY, venom.hand_out_dice),
    ),
    mark(
        N_("Toxic die"),
        N_("May make one attack or shot toxic this round."),
        *(Script(moment, _envenom, when=Not(Has(BLOW))) for moment in (Hook.ATTACKING, Hook.FIRING)),
    ),
    mark(
        N_("Toxic blow"),
        N_("If this attack or shot leads to a Damage roll, the poison makes a second."),
        Script(Hook.DAMAGE_ROLLED, _take_hold),
        Script(Hook.ATTACK_OVER, _poison),
    ),
)
