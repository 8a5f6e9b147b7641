"""Manning an immobile machine: its servants' posts, substitutes, and capture."""

from aarklash.editions.common.arena import box_at
from aarklash.editions.common.hooks import About
from aarklash.editions.common.offers import agrees
from aarklash.editions.skirmish.conditions import within
from aarklash.editions.skirmish.machines import mines
from aarklash.editions.skirmish.machines.crews import (
    SUBSTITUTE,
    beside,
    crew,
    is_servant,
    machine_of,
    members,
    qualifies,
    stands_in_at,
)
from aarklash.editions.skirmish.machines.hauling import posts
from aarklash.editions.skirmish.machines.structure import is_immobile, is_inert
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.deeds import ACTED_ALREADY
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Steps
from aarklash.kernel.effects import Borne
from aarklash.kernel.requests import Rule

steps = Steps(mines.steps)
# A friend this near a machine keeps it from being captured.
_GUARD = 10.0
# In `did`: the player has said no, and is not asked again this round.
_DECLINED = "declined-machine"
# In `did`: he became a substitute after the piles were made, and keeps his own card for the round.
_JOINED = "joined-crew"


def take_posts(table: Table, machine: int, borne: Borne, about: About) -> Rule[None]:
    """After deployment, servants who are not in contact with their machine may be put there."""
    seat = table[machine].seat
    for one in members(table, machine):
        machines = [other for other in table.standing(seat) if is_immobile(table, other)]
        if any(is_servant(table, one, other) and beside(table, one, other) for other in machines):
            continue
        zone, base = table.setup.scenario.deployment[seat], table[one].profile.base
        at = next((at for at in posts(table, one, table.box(machine)) if box_at(at, base).within(*zone)), None)
        if at is not None and not table[one].level:
            options = [Answer("take-post", one, machine), Answer("stay", one)]
            if (yield from choose(seat, "take-post", options, subject=one, target=machine)) == options[0]:
                table.place(one, at)
                table.emit("event.takes-post", subject=one, target=machine, path=[(at.x, at.y)], facing=at.facing)


def review(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """A machine may be captured, and take on substitutes."""
    yield from _offer_capture(table, bearer)
    yield from _offer_places(table, bearer)


def review_in_combat(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """Its last guard may have gone since the captors came."""
    if table.state.phase is Phase.COMBAT:
        yield from _offer_capture(table, bearer)


def review_nearby(table: Table, fighter: int, borne: Borne, about: About) -> Rule[None]:
    for machine in table.everyone():
        if is_immobile(table, machine) and beside(table, fighter, machine):
            yield from review(table, machine, borne, about)


def _volunteers(table: Table, machine: int, seat: int) -> list[int]:
    near = [one for one in table.standing(seat) if one != machine and beside(table, one, machine)]
    free = [one for one in near if stands_in_at(table, one) is None and not is_servant(table, one, machine)]
    return [one for one in free if qualifies(table, one, machine)]


def _designate(table: Table, fighter: int, machine: int) -> None:
    table.gain(fighter, SUBSTITUTE, by=machine)
    if table.state.phase is not Phase.STRATEGIC:
        table.note(fighter, _JOINED)
    table.emit("event.stands-in", subject=fighter, target=machine)


def _offer_places(table: Table, machine: int) -> Rule[None]:
    seat = table[machine].seat
    for one in _volunteers(table, machine, seat):
        if len(crew(table, machine)) >= machine_of(table, machine).crew:
            return
        if _DECLINED in table[one].did or table.foes(one):
            continue
        if (yield from agrees(seat, "stand-in", Answer("stand-in", one, machine), target=machine)):
            _designate(table, one, machine)
        else:
            table.note(one, _DECLINED)


def captors(table: Table, machine: int) -> list[int]:
    """The enemies who could capture a machine now: none unless they are enough, and it is unguarded."""
    seat = table[machine].seat
    if any(not is_inert(table, one) and within(table, one, machine, _GUARD) for one in table.standing(seat)):
        return []
    able = [one for one in members(table, machine, 1 - seat) if beside(table, one, machine) and not routed(table, one)]
    able += _volunteers(table, machine, 1 - seat)
    needed = machine_of(table, machine).crew
    return able[:needed] if len(able) >= needed else []


def _offer_capture(table: Table, machine: int) -> Rule[None]:
    if _DECLINED in table[machine].did or not (takers := captors(table, machine)):
        return
    if not table.may_field(seat := table[takers[0]].seat):
        return
    options = [Answer("capture", takers[0], machine), Answer("decline", takers[0])]
    if (yield from choose(seat, "capture", options, target=machine, values=takers)) != options[0]:
        table.note(machine, _DECLINED)
        return
    table.update(machine, seat=seat)
    if table[machine].activated:
        table.note(machine, ACTED_ALREADY)
    table.emit("event.captures", seat=seat, target=machine)
    for one in takers:
        if one not in members(table, machine):
            _designate(table, one, machine)


def machines_card(table: Table, fighter: int, borne: Borne, card: int) -> int:
    return card if borne.by is None or _JOINED in table[fighter].did else table[borne.by].card


def stand_down(table: Table, fighter: int, borne: Borne, about: About) -> Rule[None]:
    """A substitute who has left his machine, or lost it, goes back to his own card."""
    yield from ()
    machine = borne.by
    if machine is None or table[machine].seat != table[fighter].seat or not beside(table, fighter, machine):
        table.withdraw(fighter, SUBSTITUTE)
