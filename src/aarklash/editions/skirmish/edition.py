"""What the skirmish editions have in common, assembled from the shared chapters and an edition's own."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from random import Random
from types import ModuleType
from typing import Any

from aarklash.cards.armies import Army, Card
from aarklash.cards.documents import did_you_mean
from aarklash.cards.extras import Extra
from aarklash.cards.profiles import Profile, slug
from aarklash.editions.base import Playable
from aarklash.editions.building import Builder
from aarklash.editions.converting import Converter
from aarklash.editions.questions import Questions
from aarklash.editions.rolls import MusterRoll
from aarklash.editions.skirmish import corrections, measuring, moments, piles, reference, showing
from aarklash.editions.skirmish.battlefield import Battlefield, battlefield_files, load_battlefield
from aarklash.editions.skirmish.building.army_hooks import FORMATS
from aarklash.editions.skirmish.building.army_rules import against, army_cost, parade, problems, unwaived
from aarklash.editions.skirmish.machines import batteries, driving
from aarklash.editions.skirmish.muster import muster, under
from aarklash.editions.skirmish.mystic.reserves import ELEMENTS
from aarklash.editions.skirmish.panels import rung, trappings
from aarklash.editions.skirmish.picture import frame, picture, standing_facts
from aarklash.editions.skirmish.reader import CardReader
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
    pursuit,
    rounds,
    scenarios,
)
from aarklash.editions.skirmish.rules.damage import DamageRoll
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.scenario_files import read_scenario_name, scenario_files
from aarklash.editions.skirmish.state import Scenario, Setup, State
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.adviser import Adviser
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import Chances, Ruleset, step
from aarklash.kernel.effects import Effect
from aarklash.kernel.errors import BadInput
from aarklash.kernel.messages import Event, Message, Speaker, catalogue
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
)
_OPTIONS = ("option", "deployment")
_STANDING_ORDERS = {
    "draw": ("draw",),
    "contact": ("contact",),
    "frays": ("split", "select"),
    "attack": ("attack",),
    "parry": ("parry", "strike-back"),
    "mutagen": (),
    "gems": ("take-gems", "spend-gems"),
    "mastery": ("mastery", "bond"),
    "oppose": ("counter-magic", "censure"),
    "talents": (),
}


def chapters_of(package: str) -> list[ModuleType]:
    """Every module of an edition, so that a new ability or chapter needs no entry in a list."""
    found = walk_packages(import_module(package).__path__, f"{package}.")
    return [import_module(name) for name in sorted(one.name for one in found) if name != f"{package}.edition"]


def effects_in(chapters: Iterable[ModuleType]) -> tuple[Effect, ...]:
    return tuple(effect for chapter in chapters for effect in getattr(chapter, "EFFECTS", ()))


def _gathered(chapters: Iterable[ModuleType], name: str) -> dict[Any, Any]:
    found: dict[Any, Any] = {}
    for chapter in chapters:
        own = getattr(chapter, name, {})
        if twice := found.keys() & own.keys():
            raise ValueError(f"{chapter.__name__} repeats {name} of another chapter: {twice}")
        found |= own
    return found


class Skirmish(Playable):
    """A chapter is a module with any of `steps`, `readings`, `TACTICS` for the adviser, and `STANDING_ORDERS`."""

    setup_type = Setup
    state_type = State
    before_moving = measuring.BEFORE_MOVING
    # Where its words and topics are.
    package: str
    test: type[Test] = Test
    damage: type[DamageRoll]
    reader: type[CardReader] = CardReader
    converts: type[Converter] = Converter
    army_formats: tuple[str, ...] = FORMATS
    # The ids of the shared army rules that its book does not have.
    army_rules_lacked: frozenset[str] = frozenset()
    default_table = "crossroads"
    default_scenario = "blood-bath"

    def __init__(self, effects: Sequence[Effect], chapters: Sequence[ModuleType] = ()) -> None:
        self.effects = effects
        self.steps = _gathered(_CHAPTERS, "steps") | _gathered(chapters, "steps")
        self.readings = _gathered(chapters, "readings")
        self._tactics = _gathered(chapters, "TACTICS")
        self.cards = self.reader(effects)
        self.converter = self.converts(self)
        self._tables = Path(import_module(self.package).__path__[0], "tables")
        self._plain = Ruleset(self)
        self.standing_orders = dict(_STANDING_ORDERS)
        for chapter in chapters:
            for order, kinds in getattr(chapter, "STANDING_ORDERS", {}).items():
                self.standing_orders[order] = (*self.standing_orders.get(order, ()), *kinds)
        self.templates = {
            **catalogue("aarklash.kernel"),
            **catalogue("aarklash.editions"),
            **catalogue("aarklash.editions.skirmish"),
            **catalogue(self.package),
            **{f"effect.{effect.id}": effect.name for effect in effects},
        }

    def builder(self) -> Builder:
        from aarklash.editions.skirmish.building.builder import SkirmishBuilder

        return SkirmishBuilder(self)

    def questions(self, ruleset: Ruleset) -> Questions:
        from aarklash.editions.skirmish.questions import SkirmishQuestions

        return SkirmishQuestions(ruleset, self.enforces)

    def muster_roll(self, army: Army) -> MusterRoll:
        from aarklash.editions.skirmish.rolls import roll

        return roll(self, army)

    def enforces(self, printed: str) -> bool:
        return self.cards.parse(printed) is not None

    def effect_of(self, card: str | Extra) -> Effect | None:
        if isinstance(card, Extra):
            return self.cards.plays(card)
        borne = self.cards.parse(card)
        return borne and self._plain.effects[borne.effect]

    def innate(self, profile: Profile) -> list[str]:
        held = [self._plain.effects[one.effect] for one in self.cards.read(profile).effects if not one.printed]
        return [one.name for one in held if one.kind == "ability"]

    def unplayed(self, card: Card) -> list[str]:
        return self.cards.extras(card)[1]

    def options(self) -> list[Effect]:
        return [effect for effect in self.effects if effect.kind in _OPTIONS]

    def agreed(self, options: Sequence[str]) -> tuple[str, ...]:
        known = {effect.id: effect for effect in self.options()}
        for option in options:
            if slug(option) not in known:
                hint = did_you_mean(option, known) or f"; there are {', '.join(known) or 'none'}"
                raise BadInput(f'{self.name} has no option "{option}"{hint}')
        agreed = tuple(sorted({slug(option) for option in options}))
        if len(deployments := [one for one in agreed if known[one].kind == "deployment"]) > 1:
            raise BadInput(f"a game has one deployment, and not {' and '.join(deployments)}")
        return agreed

    def book_scenarios(self, battlefield: Battlefield) -> tuple[Scenario, ...]:
        return scenarios.book_scenarios(battlefield)

    def set_up(
        self, armies: tuple[Army, Army], scenario: str | None, table: str | None, west: int, options: Sequence[str] = ()
    ) -> Setup:
        armies = (self.converter.army(armies[0]), self.converter.army(armies[1]))
        battlefield = self.battlefield(table or self.default_table)
        chosen = scenarios.scenario_on(scenario or self.default_scenario, battlefield, self.book_scenarios(battlefield))
        return Setup(
            armies, battlefield, chosen.swapped() if west else chosen, users_reconstructions(), self.agreed(options)
        )

    def battlefield(self, table: str) -> Battlefield:
        return load_battlefield(table, self._tables)

    def tables(self, *, own: bool = False) -> dict[str, str]:
        names = {}
        for key, path in battlefield_files(own, self._tables).items():
            with suppress(BadInput):  # the editor says what is wrong with it
                names[key] = load_battlefield(path).name
        return names

    def scenarios(self, *, own: bool = False) -> dict[str, tuple[str, str]]:
        names = {one.id: (one.name, one.summary) for one in self.effects if one.kind == "scenario"}
        for key, path in scenario_files().items() if own else ():
            with suppress(BadInput):
                names.setdefault(key, read_scenario_name(path))
        return names

    def reference(self) -> list[dict[str, Any]]:
        return reference.entries(self.package, self.effects, self.damage.chart(self.templates))

    def rule_for(self, message_id: str) -> str | None:
        return reference.rule_for(self.package, message_id)

    def warnings(self, army: Army, options: Sequence[str] = ()) -> list[Message]:
        table = self._paraded(army, options)
        profiles, cards = [one.profile for one in table.state.fighters], table.setup.armies[0].cards
        unknown = [(one.name, name) for one in profiles for name in self.cards.read(one).unknown]
        unknown += [(card.fighter.name, name) for card in cards for name in self.unplayed(card)]
        if army.affiliation and not self.converter.affiliations:
            unknown.append((army.name, army.affiliation.name))
        ignored = [Message("army.not-enforced", {"name": who, "what": what}) for who, what in dict.fromkeys(unknown)]
        return [*problems(table), *ignored]

    def mismatches(self, first: Army, second: Army, options: Sequence[str] = ()) -> list[Message]:
        return unwaived(against(self._paraded(first, options), self._paraded(second, options)), first, second)

    def cost(self, army: Army) -> int:
        return army_cost(self._paraded(army))

    def _paraded(self, army: Army, options: Sequence[str] = ()) -> Table:
        return parade(self._plain, army, self.cards.outfit, self.agreed(options))

    def opening(self, ruleset: Ruleset, setup: Setup) -> State:
        fighters = tuple(under(setup.options, one) for one in muster(setup, self.cards.outfit))
        return State(agenda=(step("approach.begin"),), fighters=fighters)

    def board(self, ruleset: Ruleset, setup: Setup, state: State, log: list[Event] | None = None) -> Table:
        return Table(ruleset, setup, state, log)

    def conceal(self, state: State, seat: int | None) -> State:
        return piles.conceal(state, seat)

    def imagine(self, state: State, rng: Random) -> State:
        return piles.imagine(state, rng)

    def words(self) -> Speaker:
        return Speaker(self.templates)

    def speaker(self, setup: Setup, state: State) -> Speaker:
        def card(number: int) -> str:
            return " + ".join(one.name for one in state.fighters if one.card == number)

        def cards(numbers: list[int]) -> str:
            return "; ".join(map(card, numbers))

        def camp(seat: int) -> str:
            names = [army.name for army in setup.armies]
            side = self.templates[f"side.{setup.scenario.facing(seat)}"]
            return names[seat] if names[0] != names[1] else f"{names[seat]} ({side})"

        def zone(index: int) -> str:
            named = setup.scenario.objectives[index].name
            return named or self.templates["zone.all" if len(setup.scenario.objectives) == 1 else f"zone.{index}"]

        def gems(counts: Sequence[int]) -> str:
            held = [
                f"{count} {self.templates[f'element.{name}']}"
                for name, count in zip(ELEMENTS, counts, strict=True)
                if count
            ]
            return " + ".join(held) or self.templates["element.none"]

        namers: dict[str, Callable[[Any], str]] = {
            "who": lambda fighter: state.fighters[fighter].name,
            "card": card,
            "cards": cards,
            "later-cards": lambda numbers: cards(numbers[1:]),
            "camp": camp,
            "zone": zone,
            "roll": lambda kind: self.templates.get(f"roll.{kind}") or self.templates[f"effect.{kind}"],
            "gems": gems,
            "extra-gems": lambda values: gems(values[1:]),
            "dice": lambda rolls: " then ".join(" and ".join(map(str, faces)) for faces in rolls),
        }
        return showing.Narrator(self.templates, namers, state)

    def picture(self, board: Table) -> dict[str, Any]:
        return picture(board, partial(showing.card, self.cards), showing.gloss) | self._trappings(board)

    def standing_facts(self, board: Table) -> dict[str, Any]:
        return standing_facts(board, partial(showing.card, self.cards)) | self._trappings(board)

    def _trappings(self, board: Table) -> dict[str, Any]:
        return trappings(board, self.speaker(board.setup, board.state))

    def in_a_fray(self, board: Table) -> bool:
        return board.state.combat is not None

    frame = staticmethod(frame)
    correct = staticmethod(corrections.correct)
    remark = staticmethod(measuring.remark)
    rung = staticmethod(rung)
    explain = staticmethod(measuring.explain)
    idle = staticmethod(measuring.idle)
    intend = staticmethod(showing.intend)
    measures = staticmethod(showing.measures)

    def adviser(self, chances: Chances) -> Callable[[View], Answer]:
        return Adviser(chances, self._tactics).advise
