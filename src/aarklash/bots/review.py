"""A finished game gone over again: each seat's chance as it went, and the decisions that cost the most."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from math import exp, fsum
from random import Random
from typing import Any, NamedTuple

from aarklash.bots.champion import WORK, Champion, strategist_for
from aarklash.bots.search import Search
from aarklash.editions.strategy import Strategist, mean_and_error
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.errors import Diverged, Refused, RuleFailed
from aarklash.kernel.match import Match
from aarklash.kernel.messages import Message
from aarklash.kernel.records import CORRECTION, Entry, Record
from aarklash.kernel.requests import Roll
from aarklash.kernel.views import View

MISTAKES = 3
# Of each seat, the most decisions that are gone over, and those that are looked at a second time.
_MOST_DECISIONS, _SUSPECTS = 400, 8
_MOST_POINTS, _SURVEYS = 120, 4
# Samples for a first look and for a second. A battle gets fewer, as its trials are longer.
_GLANCE, _STUDY = 4, 32
# A loss counts if it is at least this, and at least so many standard errors.
_LEAST_LOSS, _SURE = 0.005, 2.0


class Point(NamedTuple):
    """Seat 0's chance, where a draw counts half, after so many events."""

    events: int
    round: int
    chance: float


class Mistake(NamedTuple):
    """`loss` is the chance of winning that `better` would have added."""

    seat: int
    events: int
    round: int
    prompt: Message
    played: Answer
    better: Answer
    loss: float


class Review(NamedTuple):
    curve: list[Point]
    mistakes: list[Mistake]


class _Turn(NamedTuple):
    """A view without its decision, which belonged to a game that has moved on."""

    view: View
    events: int
    played: Answer

    def seen(self) -> tuple[Match, View]:
        dream = Match.imagine(self.view, Random(0), log=False)
        return dream, dream.view(self.view.seat)


def chance(log_odds: float) -> float:
    return 1 / (1 + exp(-max(min(log_odds, 30), -30)))


def review(
    ruleset: Ruleset, record: Record[Any, Any], seats: Collection[int], tell: Callable[[float], object] = lambda _: None
) -> Review:
    """Each decision of these seats is judged on what its player could see. `tell` hears the share that is done.

    Raises `Diverged` if today's rules do not play the record as it stands.
    """
    if record.result is None:
        raise ValueError("only a finished game can be reviewed")
    turns = list(_turns(ruleset, record, lambda done: tell(0.05 * done)))
    played = [turn for turn in turns if turn.view.state.round]
    curve = list(_curve(played, lambda done: tell(0.05 + 0.1 * done)))
    last = 0.5 if record.result.winner is None else 1.0 - record.result.winner
    curve.append(Point(len(record.events or ()), record.result.rounds, last))
    mistakes, share = [], 0.85 / max(len(seats), 1)
    for number, seat in enumerate(seats):
        own = _thinned([turn for turn in played if turn.view.seat == seat], _MOST_DECISIONS)
        mistakes += _costliest(own, partial(_tell_part, tell, 0.15 + number * share, share))
    return Review(curve, mistakes)


def _tell_part(tell: Callable[[float], object], start: float, share: float, done: float) -> None:
    tell(start + share * done)


def _turns(ruleset: Ruleset, record: Record[Any, Any], tell: Callable[[float], object]) -> Iterator[_Turn]:
    entries = record.answers
    rolls = [entry.reply for entry in entries if isinstance(entry.reply, tuple)]

    def dice(roll: Roll, number: int) -> tuple[int, ...]:
        """The dice as they fell. What is rolled just before a correction is thrown away, so any will do."""
        fits = number < len(rolls) and len(rolls[number]) == roll.dice
        return rolls[number] if fits else (3,) * roll.dice

    def played_to(answers: Sequence[Entry]) -> Match:
        return Match.start(ruleset, record.setup, 0, answers=answers, dice=dice)

    match, corrected = played_to(()), False
    for number, entry in enumerate(entries):
        corrected |= entry.kind == CORRECTION
        if entry.kind == CORRECTION or not isinstance(entry.reply, Answer):
            continue
        if corrected:
            match, corrected = played_to(entries[:number]), False
        decision = match.pending(entry.seat)
        if decision is None or decision.kind != entry.kind or len(match.answers) != number:
            raise Diverged(number)
        view = match.view(entry.seat)
        view.decision = None
        yield _Turn(view, len(match.events or ()), entry.reply)
        try:
            match.answer(decision.id, entry.reply)
        except Refused:
            raise Diverged(number) from None
        tell(number / len(entries))


def _thinned(turns: list[_Turn], most: int) -> list[_Turn]:
    return turns if len(turns) <= most else [turns[place * len(turns) // most] for place in range(most)]


def _curve(turns: Sequence[_Turn], tell: Callable[[float], object]) -> Iterator[Point]:
    if not turns:
        return
    judge, quiet = strategist_for(turns[0].view), {}
    for turn in turns:
        dream, view = turn.seen()
        if view.decision and judge.quiet(dream.board, view.decision, 0):
            quiet[turn.events] = turn
    chosen = _thinned(list(quiet.values()), _MOST_POINTS)
    for number, turn in enumerate(chosen):
        view, rng = turn.seen()[1], Random(0)
        assert view.decision is not None
        worths = [
            judge.worth(judge.survey(view.board(), view.decision, view.state.round, rng)) for _ in range(_SURVEYS)
        ]
        yield Point(turn.events, view.state.round, chance(fsum(worths) / _SURVEYS))
        tell(number / len(chosen))


def _costliest(turns: Sequence[_Turn], tell: Callable[[float], object]) -> list[Mistake]:
    """Where `champion` would have answered otherwise. The worst are measured afresh, lest luck pick them."""
    champion, suspects = Champion(work=WORK // 4), []
    for number, turn in enumerate(turns):
        tell(0.7 * number / len(turns))
        view = turn.seen()[1]
        if view.decision is None or view.decision.routine or _piecemeal(view, turn.played):
            continue
        if (better := champion.answer(view)) != turn.played:
            suspects.append((_loss(view, champion.strategist(view), turn.played, better, _GLANCE)[0], turn, better))
    suspects = sorted([one for one in suspects if one[0] > 0], key=lambda one: -one[0])[:_SUSPECTS]
    found = []
    for number, (_, turn, better) in enumerate(suspects):
        tell(0.7 + 0.3 * number / len(suspects))
        view = turn.seen()[1]
        loss, error = _loss(view, champion.strategist(view), turn.played, better, _STUDY)
        if view.decision and loss >= max(_LEAST_LOSS, _SURE * error):
            seat, prompt = view.decision.seat, view.decision.prompt
            found.append(Mistake(seat, turn.events, view.state.round, prompt, turn.played, better, loss))
    return sorted(found, key=lambda one: -one.loss)[:MISTAKES]


def _piecemeal(view: View, played: Answer) -> bool:
    """Whether an answer was only a part of an ordering, and so no rival to a whole one."""
    return played.verb == "order" and len(played.values) < len(getattr(view.decision, "items", ())) - 1


def _loss(view: View, judge: Strategist, played: Answer, better: Answer, samples: int) -> tuple[float, float]:
    """The mean over paired samples, and its standard error."""
    search = Search(view, judge, Random(samples))
    samples = max(min(samples, judge.trials(view, 32 * samples)), 2)
    try:
        gaps = [chance(search.worth(better, one)) - chance(search.worth(played, one)) for one in range(samples)]
    except (Refused, RuleFailed):
        # It was an answer to secrets that the imagined game does not have.
        return 0.0, 0.0
    return mean_and_error(gaps)
