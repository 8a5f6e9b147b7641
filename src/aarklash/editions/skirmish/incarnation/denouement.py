"""Who may come back to life after a game (sections 25.4, 26.3.5, 26.4.5 and 26.5.7)."""

from collections.abc import Collection

from aarklash.editions.skirmish.incarnation.roles import allies, ledger_of, personalities, side_of
from aarklash.editions.skirmish.table import Table

# What a Resurrection needs that takes no roll.
SURE = 0


def chances(table: Table, seat: int, killed: Collection[int], *, reborn: bool) -> list[tuple[int, int]]:
    """After a Victory: each of the dead who has a chance, and the least die that brings him back."""
    side, hero = side_of(table, seat), ledger_of(table, seat).hero
    if side.scenario is None:
        return []
    needs = side.scenario.resurrection
    if side.quest is None:
        dead = [one for one in personalities(table, seat) if one in killed]
        return [(max(dead, key=lambda one: (one == hero, table[one].profile.cost)), needs)] if dead else []
    fallen, act = hero in killed, side.quest.act
    if fallen and (act == 1 or (act == 3 and reborn)):
        return []
    own = [(hero, SURE if act == 3 else needs)] * fallen
    return own + [(one, needs + fallen) for one in allies(table, seat) if one in killed]
