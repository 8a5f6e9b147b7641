"""What the abilities that mend wounds, or make them worse, are made of."""

from msgspec.structs import replace

from aarklash.editions.common.hooks import About
from aarklash.editions.skirmish.rules.damage import DamageRoll
from aarklash.editions.skirmish.rules.pieces import source_of
from aarklash.editions.skirmish.rules.trials import roll_for
from aarklash.editions.skirmish.rules.wounds import heal, may_heal, worsen
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose, choose_routinely
from aarklash.kernel.effects import Borne
from aarklash.kernel.requests import Rule

REGENERATION = "regeneration"
# A figure, added to the roll for Survival instinct.
SURVIVAL_BONUS = "survival-bonus"
# A figure, added to the first roll for Regeneration in a round.
REGENERATION_BONUS = "regeneration-bonus"


def regenerate(table: Table, bearer: int, borne: Borne, about: About, most: int = 2) -> Rule[None]:
    for attempt in range(most):
        if not may_heal(table, bearer, REGENERATION):
            return
        bonus = 0 if attempt else table.modify(REGENERATION_BONUS, bearer, 0)
        if not (yield from roll_for(table, bearer, borne.effect, int(borne.x), bonus)):
            return
        heal(table, bearer)


def dodge_death(table: Table, bearer: int, borne: Borne, about: About, floor: int = 0) -> Rule[bool]:
    """No bonus lets a die below `floor` succeed."""
    bonus = min(table.modify(SURVIVAL_BONUS, bearer, 0), 6 - floor)
    saved = yield from roll_for(table, bearer, borne.effect, 6, bonus)
    if saved:
        table.emit("event.saved", subject=bearer)
    return saved


def wither(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    for _ in range(2):
        if table[bearer].out or not (yield from roll_for(table, bearer, borne.effect, int(borne.x), baneful=True)):
            return
        yield from worsen(table, borne.effect, bearer)


def patients(table: Table, healer: int, means: str) -> list[int]:
    """Himself and the friends in contact who can be healed, the worst hurt first."""
    near = [healer, *(touch.other for touch in table.layout.touches(healer) if touch.contact)]
    friends = [one for one in near if table[one].seat == table[healer].seat and table[one].profile.machine is None]
    hurt = [one for one in friends if may_heal(table, one, means)]
    return sorted(hurt, key=lambda one: (-table[one].wound, -table.cost(one)))


def tend(table: Table, healer: int, borne: Borne, among: list[int], bonus: int = 0) -> Rule[int | None]:
    """He may try to cure one of these. The outcome is whom he tried."""
    options = [*(Answer("tend", healer, one) for one in among), Answer("tend-nobody", healer)]
    ask = choose if len(among) > 1 else choose_routinely
    patient = (yield from ask(table[healer].seat, "tend", options, subject=healer)).target
    if patient is not None:
        table.emit("event.tends", subject=healer, target=patient)
        if (yield from roll_for(table, healer, borne.effect, int(borne.x), bonus)):
            heal(table, patient)
    return patient


def one_degree_worse(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    return replace(roll, degrees=(*roll.degrees, (source_of(borne), 1)))
