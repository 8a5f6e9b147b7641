"""Dice that open upward and downward ("Dice Rules")."""

from collections.abc import Hashable, Iterable
from typing import Any, ClassVar

from msgspec.structs import replace

from aarklash.editions.common.arena import total_of
from aarklash.editions.skirmish.reconstructions import reconstructed
from aarklash.editions.skirmish.rules import characteristics
from aarklash.editions.skirmish.rules.dice import Test, Throw
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.readings import Readings, shared
from aarklash.kernel.requests import Roll, Rule

readings = Readings()


class TestEvo(Test, frozen=True, kw_only=True):
    """`rerolls` are the faces that may open upward. With `one_fails`, a 1 must open downward."""

    # The faces of a negative opening that fail outright.
    failing: tuple[int, ...] = (5, 6)

    @property
    def difficulty(self) -> int:
        return max(total_of(self.against), 0)

    def key(self) -> Hashable:
        return (type(self), Test.key(self), self.failing)

    def fallen(self, faces: tuple[int, ...], watched: bool) -> Throw:
        return _Opening(self, faces, watched)


class _Opening(Throw):
    test: TestEvo
    clearance: ClassVar[int] = 12
    # The face that each open die last showed, since a 1 cancels it.
    _last: tuple[int, ...] = ()
    _failed = False
    # For the log: whether each throw after the first is added or subtracted.
    _signs = ""

    @property
    def result(self) -> int | None:
        return None if self._failed else self.score

    def again(self) -> Rule[None]:
        opened = list(zip(self.open, self._last, strict=True))
        faces = yield Roll("opening-up", self.test.seat, len(opened), ordered=len(set(opened)) > 1)
        self.rolls.append(faces)
        self._signs += "+"
        self._read(
            (natural + face - last * self._sinks(face), face)
            for (natural, last), face in zip(opened, self._as_read(faces), strict=True)
        )
        yield from self.settle()

    def settle(self) -> Rule[None]:
        if owed := self.owed:
            faces = yield Roll("opening-down", self.test.seat, len(owed), ordered=len(set(owed)) > 1)
            self.rolls.append(faces)
            self._signs += "-"
            self.owed = ()
            pairs = zip(owed, faces, strict=True)
            self._keep([natural - face for natural, face in pairs if face not in self.test.failing])

    def facts(self) -> dict[str, Any]:
        return super().facts() | {"signs": self._signs}

    def _sinks(self, face: int) -> bool:
        return face == 1 and self.test.one_fails

    def _read(self, dice: Iterable[tuple[int, int]]) -> None:
        dice = sorted(dice)
        sound = [(natural, face) for natural, face in dice if not self._sinks(face)]
        # Beside a die that stands, one that must open downward cannot be the best.
        self.owed = () if sound else tuple([natural for natural, _ in dice])
        self.open = tuple([natural for natural, face in sound if face in self.test.rerolls])
        self._last = tuple([face for _, face in sound if face in self.test.rerolls])
        self._keep([natural for natural, _ in sound])

    def _keep(self, naturals: list[int]) -> None:
        self.natural = max(naturals, default=0)
        self._failed = not naturals or self.natural + self.test.bonus < 0
        self.score = 0 if self._failed else self.natural + self.test.bonus

    def standing(self, shift: int) -> Hashable:
        return super().standing(shift), self._last, self._failed


@readings(characteristics.roll_of)
def roll_of(table: Table, *args: Any, **more: Any) -> Test:
    """The demo's pictures of the failing faces are lost, so players may give their own."""
    test = shared(characteristics.roll_of)(table, *args, **more)
    if not table.setup.reconstructions:
        return test
    return replace(test, failing=tuple(map(int, reconstructed(table, "failing-faces"))))
