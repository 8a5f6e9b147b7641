"""Whom the words of an ability such as Bane/X designate."""

from collections.abc import Callable
from functools import cache

from aarklash.cards.profiles import Profile, Rank, Role, slug
from aarklash.editions.common.arena import Arena
from aarklash.editions.common.building.alliances import PATH_OF, people_or_path
from aarklash.editions.common.mystic.powers import is_mystic

_KINDREDS = {
    "elves": ("akkyshan", "cynwall", "daikinee"),
    "dwarves": ("mid-nor", "tir-na-bor"),
    "kelts": ("drune", "sessairs"),
}
# Words that are part of a people's full name. Any other, as in "Ghouls of Acheron", makes it a kind of fighter.
_EPITHETS = {*_KINDREDS, "the", "of", "alchemists", "alliance", "limbo", "living", "dead", "vile", "tis"}
_STATUSES: dict[str, Callable[[Profile], bool]] = {
    "character": lambda card: card.character,
    "marksman": lambda card: card.aim is not None,
    "marksmen": lambda card: card.aim is not None,
    "magician": lambda card: card.pow is not None,
    "faithful": lambda card: card.aspects is not None,
    "mystic": is_mystic,
    "commander": lambda card: card.role is None and card.prints("leadership"),
    "musician": lambda card: card.role is Role.MUSICIAN,
    "standard-bearer": lambda card: card.role is Role.STANDARD_BEARER,
    "war-machine": lambda card: card.machine is not None,
}


@cache
def _singular(words: str) -> str:
    return "-".join(word.removesuffix("s") for word in slug(words).removeprefix("the-").split("-"))


_RANKS = {_singular(rank): rank for rank in Rank}


@cache
def _peoples_called(label: str) -> tuple[str, ...]:
    if kindred := _KINDREDS.get(label.removeprefix("the-")):
        return kindred
    named = people_or_path(label)
    if any(people_or_path(word) != named for word in set(label.split("-")) - _EPITHETS - set(named.split("-"))):
        return ()
    return tuple(people for people, path in PATH_OF.items() if named in (people, path))


def is_called(card: Profile, label: str) -> bool:
    return f"-{_singular(label)}-" in f"-{_singular(card.name)}-"


def designates(table: Arena, label: str, fighter: int) -> bool:
    """Words are looked for in a name only if they are no status, rank, people or ability."""
    card, key = table[fighter].profile, _singular(label)
    if key in _STATUSES:
        return _STATUSES[key](card)
    if key in _RANKS:
        return card.rank is _RANKS[key]
    if peoples := _peoples_called(label):
        return card.people in peoples
    if key == _singular(card.people):
        return True
    for effect in table.ruleset.edition_effects.values():
        if effect.kind == "ability" and key in map(_singular, (effect.id, *effect.aliases)):
            return table.has(fighter, effect.id)
    return card.prints(label) or is_called(card, label)


def read_enemy(words: str) -> tuple[int, str] | None:
    return (0, slug(words)) if any(letter.isalpha() for letter in words) else None


# The fields of an ability whose X names an enemy.
NAMES_AN_ENEMY = {"takes_word": True, "several": True, "card": read_enemy}
