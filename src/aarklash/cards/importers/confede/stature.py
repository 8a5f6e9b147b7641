"""Sizes and bases. The database has no base, and its `taille` is only that of a fighter's people."""

import re
from typing import NamedTuple

from aarklash.cards.profiles import Base, Profile, Rank, Size, slug
from aarklash.kernel.language import tr


class Stature(NamedTuple):
    size: Size
    base: Base
    # Empty if `taille` is believed.
    reason: str = ""


def _any_of(words: str) -> re.Pattern[str]:
    return re.compile(rf"(^|-)({words})s?(-|$)")


_RIDERS = _any_of("cavalier|cavaliere|chevaucheur|monte|montee|a-cheval|sur-destrier|razorback|centaure")
_LONG_BEASTS = _any_of("tigre|licorne")
_HUGE = _any_of("brontops|dragon|wyrm")
_LARGE = _any_of("troll|ogre|minotaure|cyclope|golem|aberration|wolfen|worg|devoreur|carnassier|elementaire|sihir")
_SMALL = _any_of("familier|follet")
_SMALL_ALLIES = _any_of("nain|gobelin|bougre")
_HUMAN = _any_of("apostat|esclave|eclipsante")
_BY_COLUMN = {
    "0": Stature(Size.SMALL, Base.INFANTRY),
    "2": Stature(Size.LARGE, Base.CREATURE),
    "3": Stature(Size.VERY_LARGE, Base.LARGE_CREATURE),
    "4": Stature(Size.VERY_LARGE, Base.LARGE_CREATURE),
}
# STR and RES that add up to this are a large Creature's.
_BULK = 16
# No knight, dwarf or goblin has this MOV on foot.
_GALLOP = 17.5


def stature(card: Profile, taille: str, *, titan: bool, enlisted: bool) -> Stature:
    """`enlisted` is for the armies that gather fighters from several peoples, and call them all Medium."""
    name = slug(card.name)
    if titan or not {"Enormous", "Colossal", "Gigantic"}.isdisjoint(card.abilities):
        return Stature(Size.VERY_LARGE, Base.LARGE_CREATURE, tr("as Titans, Enormous, Colossal or Gigantic"))
    if card.machine:
        return Stature(Size.LARGE, Base.CREATURE if card.machine.crew else Base.LARGE_CREATURE, tr("as machines"))
    if _HUGE.search(name) and card.strength + card.res >= _BULK:
        return Stature(Size.LARGE, Base.LARGE_CREATURE, tr("by their names"))
    if "War-horse" in card.abilities or _RIDERS.search(slug(" ".join((name, *card.equipment)))):
        return Stature(Size.LARGE, Base.CAVALRY, tr("as riders"))
    if card.mov >= _GALLOP and (taille == "0" or "chevalier" in name):
        return Stature(Size.LARGE, Base.CAVALRY, tr("as riders"))
    if _LONG_BEASTS.search(name):
        return Stature(Size.LARGE, Base.CAVALRY, tr("by their names"))
    if _SMALL.search(name) or (enlisted and _SMALL_ALLIES.search(name)):
        return Stature(Size.SMALL, Base.INFANTRY, tr("by their names"))
    if taille == "2":
        if _HUMAN.search(name):
            return Stature(Size.MEDIUM, Base.INFANTRY, tr("by their names"))
        if not card.fear and card.people != "wolfen":
            return Stature(Size.MEDIUM, Base.INFANTRY, tr("as followers of a Large people who have no FEAR"))
    elif _LARGE.search(name) and card.fear:
        return Stature(Size.LARGE, Base.CREATURE, tr("by their names"))
    elif card.rank is Rank.CREATURE and card.strength + card.res >= _BULK:
        return Stature(Size.LARGE, Base.CREATURE, tr("as Creatures of great STR and RES"))
    elif enlisted and card.fear and card.mov >= 15 and "Born killer" in card.abilities:
        return Stature(Size.LARGE, Base.CREATURE, tr("as Wolfen or Devourers, by their MOV, FEAR and Born killer"))
    return _BY_COLUMN.get(taille, Stature(Size.MEDIUM, Base.INFANTRY))
