"""Dorsal blades, and the fighters whose cards turn on them."""

import re
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from aarklash.cards.profiles import Profile, slug
from aarklash.editions.c3.named.dirz import DIRZ
from aarklash.editions.common.asks import Ask
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import School
from aarklash.editions.common.names import goes_by
from aarklash.editions.common.pieces import Adds, Denies, Makes, X
from aarklash.editions.skirmish.ground.gaits import IGNORES_SLOW
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.combat import PLACED
from aarklash.editions.skirmish.rules.exchanges import ATTACKS_APART, WEAPONS_OWN_STR, Strike
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_, Term
from aarklash.kernel.requests import Rule

# A hook: the dice and the STR of his dorsal blades.
BLADES = "dorsal-blades"
_DICE = "dorsal-blade-dice"
_SKORIZE = ("Skorize",)
_PRINTED = re.compile(r"dorsal-blade|lames?-dorsale")
_STRENGTH, _NUMBER = re.compile(r"(?:str|for)-?(\d{1,2})"), re.compile(r"\d+")
_HOW_MANY = Ask("dorsal-blades-dice", N_("The combat dice of the dorsal blades"), 1, most=6)
_HOW_STRONG = Ask("dorsal-blades-str", N_("The STR of the dorsal blades"), 6)


@lru_cache(maxsize=1024)
def _printed(card: Profile) -> tuple[int, int] | None:
    """The dice and STR in "Dorsal blades/2 (STR 7)" and the like, with stand-ins for what is left out."""
    words = next(filter(_PRINTED.search, map(slug, card.equipment + card.abilities)), None)
    if words is None:
        return None
    strength, dice = _STRENGTH.search(words), _NUMBER.search(_STRENGTH.sub("", words))
    return int(dice[0] if dice else _HOW_MANY.default), int(strength[1] if strength else _HOW_STRONG.default)


def _bears_blades(card: Profile) -> int | None:
    return None if _printed(card) is None else 0


def _blades(table: Table, fighter: int) -> tuple[int, int]:
    card = table[fighter].profile
    dice, strength = _printed(card) or (_HOW_MANY.default, _HOW_STRONG.default)
    given = (
        0 if goes_by(card, _SKORIZE) else replace(_HOW_MANY, default=dice).whole(table, fighter),
        replace(_HOW_STRONG, default=strength).whole(table, fighter),
    )
    return table.modify(BLADES, fighter, given)


def _bare_them(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if not (dice := _blades(table, bearer)[0]):
        return
    options = [Answer("keep-blades", bearer, values=(dice,))]
    hand = table.hand(bearer)
    if hand.defence + hand.spare:
        options.append(Answer("give-up-blades", bearer))
    if (yield from choose(table[bearer].seat, "dorsal-blades", options, subject=bearer)).values:
        table.gain(bearer, _DICE, Until.COMBAT, dice)
        table.emit("event.dorsal-blades", subject=bearer, count=dice)


def _offer(table: Table, bearer: int, borne: Borne, strikes: tuple[Strike, ...]) -> tuple[Strike, ...]:
    return (*strikes, Strike(BLADES, dice=0)) if borne.x else strikes


def _spend(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    table.gain(bearer, _DICE, Until.COMBAT, int(borne.x) - 1)
    yield from ()


def _strength(table: Table, bearer: int, borne: Borne, value: Any) -> list[Term]:
    return [(f"effect.{BLADES}", _blades(table, bearer)[1])]


def _cloaked(card: Profile) -> Profile:
    return replace(card, equipment=("Cloak of Crawling", "Dorsal blades/4 (STR 7)"))


STANDING_ORDERS = {"talents": ("dorsal-blades",)}

EFFECTS = (
    DIRZ.card(
        "equipment",
        N_("Dorsal blades"),
        N_(
            "More attack dice, which strike with the blades' own STR and make no master strike. Nothing takes them "
            "away, but he must give them up to use sustained defence. Those of a Skorize give no dice."
        ),
        Script(PLACED, _bare_them),
        by_right=_bears_blades,
        takes_word=True,
        card=lambda words: (0, ""),
        asks=(_HOW_MANY, _HOW_STRONG),
        aliases=("Lames dorsales", "Lame dorsale", "Dorsal blade"),
    ),
    mark(
        N_("Dorsal blade dice/X"),
        N_("Has X attacks left with his dorsal blades in this combat, and no sustained defence."),
        Adds(ATTACKS_APART, X()),
        Changes(Hook.STRIKES, _offer),
        Script(Hook.ATTACKING, _spend, when=Styled(BLADES)),
        Changes(WEAPONS_OWN_STR, _strength, when=Styled(BLADES)),
        Denies(Hook.MAY_SUSTAIN),
    ),
    DIRZ.innate(
        N_("The scorpion's claws"),
        N_("A Skorize warrior has Fierce and Brutish charge as if printed, and 1 more Force when he charges."),
        Adds(Hook.FORCE_CHARGING, 1),
        grants=(Grant("fierce", printed=True), Grant("brutish-charge", printed=True)),
        bearers=_SKORIZE,
        aliases=("Les Pinces du Scorpion",),
    ),
    DIRZ.artefact(
        N_("The Cloak of Crawling"),
        N_(
            "In place of her equipment, dorsal blades with 4 dice of STR 7. Encumbered ground does not slow her, and "
            "an enemy in contact does not hinder her Power tests."
        ),
        Changes(BLADES, lambda table, bearer, borne, value: (4, 7)),
        Makes(IGNORES_SLOW),
        Makes(Hook.UNHAMPERED, when=Styled(School.SPELL)),
        grants=(BLADES,),
        reprints=_cloaked,
        bearers=("Sasia",),
        aliases=("Cape de Reptation", "La Cape de Reptation"),
        cost=Ask("cloak-of-crawling-cost", N_("The cost of the Cloak of Crawling"), 25),
    ),
)
