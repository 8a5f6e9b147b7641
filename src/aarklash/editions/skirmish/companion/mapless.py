"""An edition at a real table: the steps and the decisions that would use the map, played without one."""

from collections.abc import Mapping, Sequence
from copy import copy
from types import MappingProxyType
from typing import Any

from msgspec.structs import asdict, replace

from aarklash.cards.armies import Army
from aarklash.cards.profiles import BASE_SIZE
from aarklash.editions.skirmish.companion.actions import MOST_FOES, MOST_MEASURES, Action
from aarklash.editions.skirmish.companion.stated import FIELD, Measure, Stated, StatedTable, home
from aarklash.editions.skirmish.rules.assaults import ANNOUNCED, assailable, assault_of
from aarklash.editions.skirmish.rules.firing import ARTILLERY, SHOT
from aarklash.editions.skirmish.rules.frays import fray_of, unsplit
from aarklash.editions.skirmish.rules.wounds import hit
from aarklash.editions.skirmish.state import Phase
from aarklash.geometry.shapes import against
from aarklash.kernel.decisions import Answer, Decision, Placement
from aarklash.kernel.edition import Ruleset, StepRule, step
from aarklash.kernel.messages import Event
from aarklash.kernel.requests import Rule

NEXT_ROUND = "stated.next-round"


class Mapless:
    # The steps at which the rules would use the map to go on, and the players say what comes next.
    rests: Mapping[str, Phase] = MappingProxyType({"draw.begin": Phase.ACTIVATION, "combat.frays": Phase.COMBAT})
    # The players keep their own cards and score.
    left_out: Sequence[str] = ("piles.gather", "scenario.begin")
    map_only: Sequence[str] = ("contact", "reorient", "flee-from")

    def __init__(self, book: Ruleset) -> None:
        edition: Any = copy(book.edition)
        self._steps = edition.steps
        edition.steps, edition.board = {**edition.steps, **self.steps()}, StatedTable
        self.edition, self.ruleset = edition, Ruleset(edition)

    def steps(self) -> dict[str, StepRule]:
        """The steps that are played otherwise than on a map."""
        return {
            **dict.fromkeys((*self.left_out, *self.rests), lambda table, *_: None),
            NEXT_ROUND: lambda table: table.then(step("round.begin")),
            "assault.close": self._close_in,
            "pursuit.join": self._join,
            "stated.join": self._steps["pursuit.join"],
            "stated.deploy": _deploy,
            "stated.fray": self._fight,
            "stated.blow": _blow,
        }

    def set_up(self, armies: tuple[Army, Army], options: Sequence[str]) -> Any:
        return replace(self.edition.set_up(armies, None, None, 0, options), battlefield=FIELD, incarnation=None)

    def board(self, setup: Any, state: Stated, log: list[Event] | None = None) -> StatedTable:
        return StatedTable(self.ruleset, setup, copy(state), log)

    def opening(self, setup: Any) -> Stated:
        """The approach is played on the real table, but for what the fighters' effects do in it."""
        table = self.board(setup, Stated(**asdict(self.edition.opening(self.ruleset, setup))))
        table.begin_step()
        agenda = [one for one in table.state.agenda if one.name != "tactics.roll"]
        table.state.agenda = tuple(step("stated.deploy") if one.name in self.rests else one for one in agenda)
        return table.state

    def at_rest(self, state: Stated) -> bool:
        """An action that runs on into a later phase leaves a step of its own on the agenda."""
        return state.agenda[0].name in self.rests and not any(one.name.startswith("stated.") for one in state.agenda)

    def rest(self, table: StatedTable) -> None:
        """An action is over: drop what held only for it."""
        state = table.state
        said = {(*sorted((one.one, one.other)), one.reach): one for one in (*state.remembered, *state.measures)}
        fresh = set(state.measures)
        state.remembered = tuple(sorted(said.values(), key=lambda one: one not in fresh))[:MOST_MEASURES]
        state.phase, state.measures, state.moved, state.screened = self.rests[state.agenda[0].name], (), (), ()
        # A trap is sprung by a miniature, which the players see. So are the clouds and walls that they have laid.
        table.keep_zones(lambda zone: bool(zone.tie))
        state.markers, state.run_up, state.met = (), 0.0, ()

    def frays(self, table: StatedTable) -> list[list[int]]:
        engaged = sorted({one for pair in table.state.contacts for one in pair})
        return [list(fray) for fray in dict.fromkeys(tuple(fray_of(table, one, engaged)) for one in engaged)]

    def _fight(self, table: StatedTable, fighter: int) -> None:
        fray = next((one for one in self.frays(table) if fighter in one), [])
        table.state.phase = Phase.COMBAT
        fresh = unsplit(table, [one for one in fray if not table[one].fought])
        table.then(step("combat.split", *(fresh or fray)), step("combat.select", table.state.tactician))

    def _join(self, table: StatedTable, fighter: int) -> None:
        """Frays are split only as they are fought, so one that a pursuer runs into is split first."""
        met = [one for fray in self.frays(table) if fighter in fray for one in fray if not table[one].fought]
        table.then(step("combat.split", *met), step("stated.join", fighter))

    def narrow(self, table: StatedTable, action: Action, decision: Decision) -> list[Answer]:
        """The answers that the players choose among. If there is one, they are not asked."""
        if isinstance(decision, Placement):
            return [self._put_down(table, decision)]
        if decision.kind == "pursuit":
            # Whom he reaches is for the tape to say.
            pursuers = [one.subject for one in decision.options if one.verb == "pursue" and one.subject is not None]
            onward = [
                Answer("engage", one, enemy)
                for one in pursuers
                for enemy in assailable(table, one, changing_level=False)
                if enemy not in table.foes(one) and len(table.foes(enemy)) < MOST_FOES
            ]
            decision.options = list(dict.fromkeys([*decision.options, *onward]))
        options = decision.candidates()
        if decision.kind in self.map_only or (decision.routine and options[0].verb != "reroll"):
            return options[:1]
        if decision.kind == "announce":
            return [one for one in options if one.target is None] if action.kind == "activate" else options[:1]
        if decision.kind == "act" and action.kind != "activate":
            return [one for one in options if one.verb not in ("walk", "run", "disengage")]
        return options

    def _put_down(self, table: StatedTable, decision: Placement) -> Answer:
        """The players move the miniature, and are told how far."""
        table.emit("event.to-move", prompt=decision.prompt.id, **decision.prompt.params)
        # It may be a zone that he places, and not himself.
        here = None if decision.area.shape else table[decision.subject].pose
        if here is not None:
            table.set_foes(decision.subject, ())
        return decision.place(here) if here and not decision.refusal(decision.place(here)) else decision.default

    def _close_in(self, table: StatedTable, fighter: int, potential: float, style: str) -> Rule[None]:
        """He starts from the stated distance, square to a free edge of his target."""
        state, target = table.state, assault_of(table, fighter).target
        stated = style == ANNOUNCED and target in state.met
        if table[fighter].pose is not None and table[target].pose is not None:
            far = state.run_up if stated else min(potential, 1.0)
            edge = 2 * any(one == target for one, _ in state.contacts)
            table.set_foes(fighter, ())
            table.stand(
                fighter, against(table.box(target), edge, 0, BASE_SIZE[table[fighter].profile.base][1] + 2 * far)
            )
            moves = state.moved.count(fighter) + state.moved.count(target)
            state.measures += (
                Measure(fighter, target, far, True, moves),
                Measure(fighter, target, far - 0.1, False, moves),
            )
        yield from self._steps["assault.close"](table, fighter, potential, style) or ()
        if table[fighter].pose is not None:
            table.stand(fighter, home(fighter))
            if stated and target in table.foes(fighter):
                table.set_foes(fighter, [one for one in state.met if table[one].pose is not None])


def _deploy(table: StatedTable) -> None:
    for one in table.state.fighters:
        if one.aboard is None and not one.out:
            table.stand(one.id, home(one.id))


def _blow(table: StatedTable, fighter: int, target: int, strength: int) -> Rule[None]:
    weapon = table[fighter].profile.weapon
    style = ARTILLERY if weapon and weapon.artillery else SHOT
    yield from hit(table, fighter, target, [("stat.str", strength)], melee=False, style=style)
