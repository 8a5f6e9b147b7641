"""The odds of an action before the players commit to it, and of the options that they are asked about.

Distances that nobody has measured for this action count as they were last stated.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from copy import copy
from math import inf
from time import monotonic
from typing import Any

from msgspec.structs import replace

from aarklash.cards.profiles import Profile
from aarklash.companion.document import Played, Reply
from aarklash.companion.sitting import Sitting, say
from aarklash.companion.walk import NEAR, Walk
from aarklash.editions.lookup import questions_for
from aarklash.editions.questions import Fight, Fixing, Terms, Trial
from aarklash.editions.skirmish.companion.staging import Action
from aarklash.editions.skirmish.companion.stated import Measure, Stated, StatedTable
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.edition import step
from aarklash.kernel.errors import BadInput, Refused
from aarklash.kernel.requests import Rule, SubRule
from aarklash.odds.answers import chances_of, outcome_of, sampled
from aarklash.odds.subrules import Odds

# The players are waiting with dice in hand: after so many seconds, a fight is estimated from so many trials.
PATIENCE, _SAMPLES = 2.0, 250
_ODDS = Odds()
# Options that are weighed: placements, and ways to spend for or against a power. Then the replies made by default.
_MOST_PLACEMENTS, _MOST_DICE, _MOST_LEAD_IN = 12, 5, 12
Json = dict[str, Any]


class _Late(Exception):
    """Counting every case has taken too long."""


class Chances:
    def __init__(self, sitting: Sitting, patience: float = PATIENCE) -> None:
        self._sitting, self._staging, self._odds = sitting, sitting.staging, _ODDS
        self._deadline = monotonic() + patience
        self._questions, nobody = questions_for(self._staging.edition.id), Profile(name="A", people="a", cost=0)
        # The edition's own fight says how health is read, and which choices take their default.
        self._fight = self._questions.fight(nobody, [nobody], Terms(plain=True))

    def of_action(self, action: Action) -> Json:
        """`fighters` has the chance of each health that they may end in, and `options` that of a power by its dice."""
        if action.kind == "power":
            return self._of_power(action)
        table = self._sitting.table
        wanted = self._staging.begin(table, action)
        if action.kind in ("shot", "blow"):
            return self._of_shot(table, action, wanted)
        if action.kind not in ("assault", "fray"):
            return {}
        fighter = action.target if action.kind == "assault" else action.fighter
        if action.kind == "assault":
            self._staging.then_fight(table, fighter)
        met = [(one, foe) for one in (*action.chargers, *action.engagers) for foe in table.state.met]
        whole = self._staging.board(table.setup, replace(table.state, contacts=(*table.state.contacts, *met)))
        fray = next(one for one in self._staging.frays(whole) if fighter in one)
        return self._of_fight(table.state, fray, self._fixing(action, wanted))

    def of_options(self) -> Json:
        walk = self._sitting.under_way
        if walk is None or walk.decision is None:
            return {}
        if walk.decision.kind in self._staging.invoking:
            return {"options": [self._success(walk, one) for one in walk.options[:_MOST_DICE]]}
        return (
            self._of_placing(walk)
            if walk.decision.kind == self._questions.placing and len(walk.options) <= _MOST_PLACEMENTS
            else {}
        )

    def _fixing(self, action: Action, wanted: Sequence[Answer]) -> Fixing:
        def fix(table: StatedTable, request: Any) -> Any:
            if not isinstance(request, Decision):
                return None
            answer = next((one for one in wanted if one in request.options and not request.refusal(one)), None)
            if answer is None and request.kind == self._questions.placing:
                return None
            return request.accept(answer or self._staging.narrow(table, action, request)[0])

        return fix

    def _hurried(self, fixing: Fixing) -> Fixing:
        def fix(table: StatedTable, request: Any) -> Any:
            if monotonic() > self._deadline:
                raise _Late
            return fixing(table, request)

        return fix

    def _exactly(self, start: Stated, rule: Callable[[Any], Rule[None]], fixing: Fixing, outcome: Any) -> Json:
        """A shot or a power has far fewer cases than a fight, and is given longer."""
        self._deadline = max(self._deadline, monotonic() + 3 * PATIENCE)
        trial = Trial(self._staging.ruleset, self._sitting.setup, start, rule, self._hurried(fixing), outcome)
        try:
            return chances_of(trial, self._odds)
        except (_Late, BadInput):
            raise Refused("refusal.no-odds") from None

    def _until_rest(self, state: Stated) -> Stated:
        """The position with only the action on its agenda, so that the odds know where to stop."""
        state = copy(state)
        ends = (n for n in range(len(state.agenda)) if self._staging.at_rest(replace(state, agenda=state.agenda[n:])))
        state.agenda = state.agenda[: next(ends)]
        return state

    def _of_shot(self, table: StatedTable, action: Action, wanted: list[Answer]) -> Json:
        exposed = [action.target, *(one for one in action.others if action.kind == "shot")]

        def rule(table: StatedTable) -> Rule[None]:
            while table.state.agenda:
                yield from table.begin_step() or ()

        def outcome(table: StatedTable, _: object) -> str:
            return " ".join(str(self._fight.health(table.state)[one]) for one in exposed)

        start, names = self._until_rest(table.state), list(self._questions.healths)
        found: list[dict[str, float]] = [defaultdict(float, dict.fromkeys(names, 0.0)) for _ in exposed]
        for healths, chance in self._exactly(start, rule, self._fixing(action, wanted), outcome).items():
            for shares, health in zip(found, healths.split(), strict=True):
                shares[names[int(health)]] += float(chance)
        return {"fighters": [self._shown(*pair) for pair in zip(exposed, found, strict=True)]}

    def _shown(self, fighter: int, shares: Any) -> Json:
        speaker, names = self._sitting.speaker(), list(self._questions.healths)
        now = self._fight.health(self._sitting.table.state)[fighter]
        worded = [
            (speaker.word(f"harm.{name}") if speaker.knows(f"harm.{name}") else name, float(shares[name]), place - now)
            for place, name in enumerate(names)
            if shares[name]
        ]
        return {"fighter": fighter, "healths": worded}

    def _of_fight(self, state: Stated, fray: Sequence[int], fixing: Fixing) -> Json:
        """One round of one against one or several. The odds take the one to be in seat 0."""
        sides = sorted(([one for one in fray if state.fighters[one].seat == seat] for seat in (0, 1)), key=len)
        if len(sides[0]) != 1:
            return {"split": True}
        order, start = sides[0] + sides[1], self._until_rest(state)
        if state.fighters[order[0]].seat:
            _change_seats(start)

        def health(state: Stated) -> tuple[int, ...]:
            healths = self._fight.health(state)
            return tuple(healths[one] for one in order)

        own: dict[str, Any] = {"start": start, "again": lambda _: None, "fixing": fixing, "health": health}
        fight: Fight = self._fight._replace(ruleset=self._staging.ruleset, setup=self._sitting.setup, **own)
        try:
            found = outcome_of(self._questions, fight._replace(fixing=self._hurried(fixing)), 1, self._odds)
        except _Late:
            found = sampled(self._questions, fight, 1, self._odds, _SAMPLES)
        fighters = [self._shown(*pair) for pair in zip(order, found.healths, strict=True)]
        return {"fighters": fighters, "margin": found.margin, "worth": found.worth}

    def _of_placing(self, walk: Walk) -> Json:
        """Each placement, with the rest of this combat played at its best."""
        start, table = copy(walk.step_start), walk.table
        earlier = walk.step_replies[1:]
        if not all(isinstance(one, Answer) for one in earlier):
            # A die was rolled on the way here, and may have changed him: go on from what it did.
            start.fighters, earlier = table.state.fighters, []
        last = next(n for n, one in enumerate(start.agenda) if one.name == "combat.end")
        start.agenda = (*start.agenda[:last], step(next(iter(self._staging.rests))))
        fighters, subject = table.fighting(0) + table.fighting(1), walk.options[0].subject
        found = [self._of_fight(start, fighters, self._fixing(walk.action, [*earlier, one])) for one in walk.options]
        seat = table[subject or 0].seat
        worths = [one["worth"] * (1 if table[one["fighters"][0]["fighter"]].seat == seat else -1) for one in found]
        # An estimate is too rough to name a winner.
        most = inf if any(one["margin"] for one in found) else max(worths) - 1e-9
        return {"options": [one | {"best": worth >= most} for one, worth in zip(found, worths, strict=True)]}

    def _of_power(self, action: Action) -> Json:
        """Lead in by default to where more dice may be bought, or failing that to the roll."""
        played = Played(action)
        for _ in range(_MOST_LEAD_IN):
            walk = self._sitting.walk(played)
            if walk.survey is not None:
                around, reach, aimed = walk.survey.around, walk.survey.doubts[0].reach, {action.fighter, action.target}
                inside = [
                    one
                    for one in walk.survey.others
                    if {around, one} == aimed or walk.table.recalls(around, one, reach)
                ]
                reply = walk.survey.reply(Answer(NEAR, values=tuple(inside)))
            elif walk.decision is None or not walk.options or walk.decision.kind in self._staging.invoking:
                break
            else:
                reply = Reply(walk.decision.kind, walk.options[0])
            played = replace(played, replies=(*played.replies, reply))
        if walk.decision is None:
            return {}
        if walk.options and walk.decision.seat == walk.table[action.fighter].seat:
            speaker = self._sitting.speaker()
            return {
                "options": [
                    self._success(walk, one) | {"label": say(speaker, one.label)} for one in walk.options[:_MOST_DICE]
                ]
            }
        return {"options": [self._success(walk, None)]}

    def _success(self, walk: Walk, answer: Answer | None) -> Json:
        """The chance that the power is not lost, if nothing more is spent for it or against it."""
        decision, replies = walk.decision, list(walk.step_replies)
        if answer is not None and decision is not None:
            replies.append(decision.accept(answer))

        def failed(table: StatedTable) -> bool:
            return any(event.id == self._staging.failed for event in table.log or ())

        def rule(table: StatedTable) -> Rule[None]:
            table.log, run = [], table.begin_step()
            if run is None:
                return
            try:
                for reply in replies:
                    request = run.send(reply)
                # What the power then does is not part of the question.
                while not failed(table) and not (isinstance(request, SubRule) and hasattr(request, "target")):
                    request = run.send((yield request))
            except StopIteration:
                return

        # The range may be measured only once the power is paid for.
        start, action = copy(walk.step_start), walk.action
        if action.kind == "power":
            start.remembered = (Measure(action.fighter, action.target, 0.0, True), *start.remembered)
        found = self._exactly(
            start,
            rule,
            self._fixing(walk.action, ()),
            lambda table, _: "failure" if failed(table) else "success",
        )
        return {"success": float(found.get("success", 0))}


def _change_seats(state: Stated) -> None:
    state.fighters = tuple(replace(one, seat=1 - one.seat) for one in state.fighters)
    state.camps, state.tactician = state.camps[::-1], 1 - state.tactician
    if state.turn is not None:
        state.turn = replace(state.turn, seat=1 - state.turn.seat)
    if state.combat is not None and state.combat.first is not None:
        state.combat = replace(state.combat, first=1 - state.combat.first)
