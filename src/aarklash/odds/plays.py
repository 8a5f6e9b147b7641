"""The tree of a step at a position, from as few plays of the rules as can be.

A rule that is given the same replies, and reads the same values, does the same again. So each stretch of it between two
requests is played once for each set of values that it read, and remembered as what it wrote or asked. Trees are put
together from those stretches, and are remembered in the same way.
"""

from collections.abc import Callable, Hashable
from copy import copy
from random import Random
from typing import Any

from aarklash.editions.questions import Fight, Impossible
from aarklash.kernel.edition import Position, Step
from aarklash.kernel.requests import Part, Rule, SubRule
from aarklash.odds.packing import EVERYTHING, Packing
from aarklash.odds.subrules import Odds, TooLarge
from aarklash.odds.trees import MOST_DEPTH, Barred, Chance, Choice, Fork, Tree, chance, choice

# Stands for the rest of the agenda, which a step may only add to.
_LATER = (Step("later"),)
# The work of one play of a rule, of following one stretch, and of one play of a sub-rule. Weighing a position is 1.
PLAY, _STRETCH, _SUB_PLAY = 24, 1, 4


class Result:
    """What a rule returned, and the steps that it set off. Equal results are one object."""

    __slots__ = ("steps", "value")

    def __init__(self, value: Any, steps: tuple[Step, ...]) -> None:
        self.value, self.steps = value, steps


class Leaf:
    """The position afterwards is `at & keep | put`. Equal leaves are one object."""

    __slots__ = ("keep", "put", "result")

    def __init__(self, keep: int, put: int, result: Result) -> None:
        self.keep, self.put, self.result = keep, put, result


class Call:
    """A step or a part, with its arguments. Its trees are kept by the bits in `mask`: all that any has read.

    A position that is not among those may still share a tree in `grown`, where each is kept by what it read itself.
    """

    __slots__ = ("args", "first", "grown", "mask", "rule", "trees")

    def __init__(self, rule: Callable[..., Any], args: tuple[Any, ...]) -> None:
        self.rule, self.args = rule, args
        self.forget()

    def forget(self) -> None:
        self.mask, self.first = 0, _Onward(self, (), ())
        self.trees: dict[int, Tree] = {}
        self.grown: dict[int, dict[int, Tree]] = {}


class _Onward(dict[int, dict[int, "_Stop"]]):
    """Where a rule stops next after these replies: by the bits that it read on the way, and then by their values.

    `places` has the position at which it began, and those at which it went on after each part but the last.
    """

    __slots__ = ("call", "places", "replies")

    def __init__(self, call: Call, replies: tuple[Any, ...], places: tuple[int, ...]) -> None:
        self.call, self.replies, self.places = call, replies, places


class _Stop:
    """At a `fork`; or, having written, at a `part` or at the end with a `result`. With none of them, it is `barred`."""

    __slots__ = ("after", "barred", "fork", "keep", "onward", "part", "places", "put", "replies", "result")

    def __init__(self) -> None:
        self.fork: Fork | None = None
        self.part: Call | None = None
        self.result: Result | None = None
        self.barred: Barred
        self.keep: int
        self.put: int
        self.replies: tuple[Any, ...]
        self.places: tuple[int, ...]
        self.onward: list[_Onward]
        self.after: dict[Result, _Onward]

    def resumed(self, call: Call, result: Result) -> _Onward:
        return self.after.setdefault(result, _Onward(call, (*self.replies, result), self.places))


class _Outdated(Exception):
    """A field has taken a second value, so what was learnt while it had one must be learnt again."""


class Plays:
    def __init__(self, fight: Fight, odds: Odds, most_plays: int) -> None:
        self._fight, self._odds = fight, odds
        self.work_left = most_plays * PLAY
        # What the question has met: the first thing that could not be done, and the chance of a choice not tried.
        self.instead: str | None = None
        self.untried = 0.0
        start = _between_steps(fight.start)
        self._board = self._board_at(start)
        self._board.apart = True
        self._packing = packing = Packing(start, fight.lens.records)
        self._lens = fight.lens(self._board_at, packing.reader)
        for group, facts in self._lens.facts(self._board).items():
            packing.know(group, facts)
        self._calls: dict[Hashable, Call] = {}
        self._results: dict[Hashable, Result] = {}
        self._leaves: dict[tuple[int, int, Result], Leaf] = {}
        self._paid: set[Hashable] = set()
        self._read = 0
        # The rule that was played last, still waiting for a reply to these.
        self._waiting: tuple[tuple[Any, ...], Any] | None = None
        self._lens.unsettle(spare := self._board_at(copy(start)))
        self.pack(spare.state)

    def _board_at(self, state: Position) -> Any:
        return self._fight.ruleset.edition.board(self._fight.ruleset, self._fight.setup, state)

    def state_at(self, at: int) -> Any:
        return self._packing.state_at(at)

    def pack(self, state: Position) -> int:
        """A position without its agenda."""
        state = _between_steps(state)
        at = self._packing.written(state, self._lens.facts(self._board_at(state)))[1]
        if self._packing.changed:
            self._forget()
        return at

    def step(self, step: Step) -> Call:
        return self._call(self._fight.ruleset.edition.steps[step.name], step.args)

    def reading(self, read: Callable[[Any], Hashable], at: int) -> Any:
        """What a function makes of a position. Like a rule, it is called once for each set of values that it reads."""
        return self.tree(self._call(_reading, (read,)), at).result.value

    def _call(self, rule: Callable[..., Any], args: tuple[Any, ...]) -> Call:
        return self._calls.get((rule, args)) or self._calls.setdefault((rule, args), Call(rule, args))

    def _forget(self) -> None:
        self._packing.refresh()
        self._waiting = None
        for call in self._calls.values():
            call.forget()

    def tree(self, call: Call, at: int) -> Tree:
        while True:
            try:
                if (tree := call.trees.get(at & call.mask)) is None:
                    tree, read = self._grown(call, at)
                    call.mask |= read
                    call.trees[at & call.mask] = tree
                return tree
            except _Outdated:
                self._forget()

    def _grown(self, call: Call, at: int) -> tuple[Tree, int]:
        """A tree, and the bits that it depends on."""
        for read, trees in call.grown.items():
            if (tree := trees.get(at & read)) is not None:
                return tree, read
        outer, self._read = self._read, 0
        tree = self._grow(call.first, at, EVERYTHING, 0)
        read, self._read = self._read, outer
        call.grown.setdefault(read, {})[at & read] = tree
        return tree, read

    def _grow(self, onward: _Onward, at: int, keep: int, put: int) -> Tree:
        """`keep` and `put` are what the rule has written so far, and `at` is the position with that."""
        self.work_left -= _STRETCH
        for read, stops in onward.items():
            if (stop := stops.get(at & read)) is not None:
                break
        else:
            stop, read = self._learn(onward, at), self._packing.seen
        self._read |= read & keep
        if stop.fork is not None:
            return stop.fork.join([self._grow(one, at, keep, put) for one in stop.onward])
        if stop.result is not None:
            key = (keep & stop.keep, put & stop.keep | stop.put, stop.result)
            return self._leaves.get(key) or self._leaves.setdefault(key, Leaf(*key))
        if (part := stop.part) is None:
            return stop.barred
        at, keep, put = at & stop.keep | stop.put, keep & stop.keep, put & stop.keep | stop.put
        within, read = self._grown(part, at)
        self._read |= read & keep
        return self._after(within, {}, stop, onward.call, at, keep, put)

    def _after(
        self, tree: Tree, grown: dict[Tree, Tree], stop: _Stop, call: Call, at: int, keep: int, put: int
    ) -> Tree:
        """The tree of a part, with the rest of its caller on each leaf."""
        if type(tree) is Leaf:
            onward = stop.after.get(tree.result) or stop.resumed(call, tree.result)
            found = self._grow(onward, at & tree.keep | tree.put, keep & tree.keep, put & tree.keep | tree.put)
        elif type(tree) is Chance:
            branches = [grown.get(one) or self._after(one, grown, stop, call, at, keep, put) for one in tree.weights]
            found = chance(tree.cases, zip(branches, tree.weights.values(), strict=True))
        elif type(tree) is Choice:
            branches = [grown.get(one) or self._after(one, grown, stop, call, at, keep, put) for one in tree.branches]
            found = choice(tree.seat, tree.kind, tree.answers, branches)
        else:
            found = tree
        grown[tree] = found
        return found

    def sample(self, agenda: tuple[Step, ...], start: int, seed: int) -> int:
        """Where some steps end in one trial, with each choice taking its default."""
        while True:
            luck, at, steps = Random(seed).random, start, list(reversed(agenda))
            try:
                while steps:
                    result, at = self._follow(self.step(steps.pop()), at, luck)
                    steps += result.steps[::-1]
            except _Outdated:
                # Again with the same dice, or what is new would be rarer than it is.
                self._forget()
            else:
                return at

    def _follow(self, call: Call, at: int, luck: Callable[[], float]) -> tuple[Result, int]:
        onward = call.first
        while True:
            for read, stops in onward.items():
                if (stop := stops.get(at & read)) is not None:
                    break
            else:
                stop = self._learn(onward, at)
            if stop.fork is not None:
                onward = stop.onward[stop.fork.draw(luck())]
            elif stop.result is not None:
                return stop.result, at & stop.keep | stop.put
            elif stop.part is not None:
                result, at = self._follow(stop.part, at & stop.keep | stop.put, luck)
                onward = stop.after.get(result) or stop.resumed(call, result)
            else:
                raise Impossible(stop.barred.instead)

    def _learn(self, onward: _Onward, at: int) -> _Stop:
        stop = self._play(onward, at)
        onward.setdefault(self._packing.seen, {})[at & self._packing.seen] = stop
        return stop

    def _play(self, onward: _Onward, at: int) -> _Stop:
        self.work_left -= PLAY
        if self.work_left < 0 or len(onward.replies) > MOST_DEPTH:
            raise TooLarge
        board, replies, stop = self._board, onward.replies, _Stop()
        try:
            run, request = self._resume(onward, at)
            while type(request) is not Part and (reply := self._fight.fixing(board, request)) is not None:
                replies += (reply,)
                request = run.send(reply)
        except StopIteration as finished:
            if (agenda := board.state.agenda)[-1:] != _LATER:
                raise TooLarge from None
            self._note_writes(stop)
            # A number is equal to a member of an IntEnum, but cannot stand for it.
            key: Any = (finished.value, agenda[:-1], type(finished.value))
            stop.result = self._results.get(key) or self._results.setdefault(key, Result(*key[:2]))
            return stop
        except Impossible as impossible:
            stop.barred = Barred(str(impossible))
            self.instead = str(impossible) if self.instead is None else self.instead
            return stop
        except (AttributeError, TypeError) as error:
            # The rule looked past a stand-in. Sampling has none, so a fault of the rule's own shows there.
            raise TooLarge from error
        if type(request) is Part:
            self._note_writes(stop)
            stop.part, stop.after = self._call(request.rule, request.args), {}
            stop.replies, stop.places = replies, (*onward.places, at)
            return stop
        stop.fork = Fork(request, self._odds, self._fight.pushing)
        stop.onward = [_Onward(onward.call, (*replies, one), onward.places) for one in stop.fork.replies]
        if isinstance(request, SubRule):
            self._pay(request, stop.fork)
        self._waiting = (stop.onward[0].replies, run)
        return stop

    def _pay(self, request: SubRule, fork: Fork) -> None:
        """Each sub-rule counts once, known or not, so that what is too large does not depend on what came before."""
        for way in fork.ways or ():
            if way.key not in self._paid:
                self._paid.add(way.key)
                self.work_left -= way.plays * _SUB_PLAY
        if self._fight.pushing:
            self.untried = max(self.untried, request.untried())

    def _resume(self, onward: _Onward, at: int) -> tuple[Any, Any]:
        """The rule and its request after the last reply. Only what it reads after that reply is noted."""
        packing, board, replies = self._packing, self._board, onward.replies
        waiting, self._waiting = self._waiting, None
        packing.seen = 0
        if waiting is not None and waiting[0] is replies and packing.at == at:
            return waiting[1], waiting[1].send(replies[-1])
        places = [at, *reversed(onward.places)]
        self._show(places.pop(), _LATER, afresh=True)
        if (run := onward.call.rule(board, *onward.call.args)) is None:
            raise StopIteration
        request = next(run)
        for reply in replies:
            packing.seen = 0
            if type(reply) is Result:
                self._show(places.pop(), reply.steps + board.state.agenda, afresh=False)
                request = run.send(reply.value)
            else:
                request = run.send(reply)
        return run, request

    def _show(self, at: int, agenda: tuple[Step, ...], *, afresh: bool) -> None:
        self._packing.at = at
        self._board.state = state = copy(self._packing.state)
        state.agenda = agenda
        self._lens.fit(self._board, afresh=afresh)

    def _note_writes(self, stop: _Stop) -> None:
        self._board.state.agenda = ()
        stop.keep, stop.put = self._packing.written(self._board.state, self._lens.facts(self._board))
        if self._packing.changed:
            raise _Outdated


def _reading(board: Any, read: Callable[[Any], Hashable]) -> Rule[Hashable]:
    yield from ()
    return read(board.state)


def _between_steps(state: Position) -> Position:
    state = copy(state)
    state.agenda = ()
    return state
