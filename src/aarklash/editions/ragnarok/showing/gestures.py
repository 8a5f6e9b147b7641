"""From a rough gesture at the table to a lawful answer, and the sketch that shows it beforehand."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from aarklash.cards.profiles import BASE_SIZE, Base
from aarklash.editions.ragnarok.activation import charges
from aarklash.editions.ragnarok.activation.marching import March, Move
from aarklash.editions.ragnarok.deployment.battlefields import entries, zones
from aarklash.editions.ragnarok.field import Field, bounds_of
from aarklash.editions.ragnarok.ground.placing import MOST_FILES, UnitPlacement
from aarklash.editions.ragnarok.ground.ranks import Ranks, ranks_of
from aarklash.editions.ragnarok.ground.room import CLEARANCE, ahead_of, turn_between
from aarklash.editions.ragnarok.rules.orders import Orders
from aarklash.editions.ragnarok.showing.picture import in_ranks
from aarklash.editions.ragnarok.state import ORDERS, REACTIONS, Order, Rect, Shape
from aarklash.geometry.shapes import Pose, bearing, distance, pose
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.messages import Message

# How many lengths of a move are tried, and which shares of its turn.
_STEPS, _TURNS = 20, (1, 0.75, 0.5, 0.25, 0)
# So many degrees off a line are on it, and a Unit is put down so many cm from where it was meant at most.
_ALIGNED, _SLACK = 15, 12.0
# No table is as large, so a place beyond it is no gesture.
_ABSURD = 10_000


def form(field: Field, decision: Decision) -> dict[str, Any]:
    """The seat's own Orders are here for a shared screen, whose table shows nobody's."""
    own = [one for one in field.state.units if one.seat == decision.seat and one.orders]
    found: dict[str, Any] = {"orders": [[one.id, *one.orders] for one in own]}
    found["reach"] = decision.prompt.params.get("reach")
    if isinstance(decision, Orders):
        found["palette"] = {
            "orders": [(one, one in REACTIONS) for one in ORDERS],
            "units": [
                {
                    "id": unit,
                    "allowed": allowed,
                    "basic": unit in decision.basic,
                    "reserved": unit in decision.receptacles,
                }
                for unit, allowed in decision.allowed.items()
            ],
            "additional": decision.additional,
            "reserved": decision.reserved,
        }
    if decision.kind == "barricade":
        found["base"] = BASE_SIZE[Base.CAVALRY]
    if isinstance(decision, UnitPlacement):
        found["subjects"] = decision.subjects
        if decision.kind == "move":
            found["least"] = March(field, decision.subject, field.unit(decision.subject).order or Order.MARCH).span()[0]
    return found


def _is_place(decision: Decision, answer: Answer) -> bool:
    at, values = answer.at, answer.values
    shaped = not values or (len(values) == 3 and 1 <= values[0] <= MOST_FILES)
    fits = isinstance(decision, UnitPlacement) and answer.subject in decision.subjects
    return fits and shaped and at is not None and max(abs(at.x), abs(at.y)) < _ABSURD


def _shape(answer: Answer) -> Shape | None:
    return Shape(answer.values[0], bool(answer.values[1]), bool(answer.values[2])) if answer.values else None


def intend(field: Field, decision: Decision, place: Answer) -> tuple[list[Answer], Any]:
    """A pointer is not exact, so a place that is refused stands for the nearest that is not.

    If there is none, the cause that is told is the one against the nearest place within reach.
    """
    meant = place = _in_curves(field, decision, place) or place
    if place.subject is not None and place.at and _is_place(decision, place) and decision.refusal(place):
        at, reach = pose(place.at.x, place.at.y, place.at.facing), decision.prompt.params.get("reach")
        if (start := field.unit(place.subject).pose) and reach is not None:
            near = _on_the_way(start, at, reach)
        else:
            near = list(_nearby(field, decision, ranks_of(field, place.subject, _shape(place)), at))
        others = [replace(place, at=other) for other in near]
        meant = next((one for one in others if decision.refusal(one) is None), others[0] if others else place)
    return [meant], decision.accept(meant)


def _in_curves(field: Field, decision: Decision, place: Answer) -> Answer | None:
    """A machine that is dragged aside curves, if that takes it there or it cannot turn."""
    if decision.kind != "move" or place.subject is None or place.at is None or not _is_place(decision, place):
        return None
    march, at = March(field, place.subject, field.unit(place.subject).order or Order.MARCH), place.at
    if march.steered(at.x, at.y, round(at.facing) % 360) or (move := march.steered(at.x, at.y)) is None:
        return None
    fits = distance(move.to.x, move.to.y, at.x, at.y) < 1 or decision.refusal(place)
    return replace(place, at=move.to) if fits else None


def _on_the_way(start: Pose, goal: Pose, reach: float) -> list[Pose]:
    """Further or less far, and with less of a turn. A Unit that keeps its facing goes ahead, sideways or backwards."""
    heading, far = bearing(start.x, start.y, goal.x, goal.y), distance(start.x, start.y, goal.x, goal.y)
    turn = turn_between(start.facing, goal.facing)
    if not turn:
        ways = [(start.facing + 90 * round(turn_between(start.facing, heading) / 90), goal.facing)]
    elif far < 1 or abs(turn_between(heading, goal.facing)) < _ALIGNED:
        facings = [(start.facing + round(turn * share)) % 360 for share in (_TURNS if reach else _TURNS[:1])]
        ways = [(facing, facing) for facing in facings]
    else:
        ways = [(start.facing if abs(turn_between(heading, start.facing)) < _ALIGNED else heading, goal.facing)]
    lengths = dict.fromkeys([min(far, reach), *(reach * number / _STEPS for number in range(_STEPS + 1))])
    places = [ahead_of(start, way, length, facing) for way, facing in ways for length in lengths]
    return sorted(places, key=lambda at: round(distance(at.x, at.y, goal.x, goal.y), 1))


def _inside(ranks: Ranks, at: Pose, area: Rect, margin: float) -> Pose:
    left, top, right, bottom = bounds_of([ranks.footprint(at, margin)])
    x, y = max(area[0] - left, min(area[2] - right, 0)), max(area[1] - top, min(area[3] - bottom, 0))
    return pose(at.x + x, at.y + y, at.facing)


def _nearby(field: Field, decision: Decision, ranks: Ranks, goal: Pose) -> Iterator[Pose]:
    """Flush with an entry edge; or else inside a zone, and then ever further round about."""

    def off(at: Pose) -> float:
        return distance(at.x, at.y, goal.x, goal.y)

    table = (0, 0, *field.terrain.size)
    if decision.kind == "enter":
        flush = []
        for (left, top, right, bottom), facing in entries(field.setup, decision.seat, field.state.round):
            edge = pose(min(max(goal.x, left), right), min(max(goal.y, top), bottom), facing)
            flush.append(_inside(ranks, ahead_of(edge, facing, ranks.depth / 2), table, 0))
        at = min(flush, key=off, default=goal)
        if off(at) <= 2 * _SLACK:
            yield from (ahead_of(at, at.facing + side, far) for far in range(int(_SLACK)) for side in (90, 270))
        return
    areas = [zone.area for zone in zones(field.setup, decision.seat)] if decision.kind == "deploy" else [table]
    at = min((_inside(ranks, goal, area, CLEARANCE * 0.6) for area in areas), key=off)
    if off(at) <= _SLACK + ranks.depth / 2:
        yield at
        yield from (ahead_of(at, at.facing + turn, far) for far in range(1, int(_SLACK)) for turn in range(90, 450, 45))


def sketch(field: Field, decision: Decision, answer: Answer, *, measuring: bool) -> dict[str, Any] | None:
    if answer.subject is None:
        return None
    if answer.at and _is_place(decision, answer):
        ranks = in_ranks(field, answer.subject, answer.at, _shape(answer))
        return ranks | ({} if decision.refusal(answer) else _told(field, decision.accept(answer)))
    if answer not in decision.options or decision.refusal(answer):
        return None
    if answer.verb in ("advance", "withdraw"):
        move = March(field, answer.subject, field.unit(answer.subject).order or Order.MARCH).ahead()
        return in_ranks(field, answer.subject, move.to, move.shape) | _told(field, move)
    if answer.verb in ("charge", "engage") and answer.target is not None and measuring:
        return _assault(field, answer.subject, answer.target, decision.prompt.params["reach"], answer.verb == "charge")
    return None


def _told(field: Field, move: Any) -> dict[str, Any]:
    if not isinstance(move, Move):
        return {}
    key = "tested" if move.test else "manoeuvre" if move.manoeuvre else "straight"
    told = Message(f"sketch.{key}", {"length": move.length, "name": move.manoeuvre, "test": move.test})
    return {"note": field.edition.words().say(told), "length": round(move.length, 1), "test": move.test}


def _assault(field: Field, unit: int, target: int, reach: float, charging: bool) -> dict[str, Any]:
    """Who would come into contact, if the target neither reacts nor closes its ranks."""
    ways = charges.approach(field, unit, target, reach, charging=charging)
    places = ways.places() if ways and ways.possible() else {}
    told = Message("sketch.contacts" if places else "sketch.short", {"count": len(places)})
    contacts = [([at.x, at.y, at.facing], BASE_SIZE[field[one].profile.base]) for one, at in places.items()]
    return {"unit": unit, "target": target, "contacts": contacts, "note": field.edition.words().say(told)}
