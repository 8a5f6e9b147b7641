"""Leadership and war-staffs (sections 12.1.9 and 12.1.34; guide, "Leadership" and "War-staff")."""

from collections.abc import Sequence
from itertools import product

from aarklash.cards.profiles import Profile, Role
from aarklash.editions.c2.presets import FIRST_EDITION
from aarklash.editions.common.arena import total_of
from aarklash.editions.common.define import passive
from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.pieces import Makes
from aarklash.editions.skirmish.conditions import within
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes
from aarklash.editions.skirmish.rules import fear, leadership
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.leadership import ROLE_FOR, auras_of, borrowed, heeded_by, in_aura, lent
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_, Term
from aarklash.kernel.readings import Readings, shared

readings = Readings()
# Yes or no: whether a standard-bearer and a musician make a war-staff with him.
_HEADS_A_STAFF = "heads-a-staff"
_STAFF_BONUS = 2
_ROLES = len(Role)


def _staff_reaches(table: Table, member: int, fighter: int, aura: float | None = None) -> bool:
    if table.plays_with(FIRST_EDITION) and table.state.phase is not Phase.APPROACH:
        return within(table, member, fighter, table.mov(member))
    return in_aura(table, member, fighter, aura)


def _staff_of(table: Table, chief: int, leaders: Sequence[int]) -> tuple[int, ...]:
    """The three, if each is within reach of one of the other two."""
    card = table[chief].profile
    if not card.character or card.role is not None or not table.modify(_HEADS_A_STAFF, chief, False):
        return ()
    for staff in product([chief], *([one for one in leaders if table[one].profile.role is role] for role in Role)):
        if all(any(_staff_reaches(table, other, one) for other in staff if other != one) for one in staff):
            return staff
    return ()


def _staffs(
    table: Table, seat: int, leaders: Sequence[int]
) -> tuple[dict[int, float], list[tuple[int, ...]], Sequence[int]]:
    """The auras, the war-staffs, and the leaders who are left to lend their own Leadership."""
    if len(leaders) <= _ROLES:
        return auras_of(table, seat), [], leaders
    heads = [one for one in leaders if table.listens(_HEADS_A_STAFF, one)]
    staffs = [staff for one in heads if (staff := _staff_of(table, one, leaders))]
    busy = [] if table.state.phase is Phase.APPROACH else [member for staff in staffs for member in staff]
    return auras_of(table, seat), staffs, [one for one in leaders if one not in busy]


def _command(table: Table, fighter: int) -> tuple[list[int], list[int]]:
    """The leaders whose own Leadership reaches him, and the Characters whose war-staff does."""
    auras, staffs, free = table.recall(_staffs, table[fighter].seat, heeded_by(table, fighter))
    near = [one for one in free if in_aura(table, one, fighter, auras[one])]
    if not staffs:
        return near, []
    return near, [staff[0] for staff in staffs if any(_staff_reaches(table, one, fighter, auras[one]) for one in staff)]


def _alike(table: Table, fighter: int, leaders: list[int], stat: Stat) -> list[int]:
    """COU passes only to those who have COU, and FEAR to those who have FEAR."""
    if stat is Stat.DIS:
        return leaders
    fearsome = table[fighter].profile.fear is not None
    return [one for one in leaders if (table[one].profile.fear is not None) == fearsome]


@readings(leadership.led_test)
def led_test(
    table: Table,
    fighter: int,
    stat: Stat,
    against: Sequence[Term] = (),
    own: Sequence[Term] | None = None,
    dice: int = 1,
) -> Test:
    near, chiefs = _command(table, fighter)
    if not (near or chiefs):
        return roll_of(table, fighter, stat, against, value=own, dice=dice)
    value, role = own or table.terms(fighter, stat), ROLE_FOR[stat]
    for leader in _alike(table, fighter, near, stat):
        value = borrowed(table, value, leader, stat)
    ways = [(value, [(f"source.{role}", 1)] if any(table[one].profile.role is role for one in near) else [])]
    for chief in _alike(table, fighter, chiefs, stat):
        his = table.terms(chief, stat) if chief == fighter else [(f"source.commander-{stat}", lent(table, chief, stat))]
        ways.append((his, [("source.war-staff", _STAFF_BONUS)]))
    value, bonus = max(ways, key=lambda way: total_of((*way[0], *way[1]))) if chiefs else ways[0]
    return roll_of(table, fighter, stat, against, value=value, bonus=bonus, dice=dice)


@readings(fear.fear_of)
def fear_of(table: Table, fighter: int, *, charging: bool = False) -> int | None:
    """A leader's FEAR is also the FEAR that his followers cause."""
    own = shared(fear.fear_of)(table, fighter, charging=charging)
    if own is None or table[fighter].profile.fear is None:
        return own
    near, chiefs = (_alike(table, fighter, leaders, Stat.COU) for leaders in _command(table, fighter))
    fears = [lent(table, one, Stat.COU) for one in near] + [lent(table, one, Stat.COU) + _STAFF_BONUS for one in chiefs]
    return max([own, *fears])


def _reach(table: Table, bearer: int, borne: Borne, reach: float) -> float:
    return borne.x or table[bearer].profile.mov


def _commands(card: Profile) -> int | None:
    return 0 if card.character and card.role is None and card.prints("leadership", "command", "commandement") else None


EFFECTS = (
    passive(
        N_("Leadership/X"),
        N_(
            "Fighters of his people within X cm, or his MOV if the card gives no X, may use his printed DIS. Those "
            "with COU may use his COU, and those with FEAR have his FEAR. A standard-bearer also gives +1 on Courage "
            "tests, and a musician +1 on Discipline tests."
        ),
        Changes(Hook.LEADERSHIP, _reach),
        default_x=0,
        aliases=("Command", "Commandement"),
        tags=("leadership", "distance"),
    ),
    passive(
        N_("War-staff"),
        N_(
            "A Character with Leadership, a standard-bearer and a musician, each within reach of one of the others. "
            "Within reach of any of them, fighters use his COU or FEAR and his DIS, plus 2, in place of their "
            "Leadership. The reach is that of Leadership, or under First edition each one's MOV."
        ),
        Makes(_HEADS_A_STAFF),
        aliases=("Staff", "État-major"),
        by_right=_commands,
    ),
)
