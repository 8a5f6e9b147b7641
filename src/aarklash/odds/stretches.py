"""What is remembered of the stretches of a rule between its requests, and of the trees that are made of them."""

from collections.abc import Callable
from typing import Any

from aarklash.kernel.edition import Step
from aarklash.odds.trees import Barred, Fork, Tree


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
        self.mask, self.first = 0, Onward(self, (), ())
        self.trees: dict[int, Tree] = {}
        self.grown: dict[int, dict[int, Tree]] = {}


class Onward:
    """Where a rule `stops` next after these replies: by the bits that it read on the way, and then by their values.

    `places` has the position at which it began, and those at which it went on after each part but the last.
    """

    __slots__ = ("call", "places", "replies", "stops")

    def __init__(self, call: Call, replies: tuple[Any, ...], places: tuple[int, ...]) -> None:
        self.call, self.replies, self.places = call, replies, places
        self.stops: dict[int, dict[int, Stop]] = {}


class Stop:
    """At a `fork`; or, having written, at a `part` or at the end with a `result`. With none of them, it is `barred`."""

    __slots__ = (
        "after",
        "barred",
        "fork",
        "grown",
        "keep",
        "mask",
        "onward",
        "part",
        "places",
        "put",
        "replies",
        "result",
    )

    def __init__(self) -> None:
        self.fork: Fork | None = None
        self.part: Call | None = None
        self.result: Result | None = None
        self.barred: Barred
        self.keep: int
        self.put: int
        self.replies: tuple[Any, ...]
        self.places: tuple[int, ...]
        self.onward: list[Onward]
        self.after: dict[Result, Onward]
        # Each tree of the part, with the rest of the rule on its leaves. They are kept by the bits in `mask`, which
        # are all that the rest has read, and by what the rule had written.
        self.grown: dict[tuple[int, int, int], dict[Tree, Tree]]
        self.mask: int

    def resumed(self, call: Call, result: Result) -> Onward:
        return self.after.setdefault(result, Onward(call, (*self.replies, result), self.places))
