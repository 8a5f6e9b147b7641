"""Giving Orders, face down (chapter 3)."""

from collections import Counter
from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from aarklash.editions.common.define import effect
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.rules.moments import for_everyone
from aarklash.editions.ragnarok.state import FIRING_ORDERS, ORDERS, Morale, Order, Unit
from aarklash.editions.ragnarok.units.command import commanders_of
from aarklash.kernel.decisions import Answer, Decision, Either, shuffled
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.errors import Refused
from aarklash.kernel.messages import N_, Message
from aarklash.kernel.requests import Rule

steps = Steps()
MOST_ORDERS = 2
# A hook: the additional Orders that his camp has for Units such as his, beyond those of the Tactical Roll.
RESERVED_ORDERS = "reserved-orders"
# A hook: whether his Unit's Orders are safe from every power that would reveal or force them.
INSCRUTABLE = "inscrutable"
_IN_A_FRAY = (Order.IMMOBILE, Order.DISENGAGE, Order.PURSUIT, Order.MOVE_AND_FIRE)

_SUMMARIES = {
    N_("Immobile"): N_("The Unit stays where it is. It may turn, or change formation without a test."),
    N_("March"): N_("The Unit moves between half its MOV and its MOV."),
    N_("Run"): N_(
        "The Unit moves between its MOV and twice that. If it fails a Discipline test of 4, it moves its MOV."
    ),
    N_("Move and fire"): N_("The Unit moves up to its MOV, and fires in the second firing phase, at +1."),
    N_("Fire"): N_("The Unit stays, and fires in the second firing phase. Turning first makes that 1 harder."),
    N_("Rapid fire"): N_("The Unit fires before anyone moves, at +2, and makes no attack in this round."),
    N_("Charge"): N_("The Unit rushes up to twice its MOV at an enemy. If it falls short, it is Disorganised."),
    N_("Disengage"): N_("The Unit tests INI or STR against 4 plus the enemies in contact, and then marches away."),
    N_("Retreat"): N_("When assailed from the front, the Unit tests Discipline at 6 to step back half its MOV."),
    N_("Flee"): N_("When assailed, the Unit runs twice its MOV the other way, and is in Rout."),
    N_("Pursuit"): N_("When all its opponents have disengaged, the Unit tests INI at 4 to march, and may engage."),
    N_("Charge reception"): N_(
        "When assailed, the Unit tests Discipline at 6 to bring its free fighters into contact."
    ),
    N_("Counter-charge"): N_("When assailed from the front, the Unit tests INI at 6 to charge in its turn."),
}
EFFECTS = tuple(
    effect("order", "action" if number < 8 else "reaction", name, summary, chapter=6)
    for number, (name, summary) in enumerate(_SUMMARIES.items())
)


def has_marksmen(field: Field, unit: Unit) -> bool:
    return any(field[group[0]].profile.weapon for group in field.groups(unit.members))


def orders_for(field: Field, unit: Unit) -> tuple[Order, ...]:
    """Those that could be of any use. A Unit in a fray may be free by the time that it acts."""
    fires = has_marksmen(field, unit)
    fit = [one for one in ORDERS if (fires or one not in FIRING_ORDERS) and one in field.ruleset.effects]
    usual = tuple(one for one in fit if unit.engaged or one not in (Order.DISENGAGE, Order.PURSUIT))
    for group in field.groups(unit.members):
        usual = field.modify(Hook.ORDERS, group[0], usual)
    return tuple(sorted(usual, key=lambda one: unit.engaged and one not in _IN_A_FRAY))


def is_inscrutable(field: Field, unit: int) -> bool:
    return any(field.modify(INSCRUTABLE, group[0], False) for group in field.groups(field.unit(unit).members))


def ordered(orders: Mapping[int, Iterable[Order]]) -> Answer:
    pairs = [(unit, ORDERS.index(order)) for unit, given in orders.items() for order in given]
    return Answer("orders", values=tuple(value for pair in pairs for value in pair))


def other_orders(answer: Answer, rival: Answer) -> list[Message]:
    """The Orders of each Unit that two answers do not give the same."""
    mine, theirs = (list(zip(one.values[::2], one.values[1::2], strict=True)) for one in (answer, rival))
    told = []
    for unit in dict.fromkeys(unit for unit, _ in mine + theirs):
        given, other = ([ORDERS[place] for one, place in pairs if one == unit] for pairs in (mine, theirs))
        if given != other:
            told += [Message("event.order", {"subject": unit, "name": one.value}) for one in given or [Order.IMMOBILE]]
    return told


class Orders(Decision):
    """All of a camp's Orders at once. `values` are pairs of a Unit and an Order's place in `ORDERS`.

    A Unit that is `basic` has its first Order free. One that is given none is Immobile.
    """

    secret = True

    def __init__(self, field: Field, seat: int) -> None:
        units = [
            one for one in field.standing(seat) if one.morale is not Morale.ROUT and not (one.activated or one.home)
        ]
        self.allowed = {one.id: orders_for(field, one) for one in units}
        self.basic = frozenset(one.id for one in units if commanders_of(field, one.id, "orders"))
        self.additional = field.state.camps[seat].additional
        reserved = {one.id: field.modify(RESERVED_ORDERS, field.voice(one.id), 0) for one in units}
        self.reserved, self.receptacles = max(reserved.values(), default=0), {one for one in reserved if reserved[one]}
        super().__init__(seat, "orders", [ordered({})], {"additional": self.additional, "basic": len(self.basic)})

    def accept(self, answer: Answer) -> Any:
        values = answer.values
        if answer != Answer("orders", values=values) or len(values) % 2 or len(values) > 4 * len(self.allowed):
            raise Refused("refusal.not-orders")
        given: dict[int, tuple[Order, ...]] = {}
        for unit, place in zip(values[::2], values[1::2], strict=True):
            if unit not in self.allowed or not 0 <= place < len(ORDERS):
                raise Refused("refusal.not-orders")
            if ORDERS[place] not in self.allowed[unit] or ORDERS[place] in given.get(unit, ()):
                raise Refused("refusal.order-barred", subject=unit, name=ORDERS[place].value)
            given[unit] = (*given.get(unit, ()), ORDERS[place])
            if len(given[unit]) > MOST_ORDERS:
                raise Refused("refusal.two-orders", subject=unit)
        if (over := -self.spare({unit: len(orders) for unit, orders in given.items()})) > 0:
            raise Refused("refusal.too-many-orders", over=over)
        return given

    def extensions(self, answer: Answer) -> list[Answer]:
        pairs = [(unit, ORDERS.index(order)) for unit, orders in self.allowed.items() for order in orders]
        return list(self._accepted([Answer("orders", values=answer.values + pair) for pair in pairs]))

    def spare(self, counts: Mapping[int, int]) -> int:
        """The additional Orders left for any Unit, once each has so many."""
        spent = Counter[bool]()
        for unit, count in counts.items():
            spent[unit in self.receptacles] += max(count - (unit in self.basic), 0)
        return self.additional - spent[False] - max(spent[True] - self.reserved, 0)

    def sample(self, rng: Random) -> Answer:
        given: dict[int, list[Order]] = {unit: [] for unit in self.allowed}
        left = self.additional
        for unit in shuffled([*self.allowed] * MOST_ORDERS, rng):
            free, rest = unit in self.basic and not given[unit], [o for o in self.allowed[unit] if o not in given[unit]]
            if rest and (free or left):
                left -= not free
                given[unit].append(rest[int(rng.random() * len(rest))])
        return ordered(given)


@steps("orders.phase")
def phase(field: Field) -> None:
    for seat in (0, 1):
        field.update_camp(seat, sealed=False)
    for unit in field.state.units:
        if unit.home and (field.unit(unit.home).pose is None or unit.morale is Morale.ROUT):
            field.update_unit(unit.id, home=None)
    field.then(for_everyone(Hook.BEFORE_ORDERS), step("orders.give"), step("orders.lay"))


@steps("orders.give")
def give(field: Field) -> Rule[None]:
    decisions = [Orders(field, seat) for seat, camp in enumerate(field.state.camps) if not camp.sealed]
    if not (asked := tuple(one for one in decisions if one.allowed)):
        return
    seat, given = yield Either(asked)
    for unit, orders in given.items():
        field.update_unit(unit, orders=orders)
    field.update_camp(seat, sealed=True)
    field.then(step("orders.give"))


@steps("orders.lay")
def lay(field: Field) -> None:
    """Whoever has no Order is openly Immobile, stragglers run, and a Unit in rout must disengage."""
    for seat in (0, 1):
        field.update_camp(seat, sealed=False)
        units = field.standing(seat)
        for unit in units:
            if unit.morale is Morale.ROUT:
                field.update_unit(unit.id, shown=(Order.DISENGAGE,) * unit.engaged, activated=not unit.engaged)
            elif not unit.orders and not unit.activated:
                field.update_unit(unit.id, shown=(Order.RUN if unit.home else Order.IMMOBILE,))
        field.emit("event.orders-given", seat=seat, counts=tuple(len(one.orders) for one in units))


def turn_up(field: Field, unit: int, which: Iterable[Order] = ORDERS) -> None:
    """Turn a Unit's Orders of these kinds face up. It reads a secret, so its step must end with it."""
    me = field.unit(unit)
    if found := tuple(one for one in me.orders if one in which):
        field.update_unit(unit, orders=tuple(one for one in me.orders if one not in found), shown=me.shown + found)
        field.emit("event.reveals", subject=unit, orders=tuple(one.value for one in found))


def spend(field: Field, unit: int, order: Order | None = None) -> None:
    """A Unit carries out one Order in a round, and loses the rest."""
    field.update_unit(unit, orders=(), shown=(), order=order, activated=True)
