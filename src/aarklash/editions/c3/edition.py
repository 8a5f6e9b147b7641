"""Confrontation 3, assembled from its chapters."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from aarklash.cards.armies import Army
from aarklash.editions.base import Playable, Tutorial
from aarklash.editions.c3 import (
    activation,
    approach,
    assaults,
    combat,
    corrections,
    counters,
    draw,
    exchanges,
    fear,
    measuring,
    pursuit,
    reference,
    rounds,
    scenarios,
    showing,
    tampering,
    tutorial,
)
from aarklash.editions.c3.abilities import ABILITIES, handling, mutagen
from aarklash.editions.c3.abilities.printed import CardReader
from aarklash.editions.c3.army_rules import army_cost, parade, problems
from aarklash.editions.c3.belongings import BELONGINGS
from aarklash.editions.c3.machines import batteries, driving
from aarklash.editions.c3.miracles import MIRACLES
from aarklash.editions.c3.mystic.define import MYSTICS
from aarklash.editions.c3.mystic.reserves import ELEMENTS
from aarklash.editions.c3.reconstructions import users_reconstructions
from aarklash.editions.c3.spells import SPELLS
from aarklash.editions.c3.states import STATES
from aarklash.editions.c3.tactics.adviser import Adviser
from aarklash.editions.skirmish import moments, piles
from aarklash.editions.skirmish.battlefield import battlefield_files, load_battlefield
from aarklash.editions.skirmish.muster import muster
from aarklash.editions.skirmish.picture import frame, picture, standing_facts
from aarklash.editions.skirmish.scenario_files import read_scenario_name, scenario_files
from aarklash.editions.skirmish.state import Setup, State
from aarklash.editions.skirmish.table import Table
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
    tampering,
    exchanges,
    fear,
    moments,
    piles,
    pursuit,
    rounds,
    scenarios,
)


class Confrontation3(Playable):
    id = "c3"
    name = "Confrontation 3"
    setup_type = Setup
    state_type = State
    before_moving = measuring.BEFORE_MOVING

    def __init__(self, more: Sequence[Effect] = ()) -> None:
        self.effects = (
            *ABILITIES,
            *MYSTICS,
            *SPELLS,
            *MIRACLES,
            *BELONGINGS,
            *STATES,
            *scenarios.SCENARIOS,
            *corrections.MARKS,
            *more,
        )
        self.steps = {name: rule for chapter in _CHAPTERS for name, rule in chapter.steps.items()}
        self.cards = CardReader(self.effects)
        self._plain = Ruleset(self)
        self.standing_orders = {
            "draw": ("draw",),
            "contact": ("contact",),
            "frays": ("split", "select"),
            "attack": ("attack",),
            "parry": ("parry", "strike-back"),
            "mutagen": mutagen.DECISIONS,
            "gems": ("take-gems", "spend-gems"),
            "mastery": ("mastery", "bond"),
            "oppose": ("counter-magic", "censure"),
            "talents": handling.FREQUENT_DECISIONS,
        }
        names = {f"effect.{effect.id}": effect.name for effect in self.effects}
        self._templates = {**catalogue("aarklash.kernel"), **catalogue("aarklash.editions.c3"), **names}

    def set_up(self, armies: tuple[Army, Army], scenario: str | None, table: str | None, west: int) -> Setup:
        battlefield = load_battlefield(table or "crossroads")
        chosen = scenarios.scenario_on(scenario or "blood-bath", battlefield)
        return Setup(armies, battlefield, chosen.swapped() if west else chosen, users_reconstructions())

    def tables(self, *, own: bool = False) -> dict[str, str]:
        names = {}
        for key, path in battlefield_files(own).items():
            with suppress(BadInput):  # the editor says what is wrong with it
                names[key] = load_battlefield(path).name
        return names

    def scenarios(self, *, own: bool = False) -> dict[str, tuple[str, str]]:
        names = {one.id: (one.name, one.summary) for one in scenarios.SCENARIOS}
        for key, path in scenario_files().items() if own else ():
            with suppress(BadInput):
                names.setdefault(key, read_scenario_name(path))
        return names

    def tutorial(self) -> Tutorial:
        return Tutorial(tutorial.setup(), tutorial.dice, tutorial.opponent, tutorial.lesson, tutorial.farewell())

    def reference(self) -> list[dict[str, Any]]:
        return reference.entries(self.effects)

    def rule_for(self, message_id: str) -> str | None:
        return reference.rule_for(message_id)

    def warnings(self, army: Army) -> list[Message]:
        unknown = [(one.name, name) for one in army.profiles for name in self.cards.read(one).unknown]
        unknown += [(card.fighter.name, name) for card in army.cards for name in self.cards.extras(card)[1]]
        ignored = [Message("army.not-enforced", {"name": who, "what": what}) for who, what in dict.fromkeys(unknown)]
        return [*problems(self._paraded(army)), *ignored]

    def cost(self, army: Army) -> int:
        return army_cost(self._paraded(army))

    def _paraded(self, army: Army) -> Table:
        return parade(self._plain, army, self.cards.outfit)

    def opening(self, ruleset: Ruleset, setup: Setup) -> State:
        fighters = muster(setup, self.cards.outfit)
        return State(agenda=(step("approach.begin"),), fighters=fighters)

    def board(self, ruleset: Ruleset, setup: Setup, state: State, log: list[Event] | None = None) -> Table:
        return Table(ruleset, setup, state, log)

    def conceal(self, state: State, seat: int | None) -> State:
        return piles.conceal(state, seat)

    def imagine(self, state: State, rng: Random) -> State:
        return piles.imagine(state, rng)

    def words(self) -> Speaker:
        return Speaker(self._templates)

    def speaker(self, setup: Setup, state: State) -> Speaker:
        def card(number: int) -> str:
            return " + ".join(one.name for one in state.fighters if one.card == number)

        def cards(numbers: list[int]) -> str:
            return "; ".join(map(card, numbers))

        def camp(seat: int) -> str:
            names = [army.name for army in setup.armies]
            side = self._templates[f"side.{setup.scenario.facing(seat)}"]
            return names[seat] if names[0] != names[1] else f"{names[seat]} ({side})"

        def zone(index: int) -> str:
            named = setup.scenario.objectives[index].name
            return named or self._templates["zone.all" if len(setup.scenario.objectives) == 1 else f"zone.{index}"]

        def gems(counts: Sequence[int]) -> str:
            held = [
                f"{count} {self._templates[f'element.{name}']}"
                for name, count in zip(ELEMENTS, counts, strict=True)
                if count
            ]
            return " + ".join(held) or self._templates["element.none"]

        namers: dict[str, Callable[[Any], str]] = {
            "who": lambda fighter: state.fighters[fighter].name,
            "card": card,
            "cards": cards,
            "later-cards": lambda numbers: cards(numbers[1:]),
            "camp": camp,
            "zone": zone,
            "roll": lambda kind: self._templates.get(f"roll.{kind}") or self._templates[f"effect.{kind}"],
            "gems": gems,
            "extra-gems": lambda values: gems(values[1:]),
            "dice": lambda rolls: " then ".join(" and ".join(map(str, faces)) for faces in rolls),
        }
        return showing.Narrator(self._templates, namers, state)

    def picture(self, board: Table) -> dict[str, Any]:
        return picture(board, partial(showing.card, self.cards), showing.gloss)

    def standing_facts(self, board: Table) -> dict[str, Any]:
        return standing_facts(board, partial(showing.card, self.cards))

    def in_a_fray(self, board: Table) -> bool:
        return board.state.combat is not None

    frame = staticmethod(frame)
    correct = staticmethod(corrections.correct)
    remark = staticmethod(measuring.remark)
    explain = staticmethod(measuring.explain)
    idle = staticmethod(measuring.idle)
    intend = staticmethod(showing.intend)
    measures = staticmethod(showing.measures)

    def adviser(self, chances: Chances) -> Callable[[View], Answer]:
        return Adviser(chances).advise
