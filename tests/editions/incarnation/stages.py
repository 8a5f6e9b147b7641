"""A stage for what all three skirmish editions share, and whole games of Incarnation between a few fighters."""

from copy import copy

import pytest
from msgspec.structs import replace

from aarklash.cards.armies import Army, Card
from aarklash.editions.skirmish.incarnation import reports, starting
from aarklash.editions.skirmish.incarnation.terms import Goal, Incarnation, ScenarioCard, Side
from aarklash.editions.skirmish.state import Phase
from aarklash.geometry.shapes import pose
from aarklash.kernel.edition import step
from aarklash.kernel.effects import Borne
from tests.stage import Stage, profile

EDITIONS = ("c2", "c3", "evo")
everywhere = pytest.mark.parametrize("edition", EDITIONS)


class Loose(Stage):
    """The editions roll in different orders, so a die that is not scripted shows 4, and a second one 3."""

    def _roll(self, request, number):
        if self._dice.get(request.kind):
            return super()._roll(request, number)
        return (4, *[3] * request.dice)[: request.dice]

    def holds(self, fighter, *cards, label=""):
        copies = [Borne(card, number, label=label, known=True) for number, card in enumerate(cards)]
        self.table.bear(fighter, (*self[fighter].effects, *copies))

    def figure(self, stat, fighter=0):
        """What the fighter added to the die in his first test of this kind."""
        return sum(amount for _, amount in self.tests(stat, subject=fighter)[0]["terms"])

    def bite(self, target):
        """STR less RES, with every modifier, in the first Damage roll against the target."""
        return sum(amount for _, amount in self.damage(target=target)[0]["terms"])


def shared_scene(effect, expect, **stage_options):
    """Like `scene`, in each of the three editions."""

    def make(play):
        @everywhere
        def test(edition):
            assert play(Loose(edition=edition, **stage_options)) == expect
            assert play(Loose(edition=edition, off=[effect], **stage_options)) != expect, f"{effect} is not needed"

        test.__name__, test.__doc__, test.effect = play.__name__, play.__doc__, effect
        return test

    return make


def man(line="", **fields):
    extras = {key: tuple(fields.pop(key)) for key in ("spells", "artefacts") if key in fields}
    return Card(profile(line, **fields), **extras)


def chief(line="", **fields):
    return man(line, **{"name": "Chief", "character": True, "cost": 40, **fields})


def army(edition, *cards, name="Band"):
    own = tuple(replace(card, fighter=replace(card.fighter, edition=edition)) for card in cards)
    return Army(name=name, edition=edition, people="alahan", cards=own)


def mission(kind="thwart", amount=0, where="centre", hero=False, **fields):
    goal = Goal(kind=kind, amount=amount, where=where, hero=hero)
    return ScenarioCard(**{"id": kind, "name": kind.title(), "objective": goal, "duration": 3, **fields})


class Battle(Loose):
    """A real set-up on open ground, in its first round, with nobody on the table until he is `put` there."""

    def __init__(self, first, second, *sides, edition="c2", off=(), scenario=None):
        super().__init__(edition=edition, off=off)
        self.rules = self.ruleset.edition
        self.armies = (army(edition, *first, name="West"), army(edition, *second, name="East"))
        self.incarnation = Incarnation(sides=(*sides, Side(), Side())[:2])
        setup = starting.set_up(self.rules, self.armies, self.incarnation, "open-ground", scenario=scenario)
        state = self.rules.opening(self.ruleset, setup)
        state.round, state.phase = 1, Phase.ACTIVATION
        self._table = self.rules.board(self.ruleset, setup, state)

    def put(self, fighter, x, y=30):
        self.table.place(fighter, pose(x, y, 180 * self[fighter].seat))

    def line_up(self):
        """Everyone at his own end, out of the way."""
        for one in self.table.state.fighters:
            self.put(one.id, 112 if one.seat else 8, 3 + 4 * (one.id % 14))
        return self

    def kill(self, *fighters, by=None):
        for fighter in fighters:
            self.table.place(fighter, None)
            self.table.update(fighter, out=True, slain_by=by)

    def ledger(self, seat=0):
        return self.table.state.camps[seat].ledger

    def review(self, *, round_over=False, **script):
        return self.play(step("experience.review", int(round_over)), **script)

    def end_round(self, number=None, **script):
        """Play the end of a round, and no more of the next than its number. Returns the result, if that ends it."""
        state = self.table.state
        state.round = number or state.round
        trial = self.rules.board(self.ruleset, self.table.setup, copy(state))
        trial.state.agenda = ()
        self.rules.steps["round.end"](trial)
        if trial.state.agenda[0].name == "round.begin":
            trial.state.round += 1
            self._table = trial
        else:
            self.play(step("round.end"), **script)
        return self.table.state.result

    def report(self):
        return reports.report(self.rules, self.table.setup, self.table.state)
