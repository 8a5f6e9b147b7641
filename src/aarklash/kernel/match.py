"""Runs an edition's steps from one decision to the next."""

from collections import deque
from collections.abc import Iterable, Sequence
from copy import copy
from random import Random
from typing import Any, Self

from aarklash.kernel.decisions import Answer, Decision, Either
from aarklash.kernel.dice import Dice, seeded
from aarklash.kernel.edition import Position, Result, Ruleset
from aarklash.kernel.errors import Diverged, Refused, RuleFailed
from aarklash.kernel.messages import Event
from aarklash.kernel.records import FORMAT, VERSION, Checkpoint, Entry, Record
from aarklash.kernel.requests import Juncture, Roll, Rule, SubRule
from aarklash.kernel.views import View

# Steps and requests between two decisions. A whole game takes a few thousand.
MOST_WORK = 100_000


class Match:
    """One game in progress: a checkpoint, the answers since, and the generators now waiting for a decision."""

    def __init__(
        self,
        ruleset: Ruleset,
        setup: Any,
        seed: int,
        checkpoint: Checkpoint[Any],
        answers: Sequence[Entry] = (),
        events: Sequence[Event] | None = (),
        answered: Sequence[int] = (0, 0),
        dice: Dice | None = None,
    ) -> None:
        self.ruleset, self.setup, self._seed = ruleset, setup, seed
        self._dice = dice or seeded(seed)
        self.answers = list(answers)
        self.events = None if events is None else list(events)
        self.answered = list(answered)
        self._resume(checkpoint, len(self.answers))

    @classmethod
    def start(cls, ruleset: Ruleset, setup: Any, seed: int, *, log: bool = True, answers: Sequence[Entry] = ()) -> Self:
        """A new game, played as far as `answers` go. Raises `Diverged` at one that does not fit."""
        opening = Checkpoint(ruleset.edition.opening(ruleset, setup), 0, 0, 0)
        return cls(ruleset, setup, seed, opening, answers, () if log else None)

    @classmethod
    def load(cls, ruleset: Ruleset, record: Record[Any, Any]) -> Self:
        """Resume a record. If today's rules refuse one of its last answers, ask again from there and say so."""
        known = (ruleset, record.setup, int(record.seed), record.checkpoint)
        try:
            return cls(*known, record.answers, record.events, record.answered)
        except Diverged as diverged:
            match = cls(*known, record.answers[: diverged.at], record.events, [count + 1 for count in record.answered])
            match.board.emit("event.asked-again", dropped=len(record.answers) - diverged.at)
            return match

    @classmethod
    def imagine(cls, view: View, rng: Random) -> Self:
        """A playable game that fits a view, with its secrets made up and fresh dice."""
        state = view._ruleset.edition.imagine(view._checkpoint, rng)
        seed, answered = int(rng.random() * 2**53), (view._answered, view._answered)
        return cls(view._ruleset, view.setup, seed, Checkpoint(state, 0, 0, 0), view._since, (), answered)

    def clone(self) -> Self:
        past = (self._checkpoint, self.answers, self.events, self.answered)
        return type(self)(self.ruleset, self.setup, self._seed, *past, self._dice)

    def record(self) -> Record[Any, Any]:
        return Record(
            format=FORMAT,
            version=VERSION,
            edition=self.ruleset.edition.id,
            seed=str(self._seed),
            setup=self.setup,
            result=self.result,
            answered=(self.answered[0], self.answered[1]),
            checkpoint=self._checkpoint,
            answers=self.answers,
            events=self.events,
        )

    @property
    def state(self) -> Any:
        return self.board.state

    @property
    def result(self) -> Result | None:
        state: Position = self.board.state
        return state.result

    def pending(self, seat: int | None = None) -> Decision | None:
        """A seat's decision, or with no seat the first that anyone holds."""
        for decision in self._pending:
            if seat is None or decision.seat == seat:
                return decision
        return None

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
            tuple(self.answers[self._checkpoint.answers :]),
            0 if seat is None else self.answered[seat],
        )

    def events_for(self, seat: int | None) -> list[Event]:
        return [event for event in self.events or () if event.seen_by is None or event.seen_by == seat]

    def answer(self, decision_id: int, answer: Answer) -> None:
        """A stale or wrong answer raises `Refused`, and a fault in a rule `RuleFailed`. Neither changes the game."""
        decision = self.pending(decision_id % 2)
        if decision is None or decision.id != decision_id:
            raise Refused("refusal.stale")
        checkpoint, known = self._checkpoint, len(self.answers)
        reply = self._take(decision, answer)
        self.answered[decision.seat] += 1
        try:
            self._run(reply, sealed=decision.secret)
        except Exception as error:
            self.answered[decision.seat] -= 1
            self._resume(checkpoint, known)
            raise RuleFailed(f"a rule failed after {answer}: {error!r}") from error

    def _take(self, decision: Decision, answer: Answer) -> Any:
        reply = decision.accept(answer)
        self.answers.append(Entry(decision.kind, decision.seat, answer))
        return (decision.seat, reply) if self._either else reply

    def _resume(self, checkpoint: Checkpoint[Any], until: int) -> None:
        """Go back to a checkpoint, then play the known answers again up to the one numbered `until`."""
        self._script = deque(self.answers[checkpoint.answers : until])
        del self.answers[checkpoint.answers :]
        if self.events is not None:
            del self.events[checkpoint.events :]
        self._checkpoint, self._rolls = checkpoint, checkpoint.rolls
        self.board = self.ruleset.edition.board(self.ruleset, self.setup, copy(checkpoint.state), self.events)
        self._stack: list[Rule[Any]] = []
        self._pending: tuple[Decision, ...] = ()
        self._either = False
        self._run(None)
        while self._script:
            entry = self._script.popleft()
            decision = self.pending(entry.seat)
            if decision is None or decision.kind != entry.kind or not isinstance(entry.reply, Answer):
                raise Diverged(len(self.answers))
            try:
                reply = self._take(decision, entry.reply)
            except Refused:
                raise Diverged(len(self.answers)) from None
            self._run(reply)

    def _run(self, reply: Any, *, sealed: bool = False) -> None:
        board, stack = self.board, self._stack
        for _ in range(MOST_WORK):
            if not stack:
                sealed, reply = False, None
                self._checkpoint = Checkpoint(copy(board.state), len(self.answers), self._rolls, len(self.events or ()))
                if not board.state.agenda:
                    self._pending = ()
                    return
                rule = board.begin_step()
                if rule is None:
                    continue
                stack.append(rule)
            try:
                request = stack[-1].send(reply)
            except StopIteration as finished:
                stack.pop()
                reply = finished.value
                continue
            if sealed:
                raise RuntimeError("a secret choice must end its step, or views would show it")
            reply = None
            if isinstance(request, Roll):
                reply = self._roll(request)
            elif isinstance(request, SubRule):
                stack.append(request.play(board.emit))
            elif not isinstance(request, Juncture):
                self._either = isinstance(request, Either)
                self._ask(request.decisions if isinstance(request, Either) else (request,))
                return
        raise RuntimeError(f"no decision after {MOST_WORK} steps and requests")

    def _ask(self, decisions: Iterable[Decision]) -> None:
        self._pending = tuple(decisions)
        for decision in self._pending:
            # Counted by seat, so that one's answers neither outdate the other's sealed decision nor show in it.
            decision.id = 2 * self.answered[decision.seat] + decision.seat

    def _roll(self, request: Roll) -> tuple[int, ...]:
        if self._script:
            entry = self._script.popleft()
            faces = entry.reply
            if (entry.kind, entry.seat) != (request.kind, request.seat) or not isinstance(faces, tuple):
                raise Diverged(len(self.answers))
            if len(faces) != request.dice:
                raise Diverged(len(self.answers))
        else:
            faces = self._dice(request, self._rolls)
        self._rolls += 1
        self.answers.append(Entry(request.kind, request.seat, faces))
        return faces
