"""Where dice come from."""

from collections.abc import Callable
from hashlib import blake2b

from aarklash.kernel.requests import Roll

# The faces for a request, given how many rolls the game has seen.
Dice = Callable[[Roll, int], tuple[int, ...]]


def seeded(seed: int) -> Dice:
    """Dice made from the seed and the roll's number: nothing to copy, and past rolls tell nothing of the next."""
    prefix = b"%d:" % seed

    def roll(request: Roll, number: int) -> tuple[int, ...]:
        bits = int.from_bytes(blake2b(prefix + b"%d" % number).digest(), "big") % 6**request.dice
        faces = []
        for _ in range(request.dice):
            bits, face = divmod(bits, 6)
            faces.append(face + 1)
        return tuple(faces)

    return roll
