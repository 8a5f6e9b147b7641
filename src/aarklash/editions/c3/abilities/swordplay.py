"""Abilities that change combat dice, attacks and parries."""

from typing import Any

from aarklash.editions.common.conditions import All, InMelee, Is, Not, Other
from aarklash.editions.common.define import active, mark, passive
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.pieces import Adds, Ends, Makes, Modifier, Sets, X
from aarklash.editions.skirmish.conditions import Charged, Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import MayAdopt, Script
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.exchanges import NO_RIPOSTE, Parry, riposte
from aarklash.editions.skirmish.rules.pieces import Bonus, Styled, SureUpToValue, Turns, WantsMargin
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.swordplay import (
    LOPSIDED,
    MAY_GO_INTO_FURY,
    SEQUENCE_DICE,
    SWAPS,
    OffersStrike,
    buy_dice,
    feint,
    may_strike_back,
)
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_LAYS_OPEN = Not(Other(Is(NO_RIPOSTE)))
_PLAIN_PARRY, _COUNTERING = All((Styled(""), _LAYS_OPEN)), Styled("counter-attack")
_AMBIDEXTROUS_MARGIN = 2


class _OffersCounterAttack(Modifier, frozen=True):
    def hooks(self) -> tuple[str, ...]:
        return (Hook.PARRIES,)

    def modify(self, table: Table, bearer: int, borne: Borne, value: Any) -> Any:
        # X is 1 for a fighter who both has it by right and prints it.
        return (*value, Parry(borne.effect, 2 - int(borne.x)))


def _master_strike(table: Table, bearer: int) -> tuple[int, int]:
    return 2, min(table.value(bearer, Stat.ATT), table.printed(bearer, Stat.ATT))


def _strike_back(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    if about.other is not None:
        riposte(table, bearer, about.other, borne.effect)
    yield from ()
    return True


def _strike_back_if_well_parried(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    return about.figure >= _AMBIDEXTROUS_MARGIN and (yield from _strike_back(table, bearer, borne, about))


def _may_strike_back(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    return (yield from may_strike_back(table, bearer, about)) and (yield from _strike_back(table, bearer, borne, about))


def _buy_dice(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    most = min(int(borne.x), table.value(bearer, Stat.ATT) // 2, table.value(bearer, Stat.DEF) // 2)
    return buy_dice(table, bearer, most)


def _is_outmatched(table: Table, bearer: int, about: About) -> bool:
    if table.state.combat is None:
        return False
    me = table[bearer]
    friends, foes = table.fighting(me.seat), table.fighting(1 - me.seat)
    dearer = any(table[foe].profile.cost > me.profile.cost for foe in foes)
    return bearer in friends and (len(foes) > 1 or (len(friends) == 1 and dearer))


MASTER_STRIKE = active(
    N_("Master strike/X"),
    N_("May spend two attack dice on one attack, whose STR gains his ATT (no more than is printed) and X."),
    OffersStrike(_master_strike),
    default_x=0,
)
EFFECTS = (
    active(
        N_("Additional limb"),
        N_("Before Initiative, may swap his ATT and DEF for that combat."),
        MayAdopt(Hook.BEFORE_COMBAT, "swapped-att-and-def", Until.COMBAT, when=LOPSIDED),
    ),
    mark(
        N_("Swapped ATT and DEF"),
        N_("In this combat, his printed ATT and DEF change places."),
        *SWAPS,
    ),
    passive(
        N_("Ambidextrous"),
        N_(
            "A plain parry that beats the attack by 2 earns an attack at once. If the attack fails by itself, he may "
            "trade the parry's dice for one."
        ),
        WantsMargin(_AMBIDEXTROUS_MARGIN, on=(Stat.DEF,), when=_PLAIN_PARRY),
        Script(Hook.PARRIED, _strike_back_if_well_parried, when=_PLAIN_PARRY),
        Script(Hook.ATTACKER_FAILED, _may_strike_back, when=_PLAIN_PARRY),
    ),
    passive(
        N_("Born killer"),
        N_("One more combat die. Passes any Courage test that is no harder than the COU he uses."),
        Adds(Hook.COMBAT_DICE, 1),
        SureUpToValue(on=(Stat.COU,)),
    ),
    passive(
        N_("Charging strength/X"),
        N_("From his charge to the end of the round, his STR is X before any modifier."),
        Sets(VALUE[Stat.STR], X(), when=Charged()),
    ),
    active(
        N_("Counter-attack"),
        N_(
            "May make a parry 2 harder (1 if he has this by right and also prints it) to earn an attack at once if "
            "it succeeds or the attack fails by itself."
        ),
        _OffersCounterAttack(when=_LAYS_OPEN),
        Script(Hook.PARRIED, _strike_back, when=_COUNTERING),
        Script(Hook.ATTACKER_FAILED, _strike_back, when=_COUNTERING),
    ),
    passive(
        N_("Desperate"),
        N_("+1 on Initiative, Attack and Defence tests in a combat against several, or alone against a dearer enemy."),
        Bonus(1, on=(Stat.INI, Stat.ATT, Stat.DEF), when=Holds(_is_outmatched)),
    ),
    active(
        N_("Feint"),
        N_("When his blow gets through, may take an attack or a defence die from his foe instead of rolling Damage."),
        Script(Hook.STRIKING, feint, when=InMelee()),
    ),
    passive(
        N_("Fencer"),
        N_("May keep one combat die spare, to attack or defend with in any exchange."),
        Adds(Hook.SPARE_DICE, 1),
    ),
    passive(
        N_("Ferocious"),
        N_("In hand-to-hand combat, his results of Stunned are Light Wounds."),
        Turns(Harm.STUNNED, Harm.LIGHT, when=InMelee()),
    ),
    active(N_("Implacable/X"), N_("May pursue X more times in a round."), Adds(Hook.PURSUITS, X()), default_x=1),
    MASTER_STRIKE,
    active(
        N_("Sequence/X"),
        N_("When placing his dice, may buy up to X more, each for -2 ATT and -2 DEF in that combat."),
        Script(Hook.PLACING, _buy_dice),
        default_x=1,
    ),
    SEQUENCE_DICE,
    active(
        N_("War fury"),
        N_("Before Initiative, may go into a fury for the round: one more combat die, and all of them in attack."),
        MAY_GO_INTO_FURY,
    ),
    mark(
        N_("Fury"),
        N_("For the round, one more combat die, and all of them in attack."),
        Adds(Hook.COMBAT_DICE, 1),
        Makes(Hook.ALL_IN_ATTACK),
        Ends(Hook.ROUTED),
    ),
    passive(
        N_("War-horse"),
        N_("One more combat die in a round when he has not charged."),
        Adds(Hook.COMBAT_DICE, 1, when=Not(Charged())),
    ),
)
