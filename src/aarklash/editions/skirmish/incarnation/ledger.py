"""What a camp keeps of a game of Incarnation, and the secret in it."""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from aarklash.kernel.decisions import shuffled

FACE_DOWN = ""
# A fighter, and an experience card or a deed.
Pair = tuple[int, str]


class Ledger(Struct, frozen=True, omit_defaults=True):
    # The Quest's hero, or else the costliest Personality, or else the costliest fighter.
    hero: int
    # The cards that may lie face down, how many more may be laid, and those that are. Only `laid` is a secret.
    deck: tuple[str, ...] = ()
    to_lay: int = 0
    laid: tuple[str, ...] = ()
    # The Exploits of the deck that have just been accomplished, and the cards that were turned up for one.
    fresh: tuple[Pair, ...] = ()
    revealed: tuple[Pair, ...] = ()
    # How often each fighter has done each deed; the kills among those; the highest FEAR that each had faced by then.
    tally: tuple[tuple[int, str, int], ...] = ()
    victims: tuple[int, ...] = ()
    braved: tuple[tuple[int, int], ...] = ()
    lost: tuple[Pair, ...] = ()
    # Towards the Objective: who has left by the enemy's edge, the sites burnt, and rounds of vigil or relics brought.
    escaped: tuple[int, ...] = ()
    burnt: tuple[int, ...] = ()
    progress: int = 0
    # Set by the denouement. Each Resurrection roll is a fighter, his die and what it needed.
    accomplished: bool | None = None
    resurrections: tuple[tuple[int, int, int], ...] = ()

    def concealed(self) -> "Ledger":
        return replace(self, laid=(FACE_DOWN,) * len(self.laid)) if self.laid else self

    def imagined(self, rng: Random) -> "Ledger":
        if FACE_DOWN not in self.laid:
            return self
        picks = shuffled(range(len(self.deck)), rng)[: len(self.laid)]
        return replace(self, laid=tuple([self.deck[pick] for pick in picks]))
