"""The changes by agreement that every edition has, and the marks that they leave."""

from aarklash.editions.common.arena import Arena
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, Stat
from aarklash.editions.common.mystic import reserves
from aarklash.editions.common.pieces import Adds, X
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import Result
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.errors import Refused
from aarklash.kernel.messages import N_

_MOST_LABEL, _MOST_BORNE, _MOST_MODIFIER = 40, 200, 99
GIVING_UP = (Answer("concede"), Answer("out-of-time"))
_MODIFIER = N_("Set by the players.")
COUNTER = mark(N_("Counter/X"), _MODIFIER, chapter=0)
MARKS = (
    COUNTER,
    *(
        mark(f"{stat.upper()} \u00b1/X", _MODIFIER, Adds(VALUE[stat], X()), id=f"corrected-{stat}", chapter=0)
        for stat in Stat
    ),
)


def require(condition: object) -> None:
    if not condition:
        raise Refused("refusal.no-such-correction")


def declared(table: Arena, seat: int, correction: Answer) -> bool:
    """Make a correction that concerns the whole game. False means that it is not one."""
    if correction in GIVING_UP:
        table.state.agenda, table.state.result = (), Result(1 - seat, table.state.round, (seat, 1 - seat))
        table.emit(f"event.{correction.verb}", seat=seat, winner=1 - seat)
    elif correction == Answer("call-time"):
        table.state.time_called = True
        table.emit("event.call-time")
    elif correction in [Answer("free-die", values=(face,)) for face in range(1, 7)]:
        table.emit("event.free-die", seat=seat, rolls=(correction.values,))
    else:
        return False
    return True


def set_modifier(table: Arena, bearer: int, correction: Answer) -> None:
    """`values` are the amount, and 1 if it lasts beyond the round."""
    require(correction.name in set(Stat) and len(correction.values) == 2)
    amount, lasting = correction.values
    require(lasting in (0, 1) and abs(amount) <= _MOST_MODIFIER)
    table.lose(bearer, f"corrected-{correction.name}")
    if amount:
        table.gain(bearer, f"corrected-{correction.name}", Until.GAME if lasting else Until.ROUND, amount)


def set_counter(table: Arena, bearer: int, correction: Answer) -> None:
    label = correction.name
    others = tuple(one for one in table.borne_by(bearer) if (one.effect, one.label) != (COUNTER.id, label))
    require(label.strip() and label.isprintable() and len(label) <= _MOST_LABEL)
    require(len(correction.values) == 1 and len(others) <= _MOST_BORNE)
    count = correction.values[0]
    table.bear(bearer, (*others, Borne(COUNTER.id, count, label=label)) if count else others)


def set_gems(table: Arena, fighter: int, correction: Answer) -> None:
    require(len(correction.values) == len(reserves.ELEMENTS) and min(correction.values) >= 0)
    reserves.set_gems(table, fighter, correction.values)


def set_faith(table: Arena, fighter: int, correction: Answer) -> None:
    require(len(correction.values) == 1 and correction.values[0] >= 0)
    table.update(fighter, faith=correction.values[0])
