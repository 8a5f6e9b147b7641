"""The activation of an elemental that does not obey."""

from copy import copy

from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.skirmish.ground.contact import can_reach
from aarklash.editions.skirmish.ground.movement import approach
from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Aura, Script
from aarklash.editions.skirmish.rules.assaults import FOLLOWING, assailable, declare, may_charge
from aarklash.editions.skirmish.rules.characteristics import roll_of, routed
from aarklash.editions.skirmish.rules.moving import go, stuck
from aarklash.editions.skirmish.rules.trials import contend
from aarklash.editions.skirmish.state import Assault, Turn
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import gap
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

steps = Steps()
# In `did`: it moves once its summoner has acted.
_BIDING = "biding"


def _take_over(table: Table, elemental: int) -> bool:
    """Its player no longer says what it does in this turn. False if it was not going to act."""
    turn = table.state.turn
    if turn is None or elemental not in turn.waiting or routed(table, elemental):
        return False
    table.stop_waiting(elemental)
    return True


def _rush_the_nearest(table: Table, elemental: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    if table[elemental].pose is None or not _take_over(table, elemental):
        return
    enemies = [] if table.foes(elemental) else assailable(table, elemental)
    if not enemies:
        table.then(step("turn.acted", elemental))
        return
    target = min(enemies, key=lambda one: gap(table.box(elemental), table.box(one)))
    charge = may_charge(table, elemental) and bool(line_of_sight(table, elemental, target, purpose="charge"))
    declare(table, Assault(elemental, target, charge))
    table.emit("event.announces-charge" if charge else "event.announces-engage", subject=elemental, target=target)


def _rebel(table: Table, elemental: int, borne: Borne, about: About) -> Rule[None]:
    master = table[elemental].summoner
    if master is None or not _take_over(table, elemental):
        return
    tests = [roll_of(table, one, Stat.INI) for one in (elemental, master)] if master in table.turn.waiting else []
    if tests and (yield from contend(table, *tests)):
        table.note(elemental, _BIDING)
    else:
        table.then(step("elemental.rebel", elemental, master))


class _OnItsSummoner(Aura, frozen=True):
    def felt(self, table: Table, source: int, borne: Borne, fighter: int) -> Borne | None:
        return borne if table[source].summoner == fighter else None


def _after_him(table: Table, master: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    for one in table.state.fighters:
        if one.summoner == master and _BIDING in one.did:
            table.update(one.id, did=tuple(deed for deed in one.did if deed != _BIDING))
            table.then(step("elemental.rebel", one.id, master))


@steps("elemental.rebel")
def rebel(table: Table, elemental: int, master: int) -> Rule[None]:
    """It is the enemy's while it assaults its summoner, and stays so if it reaches him."""
    if table[elemental].pose is None:
        return
    table.then(step("turn.acted", elemental))
    if table[master].pose is None or table.foes(elemental) or stuck(table, elemental):
        return
    table.emit("event.elemental-rebels", subject=elemental, target=master)
    potential, enemy = 2 * table.mov(elemental), 1 - table[master].seat
    turned = table.edition.board(table.ruleset, table.setup, copy(table.state))
    turned.update(elemental, seat=enemy)
    turned.state.turn = None
    if table[master].level == table[elemental].level and can_reach(turned, elemental, master, potential):
        if table.state.turn is not None:
            table.state.paused += (table.turn,)
            table.then(step("turn.resume"))
        table.update(elemental, seat=enemy)
        table.state.turn = Turn(enemy, (elemental,), assaults=(Assault(elemental, master),))
        closing = step("assault.close", elemental, potential, FOLLOWING)
        table.then(closing, step("assault.meet"), step("elemental.settle", elemental, master))
    elif move := approach(table, elemental, (table.box(master).x, table.box(master).y), potential):
        yield from go(table, elemental, move, "event.runs")


@steps("elemental.settle")
def settle(table: Table, elemental: int, master: int) -> None:
    table.state.turn = None
    if table[elemental].pose is not None and master in table.foes(elemental):
        table.emit("event.elemental-turns", subject=elemental, seat=table[elemental].seat)
    else:
        table.update(elemental, seat=table[master].seat)


def _return_to_its_camp(table: Table, elemental: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    if (master := table[elemental].summoner) is not None:
        table.update(elemental, seat=table[master].seat)


DISCORD = mark(
    N_("Discord"),
    N_(
        "When activated, the elemental runs at its summoner, before or after him by an Initiative test. If it engages "
        "him, the enemy controls it in the combat phase."
    ),
    Script(Hook.ACTIVATED, _rebel),
    _OnItsSummoner(Script(Hook.ACTED, _after_him)),
    Script(Hook.ADVERSE_UPKEEP, _return_to_its_camp),
    id="elemental-discord",
)
ALLIANCE = mark(
    N_("Alliance"),
    N_("When activated, the elemental charges the nearest enemy, or engages him if it cannot charge."),
    Script(Hook.ACTIVATED, _rush_the_nearest),
    id="elemental-alliance",
)
