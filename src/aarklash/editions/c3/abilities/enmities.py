"""Abilities that single out some enemies."""

from collections.abc import Callable
from functools import cache

from msgspec.structs import replace

from aarklash.cards.profiles import Profile, Rank, Role, slug
from aarklash.editions.c3.define import passive
from aarklash.editions.c3.pieces import source_of
from aarklash.editions.c3.wound_table import DamageRoll
from aarklash.editions.c3.wounds import heal, may_heal
from aarklash.editions.skirmish.conditions import Friend, Not
from aarklash.editions.skirmish.hooks import About, Hook
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

# Each people, and what else cards call it.
_PEOPLES = {
    "acheron": ("ram", "limbo of acheron", "living-dead of acheron", "meanders of darkness"),
    "akkyshan": ("spider", "akkyshan elves", "elves", "meanders of darkness"),
    "dirz": ("scorpion", "alchemists of dirz", "syharhalna", "meanders of darkness"),
    "drune": ("stag", "drune kelts", "kelts", "meanders of darkness"),
    "mid-nor": ("hydra", "dwarves of mid-nor", "dwarves", "meanders of darkness"),
    "ophidian": ("serpent", "ophidian alliance", "meanders of darkness"),
    "akkylannie": ("griffin", "griffins of akkylannie", "ways of light"),
    "alahan": ("lion", "lions of alahan", "ways of light"),
    "cynwall": ("dragon", "cynwall elves", "elves", "ways of light"),
    "sessairs": ("minotaur", "sessairs kelts", "kelts", "ways of light"),
    "sphinx": ("sphinxes", "ways of light"),
    "bran-o-kor": ("jackal", "orcs", "orcs of bran-o-kor", "paths of destiny"),
    "daikinee": ("scarab", "daikinee elves", "elves", "paths of destiny"),
    "devourers": ("hyena", "vile-tis", "devourers of vile-tis", "paths of destiny"),
    "no-dan-kar": ("rat", "goblins", "goblins of no-dan-kar", "paths of destiny"),
    "tir-na-bor": ("boar", "dwarves of tir-na-bor", "dwarves", "paths of destiny"),
    "wolfen": ("wolf", "wolfen of yllia", "paths of destiny"),
}
_STATUSES: dict[str, Callable[[Profile], bool]] = {
    "character": lambda card: card.character,
    "marksman": lambda card: card.aim is not None,
    "marksmen": lambda card: card.aim is not None,
    "magician": lambda card: card.pow is not None,
    "faithful": lambda card: card.aspects is not None,
    "mystic": lambda card: card.pow is not None or card.aspects is not None,
    "commander": lambda card: card.role is None and card.prints("leadership"),
    "musician": lambda card: card.role is Role.MUSICIAN,
    "standard-bearer": lambda card: card.role is Role.STANDARD_BEARER,
    "war-machine": lambda card: card.machine is not None,
}
# What killing a Personal enemy may teach, with its X.
_SPOILS = {"survival-instinct": 0, "fierce": 0, "implacable": 1, "authority": 0, "rallying-cry": 0}


@cache
def _singular(words: str) -> str:
    return "-".join(word.removesuffix("s") for word in slug(words).removeprefix("the-").split("-"))


_NAMES = {people: {_singular(name) for name in (people, *names)} for people, names in _PEOPLES.items()}
_RANKS = {_singular(rank): rank for rank in Rank}


def follows_darkness(card: Profile) -> bool:
    return "meanders of darkness" in _PEOPLES.get(card.people, ())


def _is_called(card: Profile, label: str) -> bool:
    return f"-{_singular(label)}-" in f"-{_singular(card.name)}-"


def _designates(table: Table, label: str, fighter: int) -> bool:
    """Words are looked for in a name only if they are no status, rank, people or ability."""
    card, key = table[fighter].profile, _singular(label)
    if key in _STATUSES:
        return _STATUSES[key](card)
    if key in _RANKS:
        return card.rank is _RANKS[key]
    if key == _singular(card.people) or key in _NAMES.get(card.people, ()):
        return True
    if any(key in names for names in _NAMES.values()):
        return False
    for effect in table.ruleset.edition_effects.values():
        if effect.kind == "ability" and key in map(_singular, (effect.id, *effect.aliases)):
            return table.has(fighter, effect.id)
    return card.prints(label) or _is_called(card, label)


def _read(words: str) -> tuple[int, str] | None:
    return (0, slug(words)) if any(letter.isalpha() for letter in words) else None


def _bite_deeper(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    shift = (source_of(borne), 1)
    if shift in roll.shifts or not _designates(table, borne.label, roll.target):
        return roll
    return replace(roll, shifts=(*roll.shifts, shift))


def _avenge(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if about.other is None:
        return
    fallen = table[about.other]
    if fallen.slain_by != bearer or not fallen.profile.character or not _is_called(fallen.profile, borne.label):
        return
    table.emit("event.avenged", subject=bearer, target=fallen.id)
    if may_heal(table, bearer):
        heal(table, bearer)
    lacking = [one for one in _SPOILS if one in table.ruleset.effects and not table.has(bearer, one)]
    if lacking:
        options = [Answer("learn", bearer, name=one) for one in lacking]
        answer = yield from choose(table[bearer].seat, "spoils", options, subject=bearer)
        table.gain(bearer, answer.name, x=_SPOILS[answer.name])
        table.emit("event.gains", subject=bearer, name=answer.name)


ENMITIES = (
    passive(
        N_("Bane/X"),
        N_("His Damage rolls are read one row lower against X: a name, a people, an ability, a rank or a status."),
        Changes(Hook.DAMAGE_DEALT, _bite_deeper, when=Not(Friend())),
        takes_word=True,
        several=True,
        card=_read,
    ),
    passive(
        N_("Personal enemy/X"),
        N_(
            "When the Character X falls to his Damage roll, he heals one degree and gains one of Fierce, Authority, "
            "Rallying cry, Implacable/1 and Survival instinct."
        ),
        Script(Hook.FALLS, _avenge),
        takes_word=True,
        several=True,
        card=_read,
    ),
)
