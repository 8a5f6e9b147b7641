"""What Personalities can do in combat, and the optional rules of melee (sections 10.6 and 11; guide, "Combat")."""

from typing import Any

from msgspec.structs import replace

from aarklash.cards.profiles import Base, Profile, slug
from aarklash.editions.c2.attacks import ATTACKS_OVER, BEFORE_ATTACK_ROLLS, BEFORE_DEFENCE_ROLLS
from aarklash.editions.c2.presets import FIRST_EDITION
from aarklash.editions.common.conditions import All, Has, InMelee, Not, PlaysWith
from aarklash.editions.common.define import effect, mark, passive
from aarklash.editions.common.hooks import TEST, VALUE, About, Stat
from aarklash.editions.common.mystic.powers import is_mystic
from aarklash.editions.common.offers import agrees
from aarklash.editions.common.pieces import Adds, X
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.incarnation.roles import is_personality
from aarklash.editions.skirmish.pieces import Amends, Changes, Script
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.exchanges import Parry
from aarklash.editions.skirmish.rules.pieces import DamageBonus, Styled, source_of
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.boosts import Lapses, gains_by_more
from aarklash.editions.skirmish.talents.swordplay import SEQUENCE_DICE, OffersStrike, buy_dice, earn_attack_die
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

STANDING_ORDERS = {"talents": ("rage",)}
_COUNTER_ATTACK, _HEROIC, _RAGE, _SUPPORTS = "counter-attack", "heroic", "rage", "supports"
_POLEARMS = {"lance", "halberd", "gisarme", "guisarme", "pertuisane", "partisan", "spear", "pike", "glaive", "polearm"}


def _counters_by_right(card: Profile) -> int | None:
    mystic = is_mystic(card)
    return 0 if card.prints("warrior-mage", "warrior-monk") or (is_personality(card) and not mystic) else None


def _may_counter(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if not table.hand(bearer).defence or all(one.target not in (None, bearer) for one in table.combat.swings):
        return
    if (yield from agrees(table[bearer].seat, "counter", Answer("adopt", bearer, name="countering"), advised=False)):
        table.confer(bearer, "countering", Until.COMBAT)


def _harder_parry(table: Table, bearer: int, borne: Borne, ways: Any) -> Any:
    return (*ways, Parry(_COUNTER_ATTACK, 2))


def _all_dice_left(table: Table, bearer: int) -> tuple[int, int]:
    return max(table.hand(bearer).attack, 2), 0


def _buy_dice(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    return buy_dice(table, bearer, min(table.value(bearer, Stat.ATT), table.value(bearer, Stat.DEF)) // 2)


def _may_support(table: Table, fighter: int) -> bool:
    me = table[fighter]
    armed = any(word.removesuffix("s") in _POLEARMS for one in me.profile.equipment for word in slug(one).split("-"))
    return armed and me.profile.base is Base.INFANTRY and _SUPPORTS not in me.did and not table.foes(fighter)


def _find_support(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    touching = [one.other for one in table.layout.touches(bearer) if one.contact]
    friends = [one for one in touching if table[one].seat == table[bearer].seat and _may_support(table, one)]
    if friends:
        table.note(friends[0], _SUPPORTS)
        table.gain(bearer, "supported", Until.COMBAT)
        table.emit("event.supports", subject=friends[0], target=bearer)
    yield from ()


def _may_charge_heroically(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    seat = table[bearer].seat
    if any(_HEROIC in one.did for one in table.state.fighters if one.seat == seat):
        return
    if (yield from agrees(seat, "heroic-charge", Answer("adopt", bearer, name=_HEROIC))):
        table.note(bearer, _HEROIC)
        table.confer(bearer, _HEROIC, Until.PHASE)


def _undaunted(table: Table, bearer: int, borne: Borne, test: Test) -> Test:
    return replace(test, sure=source_of(borne))


def _set_rage(table: Table, bearer: int, markers: int) -> None:
    table.lose(bearer, _RAGE)
    if markers:
        table.gain(bearer, _RAGE, x=markers)


def _grow_enraged(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if (
        about.other is not None
        and table[about.other].slain_by == bearer
        and table[about.other].seat != table[bearer].seat
    ):
        _set_rage(table, bearer, table.count(bearer, _RAGE) + 1)
        table.emit("event.rages", subject=bearer, points=table.count(bearer, _RAGE))
    yield from ()


def _spend_rage(table: Table, bearer: int, roll: str) -> Rule[int]:
    """By default they are kept for a Damage roll, where they are surest."""
    markers = table.count(bearer, _RAGE)
    options = [Answer("spend-rage", bearer, values=(spent,)) for spent in range(markers + 1)]
    options = options[::-1] if roll == "damage" else options
    spent = (yield from choose(table[bearer].seat, "rage", options, subject=bearer, points=markers, stat=roll)).values[
        0
    ]
    _set_rage(table, bearer, markers - spent)
    return spent


def _rage_in_test(table: Table, bearer: int, borne: Borne, about: About, test: Test) -> Rule[Test]:
    if test.stat not in (Stat.INI, Stat.ATT) or not gains_by_more(test):
        return test
    spent = yield from _spend_rage(table, bearer, str(test.stat))
    return replace(test, terms=(*test.terms, (source_of(borne), spent))) if spent else test


def _rage_in_blow(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if spent := (yield from _spend_rage(table, bearer, "damage")):
        table.gain(bearer, "enraged-blow", Until.COMBAT, spent)


PERSONALITY = Holds(lambda table, bearer, about: is_personality(table[bearer].profile))
# Ambidextrous earns the same dice with no penalty.
_NEEDS_TO_COUNTER = Not(Has("ambidextrous"))

EFFECTS = (
    passive(
        N_("Counter-attack"),
        N_(
            "Before the Attack rolls (first edition: after them), may make all his parries 2 harder. Each that "
            "succeeds earns an attack die. Personalities who are no mystics have it, and so do warrior-mystics."
        ),
        Script(BEFORE_ATTACK_ROLLS, _may_counter, when=All((_NEEDS_TO_COUNTER, Not(PlaysWith(FIRST_EDITION))))),
        Script(BEFORE_DEFENCE_ROLLS, _may_counter, when=All((_NEEDS_TO_COUNTER, PlaysWith(FIRST_EDITION)))),
        Script(Hook.PARRIED, earn_attack_die, when=Styled(_COUNTER_ATTACK)),
        by_right=_counters_by_right,
    ),
    mark(
        N_("Countering"),
        N_("His parries of these attacks are 2 harder, and each that succeeds earns an attack die."),
        Changes(Hook.PARRIES, _harder_parry),
        Lapses((ATTACKS_OVER,)),
    ),
    passive(
        N_("Master strike/X"),
        N_(
            "May put all the attack dice that he has left, two at least, into one Attack roll. Its Damage gains the "
            "chosen difficulty and X. Every Personality has Master strike/0."
        ),
        OffersStrike(_all_dice_left),
        default_x=0,
        aliases=("master-stroke", "coup-de-maitre"),
        by_right=lambda card: 0 if is_personality(card) else None,
    ),
    passive(
        N_("Sequence"),
        N_(
            "When placing his dice, may buy more, each for -2 ATT and -2 DEF in that combat, while neither goes "
            "below 0. Every Personality has it."
        ),
        Script(Hook.PLACING, _buy_dice),
        aliases=("multiple-attacks",),
        by_right=lambda card: 0 if is_personality(card) else None,
    ),
    SEQUENCE_DICE,
    effect(
        "option",
        "melee",
        N_("Polearms"),
        N_(
            "Once a round, a free infantryman with a polearm gives one more combat die to a friend that he touches. "
            "A lance, spear, pike, halberd, glaive, guisarme or partisan in his equipment is one."
        ),
        ready=(Script(Hook.PLACING, _find_support),),
    ),
    mark(N_("Supported"), N_("One more combat die, from a friend's polearm."), Adds(Hook.COMBAT_DICE, 1)),
    effect(
        "option",
        "melee",
        N_("Heroic charge"),
        N_("Once a round, one Personality of each camp may charge with 2.5 more MOV, and pass its Courage test."),
        ready=(Script(Hook.SETTING_OFF, _may_charge_heroically, when=All((Styled("charge"), PERSONALITY))),),
    ),
    mark(
        N_("Heroic"),
        N_("For this charge, has 2.5 more MOV and passes any Courage test."),
        Adds(VALUE[Stat.MOV], 2.5),
        Changes(TEST[Stat.COU], _undaunted),
        Lapses((Hook.CHARGED_HOME, Hook.ACTED)),
    ),
    effect(
        "option",
        "melee",
        N_("Blood rage"),
        N_(
            "A Personality gains a marker for each enemy that he kills. Before an Initiative, Attack or hand-to-hand "
            "Damage roll, he may spend any of them for +1 each."
        ),
        ready=(Script(Hook.FALLS, _grow_enraged, when=PERSONALITY),),
    ),
    mark(
        N_("Rage/X"),
        N_("X markers, each worth +1 on one Initiative, Attack or hand-to-hand Damage roll."),
        Amends(Hook.BEFORE_TEST, _rage_in_test),
        Script(Hook.STRIKING, _rage_in_blow),
    ),
    mark(
        N_("Enraged blow/X"),
        N_("+X on this Damage roll."),
        DamageBonus(X(), when=InMelee()),
        Lapses((Hook.ATTACK_OVER,)),
    ),
)
