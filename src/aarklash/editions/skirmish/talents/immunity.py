"""What the editions' Immunity/X is made of. Its X is the label of the effect."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from aarklash.editions.common.arena import total_of
from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.hooks import About
from aarklash.editions.common.labels import ANY_GROUND
from aarklash.editions.common.mystic.powers import School
from aarklash.editions.common.mystic.reserves import ELEMENTS
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes
from aarklash.editions.skirmish.rules.damage import DamageRoll, Harm
from aarklash.editions.skirmish.rules.pieces import source_of
from aarklash.editions.skirmish.rules.wounds import BY_EFFECT
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne, Grant
from aarklash.kernel.requests import Rule

NO_FEAR, NO_POISON = Grant("immunity", label="fear"), Grant("immunity", label="toxic")
IMMUNE_TO_TOXIC = "immune-to-toxic"
# By label, the location or the result of a Damage roll that it spares him.
Spared = Mapping[str, str | Harm]


def to(labels: tuple[str, ...], hook: str, change: Callable[[Any], Any], when: Condition | None = None) -> Changes:
    """A piece that works only for an Immunity with one of these labels."""
    return Changes(
        hook, lambda table, bearer, borne, value: change(value) if borne.label in labels else value, when=when
    )


def _says_yes(hook: str, *labels: str) -> Changes:
    return to(labels, hook, lambda value: True)


def pieces(spared: Spared) -> tuple[Changes, ...]:
    """Against fear, Toxic, kinds of ground, doubles, and these locations and results."""

    def ignore_damage(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
        if borne.label in spared:
            return replace(roll, spared=(*roll.spared, (spared[borne.label], source_of(borne))))
        return replace(roll, doubles_ignored=source_of(borne)) if borne.label == "exceptional-wounds" else roll

    return (
        _says_yes(Hook.FEARLESS, "fear"),
        _says_yes(IMMUNE_TO_TOXIC, "toxic"),
        _says_yes("ignores-slow-ground", "encumbered-ground", ANY_GROUND),
        _says_yes("ignores-uncrossable-ground", "impassable-ground", ANY_GROUND),
        Changes(Hook.DAMAGE_TAKEN, ignore_damage),
    )


def without(ability: str, when: Condition | None = None, *, through: str = "") -> Changes:
    """A Damage roll against him owes nothing to this ability, which may work `through` another effect."""
    source = f"effect.{through or ability}"

    def plain(roll: DamageRoll) -> DamageRoll:
        bonus = total_of(term for term in roll.terms if term[0] == source)
        return replace(
            roll,
            terms=(*roll.terms, ("effect.immunity", -bonus)) if bonus else roll.terms,
            shifts=tuple(one for one in roll.shifts if one[0] != source),
            turns=tuple(one for one in roll.turns if one[2] != source),
        )

    return to((ability,), Hook.DAMAGE_TAKEN, plain, when)


def two_dice(*labels: str, when: Condition | None = None) -> Changes:
    return to(labels, Hook.DAMAGE_TAKEN, lambda roll: replace(roll, dice=2), when)


def unharmed(roll: DamageRoll) -> DamageRoll:
    return replace(roll, spared=(*roll.spared, *((place, "effect.immunity") for place in roll.locations)))


def _is_shot(table: Table, bearer: int, about: About) -> bool:
    return about.other is not None and not about.melee and about.style != BY_EFFECT


NO_SHOTS = to(("firing",), Hook.DAMAGE_TAKEN, unharmed, Holds(_is_shot))


def ignore_power(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    """Against all magic, all faith, or any spell with a gem of one Element in its price."""
    yield from ()
    if about.style != School.SPELL:
        return borne.label == "faith"
    return borne.label in ("magic", *(name for name, gems in zip(ELEMENTS, about.detail.gems, strict=False) if gems))
