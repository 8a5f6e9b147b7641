"""The Python API: one game, from its armies to its result."""

import operator
import os
import secrets
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from aarklash.bots import Bot, RandomBot
from aarklash.cards.armies import Army
from aarklash.editions.lookup import edition_of
from aarklash.editions.skirmish.incarnation.terms import Incarnation
from aarklash.kernel import records
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.edition import Result, Ruleset
from aarklash.kernel.errors import BadInput, Diverged, Refused
from aarklash.kernel.files import FilePath, read_text, write_whole
from aarklash.kernel.language import tr
from aarklash.kernel.match import Match
from aarklash.kernel.messages import Event, Message
from aarklash.kernel.views import View
from aarklash.packs import Pack, PackSource, army_with, find_packs, ruleset_with
from aarklash.vetting import blaming, resume, try_out

if TYPE_CHECKING:
    from aarklash.editions.skirmish.incarnation.reports import Report

_MOST_RECORD_BYTES = 64 * 2**20


class Game:
    """A game between seats 0 and 1. Make one with `start`, `load` or `imagine`."""

    def __init__(self, match: Match) -> None:
        self._match = match

    @classmethod
    def start(
        cls,
        first: Army | FilePath,
        second: Army | FilePath,
        *,
        scenario: str | None = None,
        table: FilePath | None = None,
        west: int = 0,
        seed: int | None = None,
        log: bool = True,
        options: Sequence[str] = (),
        packs: Sequence[PackSource] = (),
        incarnation: Incarnation | None = None,
    ) -> Self:
        """Armies, the table and packs are ids or files. `west` is the seat that deploys there. No `log` is faster."""
        if west not in (0, 1):
            raise BadInput(tr("west is a seat, 0 or 1, and not {west}", west=west))
        if seed is not None and abs(seed := operator.index(seed)) >= 10**records.MOST_SEED_DIGITS:
            raise BadInput(tr("a seed has at most {limit} digits", limit=records.MOST_SEED_DIGITS))
        chosen = find_packs(packs)
        a, b = (army if isinstance(army, Army) else army_with(army, chosen) for army in (first, second))
        if a.edition != b.edition:
            raise BadInput(
                tr(
                    "{name} is an army for {edition}, and {rival} for {other}",
                    name=a.name,
                    edition=a.edition,
                    rival=b.name,
                    other=b.edition,
                )
            )
        ruleset = ruleset_with(a.edition, chosen)
        edition, ground = edition_of(ruleset), None if table is None else os.fspath(table)
        if incarnation is None:
            setup = edition.set_up((a, b), scenario, ground, west, options)
        else:
            from aarklash.editions.skirmish.incarnation.starting import set_up

            setup = set_up(edition, (a, b), incarnation, ground, west, options, scenario=scenario)
        return cls(Match.start(ruleset, setup, secrets.randbits(128) if seed is None else seed, log=log))

    @classmethod
    def load(cls, path: FilePath) -> Self:
        return cls(resume(*_read_record(Path(path)), path))

    @classmethod
    def imagine(cls, view: View, rng: Random) -> Self:
        """A playable game that fits a view, with what the view hides made up, and fresh dice."""
        return cls(Match.imagine(view, rng))

    def save(self, path: FilePath) -> None:
        """The file holds everything, the seed and both players' secrets included."""
        write_whole(Path(path), self.record())

    def record(self) -> bytes:
        """What `save` writes."""
        return records.encode(self._match.record())

    def clone(self) -> Self:
        """A game that goes on by itself, with the same dice to come."""
        return type(self)(self._match.clone())

    @property
    def packs(self) -> tuple[Pack, ...]:
        """The rule packs that it is played with."""
        return self._match.ruleset.packs

    @property
    def result(self) -> Result | None:
        """None until the game is over."""
        return self._match.result

    def report(self) -> "Report":
        """What a finished game of Incarnation leaves for the next."""
        from aarklash.editions.skirmish.incarnation.reports import report

        match = self._match
        return report(edition_of(match.ruleset), match.setup, match.state)

    def pending(self, seat: int | None = None) -> Decision | None:
        """A seat's decision, or with no seat the first that anyone holds. Both may hold one at once."""
        return self._match.pending(seat)

    def answer(self, decision: Decision | int, answer: Answer) -> None:
        """Answer a decision, given as itself or by its id. `Refused` says why not, and changes nothing."""
        try:
            self._match.answer(decision if isinstance(decision, int) else decision.id, answer)
        except Refused as refused:
            refused.args = (self.say(refused.message),)
            raise

    def play(self, first: Bot | None, second: Bot | None) -> Result | None:
        """Let bots answer, until the game is over or waits only for a seat that has none."""
        match = self._match
        while True:
            if first is not None and (decision := match.pending(0)):
                bot = first
            elif second is not None and (decision := match.pending(1)):
                bot = second
            else:
                return match.result
            # It reads nothing of a view but the decision, so none is made for it.
            answer = bot.pick(decision) if type(bot) is RandomBot else bot.answer(match.view(decision.seat))
            match.answer(decision.id, answer)

    def view(self, seat: int | None) -> View:
        """All that a seat may know, or a spectator if it is None."""
        return self._match.view(seat)

    def events(self, seat: int | None = None) -> list[Event]:
        """What has happened, as far as a seat or a spectator may know."""
        return self._match.events_for(seat)

    def say(self, message: Message) -> str:
        """An event, a decision's `prompt` or an answer's `label`, in words."""
        match = self._match
        return match.ruleset.edition.speaker(match.setup, match.state).say(message)


class Replay(NamedTuple):
    """A record's stored result, and the first answer at which today's rules play it differently, if there is one."""

    result: Result | None
    rounds: int
    diverged_at: int | None
    game: Game


def replay(path: FilePath) -> Replay:
    """Play a record's answers again from the start."""
    ruleset, record = _read_record(Path(path))
    answers, diverged_at = record.answers, None
    start = partial(Match.start, ruleset, record.setup, int(record.seed), own_dice=record.own_dice)
    with blaming(path, tr('at "setup"')):
        try:
            match = start(answers=answers)
        except Diverged as diverged:
            diverged_at = diverged.at
            match = start(answers=answers[:diverged_at])
    try_out(match, path)
    replayed = match.record()
    # The table as it is seen, since a later release keeps facts in its state that an earlier one did not.
    with blaming(path, tr('at "checkpoint"')):
        ours, theirs = (ruleset.edition.frame(None, one.checkpoint.state) for one in (replayed, record))
    same = ours == theirs and replayed.result == record.result
    if diverged_at is None and not (same and len(replayed.answers) == len(answers)):
        diverged_at = len(answers)
    rounds = record.result.rounds if record.result else record.checkpoint.state.round
    return Replay(record.result, rounds, diverged_at, Game(match))


def _read_record(path: Path) -> tuple[Ruleset, records.Record[Any, Any]]:
    ruleset, record = parse_record(read_text(path, _MOST_RECORD_BYTES), str(path))
    if record.watch_only:
        raise BadInput(
            tr('{path}: at "watch_only": exported unfinished, without its secrets; import it in the browser', path=path)
        )
    return ruleset, record


def parse_record(text: str, path: str) -> tuple[Ruleset, records.Record[Any, Any]]:
    try:
        header = records.header_of(text)
        ruleset = ruleset_with(header.edition, header.packs or ())
        return ruleset, records.decode(text, ruleset.edition)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
