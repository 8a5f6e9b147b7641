"""The ways to put cumulative actions together (chapter 4)."""

from msgspec import Struct


class Routine(Struct, frozen=True):
    """Cumulative actions in the order announced: "walk", "run" or "fire". Two walks share one MOV.

    Any other part is an edition's own, and is played by its step "turn.PART".
    """

    verb: str
    parts: tuple[str, ...]
    # An effect that the fighter takes on for the round by choosing it.
    adopts: str = ""
    # It is announced with the assaults, and comes before any routine that is not.
    exclusive: bool = False


WALK = Routine("walk", ("walk", "fire"))
ROUTINES = (WALK, Routine("run", ("run",)))
MARKSMEN = (Routine("fire", ("fire",)), Routine("fire-walk", ("fire", "walk", "fire")))
# A mobile machine with Weight may fire on the run.
ROLLING = (*MARKSMEN, Routine("fire-run", ("fire", "run", "fire")), WALK, Routine("run", ("run", "fire")))
