"""Commanders, standard-bearers, musicians and war-staffs (chapter 8)."""

from collections.abc import Sequence

from msgspec import Struct

from aarklash.cards.profiles import Role
from aarklash.editions.common.arena import total_of
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.skirmish.conditions import within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.messages import Term
from aarklash.kernel.readings import varies

# Yes or no: whether he leads the other, which starts at their being of one people; whether he may use the other's
# COU or DIS, which starts at yes.
LEADS, BORROWS_FROM = "leads", "borrows-from"
# The terms of the COU or DIS that he tests with, as the style says; and what a whole war-staff adds to the test.
LED_VALUE, STAFF_BONUS = "led-value", "staff-bonus"
ROLE_FOR = {Stat.COU: Role.STANDARD_BEARER, Stat.DIS: Role.MUSICIAN}


class Support(Struct, frozen=True):
    """Whose leadership a fighter enjoys, whether a whole war-staff is among them, and their roles."""

    leaders: list[int]
    whole_staff: bool
    roles: frozenset[Role | None] = frozenset()


_ALONE = Support([], False)
# Before Python 3.12, looking up a member of an enum is slow.
_APPROACH = Phase.APPROACH


def aura(table: Table, fighter: int) -> float:
    return table.modify(Hook.LEADERSHIP, fighter, 0.0)


def is_commander(table: Table, fighter: int) -> bool:
    return table[fighter].profile.role is None and aura(table, fighter) > 0


def is_leader(table: Table, fighter: int) -> bool:
    """Whether a fighter has any leadership to give, even if rout silences it for now."""
    return any("leadership" in table.ruleset.effects[effect].tags for effect in table.kit(fighter).ids)


def in_aura(table: Table, leader: int, fighter: int, reach: float | None = None) -> bool:
    """Before the armies are on the table, every aura covers the whole army. `reach` is his aura, if that is known."""
    reach, state = aura(table, leader) if reach is None else reach, table.state
    if state.phase is _APPROACH:
        return reach > 0
    return (
        reach > 0
        and state.fighters[leader].level == state.fighters[fighter].level
        and within(table, leader, fighter, reach)
    )


def war_staff(table: Table, commander: int, leaders: Sequence[int]) -> list[int]:
    """A commander, and those of his card who are in his aura and have him in theirs."""
    return [commander] + [
        member
        for member in leaders
        if table[member].card == table[commander].card
        and table[member].profile.role is not None
        and in_aura(table, commander, member)
        and in_aura(table, member, commander)
    ]


def leaders_of(table: Table, seat: int) -> list[int]:
    return list(auras_of(table, seat))


def auras_of(table: Table, seat: int) -> dict[int, float]:
    """A seat's leaders, each with the reach of his aura."""
    return table.recall(_auras, seat)


def _staffs(table: Table, seat: int) -> list[list[int]]:
    leaders = leaders_of(table, seat)
    return [war_staff(table, one, leaders) for one in leaders if table[one].profile.role is None]


def _auras(table: Table, seat: int) -> dict[int, float]:
    fighters, hook = table.state.fighters, Hook.LEADERSHIP
    able = [one for one in table.bearers(hook) if fighters[one].seat == seat and not fighters[one].out]
    return {one: reach for one in able if table.listens(hook, one) and (reach := aura(table, one)) > 0}


def _fields(table: Table, seat: int, role: Role) -> bool:
    return any(table[one].profile.role is role for one in auras_of(table, seat))


def heeds(table: Table, fighter: int, leader: int) -> bool:
    fighters = table.state.fighters
    kin = fighters[leader].profile.people == fighters[fighter].profile.people
    if LEADS in table.heard:
        kin = table.modify(LEADS, leader, kin, About(fighter))
    return kin and (Hook.HEEDS not in table.heard or table.modify(Hook.HEEDS, fighter, True, About(leader)))


def heeded_by(table: Table, fighter: int) -> tuple[int, ...]:
    """The leaders whom he `heeds`."""
    me = table.state.fighters[fighter]
    if LEADS in table.heard or table.listens(Hook.HEEDS, fighter):
        return tuple([one for one in auras_of(table, me.seat) if heeds(table, fighter, one)])
    return table.recall(_leaders_of_a_people, me.seat, me.profile.people)


def _leaders_of_a_people(table: Table, seat: int, people: str) -> tuple[int, ...]:
    return tuple([one for one in auras_of(table, seat) if table[one].profile.people == people])


def lent(table: Table, leader: int, stat: Stat) -> int:
    """The COU or DIS that a leader passes on."""
    printed: int = table.printed(leader, stat)
    return table.modify(Hook.DIS_LENT, leader, printed) if stat is Stat.DIS else printed


def support(table: Table, fighter: int) -> Support:
    seat, near = table.state.fighters[fighter].seat, []
    for leader, reach in auras_of(table, seat).items():
        if in_aura(table, leader, fighter, reach):
            near.append(leader)
    return table.recall(_support_from, seat, tuple(near), heeded_by(table, fighter)) if near else _ALONE


def _support_from(table: Table, seat: int, near: tuple[int, ...], heeded: tuple[int, ...]) -> Support:
    fighters, reaching, whole = table.state.fighters, set(near), False
    for staff in table.recall(_staffs, seat):
        if len(staff) > 1 and not set(near).isdisjoint(staff):
            reaching.update(staff)
            whole |= len({fighters[member].profile.role for member in staff if member in heeded}) == 3
    leaders = [one for one in heeded if one in reaching]
    return Support(leaders, whole, frozenset([fighters[one].profile.role for one in leaders]))


def borrowed(table: Table, value: Sequence[Term], leader: int, stat: Stat) -> Sequence[Term]:
    """A leader's COU or DIS in place of this value, if it is better."""
    figure = table.recall(lent, leader, stat)
    return [(f"source.commander-{stat}", figure)] if figure > total_of(value) else value


@varies
def led_test(
    table: Table,
    fighter: int,
    stat: Stat,
    against: Sequence[Term] = (),
    own: Sequence[Term] | None = None,
    dice: int = 1,
) -> Test:
    """A Courage or Discipline test with the best value on offer. A Tactical roll, with no difficulty, borrows none."""
    role = ROLE_FOR[stat]
    # Without a difficulty, only a bonus is to be had, and no war-staff is whole without this role either.
    of_use = bool(against) or table.recall(_fields, table.state.fighters[fighter].seat, role)
    led = support(table, fighter) if of_use else _ALONE
    value = own or table.terms(fighter, stat)
    if against:
        for leader in led.leaders:
            if table[leader].profile.role is None and table.modify(BORROWS_FROM, fighter, True, About(leader)):
                value = borrowed(table, value, leader, stat)
        value = table.modify(LED_VALUE, fighter, value, About(style=stat))
    bonus: list[Term] = []
    if led.whole_staff:
        bonus = [("source.war-staff", 2), *table.explain(STAFF_BONUS, fighter, 0)]
    elif role in led.roles:
        bonus = [(f"source.{role}", 1)]
    return roll_of(table, fighter, stat, against, value=value, bonus=bonus, dice=dice)
