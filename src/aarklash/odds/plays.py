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
from aarklash.kernel.requests import Last, Part, SubRule
from aarklash.odds.packing import EVERYTHING, Packing
from aarklash.odds.stretches import Call, Leaf, Onward, Result, Stop
from aarklash.odds.subrules import Odds, TooLarge
from aarklash.odds.trees import MOST_DEPTH, Barred, Chance, Choice, Fork, Tree, fork_of

# Stands for the rest of the agenda, which a step may only add to.
_LATER = (Step("later"),)
# The work of one play of a rule, of following one stretch, of one play of a sub-rule, and of reading an ending.
# Weighing a position is 1.
PLAY, _STRETCH, _SUB_PLAY, _READING = 24, 1, 4, 8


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
        self._joined: dict[tuple[Any, ...], Tree] = {}
        self._ends: dict[tuple[int, int, Result], Onward] = {}
        self._readings: dict[Hashable, dict[int, dict[int, Any]]] = {}
        self._set_off: dict[Result, list[Call]] = {}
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
        packing, known = self._packing, self._readings.setdefault(read, {})
        for seen, values in known.items():
            if (value := values.get(at & seen)) is not None:
                return value
        self._waiting, packing.at, packing.seen = None, at, 0
        self.work_left -= _READING
        try:
            value = read(packing.state)
        except (AttributeError, TypeError) as error:
            raise TooLarge from error
        known.setdefault(packing.seen, {})[at & packing.seen] = value
        return value

    def _call(self, rule: Callable[..., Any], args: tuple[Any, ...]) -> Call:
        return self._calls.get((rule, args)) or self._calls.setdefault((rule, args), Call(rule, args))

    def _forget(self) -> None:
        self._packing.refresh()
        self._waiting, self._readings = None, {}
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

    def _grow(self, onward: Onward, at: int, keep: int, put: int) -> Tree:
        """`keep` and `put` are what the rule has written so far, and `at` is the position with that."""
        self.work_left -= _STRETCH
        for read, stops in onward.stops.items():
            if (stop := stops.get(at & read)) is not None:
                break
        else:
            stop, read = self._learn(onward, at), self._packing.seen
        self._read |= read & keep
        if stop.fork is not None:
            key: Any = (stop.fork, *[self._grow(one, at, keep, put) for one in stop.onward])
            return self._joined.get(key) or self._note(key, stop.fork.join(list(key[1:])))
        if stop.result is not None:
            key = (keep & stop.keep, put & stop.keep | stop.put, stop.result)
            return self._leaves.get(key) or self._leaves.setdefault(key, Leaf(*key))
        if (part := stop.part) is None:
            return stop.barred
        at, keep, put = at & stop.keep | stop.put, keep & stop.keep, put & stop.keep | stop.put
        within, read = self._grown(part, at)
        outer, mask, self._read = self._read | read & keep, stop.mask, 0
        grown = stop.grown.pop(key := (at & mask, keep, put), None) or {}
        tree = grown.get(within) or self._after(within, grown, stop, onward.call, at, keep, put)
        if stop.mask | self._read == mask:
            stop.grown[key] = grown
        else:
            stop.mask, stop.grown = stop.mask | self._read, {}
        self._read = outer | stop.mask & keep
        return tree

    def _note(self, key: tuple[Any, ...], tree: Tree) -> Tree:
        """Keep a tree by what it was made of. Equal trees become one object, so that what is made of them is shared."""
        if type(tree) is Chance:
            tree = self._joined.setdefault((tree.cases, *tree.weights.items()), tree)
        elif type(tree) is Choice:
            tree = self._joined.setdefault((tree.seat, tree.kind, tree.untried, *tree.answers, *tree.branches), tree)
        self._joined[key] = tree
        return tree

    def _after(self, tree: Tree, grown: dict[Tree, Tree], stop: Stop, call: Call, at: int, keep: int, put: int) -> Tree:
        """The tree of a part, with the rest of its caller on each leaf."""
        kind = type(tree)
        if kind is Leaf:
            onward = stop.after.get(tree.result) or stop.resumed(call, tree.result)
            found = self._grow(onward, at & tree.keep | tree.put, keep & tree.keep, put & tree.keep | tree.put)
        elif kind is Barred:
            found = tree
        else:
            branches = []
            for one in tree.weights if kind is Chance else tree.branches:
                branches.append(grown.get(one) or self._after(one, grown, stop, call, at, keep, put))
            found = self._joined.get(key := (tree, *branches)) or self._note(key, tree.with_branches(branches))
        grown[tree] = found
        return found

    def sample(self, agenda: tuple[Step, ...], start: int, seed: int) -> int:
        """Where some steps end in one trial, with each choice taking its default."""
        while True:
            luck, at, calls = Random(seed).random, start, [self.step(one) for one in reversed(agenda)]
            try:
                while calls:
                    result, at = self._follow(calls.pop(), at, luck)
                    if result.steps:
                        calls += self._set_off.get(result) or self._calls_of(result)
            except _Outdated:
                # Again with the same dice, or what is new would be rarer than it is.
                self._forget()
            else:
                return at

    def _calls_of(self, result: Result) -> list[Call]:
        """The steps that it sets off, the first last."""
        return self._set_off.setdefault(result, [self.step(one) for one in reversed(result.steps)])

    def _follow(self, call: Call, at: int, luck: Callable[[], float]) -> tuple[Result, int]:
        onward = call.first
        while True:
            for read, stops in onward.stops.items():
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

    def _learn(self, onward: Onward, at: int) -> Stop:
        stop = self._play(onward, at)
        onward.stops.setdefault(self._packing.seen, {})[at & self._packing.seen] = stop
        return stop

    def _play(self, onward: Onward, at: int) -> Stop:
        self.work_left -= PLAY
        if self.work_left < 0 or len(onward.replies) > MOST_DEPTH:
            raise TooLarge
        board, replies, stop = self._board, onward.replies, Stop()
        try:
            run, request = self._resume(onward, at)
            if type(request) is Last:
                return self._last(onward.call, request)
            while type(request) is not Part and (reply := self._fight.fixing(board, request)) is not None:
                replies += (reply,)
                request = run.send(reply)
        except StopIteration as finished:
            steps = self._finish(stop)
            stop.result = self._result(finished.value, steps)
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
            stop.part, stop.after, stop.grown, stop.mask = self._call(request.rule, request.args), {}, {}, 0
            stop.replies, stop.places = replies, (*onward.places, at)
            return stop
        stop.fork = self._fork(request)
        stop.onward = [Onward(onward.call, (*replies, one), onward.places) for one in stop.fork.replies]
        self._waiting = (stop.onward[0].replies, run)
        return stop

    def _last(self, call: Call, last: Last) -> Stop:
        """A fork, with every stretch after it known at once."""
        if (reply := self._fight.fixing(self._board, last.request)) is not None:
            raise StopIteration(last.read(reply))
        stop = Stop()
        steps = self._finish(stop)
        stop.fork, stop.onward = self._fork(last.request), []
        for reply in stop.fork.replies:
            key = (stop.keep, stop.put, self._result(last.read(reply), steps))
            if (onward := self._ends.get(key)) is None:
                onward, end = self._ends.setdefault(key, Onward(call, (), ())), Stop()
                end.keep, end.put, end.result = key
                onward.stops[0] = {0: end}
            stop.onward.append(onward)
        return stop

    def _finish(self, stop: Stop) -> tuple[Step, ...]:
        """Note what a rule has written by its end, and give the steps that it has set off."""
        agenda: tuple[Step, ...] = self._board.state.agenda
        if agenda[-1:] != _LATER:
            raise TooLarge
        self._note_writes(stop)
        return agenda[:-1]

    def _result(self, value: Any, steps: tuple[Step, ...]) -> Result:
        # A number is equal to a member of an IntEnum, but cannot stand for it.
        key: Any = (value, steps, type(value))
        return self._results.get(key) or self._results.setdefault(key, Result(value, steps))

    def _fork(self, request: Any) -> Fork:
        """Each sub-rule counts once, known or not, so that what is too large does not depend on what came before."""
        fork = fork_of(request, self._odds, self._fight.pushing)
        if isinstance(request, SubRule):
            for way in fork.ways or ():
                if way.key not in self._paid:
                    self._paid.add(way.key)
                    self.work_left -= way.plays * _SUB_PLAY
            self.untried = max(self.untried, fork.untried)
        return fork

    def _resume(self, onward: Onward, at: int) -> tuple[Any, Any]:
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
        request = run if type(run) is Last else next(run)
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
        if afresh:
            self._board.state = state = copy(self._packing.state)
        else:
            # The rule may hold the state itself across a part.
            self._packing.reset(state := self._board.state)
        state.agenda = agenda
        self._lens.fit(self._board, afresh=afresh)

    def _note_writes(self, stop: Stop) -> None:
        self._board.state.agenda = ()
        stop.keep, stop.put = self._packing.written(self._board.state, self._lens.facts(self._board))
        if self._packing.changed:
            raise _Outdated


def _between_steps(state: Position) -> Position:
    state = copy(state)
    state.agenda = ()
    return state
