"""What effects let a fighter do in his activation, besides moving and firing."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from aarklash.editions.common.pieces import Modifier
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer
from aarklash.kernel.effects import Borne
from aarklash.kernel.requests import Rule

# What a fighter has done this round, in `did`. `BUSY` stands for a routine that allows nothing else.
RAN, FIRED, BUSY, CAST, CALLED = "ran", "fired", "busy", "cast", "called"
# How he has moved, in an edition whose later phases ask: at all, by a dodge, by a physical feat, or by fleeing.
WALKED, DODGED, FEAT, FLED = "walked", "dodged", "feat", "fled"
# He takes no part when his card is played.
ACTED_ALREADY = "acted-already"
# Yes or no: whether he may both run and cast spells.
RUNS_AND_CASTS = "runs-and-casts"


class Deed(NamedTuple):
    """A `free` one may also come before the exclusive actions, and rules nothing out."""

    answer: Answer
    rule: Callable[[], Rule[object]]
    free: bool = False
    worth: float = 0.0


class Does(Modifier, frozen=True):
    """The bearer may play this rule in his activation, before or after he moves."""

    rule: Callable[[Table, int, Borne], Rule[None]]
    free: bool = True
    # For bots: the A.P. that it would bring now, beyond what trying it shows.
    worth: Callable[[Table, int], float] | None = None

    def hooks(self) -> tuple[str, ...]:
        return (Hook.DEEDS,)

    def modify(self, table: Table, bearer: int, borne: Borne, value: Any) -> Any:
        answer = Answer("use", bearer, name=borne.effect)
        worth = self.worth(table, bearer) if self.worth else 0.0
        return (*value, Deed(answer, partial(self.rule, table, bearer, borne), self.free, worth))


def deeds(table: Table, fighter: int) -> tuple[Deed, ...]:
    return () if table[fighter].pose is None else table.modify(Hook.DEEDS, fighter, ())


def too_absorbed(table: Table, fighter: int) -> bool:
    """Whether a spell or a miracle keeps him from firing: only a fighting mystic does both."""
    did = table[fighter].did
    return (CAST in did and not table.modify(Hook.BATTLE_MAGIC, fighter, False)) or (
        CALLED in did and not table.modify(Hook.BATTLE_FAITH, fighter, False)
    )


def goes_with_a_run(table: Table, fighter: int, deed: str) -> bool:
    """Whether he may run in an activation in which he has `CAST`, or `CALLED`."""
    hooks = (Hook.BATTLE_MAGIC, RUNS_AND_CASTS) if deed == CAST else (Hook.BATTLE_FAITH, Hook.RUNS_AND_CALLS)
    return any(table.modify(hook, fighter, False) for hook in hooks)


def may_run(table: Table, fighter: int) -> bool:
    return all(goes_with_a_run(table, fighter, deed) for deed in (CAST, CALLED) if deed in table[fighter].did)
