"""Where dice come from."""

from collections.abc import Callable
from hashlib import blake2b

from aarklash.kernel.requests import Roll

# The faces for a request, given how many rolls the game has seen.
Dice = Callable[[Roll, int], tuple[int, ...]]
# The faces of three dice, by the last three digits of a number in base 6.
_THREES: list[tuple[int, ...]] = [(bits % 6 + 1, bits // 6 % 6 + 1, bits // 36 + 1) for bits in range(216)]


def seeded(seed: int) -> Dice:
    """Dice made from the seed and the roll's number: nothing to copy, and past rolls tell nothing of the next."""
    prefix = b"%d:" % seed

    def roll(request: Roll, number: int) -> tuple[int, ...]:
        bits = int.from_bytes(blake2b(prefix + b"%d" % number).digest(), "big")
        faces = _THREES[bits % 216]
        while len(faces) < request.dice:
            bits //= 216
            faces += _THREES[bits % 216]
        return faces[: request.dice]

    return roll
