"""Shorthand for defining spells, miracles, rituals and communions.

    spell(
        N_("Searing Lash"),
        N_("For the round an enemy has -1 DEF, and he suffers a Damage Roll of STR 4."),
        Adds(VALUE[Stat.DEF], -1),  # pieces and `grants` are those of whoever is under it
        until=Until.ROUND,  # with `Until.GAME`, a `Maintained` piece makes it cost something each round
        does=(Harms(4),),  # at once: `outcomes.py`, `Summons`, or `Then` for a rule of its own
        price={"fire": 2}, difficulty=7, reach=20, aim=Aim.ENEMY, paths=("theurgy",), intensity=1, cost=9,
    )

Other keywords go to its `Power`, or else to its `Effect`, such as `kind="card"`. A figure may be `Chosen`, `Casters`,
`Targets` or `Worked`, and `choices` are the X that the player may pick. The default `reach` is contact.

It is used on its bearer's turn, unless `ready` gives other moments, as in `ready=(Occasion(Hook.STRATEGY),)`,
`ready=(at_start_of(Phase.MOVEMENT), ON_HIS_TURN)` or `ready=(Occasion(Hook.REFUSED, BY_THE_ENEMY),)`.
"""

from collections.abc import Callable
from typing import Any

from aarklash.editions.common.define import effect
from aarklash.editions.common.mystic.powers import Amount, School
from aarklash.editions.common.mystic.reserves import FAITH
from aarklash.editions.ragnarok.field import RITE, Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.mystic.invoking import Occasion
from aarklash.editions.ragnarok.mystic.powers import POWERS, Power
from aarklash.editions.ragnarok.pieces import Changes, When
from aarklash.editions.ragnarok.state import Phase
from aarklash.kernel.effects import Effect, Piece

ON_HIS_TURN = Changes(POWERS, lambda field, bearer, borne, names: (*names, borne.effect))
# For the moments that have a seat as their figure.
BY_THE_ENEMY = When(lambda field, bearer, about: about.figure != field[bearer].seat)
BY_HIS_CAMP = When(lambda field, bearer, about: about.figure == field[bearer].seat)


def during(*phases: Phase) -> When:
    return When(lambda field, bearer, about: field.state.phase in phases)


def at_start_of(*phases: Phase) -> Occasion:
    """With none named, of any phase."""
    return Occasion(Hook.PHASE_BEGINS, during(*phases) if phases else None)


def target_is(test: Callable[[Field, int], bool]) -> When:
    """For `needs`."""
    return When(lambda field, bearer, about: about.other is not None and test(field, about.other))


def _power(school: School, name: str, summary: str, pieces: tuple[Piece, ...], more: dict[str, Any]) -> Effect:
    power = Power(school=school, **{key: more.pop(key) for key in Power.__struct_fields__ if key in more})
    kind, group = more.pop("kind", school.value), more.pop("group", "")
    return effect(kind, group, name, summary, *pieces, **{"card": power, "ready": (ON_HIS_TURN,), **more})


def spell(name: str, summary: str, *pieces: Piece, cost: int, **card: Any) -> Effect:
    return _power(School.SPELL, name, summary, pieces, {"chapter": 5, "cost": cost, **card})


def miracle(name: str, summary: str, *pieces: Piece, cost: int, fervour: Amount, **card: Any) -> Effect:
    """Its `paths` are its cults."""
    card = {"chapter": 7, "cost": cost, "price": {FAITH: fervour}, "paths": ("universal",), **card}
    return _power(School.MIRACLE, name, summary, pieces, card)


def ritual(name: str, summary: str, *pieces: Piece, **card: Any) -> Effect:
    """A price that is not all plain figures is paid at the final incantation."""
    return spell(name, summary, *pieces, **{"kind": "ritual", "rite": True, "units": True, "tags": (RITE,), **card})


def communion(name: str, summary: str, *pieces: Piece, **card: Any) -> Effect:
    card = {"kind": "communion", "rite": True, "units": True, "tags": (RITE,), **card}
    return miracle(name, summary, *pieces, **card)
