"""Who is who in a game of Incarnation."""

from typing import Any

from msgspec.structs import replace

from aarklash.cards.profiles import Profile
from aarklash.editions.skirmish.incarnation.ledger import Ledger
from aarklash.editions.skirmish.incarnation.terms import Incarnation, Shadow, Side
from aarklash.editions.skirmish.state import Setup
from aarklash.editions.skirmish.table import Table

# The mark of one who has left the table alive.
DEPARTED = "departed"


def is_personality(card: Profile) -> bool:
    return card.character or card.prints("incarnation")


def side_of(table: Table, seat: int) -> Side:
    assert table.setup.incarnation is not None
    return table.setup.incarnation.sides[seat]


def ledger_of(table: Table, seat: int) -> Ledger:
    ledger = table.state.camps[seat].ledger
    assert ledger is not None
    return ledger


def write(table: Table, seat: int, **changes: Any) -> None:
    table.update_camp(seat, ledger=replace(ledger_of(table, seat), **changes))


def shadow_faced(incarnation: Incarnation | None, seat: int) -> Shadow | None:
    quest = incarnation.sides[seat].quest if incarnation else None
    return quest.shadow if quest and quest.act == 3 else None


def _mustered(setup: Setup, seat: int) -> range:
    first = sum([card.count + len(card.staff) + len(card.crew) for card in setup.armies[0].cards])
    return range(first, first + len(setup.armies[1].profiles)) if seat else range(first)


def company(table: Table, seat: int) -> range:
    """The fighters that a side brought, so that `company[at]` is an id. The other's Shadow is not among them."""
    mustered = _mustered(table.setup, seat)
    return mustered[:-1] if shadow_faced(table.setup.incarnation, 1 - seat) else mustered


def shadow_of(table: Table, seat: int) -> int | None:
    """The Shadow that this side's hero faces."""
    return _mustered(table.setup, 1 - seat)[-1] if shadow_faced(table.setup.incarnation, seat) else None


def personalities(table: Table, seat: int) -> list[int]:
    return [one for one in company(table, seat) if is_personality(table[one].profile)]


def allies(table: Table, seat: int) -> list[int]:
    """The mentor is one of them."""
    return [one for one in personalities(table, seat) if one != ledger_of(table, seat).hero]


def pupils(table: Table, seat: int) -> list[int]:
    """Those who may win experience: no machine, and on a Quest no follower."""
    if side_of(table, seat).quest:
        return sorted([ledger_of(table, seat).hero, *allies(table, seat)])
    return [one for one in company(table, seat) if table[one].profile.machine is None]


def is_killed(table: Table, fighter: int) -> bool:
    me = table[fighter]
    return me.out and (me.slain_by is not None or all(one.effect != DEPARTED for one in me.effects))
