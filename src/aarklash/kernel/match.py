"""A game as its callers hold it: begun, saved, rewound, and shown to each seat."""

from collections.abc import Sequence
from hashlib import blake2b
from random import Random
from typing import Any, Self

from msgspec import UNSET
from msgspec.structs import replace

from aarklash.kernel.dice import Dice
from aarklash.kernel.edition import Position, Result, Ruleset
from aarklash.kernel.errors import Diverged
from aarklash.kernel.messages import Event
from aarklash.kernel.records import FORMAT, VERSION, Checkpoint, Entry, Record
from aarklash.kernel.requests import SHUFFLE
from aarklash.kernel.runner import Runner
from aarklash.kernel.views import View


class Match(Runner):
    """One game in progress. `Runner` plays and clones it; this is every other way into and out of it."""

    @classmethod
    def start(
        cls, ruleset: Ruleset, setup: Any, seed: int, *, log: bool = True, answers: Sequence[Entry] = (), **more: Any
    ) -> Self:
        """A new game, played as far as `answers` go. Raises `Diverged` at one that does not fit."""
        opening = Checkpoint(ruleset.edition.opening(ruleset, setup), 0, 0, 0)
        return cls(ruleset, setup, seed, opening, answers, () if log else None, **more)

    @classmethod
    def load(cls, ruleset: Ruleset, record: Record[Any, Any], dice: Dice | None = None) -> Self:
        """Resume a record. If today's rules refuse one of its last answers, ask again from there and say so."""
        known, more = (
            (ruleset, record.setup, int(record.seed), record.checkpoint),
            (dice, record.frames, record.own_dice),
        )
        try:
            return cls(*known, record.answers, record.events, record.answered, *more)
        except Diverged as diverged:
            answered = [count + 1 for count in record.answered]
            match = cls(*known, record.answers[: diverged.at], record.events, answered, *more)
            match.board.emit("event.asked-again", dropped=len(record.answers) - diverged.at)
            return match

    @classmethod
    def imagine(cls, view: View, rng: Random, *, log: bool = True) -> Self:
        """A playable game that fits a view, with its secrets made up and fresh dice."""
        state = view._ruleset.edition.imagine(view._checkpoint, rng)
        seed, answered = int(rng.random() * 2**53), (view._answered, view._answered)
        start, events = Checkpoint(state, 0, 0, 0), () if log else None
        return cls(view._ruleset, view.setup, seed, start, view._since, events, answered)

    def rewound(self, answers: int, checkpoint: Checkpoint[Any] | None = None) -> Self:
        """The game as it was after so many answers. The dice from there on are new, since the old have been seen.

        The checkpoint that it had then spares playing it again from the start.
        """
        answered = [count + 1 for count in self.answered]
        seed = int.from_bytes(blake2b(b"%d:%d" % (self._seed, sum(answered)), digest_size=16).digest(), "big")
        kept, log = self.answers[:answers], self.events is not None
        if checkpoint is not None:
            past = (checkpoint, kept, self.events, answered)
            return type(self)(self.ruleset, self.setup, seed, *past, None, self.frames, self.own_dice)
        return self.start(
            self.ruleset, self.setup, seed, log=log, answers=kept, answered=answered, own_dice=self.own_dice
        )

    def record(self) -> Record[Any, Any]:
        return Record(
            format=FORMAT,
            version=VERSION,
            edition=self.ruleset.edition.id,
            packs=self.ruleset.packs or UNSET,
            seed=str(self._seed),
            setup=self.setup,
            result=self.result,
            answered=(self.answered[0], self.answered[1]),
            checkpoint=self._checkpoint,
            answers=self.answers,
            events=self.events,
            frames=self.frames,
            own_dice=self.own_dice,
        )

    def record_for(self, seat: int | None) -> Record[Any, Any]:
        """A record to hand to a player. It never has the seed, and no secret until the game is over."""
        record = replace(self.record(), seed="0")
        if self.result:
            return record
        seen = self.ruleset.edition.conceal(self.state, seat)
        seen.agenda = ()
        rolls, events = self.open_rolls(), self.story(seat)
        # The step under way will never end there, so what it has changed gets its frame now.
        frames = [*self.frames, (len(events), last)] if (last := self.last_frame()) else self.frames
        checkpoint = Checkpoint(seen, len(rolls), len(rolls), len(events), len(frames))
        return replace(
            record, watch_only=True, answered=(0, 0), checkpoint=checkpoint, answers=rolls, events=events, frames=frames
        )

    def open_rolls(self) -> list[Entry]:
        """The dice that everyone has seen."""
        return [entry for entry in self.answers if isinstance(entry.reply, tuple) and entry.kind != SHUFFLE]

    def story(self, seat: int | None, since: int = 0) -> list[Event]:
        """The events, with a blank for each that this seat may not know, so that frames keep their places."""
        return [
            event if event.seen_by in (None, seat) else Event("event.secret", {"seat": event.seen_by})
            for event in (self.events or [])[since:]
        ]

    def last_frame(self) -> dict[str, Any]:
        """What the step under way has changed so far."""
        return self.ruleset.edition.frame(self._checkpoint.state, self.state)

    @property
    def state(self) -> Any:
        return self.board.state

    @property
    def result(self) -> Result | None:
        state: Position = self.board.state
        return state.result

    def view(self, seat: int | None) -> View:
        conceal = self.ruleset.edition.conceal
        return View(
            seat,
            self.setup,
            conceal(self.board.state, seat),
            tuple([decision.seat for decision in self._pending]),
            None if seat is None else self.pending(seat),
            self.ruleset,
            conceal(self._checkpoint.state, seat),
            tuple(self._later[self._checkpoint.answers - self._left_there :]),
            0 if seat is None else self.answered[seat],
        )

    def events_for(self, seat: int | None) -> list[Event]:
        return [event for event in self.events or () if event.seen_by is None or event.seen_by == seat]
