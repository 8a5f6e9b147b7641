"""What the skirmish editions have in common, assembled from the shared chapters and an edition's own."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from random import Random
from types import MappingProxyType, ModuleType
from typing import Any

from msgspec.structs import replace

from aarklash.cards.armies import Army
from aarklash.editions.bounds import Bounds
from aarklash.editions.building import Builder
from aarklash.editions.common.assembly import Assembled, gathered
from aarklash.editions.common.battlefield import Battlefield
from aarklash.editions.common.building.army_hooks import FORMATS, TOURNAMENT, TOURNAMENT_MINIATURES, format_of
from aarklash.editions.common.building.findings import unwaived
from aarklash.editions.house_rules import HouseRules, Unplayable
from aarklash.editions.outlooks import Outlooks
from aarklash.editions.questions import Questions
from aarklash.editions.rolls import MusterRoll
from aarklash.editions.skirmish import corrections
from aarklash.editions.skirmish.bounds import bounds_of
from aarklash.editions.skirmish.building.army_rules import against, parade, problems
from aarklash.editions.skirmish.building.membership import army_cost
from aarklash.editions.skirmish.fates import fates
from aarklash.editions.skirmish.ground import zones
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.incarnation import chapter as incarnation
from aarklash.editions.skirmish.incarnation import limits, starting
from aarklash.editions.skirmish.incarnation.equipping import open_game
from aarklash.editions.skirmish.incarnation.playing import woven
from aarklash.editions.skirmish.machines import batteries, driving
from aarklash.editions.skirmish.muster import muster, under
from aarklash.editions.skirmish.odds.ring import Ring, Ringed
from aarklash.editions.skirmish.reconstructions import users_reconstructions
from aarklash.editions.skirmish.rules import (
    activation,
    approach,
    assaults,
    combat,
    counters,
    draw,
    exchanges,
    fear,
    moments,
    piles,
    pursuit,
    rounds,
    scenarios,
)
from aarklash.editions.skirmish.rules.damage import DamageRoll
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.scenario_files import laid_on, read_scenario_name, scenario_files
from aarklash.editions.skirmish.showing import measuring
from aarklash.editions.skirmish.showing.panels import rung
from aarklash.editions.skirmish.state import Scenario, Setup, State
from aarklash.editions.skirmish.table import Table
from aarklash.editions.strategy import Strategist, Weights
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.edition import Chances, Ruleset, step
from aarklash.kernel.effects import Effect, Piece
from aarklash.kernel.errors import BadInput
from aarklash.kernel.messages import Event, Message, Speaker
from aarklash.kernel.views import View

_CHAPTERS = (
    activation,
    approach,
    assaults,
    batteries,
    combat,
    counters,
    draw,
    driving,
    exchanges,
    fear,
    moments,
    piles,
    pursuit,
    rounds,
    scenarios,
    zones,
)
_STANDING_ORDERS = {
    "draw": ("draw",),
    "contact": ("contact",),
    "frays": ("split", "select"),
    "attack": ("attack",),
    "parry": ("parry", "strike-back"),
    "pursuits": ("pursuit", "pursue"),
    "mutagen": (),
    "gems": ("take-gems", "spend-gems"),
    "mastery": ("mastery", "bond"),
    "oppose": ("counter-magic", "censure"),
    "talents": (),
}


class Skirmish(Assembled):
    """What a game can be played without is imported when it is first asked for, so that one starts sooner."""

    shares_with = "aarklash.editions.skirmish"
    setup_type = Setup
    state_type = State
    before_moving = measuring.BEFORE_MOVING
    revealing = ("event.plays", "event.exploit")
    test: type[Test] = Test
    # Whether exactly half an edge makes contact, or it takes more.
    half_is_contact = False
    damage: type[DamageRoll]
    army_formats: tuple[str, ...] = FORMATS
    # The ids of the shared army rules that its book does not have.
    army_rules_lacked: frozenset[str] = frozenset()
    # The messages that say that two armies are too far apart in A.P.
    uneven: tuple[str, ...] = ()
    default_table = "crossroads"
    default_scenario = "blood-bath"
    size_tables: Mapping[str, str] = MappingProxyType({"force": Hook.FORCE})
    takes_files = True
    # Whether Incarnation was written for another book than its own.
    adapts_incarnation = True
    # The shared hooks that its rules never ask, and the pieces that any artefact has.
    hooks_lacked: frozenset[str] = frozenset()
    as_an_artefact: tuple[Piece, ...] = ()

    def __init__(
        self, effects: Sequence[Effect], chapters: Sequence[ModuleType] = (), house: HouseRules | None = None
    ) -> None:
        super().__init__((*effects, *incarnation.EFFECTS), chapters, _STANDING_ORDERS, house)
        self.damage = self.house.damage(self.damage)
        self.steps = woven(gathered(_CHAPTERS, "steps") | dict(self.steps))
        self.readings = incarnation.readings | dict(self.readings)
        self._tactics = incarnation.TACTICS | self._tactics

    def adopt(self, part: Any) -> Any:
        if isinstance(part, Effect):
            return replace(part, pieces=(*part.pieces, *self.as_an_artefact)) if part.kind == "artefact" else part
        foreign = not type(part).__module__.startswith(("aarklash.editions.common", __package__, self.package))
        if foreign or (isinstance(part, Piece) and not self.hooks_lacked.isdisjoint(part.hooks())):
            raise Unplayable
        return part

    def wound_table(self) -> tuple[list[list[str]], Sequence[Sequence[int]]]:
        return self.damage.chart(self.wording), self.damage.cells

    def bounds(self, state: State) -> Bounds:
        return bounds_of(state, self._plain.effects)

    def builder(self) -> Builder:
        from aarklash.editions.skirmish.building.builder import SkirmishBuilder

        return SkirmishBuilder(self)

    def questions(self, ruleset: Ruleset) -> Questions:
        from aarklash.editions.skirmish.odds.questions import SkirmishQuestions

        return SkirmishQuestions(ruleset, self.enforces)

    def outlooks(self, ruleset: Ruleset) -> Outlooks:
        from aarklash.editions.skirmish.odds.foresight import SkirmishOutlooks

        return SkirmishOutlooks(self.questions(ruleset))

    def muster_roll(self, army: Army) -> MusterRoll:
        from aarklash.editions.skirmish.showing.rolls import roll

        return roll(self, army)

    def book_scenarios(self, battlefield: Battlefield) -> tuple[Scenario, ...]:
        return scenarios.book_scenarios(battlefield)

    def set_up(
        self, armies: tuple[Army, Army], scenario: str | None, table: str | None, west: int, options: Sequence[str] = ()
    ) -> Setup:
        if brought := starting.by_terms(self, scenario, self.agreed(options)):
            return starting.set_up(self, armies, brought, table, west, options, scenario=scenario)
        return self.plain_set_up(armies, scenario, table, west, options)

    def plain_set_up(
        self, armies: tuple[Army, Army], scenario: str | None, table: str | None, west: int, options: Sequence[str]
    ) -> Setup:
        armies = (self.converter.army(armies[0]), self.converter.army(armies[1]))
        battlefield = self.battlefield(table or self.default_table)
        chosen = self._scenario(scenario or self.default_scenario, battlefield)
        setup = Setup(
            armies, battlefield, chosen.swapped() if west else chosen, users_reconstructions(), self.agreed(options)
        )
        return self.capped(setup, TOURNAMENT_MINIATURES) if set(map(format_of, armies)) == {TOURNAMENT} else setup

    def capped(self, setup: Setup, most: int | None) -> Setup:
        """An army that was let in over the limit still deploys whole."""
        most = most and max(most, *(len(army.profiles) for army in setup.armies))
        return replace(setup, most_miniatures=most)

    def _scenario(self, key: str, battlefield: Battlefield) -> Scenario:
        if (own := self.house.scenarios.get(key)) is None:
            return scenarios.scenario_on(key, battlefield, self.book_scenarios(battlefield))
        if own.file is not None:
            return laid_on(battlefield, own.file, key)
        return replace(self._scenario(own.based_on, battlefield), rounds=own.rounds)

    def scenarios(self, *, own: bool = False) -> dict[str, tuple[str, str]]:
        from aarklash.editions.skirmish.incarnation.faces import told

        names = super().scenarios()
        names |= {key: (one.name, told(self.words(), one)) for key, one in starting.scenario_cards(self).items()}
        for key, path in scenario_files().items() if own else ():
            with suppress(BadInput):
                names.setdefault(key, read_scenario_name(path))
        return names

    def scenario_cards(self) -> dict[str, dict[str, str]]:
        return {key: {"table": one.table, "against": one.against} for key, one in starting.scenario_cards(self).items()}

    def objections(self, setup: Setup) -> list[Message]:
        if setup.incarnation is None:
            return []
        table = self.opened(setup)
        return [one for seat in (0, 1) for one in limits.objections(table, seat)]

    def faults(self, setup: Setup, options: Sequence[str] = ()) -> list[Message]:
        found = self.mismatches(*starting.without_shadows(setup), options)
        # Each army is then measured against its own card, and not against the other.
        if setup.incarnation and all(side.scenario for side in setup.incarnation.sides):
            found = [one for one in found if one.id not in self.uneven]
        return found + self.objections(setup)

    def warnings(self, army: Army, options: Sequence[str] = ()) -> list[Message]:
        table = self.paraded(army, options)
        profiles, cards = [one.profile for one in table.state.fighters], table.setup.armies[0].cards
        unknown = [(one.name, name) for one in profiles for name in self.cards.read(one).unknown]
        unknown += [(card.fighter.name, name) for card in cards for name in self.unplayed(card)]
        if army.affiliation and not self.converter.keeps(army.affiliation):
            unknown.append((army.name, army.affiliation.name))
        ignored = [Message("army.not-enforced", {"name": who, "what": what}) for who, what in dict.fromkeys(unknown)]
        return [*problems(table), *ignored]

    def mismatches(self, first: Army, second: Army, options: Sequence[str] = ()) -> list[Message]:
        return unwaived(against(self.paraded(first, options), self.paraded(second, options)), first, second)

    def cost(self, army: Army) -> int:
        return army_cost(self.paraded(army))

    def paraded(self, army: Army, options: Sequence[str] = ()) -> Table:
        return parade(self._plain, army, self.cards.outfit, self.agreed(options))

    def opening(self, ruleset: Ruleset, setup: Setup) -> State:
        fighters = tuple(under(setup.options, one) for one in muster(setup, self.cards.outfit, self.cards.reprinted))
        state = State(agenda=(step("approach.begin"),), fighters=fighters)
        if setup.incarnation is not None:
            open_game(Table(ruleset, setup, state))
        return state

    def opened(self, setup: Setup) -> Table:
        """The table before the first step."""
        return Table(self._plain, setup, self.opening(self._plain, setup))

    def board(self, ruleset: Ruleset, setup: Setup, state: State, log: list[Event] | None = None) -> Table:
        return Ring(ruleset, setup, state, log) if isinstance(state, Ringed) else Table(ruleset, setup, state, log)

    def conceal(self, state: State, seat: int | None) -> State:
        return piles.conceal(state, seat)

    def imagine(self, state: State, rng: Random) -> State:
        return piles.imagine(state, rng)

    def speaker(self, setup: Setup, state: State) -> Speaker:
        from aarklash.editions.skirmish.showing.narrating import narrator

        return narrator(self.wording, setup, state)

    def picture(self, board: Table) -> dict[str, Any]:
        from aarklash.editions.skirmish.showing.additions import whole_picture

        return whole_picture(board, self.speaker(board.setup, board.state))

    def standing_facts(self, board: Table) -> dict[str, Any]:
        from aarklash.editions.skirmish.showing.additions import all_standing_facts

        return all_standing_facts(board, self.speaker(board.setup, board.state))

    def frame(self, before: State | None, after: State) -> dict[str, Any]:
        from aarklash.editions.skirmish.showing.picture import frame

        return frame(before, after)

    def intend(self, board: Table, decision: Decision, place: Answer) -> tuple[list[Answer], Any]:
        from aarklash.editions.skirmish.showing.additions import intend

        return intend(board, decision, place)

    def measures(self, board: Table, decision: Decision | None, subject: int) -> dict[str, Any]:
        from aarklash.editions.skirmish.showing.additions import measures

        return measures(board, decision, subject)

    @staticmethod
    def face(effect: Effect) -> list[tuple[str, str, str]]:
        from aarklash.editions.skirmish.incarnation.faces import face

        return face(effect)

    def in_a_fray(self, board: Table) -> bool:
        return board.state.combat is not None

    fates = staticmethod(fates)
    correct = staticmethod(corrections.correct)
    remark = staticmethod(measuring.remark)
    rung = staticmethod(rung)
    explain = staticmethod(measuring.explain)
    idle = staticmethod(measuring.idle)

    def strategist(self, weights: Weights, advise: Callable[[View], Answer], chances: Chances) -> Strategist:
        from aarklash.editions.skirmish.strategy.strategist import SkirmishStrategist

        return SkirmishStrategist(weights, advise, chances)

    def adviser(self, chances: Chances) -> Callable[[View], Answer]:
        from aarklash.editions.skirmish.tactics.adviser import Adviser

        return Adviser(chances, self._tactics).advise
