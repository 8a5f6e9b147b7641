"""Tests, whose penalties lower the die itself (section 5; guide, "Penalties")."""

from collections.abc import Hashable, Iterable

from aarklash.editions.skirmish.rules.dice import Test, Throw


class Test2(Test, frozen=True, kw_only=True):
    """Without `one_fails`, neither a natural nor a modified 1 fails."""

    # Whether a 1 fails when it comes on rolling again.
    later_one_fails: bool = True

    @property
    def penalty(self) -> int:
        """What the modifiers take off the die, once bonuses have made up for what they can."""
        return max(self.characteristic - self.bonus, 0)

    def key(self) -> Hashable:
        return (type(self), Test.key(self), self.penalty, self.later_one_fails)

    def fallen(self, faces: tuple[int, ...], watched: bool) -> Throw:
        return _Lowered(self, faces, watched)


class _Lowered(Throw):
    test: Test2

    def _read(self, dice: Iterable[tuple[int, int]]) -> None:
        test, best, later = self.test, 0, len(self.rolls) > 1
        self.open = ()
        for natural, face in dice:
            is_a_one = face == 1 and test.later_one_fails if later else natural - test.penalty <= 1
            if not (is_a_one and test.one_fails):
                best = max(best, natural)
                if face in test.rerolls:
                    self.open += (natural,)
        self.natural, self.score = best, best and max(best + test.bonus, 1)
