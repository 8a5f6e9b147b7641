"""The chances of each option of a decision, found by playing the game on from what its player may know."""

from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from copy import copy
from random import Random
from typing import Any, NamedTuple

from aarklash.editions.outlooks import Bout, NotYet, Outlook, Outlooks
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.edition import Position
from aarklash.kernel.match import Match
from aarklash.kernel.requests import Juncture, Roll, Rule, SubRule, silence
from aarklash.kernel.views import View
from aarklash.odds.bouts import LOST, WORTH, Bouts, kept, mixed, tallies
from aarklash.odds.sampling import margin_of, rolled
from aarklash.odds.subrules import Odds
from aarklash.odds.trees import Grower, TooLarge, leaves


class Budget(NamedTuple):
    """Work is counted, and not timed, so that a position has the same figures on any machine."""

    # The plays of the rules up to a combat, and of the steps of one, that an exact answer may take.
    plays: int = 100
    combat_plays: int = 1800
    # The most dice of one test whose every fall is tried.
    dice: int = 6
    # The most samples of each, past that.
    samples: int = 400
    combat_samples: int = 150
    # The most for all the placements of one fighter's dice together.
    placing_samples: int = 900


class Line(NamedTuple):
    """The chance of each fact in one case. An estimate has a `margin`: half the width of its 95% interval."""

    case: str
    chances: dict[str, float]
    margin: float = 0.0


class Forecast(NamedTuple):
    lines: list[Line]
    # What its combat is worth to the seat that decides.
    worth: float = 0.0


_Ending = tuple[Collection[str], Bout | None]


class Foresight:
    """For one decision. It keeps nothing of the real game, so it needs no lock on it."""

    def __init__(
        self, view: View, outlooks: Outlooks, odds: Odds, *, measuring: bool, budget: Budget | None = None
    ) -> None:
        self._dream = Match.imagine(view, Random(0))
        if (decision := self._dream.pending(view.seat)) is None:
            raise ValueError("this view has no decision")
        record = self._dream.record()
        self._before, self._since = record.checkpoint.state, record.answers[record.checkpoint.answers :]
        self.decision, self._outlooks, self._odds = decision, outlooks, odds
        self._measuring, self._budget = measuring, budget or Budget()
        self._forecasts: dict[Answer, Forecast | None] = {}

    def of(self, answer: Answer) -> Forecast | None:
        if answer in self._forecasts:
            return self._forecasts[answer]
        if not self._outlooks.foresees(self.decision, answer) or self.decision.refusal(answer):
            return None
        placing = self.decision.kind == self._outlooks.placing
        found = {one: self._up_to_combat(one) for one in (self.decision.options if placing else [answer])}
        budget, facts = self._budget, self._outlooks.of_a_combat
        samples = min(budget.combat_samples, max(budget.placing_samples // len(found), 1))
        combats = [bouts for parts in found.values() for _, bouts in parts if bouts]
        each, fought, _ = tallies(combats, facts, self._odds, budget.combat_plays, samples) if combats else ([], 0, 0)
        tallied = iter(each)
        for one, parts in found.items():
            lines, worth = [], 0.0
            for line, bouts in parts:
                if bouts:
                    tally = next(tallied)
                    worth = tally[WORTH] * (-1 if self.decision.seat else 1)
                    chances = {fact: tally[fact] for fact in facts}
                lines.append(Line(line.case, chances, max(line.margin, margin_of(fought))) if bouts else line)
            self._forecasts[one] = Forecast(lines, worth) if lines else None
        return self._forecasts[answer]

    def best(self) -> Answer | None:
        """The placement of dice that is worth the most. Of equals, the first."""
        if self.decision.kind != self._outlooks.placing:
            return None
        worths = {one: round(found.worth, 9) for one in self.decision.options if (found := self.of(one))}
        return max(worths, key=worths.__getitem__, default=None)

    def losses(self) -> dict[Answer, tuple[float, float]]:
        """Each seat's mean losses after each placement of dice, if the budget allows exact figures of the match-up."""
        found = [self._up_to_combat(one) for one in self.decision.options]
        if any(len(parts) != 1 or parts[0][0].margin for parts in found):
            return {}
        combats = [parts[0][1] for parts in found]
        known = kept(combats, self._outlooks.of_a_combat, self._odds, self._budget.combat_plays, 0)
        each = zip(self.decision.options, known.each, strict=True) if known else ()
        return {one: (tally[LOST[0]], tally[LOST[1]]) for one, tally in each}

    def _board(self, state: Position, *, log: bool = False) -> Any:
        ruleset = self._dream.ruleset
        return ruleset.edition.board(ruleset, self._dream.setup, copy(state), [] if log else None)

    def _up_to_combat(self, answer: Answer) -> list[tuple[Line, Bouts]]:
        """The lines of an option. One that comes with combats has no chances yet."""
        before, now = self._board(self._before), self._board(self._dream.state)
        lines: list[tuple[Line, Bouts]] = []
        for outlook in self._outlooks.outlooks(before, now, self.decision, answer, measuring=self._measuring):
            with suppress(NotYet):
                endings, samples = self._endings(outlook, answer)
                facts = mixed((dict.fromkeys(holding, 1.0), chance) for (holding, _), chance in endings)
                shown = [*outlook.always, *(fact for fact in outlook.if_possible if facts[fact])]
                if shown:
                    lines.append((Line(outlook.case, {fact: facts[fact] for fact in shown}, margin_of(samples)), ()))
                if bouts := [(bout, chance) for (_, bout), chance in endings if bout]:
                    lines.append((Line("combat" if shown else "", {}, margin_of(samples)), bouts))
        return lines

    def _endings(self, outlook: Outlook, answer: Answer) -> tuple[list[tuple[_Ending, float]], int]:
        """Each way that an outlook can end, and the number of samples if they are not exact."""

        def begin() -> tuple[Any, Rule[_Ending]]:
            board = self._board(outlook.start, log=True)
            return board, self._play_on(board, outlook, answer)

        found: list[_Ending] = []

        def leaf(_: Any, ending: _Ending) -> int:
            found.append(ending)
            return len(found) - 1

        try:
            tree = Grower(self._odds, self._within_budget, self._budget.plays, pushing=False).grow(begin, leaf)
        except TooLarge:
            return self._sampled(begin)
        return [(found[end], float(chance)) for end, chance in leaves(tree, lambda _: 0.0, {}).items()], 0

    def _sampled(self, begin: Callable[[], tuple[Any, Rule[_Ending]]]) -> tuple[list[tuple[_Ending, float]], int]:
        """Dice are cheap and rules are not, so each line of play is played only the first time that it comes up."""
        requests: dict[tuple[Any, ...], Any] = {}
        endings: dict[tuple[Any, ...], _Ending] = {}
        counts: Counter[tuple[Any, ...]] = Counter()
        rng = Random(0)
        while counts.total() < self._budget.samples and len(endings) <= self._budget.plays:
            replies: tuple[Any, ...] = ()
            run = None
            while replies not in endings:
                if replies not in requests:
                    wanted = replies[-1:] if run else (None, *replies)
                    run = run or begin()[1]
                    try:
                        for reply in wanted:
                            request = run.send(reply)
                    except StopIteration as finished:
                        endings[replies] = finished.value
                        break
                    requests[replies] = request
                outcome = rolled(request := requests[replies], rng)
                replies += (request.coarse(outcome) if isinstance(request, SubRule) else outcome,)
            counts[replies] += 1
        return [(endings[replies], count / counts.total()) for replies, count in counts.items()], counts.total()

    def _play_on(self, board: Any, outlook: Outlook, answer: Answer) -> Rule[_Ending]:
        """The step under way, from its start to the option and beyond. It yields only matters of chance."""
        rule, rolls = board.begin_step(), []
        reply = self._catch_up(rule).accept(answer)
        board.log.clear()
        for part in (rule, outlook.onward(board) if outlook.onward else None):
            while part is not None:
                try:
                    request = part.send(reply)
                except StopIteration:
                    part = reply = None
                    continue
                if isinstance(request, Decision):
                    reply = request.accept(outlook.answer(request))
                else:
                    reply = yield request
                    rolls.append((request, reply))
        return outlook.read(board, rolls), outlook.bout(board) if outlook.bout else None

    def _catch_up(self, rule: Rule[Any]) -> Decision:
        """Give a step the answers and the dice that it has had, up to the decision."""
        stack, since = [rule], iter(self._since)
        reply: Any = None
        while True:
            try:
                request = stack[-1].send(reply)
            except StopIteration as finished:
                stack.pop()
                reply = finished.value
                continue
            reply = None
            if isinstance(request, SubRule):
                stack.append(request.play(silence))
            elif not isinstance(request, Juncture):
                if (entry := next(since, None)) is None and isinstance(request, Decision):
                    return request
                if entry is None:
                    raise NotYet
                past: Any = entry.reply
                reply = request.accept(past) if isinstance(request, Decision) else past

    def _within_budget(self, _: Any, request: Any) -> None:
        first = next(request.play(silence), None) if isinstance(request, SubRule) else None
        if isinstance(first, Roll) and first.dice > self._budget.dice:
            raise TooLarge
