"""Changes that the players make by agreement, for a card or a ruling that the table does not know."""

from collections.abc import Callable

from aarklash.editions.common.arena import box_at
from aarklash.editions.common.corrections import (
    GIVING_UP,
    declared,
    require,
    set_counter,
    set_faith,
    set_gems,
    set_modifier,
)
from aarklash.editions.skirmish.ground.movement import obstruction
from aarklash.editions.skirmish.machines.structure import structure, structure_left
from aarklash.editions.skirmish.rules.wounds import eliminate, hit_points
from aarklash.editions.skirmish.state import Phase, Turn
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import Pose, against, along, distance, pose
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import step
from aarklash.kernel.effects import Until
from aarklash.kernel.errors import Refused
from aarklash.kernel.readings import varies

# A base put this near to a place in contact is slid into it.
_SNAP = 0.8
# Between these steps no action is half done, so anyone may be moved or removed.
_QUIET = (
    "piles.order",
    "tactics.roll",
    "draw.begin",
    "draw.turn",
    "draw.play",
    "turn.announce",
    "turn.act",
    "combat.split",
    "combat.select",
)
_STATES = {"stunned": Until.ROUND, "charge-penalty": Until.ROUND, "under-cover": Until.ACTIVATION, "rout": Until.GAME}
# What each correction may say. The record keeps it whole, so anything more would be kept unchecked.
_FIELDS = {
    "free-die": ("values",),
    "set-wound": ("subject", "values"),
    "set-structure": ("subject", "values"),
    "set-gems": ("subject", "values"),
    "set-faith": ("subject", "values"),
    "set-level": ("subject", "values"),
    "set-position": ("subject", "at"),
    "set-modifier": ("subject", "values", "name"),
    "set-counter": ("subject", "values", "name"),
    "set-state": ("subject", "values", "name"),
}


def correct(table: Table, seat: int, correction: Answer) -> None:
    verb, fighter, values, state = correction.verb, correction.subject, correction.values, table.state
    plain = Answer(verb, **{field: getattr(correction, field) for field in _FIELDS.get(verb, ())})
    require(seat in (0, 1) and correction == plain and all(abs(value) <= 99 for value in values))
    if correction in GIVING_UP:
        state.phase, state.turn, state.combat = Phase.OVER, None, None
    if declared(table, seat, correction):
        return
    if verb not in _CHANGES or fighter is None or not 0 <= fighter < len(state.fighters):
        raise Refused("refusal.no-such-correction")
    if table[fighter].pose is None and not (table[fighter].out and verb == "set-position"):
        raise Refused("refusal.not-on-table", subject=fighter)
    _CHANGES[verb](table, fighter, correction)
    table.emit(f"event.{verb}", seat=seat, **correction.label.params)


def _set_wound(table: Table, fighter: int, correction: Answer) -> None:
    if len(correction.values) != 1 or not 0 <= (wound := correction.values[0]) <= hit_points(table, fighter):
        raise Refused("refusal.no-such-correction")
    if wound == hit_points(table, fighter):
        _require_quiet(table)
        eliminate(table, fighter, "event.killed")
        _mend_agenda(table, fighter)
    elif wound and structure(table, fighter):
        raise Refused("refusal.has-structure", subject=fighter)
    else:
        table.update(fighter, wound=wound)


def _set_structure(table: Table, fighter: int, correction: Answer) -> None:
    """`values` holds the S.P. that are left."""
    whole = structure(table, fighter)
    if not whole or len(correction.values) != 1 or not 0 <= (left := correction.values[0]) <= whole:
        raise Refused("refusal.no-such-correction")
    if not left:
        _require_quiet(table)
        eliminate(table, fighter, "event.machine-destroyed")
        _mend_agenda(table, fighter)
    table.update(fighter, breaches=whole - left)


def _set_level(table: Table, fighter: int, correction: Answer) -> None:
    require(correction.values in ((0,), (1,), (2,)))
    _require_quiet(table)
    level, box = correction.values[0], table.box(fighter)
    if refusal := obstruction(table, box, table.layout.around(box, 0, fighter, level), level, fighter):
        raise refusal
    table.update(fighter, bound=None)
    table.set_level(fighter, level)
    _mend_agenda(table, fighter)


def _set_position(table: Table, fighter: int, correction: Answer) -> None:
    """It also brings back a fighter who is out."""
    at, (length, width) = correction.at, table.terrain.size
    if at is None or abs(at.facing) >= 2**31:
        raise Refused("refusal.no-such-correction")
    if not (0 <= at.x <= length and 0 <= at.y <= width):
        raise Refused("refusal.off-table")
    _require_quiet(table)
    at = pose(at.x, at.y, at.facing)
    at = next((near for near in _contacts_near(table, fighter, at) if not _obstruction(table, fighter, near)), at)
    if refusal := _obstruction(table, fighter, at):
        raise refusal
    if table[fighter].out:
        # What killed him would do so again.
        fatal = {effect.id for effect in table.ruleset.effects.values() if "fatal" in effect.tags}
        table.bear(fighter, tuple(one for one in table[fighter].effects if one.effect not in fatal))
        table.update(fighter, out=False)
        if table[fighter].breaches and not structure_left(table, fighter):
            table.update(fighter, breaches=table[fighter].breaches - 1)
    table.place(fighter, at)
    _mend_agenda(table, fighter)


def _obstruction(table: Table, fighter: int, at: Pose) -> Refused | None:
    box = box_at(at, table[fighter].profile.base)
    return obstruction(table, box, table.layout.around(box, 0, fighter), table[fighter].level, fighter)


def _contacts_near(table: Table, fighter: int, at: Pose) -> list[Pose]:
    own, places = box_at(at, table[fighter].profile.base), []
    for enemy in map(table.box, table.standing(1 - table[fighter].seat)):
        for edge in range(4):
            slack = abs(enemy.half_edge(edge) - own.half_width)
            offset = max(-slack, min(slack, along(enemy, edge, at.x, at.y)))
            places.append(against(enemy, edge, offset, 2 * own.half_depth))
    far = {place: distance(at.x, at.y, place.x, place.y) for place in places}
    return sorted((place for place in far if far[place] <= _SNAP), key=far.__getitem__)


def _set_state(table: Table, fighter: int, correction: Answer) -> None:
    require(correction.name in _STATES and correction.values in ((0,), (1,)))
    if correction.name == "rout":
        _require_quiet(table)
    table.lose(fighter, correction.name)
    if correction.values[0]:
        table.gain(fighter, correction.name, _STATES[correction.name])


_CHANGES: dict[str, Callable[[Table, int, Answer], None]] = {
    "set-wound": _set_wound,
    "set-structure": _set_structure,
    "set-gems": set_gems,
    "set-faith": set_faith,
    "set-level": _set_level,
    "set-position": _set_position,
    "set-modifier": set_modifier,
    "set-counter": set_counter,
    "set-state": _set_state,
}


@varies
def quiet_steps(table: Table) -> tuple[str, ...]:
    return _QUIET


def _require_quiet(table: Table) -> None:
    pursuing = any(one.name.startswith("pursuit.") for one in table.state.agenda)
    if (
        table.state.agenda[0].name not in quiet_steps(table)
        or pursuing
        or table.state.paused
        or table.state.phase is Phase.APPROACH
    ):
        raise Refused("refusal.not-now")


def _mend_agenda(table: Table, fighter: int) -> None:
    """Withdraw what a fighter who has been moved or removed had announced, and split the frays again."""
    state = table.state
    if state.agenda[0].name == "turn.announce":
        _withdraw(table, table.turn, fighter)
    if state.turn is not None:
        table.update_turn(waiting=tuple(one for one in state.turn.waiting if not table[one].out))
    if state.phase is Phase.COMBAT:
        state.combats = ()
        if state.agenda[0].name == "combat.split":
            state.agenda = state.agenda[1:]
        fresh = [one for seat in (0, 1) for one in table.standing(seat) if not table[one].fought]
        table.then(step("combat.split", *fresh))


def _withdraw(table: Table, turn: Turn, fighter: int) -> None:
    """Whoever loses his announcement may make another."""
    assaults = tuple(one for one in turn.assaults if one.fighter != fighter)
    covering = tuple(one for one in turn.covering if not table[one].out and not table.foes(one))
    announced = {*turn.covering, *(one.fighter for one in turn.assaults)}
    freed = announced - {*covering, *(one.fighter for one in assaults)}
    table.update_turn(waiting=tuple(sorted(freed.union(turn.waiting))), assaults=assaults, covering=covering)
