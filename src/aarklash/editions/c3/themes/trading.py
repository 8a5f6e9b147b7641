"""Trading places after deployment, as the Master hunters and the Guerrilla do."""

from copy import copy

from aarklash.editions.common.hooks import About
from aarklash.editions.skirmish.ground.movement import objection
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.trials import roll_for
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.trying import nearest_enemy
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

steps = Steps()
_CAPACITIES = ("master-hunters", "guerrilla")
_AGAIN_ON = 4
# A trade is advised when it takes a marksman or a mystic this far back, for one who fights.
_WORTH_IT = 5


def _capacity(table: Table, fighter: int) -> str | None:
    return next((one for one in _CAPACITIES if table.has(fighter, one)), None)


def _begin(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    seats = (1 - table.state.tactician, table.state.tactician)
    if bearer == next(one for seat in seats for one in table.standing(seat) if _capacity(table, one)):
        table.then(*(step("trade.cards", seat) for seat in seats))
    yield from ()


def _swap(table: Table, one: int, other: int) -> None:
    here, there = table[one].pose, table[other].pose
    table.place(one, there)
    table.place(other, here)


def _fits(table: Table, one: int, other: int) -> bool:
    if table[one].profile.base is table[other].profile.base:
        return True
    trial = Table(table.ruleset, table.setup, copy(table.state))
    _swap(trial, one, other)
    return not any(objection(trial, who, trial.pose(who)) for who in (one, other))


def _advised(table: Table, one: int, other: int) -> bool:
    shy = [table[who].profile.marksman or table[who].profile.pow is not None for who in (one, other)]
    return shy == [True, False] and nearest_enemy(table, one)[1] + _WORTH_IT < nearest_enemy(table, other)[1]


def _trade_a_pair(table: Table, seat: int, able: list[int]) -> Rule[tuple[int, ...]]:
    """Two of these, of different cards, trade places. The outcome is the pair, or nobody."""
    pairs = [(one, other) for one in able for other in able if table[one].card != table[other].card]
    pairs = sorted((pair for pair in pairs if _fits(table, *pair)), key=lambda pair: not _advised(table, *pair))
    firsts = [Answer("trade", target=one) for one in dict.fromkeys(one for one, _ in pairs)]
    firsts.insert(int(bool(pairs) and _advised(table, *pairs[0])), Answer("trade-nobody"))
    if (one := (yield from choose(seat, "trade", firsts)).target) is None:
        return ()
    seconds = [Answer("trade", target=other) for first, other in pairs if first == one]
    other = (yield from choose(seat, "trade-with", seconds, subject=one)).target or 0
    _swap(table, one, other)
    table.emit("event.trades", subject=one, target=other)
    return one, other


@steps("trade.cards")
def trade(table: Table, seat: int, *traded: int) -> Rule[None]:
    able = [one for one in table.standing(seat) if _capacity(table, one) and one not in traded]
    able = [one for one in able if not (table[one].profile.machine or is_inert(table, one) or table.has(one, "scout"))]
    if not (moved := (yield from _trade_a_pair(table, seat, able))):
        return
    cards = [table[one].card for one in moved]
    rest = [one for one in able if table[one].card in cards]
    while pair := (yield from _trade_a_pair(table, seat, [one for one in rest if one not in moved])):
        moved += pair
    if (yield from roll_for(table, moved[0], _capacity(table, moved[0]) or "", _AGAIN_ON)):
        table.then(step("trade.cards", seat, *traded, *moved))


TRADING = N_(
    "2 A.P. After deployment, the miniatures of two cards may trade places, but for machines and Scouts. On a "
    "roll of 4 or more, so may those of two more."
)
TRADES = Script(Hook.DEPLOYED, _begin)
STANDING_ORDERS = {"talents": ("trade",)}
