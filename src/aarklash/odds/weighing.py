"""What each position of a round is worth when both sides play their best.

Choices are made with floats, looking no further into an option than it takes to reject it.
"""

from collections.abc import Callable
from math import inf, nan

from aarklash.kernel.edition import Step
from aarklash.odds.plays import Plays
from aarklash.odds.stretches import Leaf, Result
from aarklash.odds.subrules import TooLarge
from aarklash.odds.trees import TIE, Chance, Choice, Tree, chance

# A step that goes one way only is quicker passed than looked up, unless it has no more positions than this.
_FEW = 1000


class Agenda:
    """What each position is worth to seat 0 with these steps to go. NaN is a line that cannot be played."""

    __slots__ = ("_after", "_plays", "_rest", "_round", "_worths", "call")

    def __init__(self, played: "Round", steps: tuple[Step, ...]) -> None:
        self._round, self._plays, self._rest = played, played.plays, steps[1:]
        self.call = self._plays.step(steps[0]) if steps else None
        self._after: dict[Result, Agenda] = {}
        self._worths: dict[int, float] = {}

    def tree(self, at: int) -> Tree:
        return None if self.call is None else self._plays.tree(self.call, at)

    def after(self, leaf: Leaf) -> "Agenda":
        if (agenda := self._after.get(leaf.result)) is None:
            agenda = self._after[leaf.result] = self._round[leaf.result.steps + self._rest]
        return agenda

    def positions(self) -> list[int]:
        return list(self._worths)

    def at(self, at: int) -> float:
        return self._worths[at] if at in self._worths else self._weigh(at, -inf, inf)

    def _weigh(self, start: int, low: float, high: float) -> float:
        """A position that is not known. A worth that is not between `low` and `high` may be only a bound."""
        agenda, at, plays = self, start, self._plays
        while True:
            if (call := agenda.call) is None:
                worth = agenda._worths[at] = agenda._round.at_the_end(at)
                break
            plays.work_left -= 1
            if plays.work_left < 0:
                raise TooLarge
            tree = call.trees.get(at & call.mask) or plays.tree(call, at)
            if type(tree) is Leaf:
                agenda, at = agenda._after.get(tree.result) or agenda.after(tree), at & tree.keep | tree.put
                if (known := agenda._worths.get(at)) is None:
                    if len(agenda._worths) > _FEW:
                        continue
                    known = agenda._weigh(at, low, high)
                    if at not in agenda._worths:
                        return known
                worth = known
                break
            if type(tree) is Choice:
                worth = agenda.best(tree, at, low, high)[1]
                if worth <= low + TIE or worth >= high - TIE:
                    return worth
            else:
                worth = agenda.worth(tree, at)
            agenda._worths[at] = worth
            break
        self._worths[start] = worth
        return worth

    def worth(self, tree: Tree, at: int, low: float = -inf, high: float = inf) -> float:
        if type(tree) is Chance:
            total, after = 0.0, self._after
            for one, weight in tree.weights.items():
                if type(one) is Leaf:
                    agenda = after.get(one.result) or self.after(one)
                    if (worth := agenda._worths.get(then := at & one.keep | one.put)) is None:
                        worth = agenda._weigh(then, -inf, inf)
                else:
                    worth = self.worth(one, at)
                total += weight * worth
            return total / tree.cases
        if type(tree) is Leaf:
            agenda = self._after.get(tree.result) or self.after(tree)
            worth = agenda._worths.get(then := at & tree.keep | tree.put)
            return agenda._weigh(then, low, high) if worth is None else worth
        return self.best(tree, at, low, high)[1] if type(tree) is Choice else nan

    def best(self, tree: Choice, at: int, low: float = -inf, high: float = inf) -> tuple[Tree, float]:
        self._plays.work_left -= 1
        found, seat = None, tree.seat
        most = inf if seat else -inf
        for branch in tree.branches:
            worth = self.best(branch, at, low, high)[1] if type(branch) is Choice else self.worth(branch, at, low, high)
            if seat:
                if worth < most - TIE:
                    found, most = branch, worth
                    if worth <= low + TIE:
                        break
                    high = worth if worth < high else high
            elif worth > most + TIE:
                found, most = branch, worth
                if worth >= high - TIE:
                    break
                low = worth if worth > low else low
        return (tree.branches[0], nan) if found is None else (found, most)

    def chosen(self, tree: Tree, at: int) -> Tree:
        """A tree with each choice made."""
        while type(tree) is Choice:
            tree = self.best(tree, at)[0]
        if type(tree) is Chance and any(type(one) is Choice for one in tree.weights):
            return chance(tree.cases, [(self.chosen(one, at), weight) for one, weight in tree.weights.items()])
        return tree


class Round(dict[tuple[Step, ...], Agenda]):
    """Best play in one round, given what each of its ends is worth."""

    def __init__(self, plays: Plays, at_the_end: Callable[[int], float]) -> None:
        self.plays, self.at_the_end = plays, at_the_end

    def __missing__(self, steps: tuple[Step, ...]) -> Agenda:
        self[steps] = agenda = Agenda(self, steps)
        return agenda
