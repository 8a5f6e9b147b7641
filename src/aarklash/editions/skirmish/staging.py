"""Which of an edition's steps make a shot, a power, an assault, a fray or a round's end at a real table.

An edition that differs names a subclass of `Staging` as its `staging`.
"""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from types import MappingProxyType
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from aarklash.cards.armies import Army
from aarklash.cards.profiles import BASE_SIZE
from aarklash.editions.skirmish.frays import fray_of, unsplit
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.mystic.targeting import casts
from aarklash.editions.skirmish.rules.activation import routines
from aarklash.editions.skirmish.rules.assaults import ANNOUNCED, assailable, assault_of, may_charge
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.deeds import Deed, deeds
from aarklash.editions.skirmish.rules.fear import fear_of
from aarklash.editions.skirmish.rules.firing import ARTILLERY, SHOT, can_fire, targets, weapon_of
from aarklash.editions.skirmish.rules.wounds import hit
from aarklash.editions.skirmish.state import Phase, Turn
from aarklash.editions.skirmish.stated import FIELD, Measure, Stated, StatedTable, home
from aarklash.geometry.shapes import against
from aarklash.kernel.decisions import Answer, Decision, Placement
from aarklash.kernel.edition import Ruleset, Step, StepRule, step
from aarklash.kernel.effects import Until
from aarklash.kernel.errors import Refused
from aarklash.kernel.messages import Event
from aarklash.kernel.requests import Rule

# The most opponents that fit round the largest base.
MOST_FOES = 8
MOST_MEASURES = 5000
_NEXT_ROUND = "stated.next-round"
Id = Annotated[int, Meta(ge=0, le=999)]
Ids = Annotated[tuple[Id, ...], Meta(max_length=MOST_FOES)]


class Action(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What the players set out to do, with what their miniatures show."""

    kind: Literal[
        "begin",
        "shot",
        "power",
        "assault",
        "fray",
        "activate",
        "blow",
        "end-round",
        "contact",
        "correct",
        "lift",
        "lay",
    ]
    fighter: Id = 0
    target: Id = 0
    # Those in contact: with the fighter, with the target of a shot, or with an assailant besides his target.
    others: Ids = ()
    chargers: Ids = ()
    engagers: Ids = ()
    # A marksman's routine, a power, or the effect to lift or to lay on him.
    name: Annotated[str, Meta(max_length=200)] = ""
    # The band of a shot, from 0; the length of an assault, in cm; the STR of a blow; or the X of an effect.
    figure: Annotated[int, Meta(ge=0, le=99)] = 0
    # Of the target: under cover, partly hidden, and already activated.
    cover: bool = False
    screened: bool = False
    activated: bool = False
    correction: Answer | None = None


class Staging:
    # The steps at which the rules would use the map to go on, and the players say what comes next.
    rests: Mapping[str, Phase] = MappingProxyType({"draw.begin": Phase.ACTIVATION, "combat.frays": Phase.COMBAT})
    # The players keep their own cards and score.
    left_out: Sequence[str] = ("piles.gather", "scenario.begin")
    map_only: Sequence[str] = ("contact", "reorient", "flee-from")
    # The decisions whose options change the chance of a power, and the event of one that has failed.
    invoking: Sequence[str] = ("mastery", "bond", "counter-magic", "censure")
    invoking_verbs: Sequence[str] = ("cast", "call", "work")
    failed = "event.comes-to-nothing"
    cover = "under-cover"

    def __init__(self, book: Ruleset) -> None:
        edition: Any = copy(book.edition)
        self._steps = edition.steps
        edition.steps, edition.board = {**edition.steps, **self.steps()}, StatedTable
        self.edition, self.ruleset = edition, Ruleset(edition)

    def steps(self) -> dict[str, StepRule]:
        """The steps that are played otherwise than on a map."""
        return {
            **dict.fromkeys((*self.left_out, *self.rests), lambda table, *_: None),
            _NEXT_ROUND: lambda table: table.then(step("round.begin")),
            "assault.close": self._close_in,
            "pursuit.join": self._join,
            "stated.join": self._steps["pursuit.join"],
            "stated.deploy": _deploy,
            "stated.fray": self._fight,
            "stated.blow": _blow,
        }

    def set_up(self, armies: tuple[Army, Army], options: Sequence[str]) -> Any:
        return replace(self.edition.set_up(armies, None, None, 0, options), battlefield=FIELD)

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

    # What a fighter may set out to do.

    def _in_his_turn(self, table: StatedTable, fighter: int) -> StatedTable:
        """Whatever a distance might allow is offered: the players are asked when it comes to it."""
        trial = self.board(table.setup, table.state)
        trial.state.turn, trial.state.phase = Turn(table[fighter].seat, (fighter,), (fighter,)), Phase.ACTIVATION
        trial.presumed = True
        return trial

    def routines(self, table: StatedTable, fighter: int) -> list[str]:
        """His ways to fire. Walking first is the same to the dice as walking afterwards."""
        if table[fighter].profile.weapon is None:
            return []
        table = self._in_his_turn(table, fighter)
        ways = routines(table, fighter) if can_fire(table, fighter) else ()
        return list(dict.fromkeys(way.verb for way in ways if way.parts[0] == "fire"))

    def powers(self, table: StatedTable, fighter: int) -> dict[str, list[int]]:
        """Those that he can use now, each with its possible targets."""
        table = self._in_his_turn(table, fighter)
        names = [deed.answer.name for deed in self.deeds(table, fighter) if deed.answer.verb in self.invoking_verbs]
        return {name: list(dict.fromkeys(way.target for way in casts(table, fighter, name))) for name in names}

    def deeds(self, table: StatedTable, fighter: int) -> Sequence[Deed]:
        return deeds(table, fighter) if table.listens(Hook.DEEDS, fighter) else ()

    def lasting(self, table: StatedTable) -> list[str]:
        """The powers of this game that stay on their target for the round."""
        known = [borne.effect for one in table.state.fighters for borne in one.effects if borne.known]
        cards = {name: self.ruleset.effects[name].card for name in known if name in self.ruleset.effects}
        return [name for name, card in cards.items() if getattr(card, "until", None) is Until.ROUND]

    def may_assault(self, table: StatedTable, fighter: int) -> bool:
        return not (routed(table, fighter) or is_inert(table, fighter))

    def frays(self, table: StatedTable) -> list[list[int]]:
        engaged = sorted({one for pair in table.state.contacts for one in pair})
        return [list(fray) for fray in dict.fromkeys(tuple(fray_of(table, one, engaged)) for one in engaged)]

    # Actions.

    def begin(self, table: StatedTable, action: Action) -> list[Answer]:
        """Put an action on the agenda, and give the answers that it stands for. Raises `Refused`."""
        named = {action.fighter, action.target, *action.others, *action.chargers, *action.engagers}
        if max(named) >= len(table.state.fighters):
            raise Refused("refusal.no-such-fighter")
        rule: Callable[[StatedTable, Action], list[Answer] | None] = getattr(
            self, f"on_{action.kind}".replace("-", "_")
        )
        presumed, table.presumed = table.presumed, True
        wanted = rule(table, action) or []
        table.presumed = presumed
        table.doubts.clear()
        return wanted

    def on_begin(self, table: StatedTable, action: Action) -> None:
        if table.state.round:
            raise Refused("refusal.not-offered")

    def on_shot(self, table: StatedTable, action: Action) -> list[Answer]:
        fighter, target = action.fighter, action.target
        _require_standing(table, fighter, target)
        self.on_contact(table, Action("contact", target, others=action.others))
        if action.name not in self.routines(table, fighter) or action.figure > 2:
            raise Refused("refusal.cannot-fire", subject=fighter)
        if target not in targets(table, fighter):
            raise Refused("refusal.not-a-target", subject=fighter, target=target)
        table.lose(target, self.cover)
        if action.cover:
            table.gain(target, self.cover, Until.ACTIVATION)
        ranges = enumerate(weapon_of(table, fighter).ranges)
        table.state.measures += tuple(Measure(fighter, target, most, band >= action.figure) for band, most in ranges)
        table.state.screened = (target,) * action.screened
        shots = [Answer(verb, fighter, target) for verb in ("shoot", "shoot-moving")]
        return [self.then_fire(table, fighter, action.name), *shots]

    def then_fire(self, table: StatedTable, fighter: int, routine: str) -> Answer:
        """Give him his turn, and the answer by which he fires in it."""
        self._activate(table, [fighter])
        return Answer(routine, fighter)

    def then_invoke(self, table: StatedTable, fighter: int, power: str) -> None:
        self._activate(table, [fighter])

    def on_power(self, table: StatedTable, action: Action) -> list[Answer]:
        fighter, name = action.fighter, action.name
        _require_standing(table, fighter)
        if action.target not in self.powers(table, fighter).get(name, ()):
            raise Refused("refusal.cannot-invoke", subject=fighter)
        self.then_invoke(table, fighter, name)
        uses = [Answer(verb, fighter, name=name) for verb in self.invoking_verbs]
        return [*uses, Answer("aim", fighter, action.target, name=name)]

    def on_assault(self, table: StatedTable, action: Action) -> list[Answer]:
        assailants, met = [*action.chargers, *action.engagers], list(dict.fromkeys((action.target, *action.others)))
        if not assailants or len(set(assailants)) < len(assailants):
            raise Refused("refusal.no-assailant")
        _require_standing(table, *assailants, *met)
        for one in assailants:
            if not self.may_assault(table, one):
                raise Refused("refusal.cannot-assault", subject=one)
            if one in action.chargers and (table.foes(one) or not may_charge(table, one)):
                raise Refused("refusal.cannot-charge", subject=one)
            for target in met:
                if target not in assailable(table, one):
                    raise Refused("refusal.not-a-target", subject=one, target=target)
                if len({*table.foes(target), *assailants}) > MOST_FOES or len(met) > MOST_FOES:
                    raise Refused("refusal.crowded", most=MOST_FOES)
        # His Courage is tested against the one that he heads for, so that is the most fearsome.
        met.sort(key=lambda one: -(fear_of(table, one) or 0))
        for one in met:
            table.update(one, activated=table[one].activated or action.activated)
        table.state.run_up, table.state.met = float(max(action.figure, 1)), tuple(met)
        self._activate(table, assailants)
        return [Answer("charge" if one in action.chargers else "engage", one, met[0]) for one in assailants]

    def on_activate(self, table: StatedTable, action: Action) -> None:
        _require_standing(table, action.fighter)
        self._activate(table, [action.fighter])

    def _activate(self, table: StatedTable, fighters: Sequence[int]) -> None:
        """One who acts again goes on with his activation: the players see to it that he may."""
        table.state.phase = Phase.ACTIVATION
        if any(table[one].activated for one in fighters):
            table.state.turn = Turn(table[fighters[0]].seat, tuple(fighters), tuple(fighters))
            table.then(step("turn.announce"), step("turn.act"))
            for one in fighters:
                table.update(one, activated=True)
        else:
            table.then(step("turn.interrupt", *fighters))

    def on_fray(self, table: StatedTable, action: Action) -> None:
        self.on_contact(table, action)
        if not action.others:
            raise Refused("refusal.no-opponent", subject=action.fighter)
        self.then_fight(table, action.fighter)

    def then_fight(self, table: StatedTable, fighter: int) -> None:
        """Once the action under way is over, fight this fighter's fray. The first one ends the activation phase."""
        if step("combat.phase") in table.state.agenda:
            _end_activations(table)
        self.then_in(table, "combat.phase", "combat.frays", step("stated.fray", fighter))

    def then_in(self, table: StatedTable, opener: str, rest: str, action: Step) -> None:
        """Play on to the phase that `opener` begins, unless the round is past that, then act and come to `rest`."""
        agenda = table.state.agenda
        at = next(place for place, one in enumerate(agenda) if one.name in self.rests)
        if step(opener) in agenda:
            begun = agenda.index(step(opener)) + 1
            table.state.agenda = (*agenda[:at], *agenda[at + 1 : begun], action, step(rest), *agenda[begun:])
        else:
            table.state.agenda = (*agenda[:at], action, *agenda[at:])

    def _fight(self, table: StatedTable, fighter: int) -> None:
        fray = next((one for one in self.frays(table) if fighter in one), [])
        table.state.phase = Phase.COMBAT
        fresh = unsplit(table, [one for one in fray if not table[one].fought])
        table.then(step("combat.split", *(fresh or fray)), step("combat.select", table.state.tactician))

    def _join(self, table: StatedTable, fighter: int) -> None:
        """Frays are split only as they are fought, so one that a pursuer runs into is split first."""
        met = [one for fray in self.frays(table) if fighter in fray for one in fray if not table[one].fought]
        table.then(step("combat.split", *met), step("stated.join", fighter))

    def on_end_round(self, table: StatedTable, action: Action) -> None:
        _end_activations(table)
        table.state.agenda = tuple(step(_NEXT_ROUND) if one.name == "round.end" else one for one in table.state.agenda)

    def on_blow(self, table: StatedTable, action: Action) -> None:
        _require_standing(table, action.target)
        table.then(step("stated.blow", action.fighter, action.target, action.figure))

    def on_contact(self, table: StatedTable, action: Action) -> None:
        fighter, foes = action.fighter, list(dict.fromkeys(action.others))
        _require_standing(table, fighter, *foes)
        for foe in foes:
            if table[foe].seat == table[fighter].seat or table[foe].level != table[fighter].level:
                raise Refused("refusal.not-opponents", subject=fighter, target=foe)
            if len({*table.foes(foe), fighter}) > MOST_FOES:
                raise Refused("refusal.crowded", most=MOST_FOES)
        table.set_foes(fighter, foes)

    def on_correct(self, table: StatedTable, action: Action) -> None:
        """The edition's own corrections, made as between two turns."""
        state, fighter, correction = table.state, action.fighter, action.correction
        if correction is None or correction.subject != fighter:
            raise Refused("refusal.no-such-correction")
        if correction.verb == "set-position":
            correction = replace(correction, at=home(fighter))
            table.update(fighter, aboard=None, out=table[fighter].pose is None)
        agenda, state.agenda, state.phase = state.agenda, (step("draw.turn"),), Phase.ACTIVATION
        self.edition.correct(table, table[fighter].seat, correction)
        state.agenda = agenda
        table.set_foes(fighter, [foe for foe in table.foes(fighter) if table[foe].level == table[fighter].level])

    def on_lift(self, table: StatedTable, action: Action) -> None:
        if all(one.effect != action.name or one.known for one in table[action.fighter].effects):
            raise Refused("refusal.no-such-correction")
        table.lose(action.fighter, action.name)
        table.emit("event.loses", subject=action.fighter, name=action.name)

    def on_lay(self, table: StatedTable, action: Action) -> None:
        _require_standing(table, action.fighter)
        if action.name not in self.lasting(table):
            raise Refused("refusal.no-such-correction")
        table.gain(action.fighter, action.name, Until.ROUND, action.figure, by=action.fighter)
        table.emit("event.falls-under", subject=action.fighter, name=action.name)

    # Decisions.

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


def _require_standing(table: StatedTable, *fighters: int) -> None:
    for fighter in fighters:
        if table[fighter].pose is None:
            raise Refused("refusal.not-on-table", subject=fighter)


def _deploy(table: StatedTable) -> None:
    for one in table.state.fighters:
        if one.aboard is None and not one.out:
            table.stand(one.id, home(one.id))


def _blow(table: StatedTable, fighter: int, target: int, strength: int) -> Rule[None]:
    weapon = table[fighter].profile.weapon
    style = ARTILLERY if weapon and weapon.artillery else SHOT
    yield from hit(table, fighter, target, [("stat.str", strength)], melee=False, style=style)


def _end_activations(table: StatedTable) -> None:
    """Those who only moved were activated unseen, and what was to last until then is over."""
    for one in [one for one in table.state.fighters if not one.activated]:
        table.bear(one.id, tuple(old for old in one.effects if old.until is not Until.ACTIVATION or old.by is not None))
