"""Counters that keep, pass or force the lead. A player spends one at most in a turn."""

from collections.abc import Sequence

from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.requests import Rule

steps = Steps()


def _spend(table: Table, seat: int, purpose: str, spent: Sequence[int] = ()) -> Rule[bool]:
    """Spend a counter, and say whether the opponent let it stand."""
    _pay(table, seat, purpose)
    if 1 - seat in spent or not (yield from _asks(table, 1 - seat, "cancel-counter")):
        return True
    _pay(table, 1 - seat, "cancel-counter")
    return False


def _pay(table: Table, seat: int, purpose: str) -> None:
    left = table.update_camp(seat, counters=table.state.camps[seat].counters - 1).counters
    table.emit("event.spends-counter", seat=seat, purpose=purpose, left=left)


def _asks(table: Table, seat: int, kind: str) -> Rule[bool]:
    if not (counters := table.state.camps[seat].counters):
        return False
    options = [Answer("decline"), Answer("spend-counter", values=(counters,))]
    return (yield from choose(seat, kind, options)) != options[0]


@steps("draw.keep-lead")
def keep_lead(table: Table, seat: int, *spent: int) -> Rule[None]:
    both_have_cards = all(camp.unplayed for camp in table.state.camps)
    asked = both_have_cards and (yield from _asks(table, seat, "keep-lead"))
    table.then(step("draw.turn", seat if asked and (yield from _spend(table, seat, "keep-lead", spent)) else 1 - seat))


@steps("draw.pass-by-counter")
def pass_by_counter(table: Table, seat: int) -> Rule[None]:
    passed = yield from _spend(table, seat, "pass")
    table.then(step("draw.turn", 1 - seat) if passed else step("draw.turn", seat, 0, 1))


@steps("draw.forbid-pass")
def forbid_pass(table: Table, seat: int) -> Rule[None]:
    if (yield from _asks(table, 1 - seat, "forbid-pass")) and (yield from _spend(table, 1 - seat, "forbid-pass")):
        table.then(step("draw.turn", seat, 1 - seat))
    else:
        table.then(step("draw.turn", 1 - seat))
