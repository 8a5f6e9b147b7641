"""Being frightened: its penalties, fleeing and rallying (sections 8.4.2 and 8.4.4; guide, "Fear")."""

from collections.abc import Collection

from aarklash.editions.common.arena import total_of
from aarklash.editions.common.define import effect, mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules import fear, fleeing
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.deeds import ACTED_ALREADY
from aarklash.editions.skirmish.rules.leadership import led_test
from aarklash.editions.skirmish.rules.pieces import Bonus
from aarklash.editions.skirmish.rules.trials import passes
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.readings import Readings
from aarklash.kernel.requests import Rule

steps, readings = Steps(), Readings()
# A Courage test must beat the FEAR, and not just reach it.
BEATEN = ("source.must-beat", 1)
# Yes or no: whether fear spurs him on.
THRIVES = "thrives-on-fear"
# The three ways to be frightened. The X of each is the difficulty that he failed, and it is `by` whom he fears.
_ROUT, _FIRM, _SPURRED = _FRIGHTS = ("rout", "standing-firm", "desperation")
# In `did`: it is too soon for him to rally.
SUCCUMBED = "succumbed"
_IN_MELEE = (Stat.INI, Stat.ATT, Stat.DEF)


def fright_of(table: Table, fighter: int) -> Borne | None:
    return next((one for one in table[fighter].effects if one.effect in _FRIGHTS), None)


def _put_in(table: Table, fighter: int, state: str | None, difficulty: float = 0, by: int | None = None) -> None:
    table.bear(fighter, tuple(one for one in table[fighter].effects if one.effect not in _FRIGHTS))
    if state:
        table.gain(fighter, state, x=int(difficulty) or total_of(fear.RALLYING), by=by)


@readings(fear.go_into_rout)
def go_into_rout(table: Table, fighter: int, difficulty: int = 0, by: int | None = None) -> Rule[None]:
    if table.modify(THRIVES, fighter, False):
        _put_in(table, fighter, _SPURRED, difficulty, by)
        table.emit("event.gains", subject=fighter, name=_SPURRED)
        return
    _put_in(table, fighter, _ROUT, difficulty, by)
    table.note(fighter, SUCCUMBED)
    table.emit("event.rout", subject=fighter)
    yield from table.trigger(Hook.ROUTED, fighter)


def recover(table: Table, fighter: int) -> None:
    _put_in(table, fighter, None)
    table.emit("event.rallies", subject=fighter)


def _difficulty(table: Table, fighter: int) -> int:
    """A rout that the players set by hand has none of its own."""
    state = fright_of(table, fighter)
    return int(state.x if state else 0) or total_of(fear.RALLYING)


def run_away(table: Table, fighter: int, direction: int, ignoring: Collection[int] = ()) -> Rule[None]:
    """Fleeing is his move for the round."""
    state, failed = fright_of(table, fighter), _difficulty(table, fighter)
    by = state.by if state else None
    stands = yield from table.trigger(Hook.STANDS_GROUND, fighter, About(figure=failed))
    _put_in(table, fighter, _FIRM if stands else _ROUT, failed, by)
    if not stands:
        table.note(fighter, ACTED_ALREADY)
        table.update(fighter, activated=True)
        yield from fleeing.flee(table, fighter, direction, ignoring)


@readings(fleeing.bolts)
def bolts(table: Table, fighter: int) -> bool:
    """He tries to rally first."""
    return False


def rallies(table: Table, fighter: int) -> Rule[bool]:
    against = (("source.rallying", _difficulty(table, fighter) - BEATEN[1]), BEATEN)
    if (yield from passes(table, led_test(table, fighter, Stat.COU, against))):
        recover(table, fighter)
        return True
    table.emit("event.stays-routed", subject=fighter)
    return False


@steps("fear.rally")
def rally_in_a_duel(table: Table, fighter: int) -> Rule[None]:
    """The odds play no activations."""
    if not table[fighter].out and fright_of(table, fighter):
        yield from rallies(table, fighter)


def _rally(table: Table, fighter: int, borne: Borne, about: About) -> Rule[None]:
    if SUCCUMBED not in table[fighter].did:
        if (yield from rallies(table, fighter)):
            return
        if not table.foes(fighter):
            yield from run_away(table, fighter, fleeing.nearest_edge(table, fighter))
    if routed(table, fighter) and fighter in table.turn.waiting:
        table.stop_waiting(fighter)
        table.then(step("turn.acted", fighter))


def _slay_the_fear(table: Table, fighter: int, borne: Borne, about: About) -> Rule[None]:
    if about.other is not None and about.other == borne.by and table[about.other].slain_by == fighter:
        recover(table, fighter)
    yield from ()


_AVENGED = Script(Hook.FALLS, _slay_the_fear)
_AFRAID = (Bonus(-1, on=_IN_MELEE), Script(Hook.ACTIVATED, _rally), _AVENGED)

EFFECTS = (
    effect(
        "state",
        "",
        N_("Frightened"),
        N_(
            "-1 on the die of Initiative, Attack and Defence tests. He cannot assault, pursue, disengage or lead. From "
            "the next round he tries to rally when activated, and flees if he fails and is free."
        ),
        *_AFRAID,
        id=_ROUT,
        mutes=("leadership",),
    ),
    mark(
        N_("Standing firm"),
        N_(
            "Frightened, but has not fled: -1 on the die of Initiative, Attack and Defence tests. He may act, but "
            "an assault on the one who frightened him fails."
        ),
        *_AFRAID,
        mutes=("leadership",),
    ),
    mark(
        N_("Desperation"),
        N_("Fear gives him +1 on Initiative, Attack and Defence tests, until he kills the one who caused it."),
        Bonus(1, on=_IN_MELEE),
        _AVENGED,
    ),
)
