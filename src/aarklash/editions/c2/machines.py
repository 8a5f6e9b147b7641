"""War machines: those of the third edition, with the guide's "Mechanical Abilities"."""

from msgspec.structs import replace

from aarklash.cards.profiles import Size, slug
from aarklash.editions.skirmish.machines import passengers
from aarklash.editions.skirmish.rules import wounds
from aarklash.editions.skirmish.rules.damage import DamageRoll
from aarklash.editions.skirmish.rules.states import MACHINE_STATES
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents import artillery, chariots
from aarklash.kernel.effects import Effect
from aarklash.kernel.messages import N_
from aarklash.kernel.readings import Readings, shared

readings = Readings()
_PLACES = {Size.SMALL: 1, Size.MEDIUM: 2, Size.LARGE: 3}
_IMPACT = "impact"


@readings(passengers.places_taken)
def places_taken(table: Table, fighter: int) -> int:
    return _PLACES[table[fighter].profile.size]


@readings(passengers.may_ride)
def may_ride(table: Table, fighter: int) -> bool:
    card = table[fighter].profile
    return not passengers.has_a_mount(card) and not any("throne" in slug(one).split("-") for one in card.equipment)


@readings(wounds.effect_roll)
def effect_roll(
    table: Table, effect: str, target: int, strength: int, by: int | None = None, *, bare: bool = False
) -> DamageRoll:
    """An Impact makes no Exceptional Wound, even that of a machine wrecked in the same crash."""
    roll = shared(wounds.effect_roll)(table, effect, target, strength, by, bare=bare)
    return replace(roll, plain_doubles=True) if effect == _IMPACT else roll


@readings(wounds.is_proof)
def is_proof(table: Table, effect: str, fighter: int, by: int | None = None) -> bool:
    """The guide has an Impact destroy what is Inalterable."""
    return effect != _IMPACT and shared(wounds.is_proof)(table, effect, fighter, by)


def _as_in_the_guide(third: Effect) -> Effect:
    own = replace(third, chapter=0, kind="machine-ability" if third.kind == "ability" else third.kind)
    if own.id == _IMPACT:
        summary = N_(
            "When it assaults, those at its front suffer a Damage roll of STR X for each 10 cm begun, in which a "
            "double is an ordinary roll. It may drive on if none is left. With gathered speed it counts twice its "
            "MOV, and also hits whoever assaults its front."
        )
        return replace(own, summary=summary)
    if own.id == "inalterable":
        summary = N_(
            "Only the Damage rolls of blows, shots and Impacts affect it. No spell, miracle or other ability helps or "
            "harms it or changes its characteristics, and it carries no artefact."
        )
        return replace(own, summary=summary)
    if own.id == "transport":
        summary = N_(
            "Has X places for fighters on foot: 1 for a Small one, 2 for a Medium and 3 for a Large. They start "
            "aboard, or walk or run to its access while it stands. They get out in its activation, and move at once, "
            "but cannot charge or fire."
        )
        return replace(own, summary=summary)
    return own


EFFECTS = tuple(map(_as_in_the_guide, (*artillery.EFFECTS, *chariots.EFFECTS, *MACHINE_STATES)))
