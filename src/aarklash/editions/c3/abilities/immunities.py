"""Abilities that spare a fighter some kind of harm."""

from collections.abc import Callable
from typing import Any, ClassVar

from msgspec.structs import replace

from aarklash.cards.profiles import slug
from aarklash.editions.skirmish.conditions import All, Condition, Friend, InMelee, Not, OtherHas
from aarklash.editions.skirmish.define import passive
from aarklash.editions.skirmish.hooks import About, Hook
from aarklash.editions.skirmish.mystic.powers import School
from aarklash.editions.skirmish.mystic.reserves import ELEMENTS, NEUTRAL
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.damage import DamageRoll, Harm
from aarklash.editions.skirmish.rules.pieces import Styled, source_of
from aarklash.editions.skirmish.rules.trials import roll_for
from aarklash.editions.skirmish.table import Table, total_of
from aarklash.kernel.effects import Borne, Grant
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

NO_FEAR, NO_POISON = Grant("immunity", label="fear"), Grant("immunity", label="toxic")

_ANY_GROUND = "encumbered-or-impassable-ground"
_SPARED: dict[str, str | Harm] = {
    **{location: location for location in DamageRoll.locations},
    "stunned": Harm.STUNNED,
    "light-wounds": Harm.LIGHT,
    "serious-wounds": Harm.SERIOUS,
    "critical-wounds": Harm.CRITICAL,
    "killed-outright": Harm.KILLED,
}
_LABELS = (
    *_SPARED,
    *ELEMENTS[:NEUTRAL],
    *("fear", "toxic", "exceptional-wounds", "master-strike", "assassin"),
    *("encumbered-ground", "impassable-ground", _ANY_GROUND),
)
_SYNONYMS = {"uncrossable": "impassable", "terrain": "ground", "abdomen": "belly", "thorax": "chest", "and": "or"}


def _key(words: str) -> str:
    plain = [_SYNONYMS.get(word, word) for word in slug(words).split("-")]
    return "".join(word.removesuffix("s") for word in plain if word not in ("the", "ground"))


_BY_KEY = {_key(label): label for label in _LABELS}


def _read(words: str) -> tuple[int, str] | None:
    label = _BY_KEY.get(_key(words))
    return None if label is None else (0, label)


def _to(labels: tuple[str, ...], hook: str, change: Callable[[Any], Any], when: Condition | None = None) -> Changes:
    """A piece that works only for an Immunity with one of these labels."""
    return Changes(
        hook, lambda table, bearer, borne, value: change(value) if borne.label in labels else value, when=when
    )


def _says_yes(hook: str, *labels: str) -> Changes:
    return _to(labels, hook, lambda value: True)


def _ignore_damage(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    if borne.label in _SPARED:
        return replace(roll, spared=(*roll.spared, (_SPARED[borne.label], source_of(borne))))
    return replace(roll, doubles_ignored=source_of(borne)) if borne.label == "exceptional-wounds" else roll


def _plain_blow(roll: DamageRoll) -> DamageRoll:
    bonus = total_of(term for term in roll.terms if term[0] == "effect.master-strike")
    return replace(roll, terms=(*roll.terms, ("effect.immunity", -bonus)))


def _two_dice(roll: DamageRoll) -> DamageRoll:
    return replace(roll, dice=2)


def _ignore_element(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    yield from ()
    return [element for element, gems in zip(ELEMENTS, about.detail.gems, strict=False) if gems] == [borne.label]


class _LastResort(Script, frozen=True):
    """After whatever spares him without a roll."""

    order: ClassVar[int] = 1


def _shrug_off(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    return roll_for(table, bearer, borne.effect, int(borne.x))


IMMUNITIES = (
    passive(
        N_("Immunity/X"),
        N_(
            "Is spared X: fear, Toxic, spells paid wholly in one Element, a location or a result of the Wound Table, "
            "doubles (Exceptional Wounds), the bonus of Master strike or Assassin, or a kind of ground."
        ),
        _says_yes(Hook.FEARLESS, "fear"),
        _says_yes("immune-to-toxic", "toxic"),
        _says_yes("ignores-slow-ground", "encumbered-ground", _ANY_GROUND),
        _says_yes("ignores-uncrossable-ground", "impassable-ground", _ANY_GROUND),
        Changes(Hook.DAMAGE_TAKEN, _ignore_damage),
        _to(("master-strike",), Hook.DAMAGE_TAKEN, _plain_blow, Styled("master-strike")),
        _to(("assassin",), Hook.DAMAGE_TAKEN, _two_dice, All((InMelee(), OtherHas("killing-blow")))),
        Script(Hook.RESISTS, _ignore_element, when=Styled(School.SPELL)),
        takes_word=True,
        several=True,
        card=_read,
    ),
    passive(
        N_("Insensitive/X"),
        N_("On a roll of X or more, an enemy's spell or miracle leaves him untouched. It still affects others."),
        _LastResort(Hook.RESISTS, _shrug_off, when=All((Not(Friend()), Not(Styled(School.WONDER))))),
    ),
)
