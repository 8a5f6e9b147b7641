"""The peoples: their paths of Alliance, their Allies, and the Elements forbidden to them (chapters 9 and 12)."""

import re

from aarklash.cards.profiles import slug

LIGHT, DESTINY, DARKNESS = "ways-of-light", "paths-of-destiny", "meanders-of-darkness"
_FOLLOWERS = {
    LIGHT: ("alahan", "akkylannie", "cynwall", "sessairs", "sphinx"),
    DESTINY: ("daikinee", "bran-o-kor", "wolfen", "tir-na-bor", "no-dan-kar", "devourers"),
    DARKNESS: ("acheron", "dirz", "akkyshan", "drune", "mid-nor", "ophidian"),
}
PATH_OF = {people: path for path, peoples in _FOLLOWERS.items() for people in peoples}
# The book knows nothing of these peoples' alliances. Their path only says which cards are open to them.
_LATER_PEOPLES = {"behemoth": DESTINY, "cadwallon": DESTINY, "eagle-concord": DESTINY, "dun-scaith": DARKNESS}
# Each pair is listed once.
_ALLIES = {
    "acheron": ("dirz", "akkyshan", "mid-nor", "ophidian", "drune"),
    "dirz": ("akkyshan", "mid-nor", "ophidian"),
    "mid-nor": ("akkyshan", "drune"),
    "alahan": ("cynwall", "akkylannie", "sphinx", "sessairs"),
    "akkylannie": ("tir-na-bor", "sessairs", "cynwall", "sphinx"),
    "cynwall": ("sphinx",),
    "daikinee": ("wolfen",),
    "bran-o-kor": ("no-dan-kar",),
    "devourers": ("bran-o-kor", "no-dan-kar", "drune"),
}
FORBIDDEN_ELEMENTS = {
    **dict.fromkeys(("cynwall", "akkylannie", "alahan", "tir-na-bor", "sphinx"), ("darkness",)),
    **dict.fromkeys(("drune", "ophidian"), ("light",)),
    **dict.fromkeys(("dirz", "mid-nor"), ("light", "air")),
    **dict.fromkeys(("sessairs", "wolfen"), ("light", "darkness")),
    "devourers": ("earth",),
    "akkyshan": ("light", "fire"),
    "daikinee": ("darkness", "fire"),
    "acheron": ("light", "water"),
    "bran-o-kor": ("light", "darkness", "air", "fire", "earth", "water"),
}
# What else cards call a people or a path.
_OTHER_NAMES = {
    "alahan": ("lion",),
    "akkylannie": ("griffin",),
    "cynwall": ("dragon", "lanever"),
    "sessairs": ("minotaur",),
    "daikinee": ("scarab",),
    "bran-o-kor": ("jackal", "orc"),
    "wolfen": ("wolf", "yllia"),
    "tir-na-bor": ("boar",),
    "no-dan-kar": ("rat", "goblin"),
    "devourers": ("hyena", "devourer", "vile-tis"),
    "acheron": ("ram",),
    "dirz": ("scorpion", "syharhalna"),
    "akkyshan": ("spider",),
    "drune": ("stag",),
    "mid-nor": ("hydra",),
    "ophidian": ("serpent",),
    LIGHT: ("light",),
    DESTINY: ("destiny",),
    DARKNESS: ("darkness",),
}


def path_for_cards(people: str) -> str:
    """The path of Alliance whose miracles and reserved cards a people may take, if any."""
    return PATH_OF.get(people) or _LATER_PEOPLES.get(people, "")


def allied(people: str, other: str) -> bool:
    return people == other or other in _ALLIES.get(people, ()) or people in _ALLIES.get(other, ())


def people_or_path(words: str) -> str:
    """The id of what a card calls "Griffins" or "the Wolfen of Yllia". Any other name is a people of its own."""
    name = slug(words)
    for key in (*PATH_OF, *_FOLLOWERS):
        if any(re.search(rf"(^|-){one}(s|es)?(-|$)", name) for one in (key, *_OTHER_NAMES.get(key, ()))):
            return key
    return name
