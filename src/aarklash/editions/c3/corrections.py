"""Changes that the players make by agreement, for a card or a ruling that the table does not know."""

from collections.abc import Callable
from math import isfinite

from aarklash.editions.c3.wounds import Harm, eliminate
from aarklash.editions.skirmish.hooks import VALUE, Stat
from aarklash.editions.skirmish.layout import box_at
from aarklash.editions.skirmish.movement import obstruction
from aarklash.editions.skirmish.pieces import Adds, X
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import Pose, against, along, distance, pose
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import Result, step
from aarklash.kernel.effects import Borne, Effect, Until
from aarklash.kernel.errors import Refused
from aarklash.kernel.messages import N_

MOST_LABEL = 40
# A base put this near to a place in contact is slid into it.
_SNAP = 0.8
# Between these steps no action is half done, so anyone may be moved or removed.
_QUIET = (
    "piles.order",
    "tactics.roll",
    "draw.begin",
    "draw.turn",
    "turn.announce",
    "turn.act",
    "combat.split",
    "combat.select",
)
_STATES = {"stunned": Until.ROUND, "charge-penalty": Until.ROUND, "under-cover": Until.ACTIVATION, "rout": Until.GAME}
_MODIFIER = N_("Set by the players.")

MARKS = (
    Effect(id="counter", kind="mark", chapter=0, name=N_("Counter"), summary=_MODIFIER, takes_x=True),
    *(
        Effect(
            id=f"corrected-{stat}",
            kind="mark",
            chapter=0,
            name=f"{stat.upper()} \u00b1",
            summary=_MODIFIER,
            takes_x=True,
            pieces=(Adds(VALUE[stat], X()),),
        )
        for stat in Stat
    ),
)


def correct(table: Table, seat: int, correction: Answer) -> None:
    fighter, values = correction.subject, correction.values
    if correction.verb in ("concede", "out-of-time"):
        table.state.agenda, table.state.phase = (), Phase.OVER
        table.state.result = Result(1 - seat, table.state.round, (seat, 1 - seat))
        table.emit(f"event.{correction.verb}", seat=seat, winner=1 - seat)
        return
    if correction.verb == "free-die" and len(values) == 1 and 1 <= values[0] <= 6:
        table.emit("event.free-die", seat=seat, rolls=(values,))
        return
    if correction.verb not in _CHANGES or fighter is None or not 0 <= fighter < len(table.state.fighters):
        raise Refused("refusal.no-such-correction")
    if any(abs(value) > 99 for value in values):
        raise Refused("refusal.no-such-correction")
    if table[fighter].pose is None and not (table[fighter].out and correction.verb == "set-position"):
        raise Refused("refusal.not-on-table", subject=fighter)
    _CHANGES[correction.verb](table, fighter, correction)
    table.emit(f"event.{correction.verb}", seat=seat, **correction.label.params)


def _set_wound(table: Table, fighter: int, correction: Answer) -> None:
    if len(correction.values) != 1 or not 0 <= (wound := correction.values[0]) <= Harm.KILLED:
        raise Refused("refusal.no-such-correction")
    if wound == Harm.KILLED:
        _require_quiet(table)
        eliminate(table, fighter, "event.killed")
        _mend_agenda(table, fighter)
    else:
        table.update(fighter, wound=wound)


def _set_position(table: Table, fighter: int, correction: Answer) -> None:
    """It also brings back a fighter who is out."""
    at = correction.at
    if at is None or not isfinite(at.x * 1000 + at.y * 1000):
        raise Refused("refusal.no-such-correction")
    _require_quiet(table)
    at = _snapped(table, fighter, pose(at.x, at.y, at.facing))
    box = box_at(at, table[fighter].profile.base)
    if refusal := obstruction(table, box, table.layout.around(box, 0, fighter)):
        raise refusal
    if table[fighter].out:
        table.update(fighter, out=False)
        table.lose(fighter, "dying")
    table.place(fighter, at)
    _mend_agenda(table, fighter)


def _snapped(table: Table, fighter: int, at: Pose) -> Pose:
    own, places = box_at(at, table[fighter].profile.base), []
    for enemy in map(table.box, table.standing(1 - table[fighter].seat)):
        for edge in range(4):
            slack = abs(enemy.half_edge(edge) - own.half_width)
            offset = max(-slack, min(slack, along(enemy, edge, at.x, at.y)))
            places.append(against(enemy, edge, offset, 2 * own.half_depth))
    near = [place for place in places if distance(at.x, at.y, place.x, place.y) <= _SNAP]
    return min(near, key=lambda place: distance(at.x, at.y, place.x, place.y), default=at)


def _set_modifier(table: Table, fighter: int, correction: Answer) -> None:
    """`values` are the amount, and 1 if it lasts beyond the round."""
    if correction.name not in set(Stat) or len(correction.values) != 2 or correction.values[1] not in (0, 1):
        raise Refused("refusal.no-such-correction")
    amount, lasting = correction.values
    table.lose(fighter, f"corrected-{correction.name}")
    if amount:
        table.gain(fighter, f"corrected-{correction.name}", Until.GAME if lasting else Until.ROUND, amount)


def _set_counter(table: Table, fighter: int, correction: Answer) -> None:
    label = correction.name
    others = tuple(one for one in table[fighter].effects if (one.effect, one.label) != ("counter", label))
    if len(correction.values) != 1 or not 0 < len(label) <= MOST_LABEL or len(others) > 200:
        raise Refused("refusal.no-such-correction")
    count = correction.values[0]
    table.bear(fighter, (*others, Borne("counter", count, label=label)) if count else others)


def _set_state(table: Table, fighter: int, correction: Answer) -> None:
    if correction.name not in _STATES or correction.values not in ((0,), (1,)):
        raise Refused("refusal.no-such-correction")
    if correction.name == "rout":
        _require_quiet(table)
    table.lose(fighter, correction.name)
    if correction.values[0]:
        table.gain(fighter, correction.name, _STATES[correction.name])


_CHANGES: dict[str, Callable[[Table, int, Answer], None]] = {
    "set-wound": _set_wound,
    "set-position": _set_position,
    "set-modifier": _set_modifier,
    "set-counter": _set_counter,
    "set-state": _set_state,
}


def _require_quiet(table: Table) -> None:
    pursuing = any(one.name.startswith("pursuit.") for one in table.state.agenda)
    if table.state.agenda[0].name not in _QUIET or pursuing or table.state.phase is Phase.APPROACH:
        raise Refused("refusal.not-now")


def _mend_agenda(table: Table, fighter: int) -> None:
    """Forget what a fighter who has been moved or removed was about to do, and split the frays again."""
    state = table.state
    if (turn := state.turn) is not None:
        table.update_turn(
            waiting=tuple(one for one in turn.waiting if not table[one].out),
            covering=tuple(one for one in turn.covering if not table[one].out and not table.foes(one)),
            assaults=tuple(one for one in turn.assaults if one.fighter != fighter or one.origin is not None),
        )
    if state.phase is Phase.COMBAT:
        state.combats = ()
        state.agenda = state.agenda[state.agenda[0].name == "combat.split" :]
        table.then(
            step("combat.split", *(one for seat in (0, 1) for one in table.standing(seat) if not table[one].fought))
        )
