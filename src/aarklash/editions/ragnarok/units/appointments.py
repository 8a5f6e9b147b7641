"""What a player settles before each Tactical Roll: who succeeds his Commander-in-Chief, and his war-staffs (1.4)."""

from collections.abc import Iterator

from aarklash.editions.common.hooks import Stat
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.state import Staff
from aarklash.editions.ragnarok.units.command import commanders_in, fullest_staff, present, successors
from aarklash.editions.ragnarok.units.measures import category_of
from aarklash.kernel.decisions import Answer, choose, choose_routinely
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.requests import Rule

steps = Steps()


@steps("command.appoint")
def appoint(field: Field) -> None:
    field.then(*(step(name, seat) for seat in (0, 1) for name in ("command.succession", "command.staffs")))


@steps("command.succession")
def succession(field: Field, seat: int) -> Rule[None]:
    if not field.state.camps[seat].vacant:
        return
    camp = field.update_camp(seat, vacant=False)
    if heirs := successors(field, seat)[0]:
        options = [
            Answer("succeed", one, values=(field.value(one, Stat.DIS), category_of(field, one))) for one in heirs
        ]
        chief = (yield from choose(seat, "successor", options)).subject
        field.update_camp(seat, chief=chief)
        field.emit("event.new-chief", subject=chief, seat=seat, penalty=camp.bereft)


def _ways(full: Staff) -> Iterator[Staff]:
    """With all the aides that he could have, with one of two, or with none."""
    yield full
    if None not in full and full.standard != full.musician:
        yield from (full._replace(musician=None), full._replace(standard=None))
    if full.aides:
        yield Staff(full.commander)


@steps("command.staffs")
def form_staffs(field: Field, seat: int) -> Rule[None]:
    """Each commander in turn takes aides from among those who are left in his Unit."""
    formed = []
    for unit in field.state.units:
        free = present(field, unit.id) if unit.seat == seat else []
        for commander in commanders_in(field, unit.id, free):
            ways = {
                Answer("war-staff" if one.aides else "no-war-staff", commander, values=one.aides): one
                for one in _ways(fullest_staff(field, commander, free))
            }
            staff = ways[(yield from choose_routinely(seat, "war-staff", list(ways), subject=commander))]
            free = [one for one in free if one not in staff.aides]
            formed += [staff] * bool(staff.aides)
    field.update_camp(seat, staffs=tuple(formed))
