"""The cards and terms that the third edition has withdrawn (the appendices' revisions)."""

from collections.abc import Iterator

from aarklash.cards.extras import Extra
from aarklash.cards.profiles import Profile
from aarklash.editions.common.names import key_of

# Each in English, then as French cards are likely to name it.
_EFFECTS = (
    ("Ardent Blast", "Souffle ardent", "Explosion ardente", "Déflagration ardente"),
    ("The Lunar Gift", "Le don lunaire", "Don lunaire", "Le don de la lune"),
    ("Rift", "Faille", "La faille"),
    ("Immobilisation", "Immobilization"),
    ("Telluric Slide", "Glissement tellurique"),
    ("Transfiguration",),
    ("Impure Vengeance", "Vengeance impure"),
    ("Volcanism", "Volcanisme", "Vulcanisme"),
    ("Wound reduction", "Réduction des blessures"),
    ("Mountain shield", "Bouclier des montagnes"),
)
_TERMS = (
    ("Precision firing", "Tir de précision"),
    ("Dynamic firing", "Tir dynamique"),
    ("Counter-firing", "Contre-tir"),
    ("Prolonged incantation", "Incantation prolongée"),
    ("Rapid incantation", "Incantation rapide"),
    ("Trance", "Transe"),
)
_SETS = ("incarnation", "traveljournal", "carnetdevoyage", "carnetsdevoyage", "spellbook", "grimoire", "litan")
_FORBIDDEN = {key_of(name) for names in _EFFECTS for name in names}
_IGNORED = _FORBIDDEN | {key_of(name) for names in _TERMS for name in names}


def is_forbidden(extra: Extra) -> bool:
    """By its name, or by the `set` among its facts."""
    sets = [key_of(text) for fact, text in extra.facts if key_of(fact) == "set"]
    return key_of(extra.name) in _FORBIDDEN or any(one.startswith(_SETS) for one in sets)


def obsolete(profile: Profile) -> Iterator[str]:
    """What his card prints that is now ignored. He may still be played."""
    return (printed for printed in profile.abilities if key_of(printed) in _IGNORED)
