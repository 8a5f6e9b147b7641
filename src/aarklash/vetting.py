"""Opening a record that comes from outside, so that a damaged one is refused at once and not in play."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random
from typing import Any

from msgspec import to_builtins

from aarklash.editions.bounds import breaches
from aarklash.editions.lookup import edition_of
from aarklash.kernel import records
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import Position, Ruleset
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import FilePath
from aarklash.kernel.language import tr
from aarklash.kernel.match import Match

# Far above any id, count or length.
_MOST_IN_A_POSITION = 10**6
# Two rounds of a usual battle.
_MOST_REHEARSED = 600


def resume(ruleset: Ruleset, record: records.Record[Any, Any], path: FilePath) -> Match:
    """A position that is not just as it was saved is also held to its bounds, and played on for a while."""
    with blaming(path, tr('at "checkpoint"')):
        # A rule would try to roll that many dice, or to offer that many options.
        if _largest(to_builtins(record.checkpoint.state)) > _MOST_IN_A_POSITION:
            raise BadInput(tr("a number is too long"))
        match = Match.load(ruleset, record)
    try_out(match, path)
    if not (record.checksum or record.watch_only):
        with blaming(path, tr('at "checkpoint"')):
            _vet(match, record.checkpoint.state)
    return match


def _vet(match: Match, state: Position) -> None:
    try:
        for place in breaches(state, edition_of(match.ruleset).bounds(state), "state"):
            raise BadInput(tr("{place} is out of bounds", place=place))
        _rehearse(match.clone())
    except Exception as error:
        # The fault is then a rule's, and a game that was saved to report it must open.
        if not _follows_from_its_answers(match):
            raise error.__cause__ or error from None


def _rehearse(match: Match) -> None:
    """Random answers to the end of the next round, which is made the last, so that every phase and the scoring run."""
    rng, last = Random(0), match.state.round + 1
    for _ in range(_MOST_REHEARSED):
        if match.state.round >= last and match.pending() and not match.state.time_called:
            match.correct(0, Answer("call-time"))
        if (decision := match.pending()) is None:
            if match.result is None:
                raise BadInput(tr("it stops with no result"))
            return
        match.answer(decision.id, decision.sample(rng))


def _follows_from_its_answers(match: Match) -> bool:
    with suppress(Exception):
        again = Match.start(match.ruleset, match.setup, 0, log=False, answers=match.answers, own_dice=match.own_dice)
        return bool(again.state == match.state)
    return False


def _largest(data: Any) -> float:
    if isinstance(data, dict | list | tuple):
        return max(map(_largest, data.values() if isinstance(data, dict) else data), default=0)
    return abs(data) if isinstance(data, int | float) else 0


def try_out(match: Match, path: FilePath) -> None:
    """Show a loaded game once, as its players will, so that a damaged one is refused now and not in play."""
    edition = edition_of(match.ruleset)
    with blaming(path, tr('at "checkpoint"')):
        speaker = edition.speaker(match.setup, match.state)
        edition.picture(match.view(None).board())
        for decision in filter(None, map(match.pending, (0, 1))):
            speaker.say(decision.prompt)
            speaker.say(decision.default.label)
    with blaming(path, tr('at "events"')):
        for event in match.events or ():
            speaker.say(event)


@contextmanager
def blaming(path: FilePath, place: str) -> Iterator[None]:
    """A record of the right shape can still hold nonsense, which only shows when it is played."""
    try:
        yield
    except Exception as error:
        raise BadInput(
            tr(
                "{fspath}: {place}: it does not describe a playable game ({error})",
                fspath=os.fspath(path),
                place=place,
                error=error if isinstance(error, BadInput) else repr(error),
            )
        ) from error
