"""Runs an edition's steps from one decision to the next."""

from collections.abc import Sequence
from typing import Any, Self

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
    ) -> None:
        self.ruleset, self.setup, self._seed = ruleset, setup, seed
        self._dice = dice or seeded(seed)
        # A clone leaves its first so many answers in its ancestor's list, and keeps only the later ones.
        self._earlier: Sequence[Entry] = ()
        self._left_there = 0
        self._later, self.frames = list(answers), list(frames)
        self.events = None if events is None else list(events)
        self.answered, self.own_dice = list(answered), tuple(own_dice)
        self._resume(checkpoint, self._later[checkpoint.answers :])

    def clone(self) -> Self:
        """The step under way is played again, on a board that is handed what this one has worked out."""
        twin, checkpoint = object.__new__(type(self)), self._checkpoint
        twin.ruleset, twin.setup, twin._seed = self.ruleset, self.setup, self._seed
        twin._dice, begun = self._dice, checkpoint.answers - self._left_there
        # No game goes back past its checkpoint, so what comes before that in the list stays as it is.
        if self._left_there:
            twin._earlier, twin._left_there, twin._later = self._earlier, self._left_there, self._later[:begun]
        else:
            twin._earlier, twin._left_there, twin._later = self._later, begun, []
        twin.frames = self.frames[: checkpoint.frames] if self.frames else []
        twin.events = None if self.events is None else self.events[: checkpoint.events]
        twin.answered, twin.own_dice = self.answered.copy(), self.own_dice
        twin._script = self._later[begun:][::-1] if begun < len(self._later) else []
        twin._begin(checkpoint, board := self.board.fork(checkpoint.state.__copy__(), twin.events))
        if self._pending:
            board.notes, board.crib = (), self.board.notes or ()
            twin._stack.append(board.begin_step())  # type: ignore[arg-type]  # it has asked before
            twin._run(None)
            if twin._script:
                twin._follow_script()
            twin._pending[0].passed = self._pending[0].passed
        return twin

    @property
    def answers(self) -> list[Entry]:
        """Every answer and roll so far."""
        if self._left_there:
            self._later = [*self._earlier[: self._left_there], *self._later]
            self._earlier, self._left_there = (), 0
        return self._later

    def pending(self, seat: int | None = None) -> Decision | None:
        """A seat's decision, or with no seat the first that anyone holds."""
        for decision in self._pending:
            if seat is None or decision.seat == seat:
                return decision
        return None

    def answer(self, decision_id: int, answer: Answer) -> None:
        """A stale or wrong answer raises `Refused`, and a fault in a rule `RuleFailed`. Neither changes the game."""
        for decision in self._pending:
            if decision.id == decision_id:
                break
        else:
            raise Refused("refusal.stale")
        checkpoint, given = self._checkpoint, self._left_there + len(self._later)
        reply = self._take(decision, answer)
        self.answered[decision.seat] += 1
        try:
            self._run(reply, decision.secret)
        except Exception as error:
            self.answered[decision.seat] -= 1
            self._resume(checkpoint, self.answers[checkpoint.answers : given])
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
        if type(decision) is Faces:
            return self._roll(decision.roll, reply)
        self._later.append(Entry(decision.kind, decision.seat, answer))
        return (decision.seat, reply) if self._either else reply

    def _go_back(self, checkpoint: Checkpoint[Any]) -> None:
        del self.answers[checkpoint.answers :], self.frames[checkpoint.frames :]
        if self.events is not None:
            del self.events[checkpoint.events :]
        state = checkpoint.state.__copy__()
        self._begin(checkpoint, self.ruleset.edition.board(self.ruleset, self.setup, state, self.events))

    def _begin(self, checkpoint: Checkpoint[Any], board: Board[Any]) -> None:
        self._checkpoint, self._rolls, self.board = checkpoint, checkpoint.rolls, board
        self._stack: list[Rule[Any]] = []
        self._pending: tuple[Decision, ...] = ()
        self._either = False
        # The sub-rule that is on top of the stack, if one is.
        self._within: SubRule | None = None

    def _resume(self, checkpoint: Checkpoint[Any], answers: Sequence[Entry]) -> None:
        """Go back to a checkpoint, and play these answers from there."""
        # The next one last.
        self._script = [*reversed(answers)]
        self._go_back(checkpoint)
        self._run(None)
        self._follow_script()

    def _follow_script(self) -> None:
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

    def _run(self, reply: Any, sealed: bool = False) -> None:
        request: Any
        work = 0
        while (work := work + 1) <= MOST_WORK:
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
                before, board.notes, board.crib = board.state.__copy__(), (), ()
                if self.events is not None:
                    self._mark(before, len(self.events))
                if before.agenda:
                    if (rule := board.begin_step()) is None or (request := next(rule, None)) is None:
                        continue
                    stack.append(rule)
                if self.events is None:
                    # Most steps ask nothing, and then need no checkpoint.
                    answers = self._left_there + len(self._later)
                    self._checkpoint = Checkpoint(before, answers, self._rolls, 0, len(self.frames))
                if not stack:
                    self._pending = ()
                    return
            reply = None
            if isinstance(request, Decision) and not self._script:
                self._either, self._pending = False, (request,)
                request.id = 2 * self.answered[request.seat] + request.seat
                return
            if type(request) is Roll and not (self._script or self.own_dice or request.kind == SHUFFLE):
                reply = self._roll(request)
            elif isinstance(request, SubRule):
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

    def _mark(self, state: Any, events: int) -> None:
        if frame := self.ruleset.edition.frame(self._checkpoint.state if self.frames else None, state):
            self.frames.append((events, frame))
        self._checkpoint = Checkpoint(state, self._left_there + len(self._later), self._rolls, events, len(self.frames))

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
        self._later.append(Entry(request.kind, request.seat, faces))
        return faces
