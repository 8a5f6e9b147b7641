"""A bound on what the choices that best play leaves out could change.

One seat is given every choice, and the other keeps to the play that was found. Wherever a choice that is left out may
be open, the first is granted the best ending of all. The true worth can be no better for him than that.
"""

from collections.abc import Callable
from math import inf, isnan, nan

from aarklash.odds.stretches import Leaf
from aarklash.odds.trees import Chance, Choice, Tree
from aarklash.odds.weighing import Agenda


class Hope:
    """The most that `seat` could hope for in one round. All figures are worths to him, and none is above `utmost`."""

    def __init__(self, seat: int, utmost: float, at_the_end: Callable[[int], float]) -> None:
        self._seat, self._utmost, self._at_the_end = seat, utmost, at_the_end
        self._known: dict[Agenda, dict[int, float]] = {}

    def at(self, agenda: Agenda, at: int, sure: float = -inf) -> float:
        """`sure` is what he can have by another option. Any reply that holds him to that will do."""
        known = self._known.get(agenda) or self._known.setdefault(agenda, {})
        if (hope := known.get(at)) is None:
            tree = agenda.tree(at)
            if type(tree) is Leaf:
                hope = self.at(agenda.after(tree), at & tree.keep | tree.put, sure)
            else:
                hope = self._at_the_end(at) if tree is None else self._of(agenda, tree, at, sure)
            known[at] = hope
        return hope

    def _of(self, agenda: Agenda, tree: Tree, at: int, sure: float = -inf) -> float:
        if type(tree) is Leaf:
            return self.at(agenda.after(tree), at & tree.keep | tree.put, sure)
        if type(tree) is Chance:
            return self._mean(agenda, tree, at, 0.0)
        if type(tree) is not Choice:
            return nan
        window = (-inf, -sure) if self._seat else (sure, inf)
        if tree.seat != self._seat:
            return self._of(agenda, agenda.best(tree, at, *window)[0], at, sure)
        if tree.untried:
            chances = [one if type(one) is Chance else Chance(1, {one: 1}) for one in tree.branches]
            hopes = [self._mean(agenda, one, at, tree.untried) for one in chances]
        else:
            if type(tree.branches[0]) is not Chance:
                sure = max(sure, agenda.best(tree, at, *window)[1] * (-1 if self._seat else 1))
            hopes = [self._of(agenda, one, at, sure) for one in tree.branches]
        return max([hope for hope in hopes if not isnan(hope)], default=nan)

    def _mean(self, agenda: Agenda, tree: Chance, at: int, untried: float) -> float:
        """The cases in which he has a further choice are taken to be his worst, and to become the best."""
        total, worst = 0.0, self._utmost
        for one, weight in tree.weights.items():
            total += weight * (hope := self._of(agenda, one, at))
            worst = hope if hope < worst else worst
        return min(total / tree.cases + untried * (self._utmost - worst), self._utmost)
