"""Leadership and war-staffs ("War-staffs")."""

from collections.abc import Sequence

from aarklash.cards.profiles import Role
from aarklash.editions.common.define import mark, passive
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.pieces import Sets, X
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules import leadership
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.leadership import borrowed, heeds, in_aura, leaders_of
from aarklash.editions.skirmish.rules.piles import CARD, card_of
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_, Term
from aarklash.kernel.readings import Readings
from aarklash.kernel.requests import Rule

readings = Readings()
_ON_THE_STAFF = "on-the-staff"


def _may_head_a_staff(table: Table, fighter: int) -> bool:
    return table[fighter].profile.character and table[fighter].profile.role is None


def _at_hand(table: Table, chief: int, leaders: Sequence[int]) -> list[int]:
    """The musicians and standard-bearers who are in his range, and have him in theirs."""
    attendants = [one for one in leaders if table[one].profile.role is not None]
    return [one for one in attendants if in_aura(table, chief, one) and in_aura(table, one, chief)]


def _whole_staff(table: Table, chief: int, leaders: Sequence[int]) -> list[int]:
    """Its members, or nobody if he has no war-staff that is whole."""
    members = [one for one in _at_hand(table, chief, leaders) if card_of(table, one) == table[chief].card]
    return [chief, *members] if len({table[one].profile.role for one in members}) == len(Role) else []


@readings(leadership.led_test)
def led_test(
    table: Table,
    fighter: int,
    stat: Stat,
    against: Sequence[Term] = (),
    own: Sequence[Term] | None = None,
    dice: int = 1,
) -> Test:
    leaders = leaders_of(table, table[fighter].seat)
    heeded = [one for one in leaders if heeds(table, fighter, one)]
    near = [one for one in heeded if in_aura(table, one, fighter)]
    chiefs = [
        one
        for one in heeded
        if _may_head_a_staff(table, one) and any(member in near for member in _whole_staff(table, one, leaders))
    ]
    value = own or table.terms(fighter, stat)
    # The Tactical Roll, which has no difficulty, is made with the General's own DIS.
    for leader in near + chiefs if against else ():
        value = borrowed(table, value, leader, stat)
    bonus = [("source.war-staff", 2)] if chiefs else []
    return roll_of(table, fighter, stat, against, value=value, bonus=bonus, dice=dice)


def _form_a_staff(table: Table, chief: int, borne: Borne, about: About) -> Rule[None]:
    """He may fill the empty places on his card, from those who serve no other living chief."""
    if not _may_head_a_staff(table, chief):
        return
    leaders, card = leaders_of(table, table[chief].seat), table[chief].card
    taken = {table[one].card for one in leaders if _may_head_a_staff(table, one)}
    free = [one for one in _at_hand(table, chief, leaders) if card_of(table, one) not in taken]
    vacant = set(Role) - {table[one].profile.role for one in leaders if card_of(table, one) == card}
    picks: list[tuple[int, ...]] = [()]
    for role in sorted(vacant):
        picks = [(*pick, one) for pick in picks for one in free if table[one].profile.role is role]
    options = [*(Answer("form-staff", chief, values=pick) for pick in picks if pick), Answer("decline", chief)]
    answer = yield from choose(table[chief].seat, "form-staff", options, subject=chief)
    for member in answer.values:
        table.gain(member, _ON_THE_STAFF, by=chief)
        table.emit("event.joins-staff", subject=member, target=chief)


def _chiefs_card(table: Table, bearer: int, borne: Borne, card: int) -> int:
    return card if borne.by is None else table[borne.by].card


EFFECTS = (
    passive(
        N_("Leadership/X"),
        N_("Fighters of his people within X cm may test with his printed COU, or FEAR, and DIS in place of their own."),
        Sets(Hook.LEADERSHIP, X()),
        Script(Hook.ROUND_BEGINS, _form_a_staff),
        tags=("leadership", "distance"),
    ),
    mark(
        N_("On the staff"),
        N_("Has joined a war-staff, and acts with its Character's card."),
        Changes(CARD, _chiefs_card),
    ),
)
