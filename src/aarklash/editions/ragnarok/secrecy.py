"""What a player may not see: the enemy's Orders, and which Unit lies in each of his packs."""

from collections.abc import Iterable, Set
from copy import copy
from random import Random

from msgspec.structs import replace

from aarklash.editions.ragnarok.state import FACE_DOWN, ORDERS, Mine, Order, Pack, State, Unit
from aarklash.kernel.decisions import shuffled

# What a made-up Order may be.
_LIKELY = (Order.MARCH, Order.RUN, Order.CHARGE, Order.IMMOBILE, Order.CHARGE_RECEPTION, Order.COUNTER_CHARGE)


def conceal(state: State, seat: int | None) -> State:
    seen = copy(state)
    # Until both have given theirs, not even the counters are on the table.
    giving = any(camp.sealed for camp in state.camps)
    seen.units = tuple(
        [
            replace(one, orders=() if giving else (Order.FACE_DOWN,) * len(one.orders))
            if one.orders and one.seat != seat
            else one
            for one in state.units
        ]
    )
    if any(one.unknown for one in state.units):
        seen.units = tuple([replace(one, unknown=False) if one.seat == seat else one for one in seen.units])
    seen.camps = tuple(
        replace(camp, packs=tuple([Pack(FACE_DOWN, one.cards, one.pose) for one in camp.packs]))
        if camp.packs and owner != seat
        else camp
        for owner, camp in enumerate(state.camps)
    )
    if state.mines:
        seen.mines = tuple(one if one.seat == seat or one.shown else replace(one, trap=False) for one in state.mines)
    return seen


def imagine(state: State, rng: Random, scouts: Set[str] = frozenset()) -> State:
    """`scouts` are the effects whose bearers are not laid as packs."""
    seen, state = state, copy(state)
    state.units = tuple([_guessed(seen, one, rng) if Order.FACE_DOWN in one.orders else one for one in seen.units])
    state.camps = tuple(
        replace(camp, packs=_dealt(seen, seat, rng, scouts)) if camp.packs and camp.packs[0].unit == FACE_DOWN else camp
        for seat, camp in enumerate(seen.camps)
    )
    state.mines = tuple(
        one for pair in zip(seen.mines[::2], seen.mines[1::2], strict=True) for one in _armed(pair, rng)
    )
    return state


def _armed(pair: tuple[Mine, Mine], rng: Random) -> Iterable[Mine]:
    if any(one.trap for one in pair):
        return pair
    trap = 1 if pair[0].shown else 0 if pair[1].shown else int(rng.random() * 2)
    return (replace(one, trap=number == trap) for number, one in enumerate(pair))


def _guessed(state: State, unit: Unit, rng: Random) -> Unit:
    likely: tuple[Order, ...] = (Order.IMMOBILE, Order.DISENGAGE, Order.PURSUIT) if unit.engaged else _LIKELY
    if not unit.engaged and state.fighters[unit.members[0]].profile.weapon:
        likely = (Order.FIRE, Order.MOVE_AND_FIRE, *likely)
    places = shuffled([ORDERS.index(one) for one in likely], rng)
    return replace(unit, orders=tuple(ORDERS[place] for place in places[: len(unit.orders)]))


def _dealt(state: State, seat: int, rng: Random, scouts: Set[str]) -> tuple[Pack, ...]:
    own = [one for one in state.units if one.seat == seat and one.members]
    units = {one.id: one for one in own if not (one.pose or one.aboard or one.in_reserve)}
    cards = {key: len({state.fighters[member].profile for member in one.members}) for key, one in units.items()}
    scouting = {
        key
        for key, one in units.items()
        if all(any(borne.effect in scouts for borne in state.fighters[m].effects) for m in one.members)
    }
    left, dealt = sorted(shuffled(list(units), rng), key=lambda one: one in scouting), {}
    packs = state.camps[seat].packs
    for place in sorted(range(len(packs)), key=lambda place: packs[place].pose is None):
        pack = packs[place]
        unit = next((one for one in left if cards[one] == pack.cards), left[0])
        left.remove(unit)
        dealt[place] = replace(pack, unit=unit, shape=pack.pose and units[unit].shape)
    return tuple(dealt[place] for place in range(len(packs)))
