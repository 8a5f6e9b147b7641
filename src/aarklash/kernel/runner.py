"""Runs an edition's steps from one decision to the next."""

from collections.abc import Sequence
from typing import Any

from aarklash.kernel.decisions import Answer, Decision, Either, Faces
from aarklash.kernel.dice import Dice, seeded
from aarklash.kernel.edition import Board, Ruleset
from aarklash.kernel.errors import Diverged, Refused, RuleFailed, Runaway
from aarklash.kernel.messages import Event
from aarklash.kernel.records import CORRECTION, Checkpoint, Entry, Frame
from aarklash.kernel.requests import SHUFFLE, Juncture, Roll, Rule, SubRule, silence

# Steps and requests between two decisions. A whole game takes a few thousand.
MOST_WORK = 100_000


class Runner:
    """A checkpoint, the answers since, and the generators now waiting for a decision."""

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
        frames: Sequence[Frame] = (),
        own_dice: Sequence[int] = (),
        parent: Board[Any] | None = None,
    ) -> None:
        """`parent` is the board of a game with the same checkpoint and answers, whose work is not done again."""
        self.ruleset, self.setup, self._seed = ruleset, setup, seed
        self._dice = dice or seeded(seed)
        self.answers, self.frames = list(answers), list(frames)
        self.events = None if events is None else list(events)
        self.answered, self.own_dice = list(answered), tuple(own_dice)
        self._resume(checkpoint, self.answers[checkpoint.answers :], parent)

    def pending(self, seat: int | None = None) -> Decision | None:
        """A seat's decision, or with no seat the first that anyone holds."""
        for decision in self._pending:
            if seat is None or decision.seat == seat:
                return decision
        return None

    def answer(self, decision_id: int, answer: Answer) -> None:
        """A stale or wrong answer raises `Refused`, and a fault in a rule `RuleFailed`. Neither changes the game."""
        decision = self.pending(decision_id % 2)
        if decision is None or decision.id != decision_id:
            raise Refused("refusal.stale")
        checkpoint = self._checkpoint
        since, reply = self.answers[checkpoint.answers :], self._take(decision, answer)
        self.answered[decision.seat] += 1
        try:
            self._run(reply, sealed=decision.secret)
        except Exception as error:
            self.answered[decision.seat] -= 1
            self._resume(checkpoint, since)
            cause = str(error) if isinstance(error, Runaway) else f"a rule failed after {answer}: {error!r}"
            raise RuleFailed(cause) from error

    def check_correction(self, seat: int, correction: Answer) -> None:
        if not self._pending:
            raise Refused("refusal.over")
        edition = self.ruleset.edition
        edition.correct(edition.board(self.ruleset, self.setup, self._checkpoint.state.__copy__()), seat, correction)

    def correct(self, seat: int, correction: Answer) -> None:
        """Change the position from before the step under way. That step is played again, as far as its answers fit."""
        self.check_correction(seat, correction)
        checkpoint = self._checkpoint
        since = self.answers[checkpoint.answers :]
        amended = [Entry(CORRECTION, seat, correction), *since]
        # Both seats' decisions were about a position that is gone.
        self.answered = [count + 1 for count in self.answered]
        try:
            try:
                self._resume(checkpoint, amended)
            except Diverged as diverged:
                self._resume(checkpoint, amended[: diverged.at - checkpoint.answers])
        except Exception as error:
            self.answered = [count - 1 for count in self.answered]
            self._resume(checkpoint, since)
            raise RuleFailed(f"a rule failed after {correction}: {error!r}") from error

    def _take(self, decision: Decision, answer: Answer) -> Any:
        reply = decision.accept(answer)
        if isinstance(decision, Faces):
            return self._roll(decision.roll, reply)
        self.answers.append(Entry(decision.kind, decision.seat, answer))
        return (decision.seat, reply) if self._either else reply

    def _go_back(self, checkpoint: Checkpoint[Any], parent: Board[Any] | None = None) -> None:
        del self.answers[checkpoint.answers :], self.frames[checkpoint.frames :]
        if self.events is not None:
            del self.events[checkpoint.events :]
        self._checkpoint, self._rolls = checkpoint, checkpoint.rolls
        state = checkpoint.state.__copy__()
        if parent is None:
            self.board = self.ruleset.edition.board(self.ruleset, self.setup, state, self.events)
        else:
            self.board = parent.fork(state, self.events)
        self.board.crib = [*reversed(parent.notes)] if parent is not None and parent.notes else []
        self._stack: list[Rule[Any]] = []
        self._pending: tuple[Decision, ...] = ()
        self._either = False
        # The sub-rule that is on top of the stack, if one is.
        self._within: SubRule | None = None

    def _resume(self, checkpoint: Checkpoint[Any], answers: Sequence[Entry], parent: Board[Any] | None = None) -> None:
        """Go back to a checkpoint, and play these answers from there."""
        # The next one last.
        self._script = [*reversed(answers)] if answers else []
        self._go_back(checkpoint, parent)
        self._run(None)
        while self._script:
            entry = self._script.pop()
            decision = self.pending(entry.seat)
            if decision is None or decision.kind != entry.kind or not isinstance(entry.reply, Answer):
                raise Diverged(len(self.answers))
            try:
                reply = self._take(decision, entry.reply)
            except Refused:
                raise Diverged(len(self.answers)) from None
            self._run(reply)

    def _run(self, reply: Any, *, sealed: bool = False) -> None:
        for _ in range(MOST_WORK):
            if stack := self._stack:
                try:
                    request = stack[-1].send(reply)
                except StopIteration as finished:
                    stack.pop()
                    reply, self._within = finished.value, None
                    continue
                if sealed:
                    raise RuntimeError("a secret choice must end its step, or views would show it")
            else:
                board, sealed = self.board, False
                state, board.notes = board.state, ()
                if self.events is None:
                    self._checkpoint = Checkpoint(state.__copy__(), len(self.answers), self._rolls, 0, len(self.frames))
                else:
                    self._mark(self.events)
                if not state.agenda:
                    self._pending = ()
                    return
                # Most steps ask nothing.
                if (rule := board.begin_step()) is None or (first := next(rule, None)) is None:
                    continue
                stack.append(rule)
                request = first
            reply = None
            if isinstance(request, Decision) and not self._script:
                self._either, self._pending = False, (request,)
                request.id = 2 * self.answered[request.seat] + request.seat
                return
            if isinstance(request, SubRule):
                stack.append(request.play(silence if self.events is None else self.board.emit))
                self._within = request
            elif isinstance(request, Juncture):
                pass
            elif self._script and self._script[-1].kind == CORRECTION:
                self._apply(self._script.pop())
            elif isinstance(request, Roll) and request.kind == SHUFFLE:
                reply, sealed = self._roll(request), True
            elif isinstance(request, Roll) and (self._script or request.seat not in self.own_dice):
                reply = self._roll(request)
            else:
                self._ask(Faces(request, self._within) if isinstance(request, Roll) else request)
                return
        raise RuntimeError(f"no decision after {MOST_WORK} steps and requests")

    def _mark(self, log: list[Event]) -> None:
        state, events = self.board.state.__copy__(), len(log)
        if frame := self.ruleset.edition.frame(self._checkpoint.state if self.frames else None, state):
            self.frames.append((events, frame))
        self._checkpoint = Checkpoint(state, len(self.answers), self._rolls, events, len(self.frames))

    def _apply(self, entry: Entry) -> None:
        """A correction stands first among its step's answers, and was made before that step began."""
        if len(self.answers) != self._checkpoint.answers or not isinstance(entry.reply, Answer):
            raise Diverged(len(self.answers))
        self._go_back(self._checkpoint)
        try:
            self.ruleset.edition.correct(self.board, entry.seat, entry.reply)
        except Refused:
            raise Diverged(len(self.answers)) from None
        self.answers.append(entry)

    def _ask(self, request: Decision | Either) -> None:
        self._either = isinstance(request, Either)
        self._pending = request.decisions if isinstance(request, Either) else (request,)
        for decision in self._pending:
            # Counted by seat, so that one's answers neither outdate the other's sealed decision nor show in it.
            decision.id = 2 * self.answered[decision.seat] + decision.seat

    def _roll(self, request: Roll, typed: tuple[int, ...] | None = None) -> tuple[int, ...]:
        if self._script:
            entry = self._script.pop()
            faces = entry.reply
            if (entry.kind, entry.seat) != (request.kind, request.seat) or not isinstance(faces, tuple):
                raise Diverged(len(self.answers))
            if len(faces) != request.dice:
                raise Diverged(len(self.answers))
        else:
            faces = typed or self._dice(request, self._rolls)
        self._rolls += 1
        self.answers.append(Entry(request.kind, request.seat, faces))
        return faces
