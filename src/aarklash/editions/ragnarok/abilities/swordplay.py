"""Abilities that change how a fighter attacks and parries."""

from msgspec.structs import replace

from aarklash.editions.common.define import passive
from aarklash.editions.common.hooks import TEST, About, Stat
from aarklash.editions.common.pieces import Adds, Denies, Makes, Sets, X
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.melee.attacks import DEVASTATING, MASTER_BONUS, MASTER_STRIKE, Style
from aarklash.editions.ragnarok.melee.combat import side, update_side
from aarklash.editions.ragnarok.pieces import Amends, Changes, Overrides, Rolls, When, Wounds
from aarklash.editions.ragnarok.rules.dice import Test
from aarklash.editions.ragnarok.units.measures import able
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

STANDING_ORDERS = {"talents": ("feint",)}
_LESSER_MASTER_STRIKE = Style(MASTER_STRIKE.name, penalty=1, margin=5)
_FENCERS = ("effect.fencer", "effect.master-swordsman")


def has_charged(field: Field, bearer: int, about: About) -> bool:
    """Whether this is a blow at a Unit that his own has charged in this round."""
    return about.melee and about.other is not None and field[about.other].unit in field.unit_of(bearer).charged


def _counters(field: Field, bearer: int, borne: Borne, penalty: int | None) -> int:
    seasoned = field[bearer].profile.character or field.has(bearer, "warrior-mage") or field.has(bearer, "warrior-monk")
    return 1 if seasoned else 2


def _master_strikes(field: Field, bearer: int, borne: Borne, ways: tuple[Style, ...]) -> tuple[Style, ...]:
    if field[bearer].profile.character or not field.value(bearer, Stat.ATT):
        return ways
    return (*ways, _LESSER_MASTER_STRIKE)


def _outfences(field: Field, bearer: int, borne: Borne, test: Test) -> Test:
    if test.stat is not Stat.DEF or any(source in _FENCERS for source, _ in test.on_die):
        return test
    return replace(test, on_die=(*test.on_die, (f"effect.{borne.effect}", -1)))


def _rages(field: Field, bearer: int, borne: Borne, test: Test) -> Test:
    wounds = field[bearer].wounds * able(field, bearer)
    return replace(test, on_die=(*test.on_die, (f"effect.{borne.effect}", wounds))) if wounds else test


def _feints(field: Field, bearer: int, borne: Borne, about: About, hits: int) -> Rule[int]:
    """Each kind of die is asked about once at most."""
    seat, kinds = field[bearer].seat, ["attack", "defence"]
    while True:
        enemy = side(field, 1 - seat)
        dice = {"attack": enemy.attack, "defence": enemy.defence}
        options = [Answer("no-feint", bearer)]
        options += [
            Answer("feint", bearer, values=(count,), name=kind)
            for kind in kinds
            for count in range(1, min(hits, dice[kind]) + 1)
        ]
        answer = yield from choose(seat, "feint", options, subject=bearer, target=about.other, hits=hits)
        if not answer.values:
            return hits
        kinds.remove(kind := answer.name)
        hits -= (count := answer.values[0])
        update_side(field, 1 - seat, **{kind: dice[kind] - count})
        field.emit("event.feints", subject=bearer, target=about.other, name=kind, count=count)


_FENCES = (Changes(Hook.TESTED_AGAINST, _outfences), Denies(Hook.COUNTERABLE))
_CHARGED_HIM = When(has_charged)
_STEADY_MOUNT = When(lambda field, bearer, about: not field.unit_of(bearer).charged)
_TRAMPLES = When(lambda field, bearer, about: not field.unit_of(bearer).charged or about.style == DEVASTATING)

EFFECTS = (
    passive(
        N_("Ambidextrous"),
        N_("Each of his successful parries is a counter-attack, at no added difficulty."),
        Overrides(Hook.COUNTER_ATTACK, lambda field, bearer, borne, penalty: 0),
    ),
    passive(
        N_("Authority"),
        N_("His player splits his fray and orders its combats, unless an enemy in it has Authority too."),
        Makes(Hook.SPLITS_FRAYS),
    ),
    passive(
        N_("Brutal"),
        N_("A 5 counts as a 6 on Attack tests. A 1 after a re-roll is added, on Attack tests and Damage Rolls."),
        Rolls(on=(Stat.ATT,), opens=(5,), later_one_adds=True),
        Wounds(later_one_adds=True),
    ),
    passive(
        N_("Brutish charge"),
        N_("+1 on the dice of his Attack tests and Damage Rolls against a Unit that he has charged in this round."),
        Rolls(on=(Stat.ATT,), bonus=1, when=_CHARGED_HIM),
        Wounds(bonus=1, when=_CHARGED_HIM),
    ),
    passive(
        N_("Counter-attack"),
        N_("He may counter-attack, at 2 more difficulty; for a Character, a Warrior-mage or a Warrior-monk, 1 more."),
        Changes(Hook.COUNTER_ATTACK, _counters),
    ),
    passive(
        N_("Feint"),
        N_("Before the parry, each of his hits may be given up to cancel one of the enemy's attack or defence dice."),
        Amends(Hook.HITS, _feints),
    ),
    passive(
        N_("Fencer"),
        N_("Parries against him have -1 on the die, so a 2 fails. Nobody can counter-attack him."),
        *_FENCES,
    ),
    passive(
        N_("Fierce"),
        N_("Killed before he has struck, he still rolls the dice that he placed in attack."),
        Sets(Hook.DICE_LOST, 0),
    ),
    passive(
        N_("Implacable/X"),
        N_("A kill gives him a devastating attack even with no Wound to spare, up to X in a row from each attack."),
        Adds(Hook.RELENTLESS, X()),
        default_x=1,
    ),
    passive(
        N_("Master strike/X"),
        N_(
            "Adds X to the STR of his master strikes. If he is no Character, his attacks may each be one, at -1 ATT: "
            "those that beat the difficulty by 5 add it to STR."
        ),
        Changes(Hook.STYLES, _master_strikes),
        Adds(MASTER_BONUS, X()),
        default_x=0,
    ),
    passive(
        N_("Master swordsman"),
        N_(
            "Parries against him have -1 on the die, and nobody can counter-attack him. On his Attack tests a 5 counts "
            "as a 6, and a 1 after a re-roll is added."
        ),
        *_FENCES,
        Rolls(on=(Stat.ATT,), opens=(5,), later_one_adds=True),
        aliases=("Maître escrimeur",),
    ),
    passive(
        N_("Possessed"),
        N_(
            "Losses cost his side only half as many attack dice, rounded down. While he lives, each Wound gives him +1 "
            "on the dice of his Attack tests."
        ),
        Changes(Hook.DICE_LOST, lambda field, bearer, borne, lost: lost // 2),
        Changes(TEST[Stat.ATT], _rages),
    ),
    passive(
        N_("Sequence"),
        N_("He may buy one more combat die for 2 ATT and 2 DEF, as a Character does. A Character pays 1 of each."),
        Changes(Hook.EXTRA_DIE, lambda field, bearer, borne, price: 1 if field[bearer].profile.character else 2),
    ),
    passive(
        N_("War-horse"),
        N_(
            "+1 on the dice of his Attack and Defence tests, and a 1 does not fail an attack. In a round in which he "
            "has charged, it helps only his devastating attacks."
        ),
        Rolls(on=(Stat.ATT,), bonus=1, one_is_safe=True, when=_TRAMPLES),
        Rolls(on=(Stat.DEF,), bonus=1, when=_STEADY_MOUNT),
    ),
)
