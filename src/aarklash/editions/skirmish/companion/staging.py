"""Which of an edition's steps make a shot, a power, an assault, a fray or a round's end at a real table.

An edition that differs names a subclass of `Staging` as its `staging`.
"""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from aarklash.editions.skirmish.companion.actions import MOST_FOES, MOST_MEASURES, Action
from aarklash.editions.skirmish.companion.mapless import NEXT_ROUND
from aarklash.editions.skirmish.companion.offers import Offers
from aarklash.editions.skirmish.companion.stated import Measure, StatedTable, home
from aarklash.editions.skirmish.rules.assaults import assailable, may_charge
from aarklash.editions.skirmish.rules.fear import fear_of
from aarklash.editions.skirmish.rules.firing import targets, weapon_of
from aarklash.editions.skirmish.state import Phase, Turn
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import Step, step
from aarklash.kernel.effects import Until
from aarklash.kernel.errors import Refused

__all__ = ["MOST_FOES", "MOST_MEASURES", "Action", "Staging"]


class Staging(Offers):
    # The decisions whose options change the chance of a power, and the event of one that has failed.
    invoking: Sequence[str] = ("mastery", "bond", "counter-magic", "censure")
    failed = "event.comes-to-nothing"
    cover = "under-cover"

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

    def on_end_round(self, table: StatedTable, action: Action) -> None:
        _end_activations(table)
        table.state.agenda = tuple(step(NEXT_ROUND) if one.name == "round.end" else one for one in table.state.agenda)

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
        table.withdraw(action.fighter, action.name)

    def on_lay(self, table: StatedTable, action: Action) -> None:
        _require_standing(table, action.fighter)
        if action.name not in self.lasting(table):
            raise Refused("refusal.no-such-correction")
        table.gain(action.fighter, action.name, Until.ROUND, action.figure, by=action.fighter)
        table.emit("event.falls-under", subject=action.fighter, name=action.name)


def _require_standing(table: StatedTable, *fighters: int) -> None:
    for fighter in fighters:
        if table[fighter].pose is None:
            raise Refused("refusal.not-on-table", subject=fighter)


def _end_activations(table: StatedTable) -> None:
    """Those who only moved were activated unseen, and what was to last until then is over."""
    for one in [one for one in table.state.fighters if not one.activated]:
        table.bear(one.id, tuple(old for old in one.effects if old.until is not Until.ACTIVATION or old.by is not None))
