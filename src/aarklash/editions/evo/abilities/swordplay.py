"""Abilities that change combat dice, attacks and parries."""

from typing import Any

from msgspec.structs import replace

from aarklash.cards.profiles import Profile
from aarklash.editions.common.arena import total_of
from aarklash.editions.common.conditions import All, Has, InMelee, Is, Not, OtherHas
from aarklash.editions.common.define import active, mark, passive
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.pieces import Adds, Makes, X
from aarklash.editions.evo.combat import MORE_IN_ATTACK
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes, Gains, MayAdopt, Overrides, Script
from aarklash.editions.skirmish.rules.damage import DamageRoll
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.exchanges import SUSTAINED, Strike
from aarklash.editions.skirmish.rules.pieces import Bonus, OnTests, Styled
from aarklash.editions.skirmish.rules.wounds import wound_penalty
from aarklash.editions.skirmish.table import PRINTED, Table
from aarklash.editions.skirmish.talents.boosts import Lapses
from aarklash.editions.skirmish.talents.swordplay import (
    LOPSIDED,
    SWAPS,
    OffersStrike,
    buy_dice,
    earn_attack_die,
    feint,
    may_strike_back,
)
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_MAY_ANSWER = All((Not(Styled(SUSTAINED)), Not(OtherHas("fencers-thrust"))))


def _margin(borne: Borne) -> int:
    """X is 1 for a fighter who has Counterattack twice over."""
    return 2 - int(borne.x)


class _WantsToCounter(OnTests, frozen=True):
    def modify(self, table: Table, bearer: int, borne: Borne, value: Test) -> Test:
        return replace(value, margin=_margin(borne))


def _counter(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    return about.figure >= _margin(borne) and (yield from earn_attack_die(table, bearer, borne, about))


def _trade_die(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    return (yield from may_strike_back(table, bearer, about)) and (
        yield from earn_attack_die(table, bearer, borne, about)
    )


def _counterattack_by_right(card: Profile) -> int | None:
    rights = card.character + card.prints("warrior-mage", "warrior-monk")
    return int(rights + card.prints("counterattack") > 1) if rights else None


def _thrust(table: Table, bearer: int, borne: Borne, ways: Any) -> Any:
    """The spare die is offered under its own name, and so never as a plain attack."""
    hand = table.hand(bearer)
    if not hand.spare:
        return ways
    return (*(way for way in ways if way.style or hand.attack), Strike(borne.effect, spare=True))


def _begin_thrust(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    table.gain(bearer, "fencers-thrust", Until.COMBAT)
    yield from ()


def _master_strike(table: Table, bearer: int) -> tuple[int, int]:
    return 2, table.printed(bearer, Stat.ATT)


def _unhindered(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    penalty = wound_penalty(table, bearer)
    return replace(roll, terms=tuple(term for term in roll.terms if term not in penalty))


def _buy_dice(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    left = [table.value(bearer, one) + total_of(wound_penalty(table, bearer, one)) for one in (Stat.ATT, Stat.DEF)]
    return buy_dice(table, bearer, min(int(borne.x), *left))


EFFECTS = (
    active(
        N_("Additional limb"),
        N_("After Initiative, may swap his ATT and DEF for that combat. The loser's side says so first."),
        MayAdopt(Hook.AFTER_INITIATIVE, "swapped-att-and-def", Until.COMBAT, when=LOPSIDED),
    ),
    mark(N_("Swapped ATT and DEF"), N_("In this combat, his ATT and DEF change places."), *SWAPS),
    passive(
        N_("Ambidextrous"),
        N_("Each parry earns an attack die. If the attack fails by itself, he may trade the defence die for one."),
        Script(Hook.PARRIED, earn_attack_die, when=_MAY_ANSWER),
        Script(Hook.ATTACKER_FAILED, _trade_die, when=_MAY_ANSWER),
    ),
    active(
        N_("Counterattack"),
        N_(
            "A parry that beats the attack by 2 earns an attack die, or by 1 if he has this twice over. If the attack "
            "fails by itself, he may trade the defence die for one. Every Character has it."
        ),
        _WantsToCounter(on=(Stat.DEF,), when=All((_MAY_ANSWER, Not(Has("ambidextrous"))))),
        Script(Hook.PARRIED, _counter, when=_MAY_ANSWER),
        Script(Hook.ATTACKER_FAILED, _trade_die, when=All((_MAY_ANSWER, Not(Has("ambidextrous"))))),
        by_right=_counterattack_by_right,
    ),
    active(
        N_("Feint"),
        N_("When his blow gets through, may take an attack or a defence die from his foe instead of rolling Damage."),
        Script(Hook.STRIKING, feint, when=InMelee()),
    ),
    passive(
        N_("Fencer"),
        N_(
            "May keep one combat die spare, for any exchange. Its attack gives nothing to Ambidextrous or "
            "Counterattack, and its sustained defence has no penalty."
        ),
        Adds(Hook.SPARE_DICE, 1),
        Overrides(Hook.STRIKES, _thrust),
        Script(Hook.ATTACKING, _begin_thrust, when=Styled("fencer")),
    ),
    mark(
        N_("Fencer's thrust"),
        N_("Parrying this attack earns no attack die."),
        Lapses((Hook.ATTACK_OVER,)),
        id="fencers-thrust",
    ),
    active(
        N_("Master strike/X"),
        N_(
            "May spend two attack dice on one attack, whose STR gains X and his printed ATT, and suffers no wound "
            "penalty. Every Character has Master strike/0."
        ),
        OffersStrike(_master_strike, when=Not(Has("charging-blow"))),
        Changes(Hook.DAMAGE_DEALT, _unhindered, when=Styled("master-strike")),
        default_x=0,
        by_right=lambda card: 0 if card.character else None,
    ),
    active(
        N_("Sequence/X"),
        N_(
            "Before Initiative, may buy up to X combat dice, each for -1 ATT and -1 DEF in that combat. Neither may "
            "go below 0, wounds included. Every Character has Sequence/2."
        ),
        Script(Hook.BEFORE_COMBAT, _buy_dice),
        default_x=1,
        by_right=lambda card: 2 if card.character else None,
    ),
    mark(
        N_("Sequence dice/X"),
        N_("X more combat dice in this combat, each for -1 ATT and -1 DEF as if printed."),
        Adds(Hook.COMBAT_DICE, X()),
        *(Adds(hooks[stat], X(times=-1)) for hooks in (VALUE, PRINTED) for stat in (Stat.ATT, Stat.DEF)),
    ),
    active(
        N_("War fury"),
        N_(
            "Before Initiative, may take one more attack die for that combat. For the rest of the round he places "
            "more dice in attack than in defence, and has -1 on DEF tests."
        ),
        MayAdopt(Hook.BEFORE_COMBAT, "fury", Until.COMBAT, when=Not(Is(Hook.ALL_IN_DEFENCE))),
    ),
    mark(
        N_("Fury"),
        N_("One more attack die in this combat, and he is reckless for the round."),
        Adds(Hook.ATTACK_DICE, 1),
        Gains(Hook.AFTER_INITIATIVE, "reckless", Until.ROUND),
        grants=("reckless",),
    ),
    mark(
        N_("Reckless"),
        N_("For the round, places more dice in attack than in defence, and has -1 on DEF tests."),
        Makes(MORE_IN_ATTACK),
        Bonus(-1, on=(Stat.DEF,)),
    ),
)
