"""The bounds of a battle's position."""

from aarklash.editions.bounds import COUNT, SEAT, Bounds, among, distinct, numbered_from, sized
from aarklash.editions.common.mystic.reserves import ELEMENTS
from aarklash.editions.ragnarok.state import (
    FIRST_UNIT,
    Camp,
    Combat,
    Fighter,
    Fray,
    Mine,
    Order,
    Pack,
    Rite,
    Shape,
    Side,
    State,
    Unit,
    Volley,
)
from aarklash.kernel.effects import Borne

_LEVELS = range(3)


def bounds_of(state: State) -> Bounds:
    fighters, units = range(len(state.fighters)), range(FIRST_UNIT, FIRST_UNIT + len(state.units))
    fighter, unit, either = among(fighters), among(units), among(fighters, units)
    ranks = {(member, one.id) for one in state.units for member in one.members}
    claimed = {(one.id, one.unit) for one in state.fighters}
    standing = {(one.id, one.unit) for one in state.fighters if one.pose}
    return {
        State: {
            "fighters": numbered_from(0),
            # A Unit and its fighters name each other.
            "units": lambda all_of_them: numbered_from(FIRST_UNIT)(all_of_them) and standing <= ranks <= claimed,
            "camps": sized(2),
            "tactician lead": SEAT,
            "round": COUNT,
            "radiant": fighter,
        },
        Fighter: {
            "seat": SEAT,
            "unit": unit,
            "level": among(_LEVELS),
            "felled_by foes": fighter,
            "gems": lambda gems: len(gems) in (0, len(ELEMENTS)) and COUNT(gems),
            "wounds spent guard": COUNT,
        },
        Unit: {
            "seat": SEAT,
            "members": distinct(fighter),
            "level": among(_LEVELS),
            "home charged": unit,
            "orders shown": lambda orders: Order.FACE_DOWN not in orders,
        },
        Borne: {"by": either},
        Shape: {"front": among(range(FIRST_UNIT))},
        Volley: {"marksmen independent": fighter, "unit": unit},
        Camp: {"chief staffs": fighter, "additional": COUNT},
        Pack: {"unit": unit},
        Combat: {"first": SEAT},
        Side: {"fighters": fighter, "hands attack defence counters": COUNT},
        Fray: {"units": unit, "pairs waiting": fighter},
        Rite: {"members troops": fighter, "target": either},
        Mine: {"seat": SEAT, "owner": fighter},
    }
