"""An army alone and undeployed, so that its effects can have their say on its limits and its cost."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, cast

from msgspec.structs import replace

from aarklash.cards.armies import Army
from aarklash.editions.common.battlefield import Battlefield
from aarklash.editions.common.building.army_hooks import Limit
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.muster import muster
from aarklash.editions.ragnarok.state import Fighter, Scenario, Setup, State, Unit
from aarklash.editions.ragnarok.units.measures import category, domination_of
from aarklash.editions.rolls import UnitFacts
from aarklash.geometry.shapes import Pose
from aarklash.kernel.edition import Ruleset

if TYPE_CHECKING:
    from aarklash.editions.ragnarok.edition import Ragnarok

_GROUND = Battlefield(name="Parade ground")


class Parade(Field):
    """The army is in seat 0."""

    def __init__(self, ruleset: Ruleset, army: Army, options: Sequence[str] = ()) -> None:
        edition = cast("Ragnarok", ruleset.edition)
        self.army = edition.converter.army(army)
        armies = (self.army, replace(army, cards=(), units=()))
        setup = Setup(armies, _GROUND, Scenario(id=edition.default_scenario), tuple(options))
        super().__init__(ruleset, setup, State())
        # By fighter: the index of his card.
        self.card_of = muster(self, edition.cards.outfit)

    @cached_property
    def costs(self) -> list[int]:
        """By fighter."""
        return [self.cost(one.id) for one in self.state.fighters]

    @cached_property
    def of_card(self) -> list[list[Fighter]]:
        """By card: its fighters."""
        found: list[list[Fighter]] = [[] for _ in self.army.cards]
        for one in self.state.fighters:
            found[self.card_of[one.id]].append(one)
        return found

    def total(self, fighters: Sequence[Fighter]) -> int:
        return sum(self.costs[one.id] for one in fighters)

    def members(self, unit: Unit) -> list[Fighter]:
        return [self[one] for one in unit.members]

    def is_ally(self, fighter: Fighter) -> bool:
        return self.modify(Limit.ALLY, fighter.id, fighter.profile.people != self.army.people)

    def facts(self) -> tuple[UnitFacts, ...]:
        # Only those on a table dominate.
        posed = tuple(replace(one, pose=Pose(0, 0, 0)) for one in self.state.fighters)
        drawn_up = Field(self.ruleset, self.setup, State(fighters=posed, units=self.state.units))
        return tuple(
            UnitFacts(
                unit.name,
                tuple(cards),
                self.total(self.members(unit)),
                len(unit.members),
                unit.shape.front,
                unit.shape.scattered,
                category(self, unit.id),
                domination_of(drawn_up, unit.members),
            )
            for unit, (_, cards) in zip(self.state.units, self.army.by_unit(), strict=True)
        )
