"""Sets fighters on a table, and plays the real rules on them with scripted dice and answers."""

import re
from collections import deque
from copy import copy
from typing import NamedTuple
from unittest.mock import patch

import msgspec

from aarklash.cards.armies import Army, Card
from aarklash.cards.profiles import BASE_SIZE, Profile
from aarklash.editions.common.arena import box_at
from aarklash.editions.common.battlefield import Battlefield, Scenery
from aarklash.editions.common.mystic.reserves import ELEMENTS
from aarklash.editions.lookup import ruleset_for
from aarklash.editions.skirmish.muster import under
from aarklash.editions.skirmish.rules.moments import for_everyone
from aarklash.editions.skirmish.rules.scenarios import scenario_on
from aarklash.editions.skirmish.state import Fighter, Phase, Setup, State
from aarklash.geometry.shapes import Pose, against, pose
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import Ruleset, step
from aarklash.kernel.match import Match
from aarklash.kernel.records import Checkpoint

FRONT, RIGHT, REAR, LEFT = range(4)
_EXTRAS = ("spells", "miracles", "virtues", "artefacts", "capacities")
_PLAIN = {
    "name": "Fighter",
    "people": "alahan",
    "cost": 10,
    "mov": 10,
    "ini": 3,
    "att": 3,
    "str": 3,
    "def": 3,
    "res": 3,
}


def profile(line="", **fields):
    """A card from a line such as "ATT 4, FEAR 6, Hard-boiled". What it leaves out is 3, and MOV is 10."""
    card = {**_PLAIN, "dis": 3, "cou": 3, "abilities": []}
    for part in filter(None, line.split(", ")):
        if stat := re.fullmatch(r"(MOV|INI|ATT|STR|DEF|RES|AIM|COU|FEAR|DIS|POW) ([\d.]+)", part):
            card[stat[1].lower()] = float(stat[2]) if stat[1] == "MOV" else int(stat[2])
        else:
            card["abilities"].append(part)
    if "fear" in card:
        del card["cou"]
    if fields.get("base", "infantry") != "infantry":
        card["size"] = "large"
    return msgspec.convert({**card, **fields}, Profile)


def gems(**counts):
    return tuple(counts.get(element, 0) for element in ELEMENTS)


def bow(strength=3, ranges=(20, 40, 60)):
    return {"name": "Bow", "str": strength, "ranges": ranges}


def scenery(x, y, length, width, **fields):
    return msgspec.convert({"name": "Wall", "x": x, "y": y, "length": length, "width": width, **fields}, Scenery)


class Say(NamedTuple):
    """An answer to give at the first decision that offers it. What is left as None may be anything."""

    verb: str
    subject: int | None = None
    target: int | None = None
    values: tuple | None = None
    name: str | None = None
    # For the verb "place": (x, y) or (x, y, facing).
    at: tuple | None = None

    def answer_to(self, decision):
        if self.verb == "place":
            mine = hasattr(decision, "place") and self.subject in (None, decision.subject)
            return decision.place(Pose(*self.at)) if mine else None
        if self.verb == "order":
            answer = Answer("order", values=self.values)
            return answer if decision.refusal(answer) is None else None
        wanted = {key: value for key, value in self._asdict().items() if value is not None}
        fits = (one for one in decision.options if all(getattr(one, key) == value for key, value in wanted.items()))
        return next((answer for answer in fits if decision.refusal(answer) is None), None)


class Stage:
    """Add fighters, then play steps.

    `dice` holds the faces for each kind of roll in order, as in {"att": [4], "damage": [(3, 5)]}; in an opposed test
    seat 0 rolls first. `say` holds answers in order, and every other decision takes its default. The script must be
    used up exactly, unless effects are switched `off`: then missing dice show 3, and what is not offered is skipped.
    """

    def __init__(self, *, edition="c3", off=(), scenario=None, scenery=(), ruleset=None, options=(), size=None):
        plain, self.options = ruleset_for(edition), tuple(options)
        self.ruleset = ruleset or (Ruleset(plain.edition, frozenset(off)) if off else plain)
        self.strict = not off
        self.battlefield = Battlefield(name="Stage", scenery=tuple(scenery), **(size or {}))
        printed = plain.edition.book_scenarios(self.battlefield)
        self.scenario = scenario_on(scenario or plain.edition.default_scenario, self.battlefield, printed)
        self.match, self.log, self._fighters, self._table = None, [], [], None

    def add(
        self, seat, line="", x=None, y=30, facing=None, *, touching=None, edge=FRONT, offset=0, card=None, **fields
    ):
        """A fighter at (x, y), facing the enemy's side; or with his front on an edge of another; or not deployed.

        He has a card of his own, numbered like himself, unless `card` names that of another. `fields` go to his
        profile, but for a card's `spells`, `miracles`, `virtues`, `artefacts`, `capacities` and `figures`, and for the
        `gems` (as in {"light": 3}), `faith` and `level` that he has now.
        """
        assert self._table is None, "add every fighter before using the table"
        number = len(self._fighters)
        extras = {key: tuple(fields.pop(key)) for key in _EXTRAS if key in fields}
        extras["figures"] = tuple(fields.pop("figures", {}).items())
        now = {key: fields.pop(key) for key in ("gems", "faith", "level") if key in fields}
        if "gems" in now:
            now["gems"] = gems(**now["gems"])
        printed = profile(line, **{"name": f"Fighter {number}", **fields})
        at = None if x is None else pose(x, y, 180 * seat if facing is None else facing)
        if touching is not None:
            other = self._fighters[touching]
            at = against(box_at(other.pose, other.profile.base), edge, offset, BASE_SIZE[printed.base][1])
        effects, cost = self.ruleset.edition.cards.outfit(printed, Card(printed, **extras))
        working = [one for one in effects if one.effect in self.ruleset.effects]
        printed = self.ruleset.edition.cards.reprinted(printed, working)
        effects = self.ruleset.edition.cards.outfit(printed, Card(printed, **extras))[0]
        self._fighters.append(
            Fighter(
                number, seat, number if card is None else card, printed.name, printed, effects, at, extras=cost, **now
            )
        )
        return number

    def duel(self, first="", second="", **fields):
        """Fighters 0 and 1, face to face in the middle of the table. `fields` are for the first."""
        one = self.add(0, first, 60, **fields)
        return one, self.add(1, second, touching=one)

    @property
    def table(self):
        """The table as it stands. Change it freely between plays: wounds, effects, `state.tactician`."""
        if self._table is None:
            armies, edition = [], self.ruleset.edition.id
            for seat in (0, 1):
                cards = tuple(Card(one.profile) for one in self._fighters if one.seat == seat) or (Card(profile()),)
                armies.append(Army(name=f"Camp {seat}", edition=edition, people=cards[0].fighter.people, cards=cards))
            state = State(
                fighters=tuple(under(self.options, one) for one in self._fighters), round=1, phase=Phase.ACTIVATION
            )
            setup = Setup(tuple(armies), self.battlefield, self.scenario, options=self.options)
            self._table = self.ruleset.edition.board(self.ruleset, setup, state)
        return self._table

    def __getitem__(self, fighter):
        return self.table[fighter]

    def play(self, *steps, phase=None, dice=None, say=(), until=None):
        """Play steps to their end. With `until`, return the first decision of that kind once all is said."""
        state = copy(self.table.state)
        state.agenda, state.phase = steps, phase or state.phase
        self._load(dice)
        self.match = Match(self.ruleset, self.table.setup, 0, Checkpoint(state, 0, 0, 0), (), self.log, dice=self._roll)
        return self._run(say, until)

    def rule(self, rule, **script):
        """Play any rule, given as a function of the table."""
        with patch.dict(self.ruleset.edition.steps, {"stage.rule": rule}):
            return self.play(step("stage.rule"), **script)

    def go_on(self, *, dice=None, say=(), until=None):
        """Go on from the decision that the last play stopped at."""
        self._load(dice)
        return self._run(say, until)

    def turn(self, *fighters, **script):
        """Activate the cards of these fighters together."""
        cards = dict.fromkeys(self[fighter].card for fighter in fighters)
        return self.play(step("turn.begin", self[fighters[0]].seat, *cards), phase=Phase.ACTIVATION, **script)

    def combat(self, **script):
        """The combat phase."""
        return self.play(step("combat.phase"), **script)

    def mystic_phase(self, **script):
        return self.play(step("round.mystic"), **script)

    def moment(self, hook, **script):
        """One moment, such as `Hook.STRATEGY`, for everyone."""
        return self.play(for_everyone(hook), **script)

    def maintenance(self, **script):
        """The maintenance phase and the time out."""
        return self.play(step("round.maintenance"), **script)

    def approach(self, **script):
        """Deployment, and then the game. Stop it with `until`."""
        self.table.state.round = 0
        return self.play(step("approach.begin"), phase=Phase.APPROACH, **script)

    def events(self, *kinds, **params):
        """The parameters of this play's events of these kinds, such as `events("damage", target=1)`."""
        return [
            event.params
            for event in self.log
            if event.id.removeprefix("event.") in kinds and all(event.params.get(k) == v for k, v in params.items())
        ]

    def tests(self, stat, **params):
        """This play's rolled tests of a characteristic, each with its `total`, `terms` and any `difficulty`."""
        return self.events("test", "test-passed", "test-failed", "test-fumbled", stat=stat, **params)

    def damage(self, **params):
        """This play's Damage rolls, each with its `total`, `location` and `harm`."""
        return self.events("damage", "damage-altered", "exceptional", "exceptional-altered", **params)

    def story(self):
        """This play's log in words."""
        speaker = self.ruleset.edition.speaker(self.table.setup, self.table.state)
        return "\n".join(speaker.say(event) for event in self.log)

    def _load(self, dice):
        self._dice = {kind: deque(rolls) for kind, rolls in (dice or {}).items()}

    def _roll(self, request, number):
        if not self._dice.get(request.kind):
            assert not self.strict, f"the script has no more dice for {request}"
            return (3,) * request.dice
        faces = self._dice[request.kind].popleft()
        faces = (faces,) if isinstance(faces, int) else tuple(faces)
        assert not self.strict or len(faces) == request.dice, f"{request} is scripted as {faces}"
        return (faces + (3,) * request.dice)[: request.dice]

    def _run(self, say, until):
        wishes = list(say)
        while decision := self.match.pending():
            for wish in wishes[:1] if self.strict else wishes:
                if (answer := wish.answer_to(decision)) and (self.strict or not decision.refusal(answer)):
                    wishes.remove(wish)
                    break
            else:
                if decision.kind == until and not (wishes and self.strict):
                    break
                answer = decision.default
            self.match.answer(decision.id, answer)
        self._table, self.log = self.match.board, self.match.events
        story = self.story()  # also proves that every event can be put into words
        if self.strict:
            assert not wishes, f"never offered: {wishes[0]}\n{story}"
            assert not any(self._dice.values()), f"dice left over: {self._dice}\n{story}"
            assert until is None or decision, f"never asked: {until}\n{story}"
        return decision
