"""Changes that the players make by agreement, for a card or a ruling that the table does not know."""

from collections.abc import Callable

from aarklash.editions.common.corrections import (
    GIVING_UP,
    MARKS,
    declared,
    require,
    set_counter,
    set_faith,
    set_gems,
    set_modifier,
)
from aarklash.editions.common.mystic.reserves import ELEMENTS
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.ranks import ranks_of
from aarklash.editions.ragnarok.ground.room import check_room, form_up, settle
from aarklash.editions.ragnarok.rules.wounds import remove
from aarklash.editions.ragnarok.state import FIRST_UNIT, Morale, Phase
from aarklash.editions.ragnarok.units.measures import wound_levels
from aarklash.editions.ragnarok.units.states import set_morale
from aarklash.geometry.shapes import pose
from aarklash.kernel.decisions import Answer
from aarklash.kernel.errors import Refused

EFFECTS = MARKS
# Between these steps nothing is half done, so any Unit may be moved or removed.
_QUIET = ("orders.give", "movement.turn", "fray.next")
_MOST = 999


def _require_quiet(field: Field) -> None:
    if field.state.agenda[0].name not in _QUIET or field.state.phase is Phase.APPROACH:
        raise Refused("refusal.not-between-units")


def correct(field: Field, seat: int, correction: Answer) -> None:
    """The record keeps a correction whole, so it may say nothing that is not checked."""
    verb, subject, values, state = correction.verb, correction.subject, correction.values, field.state
    require(seat in (0, 1) and all(abs(value) <= _MOST for value in values))
    if correction in GIVING_UP:
        state.fray, state.combat = None, None
    if declared(field, seat, correction):
        return
    if verb not in _CHANGES or subject is None:
        raise Refused("refusal.no-such-correction")
    change, bearers, count, more = _CHANGES[verb]
    require(correction == Answer(verb, subject, values=values, **{key: getattr(correction, key) for key in more}))
    known = {"unit": subject - FIRST_UNIT in range(len(state.units)), "fighter": subject in range(len(state.fighters))}
    require(len(values) == count and any(known[kind] for kind in bearers.split()))
    if (field.unit(subject) if subject >= FIRST_UNIT else field[subject]).pose is None:
        raise Refused("refusal.not-on-table", subject=subject)
    change(field, subject, correction)
    field.emit(f"event.{verb}", seat=seat, **correction.label.params)


def _set_wounds(field: Field, fighter: int, correction: Answer) -> None:
    """`values` holds the Wound levels that are left."""
    whole, left = wound_levels(field, fighter), correction.values[0]
    require(0 <= left <= whole)
    if left:
        field.update(fighter, wounds=whole - left)
    else:
        _require_quiet(field)
        remove(field, fighter)


def _set_troops(field: Field, unit: int, correction: Answer) -> None:
    """The last of its troops become Losses, or its Losses come back unhurt."""
    me, troops, wanted = field.unit(unit), field.troops(unit), correction.values[0]
    fallen = [one.id for one in field.state.fighters if one.unit == unit and one.out and not one.independent]
    if not 0 <= wanted <= len(troops) + len(fallen):
        raise Refused("refusal.so-many-troops", subject=unit, most=len(troops) + len(fallen))
    _require_quiet(field)
    remove(field, *troops[wanted:])
    if risen := fallen[: max(wanted - len(troops), 0)]:
        field.update_each({one: {"out": False, "wounds": 0} for one in risen})
        field.transfer(risen, unit)
        if me.engaged:
            settle(field, unit, dict.fromkeys(risen, field.pose(unit)))
        else:
            form_up(field, unit, field.pose(unit))


def _set_position(field: Field, unit: int, correction: Answer) -> None:
    """The Unit forms up there, out of any fray."""
    at, (length, width) = correction.at, field.terrain.size
    if at is None or not (0 <= at.x <= length and 0 <= at.y <= width and abs(at.facing) < 2**31):
        raise Refused("refusal.unit-off-table")
    _require_quiet(field)
    at, ranks = pose(at.x, at.y, at.facing), ranks_of(field, unit)
    check_room(field, unit, ranks, at)
    field.place(unit, ranks.at(at), at)


def _set_morale(field: Field, unit: int, correction: Answer) -> None:
    require(correction.name in set(Morale))
    _require_quiet(field)
    set_morale(field, unit, Morale(correction.name))
    if correction.name == Morale.ROUT:
        field.update_unit(unit, orders=(), shown=(), volleys=(), activated=field.state.phase is not Phase.ORDERS)


# Each change, whom it may be made to, how many `values` it has, and what else it says.
_CHANGES: dict[str, tuple[Callable[[Field, int, Answer], None], str, int, tuple[str, ...]]] = {
    "set-levels": (_set_wounds, "fighter", 1, ()),
    "set-troops": (_set_troops, "unit", 1, ()),
    "set-position": (_set_position, "unit", 0, ("at",)),
    "set-morale": (_set_morale, "unit", 0, ("name",)),
    "set-modifier": (set_modifier, "unit fighter", 2, ("name",)),
    "set-counter": (set_counter, "unit fighter", 1, ("name",)),
    "set-mana": (set_gems, "fighter", len(ELEMENTS), ()),
    "set-faith": (set_faith, "fighter", 1, ()),
}
