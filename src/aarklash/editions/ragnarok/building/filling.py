"""Filling an army's points with Units: a commander and his staff, then each arm in turn, then more in the ranks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import cycle, islice
from math import ceil
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from aarklash.cards.armies import MOST_IN_UNITS, MOST_UNITS, Army, Card, UnitPlan
from aarklash.cards.profiles import RANK_CATEGORY, Base, Profile, Role
from aarklash.editions.building import Offer, Verdict
from aarklash.editions.common.building.findings import servants_needed
from aarklash.editions.common.mystic.powers import is_mystic
from aarklash.editions.ragnarok.building.composition import LEAST_TROOPS, may_accompany, may_lead
from aarklash.editions.ragnarok.muster import is_independent
from aarklash.editions.ragnarok.units.measures import LEADERS_PRICE, is_war_machine

# The order in which arms are raised.
_ARMS = ("foot", "marksmen", "mounted", "foot", "mystic", "machine", "foot", "marksmen", "mounted", "foot", "mystic")
_UNITS, _DEAREST_UNIT, _LARGEST_UNIT, _POWERS = 8, 260, 30, 3
_RANKED = ("foot", "marksmen", "mounted")
# Each addition has the whole army checked. From so many Units on, they are made in batches.
_MANY_UNITS = 16
T = TypeVar("T")


def _is_servant(card: Profile) -> bool:
    return card.aim is not None and card.weapon is None and not is_independent(card)


def _arm(card: Profile) -> str:
    if is_mystic(card) or is_independent(card) or _is_servant(card):
        return "mystic" if is_mystic(card) else ""
    if is_war_machine(card):
        return "machine"
    return "marksmen" if card.marksman else "foot" if card.base is Base.INFANTRY else "mounted"


def _as_many_as_pass(adopt: Callable[[Sequence[T]], bool], batch: Sequence[T]) -> None:
    if batch and not adopt(batch) and len(batch) > 1:
        _as_many_as_pass(adopt, batch[: len(batch) // 2])
        _as_many_as_pass(adopt, batch[len(batch) // 2 :])


class Levy:
    """Whatever it adds breaks no rule that the army did not break already."""

    def __init__(
        self,
        army: Army,
        recruits: Sequence[Profile],
        check: Callable[[Army], Verdict],
        offers: Callable[[Army, int], list[Offer]],
        rng: Random,
    ) -> None:
        units = army.by_unit()
        cards = tuple(replace(army.cards[one], unit=unit) for unit, (_, some) in enumerate(units) for one in some)
        self.army = replace(army, cards=cards, units=tuple(plan for plan, _ in units))
        self._recruits = [one for one in recruits if one.cost and one.people == army.people]
        self._check, self._offers, self._rng = check, offers, rng
        self._verdict, self._limit = check(self.army), army.points or 0

    @property
    def _left(self) -> int:
        return self._limit - self._verdict.cost

    def _shuffled(self, wanted: Callable[[Profile], bool]) -> list[Profile]:
        return sorted(filter(wanted, self._recruits), key=lambda _: self._rng.random())

    def _adopt(self, cards: Sequence[Card], units: tuple[UnitPlan, ...]) -> bool:
        if len(units) > MOST_UNITS or sum(len(one.profiles) for one in cards) > MOST_IN_UNITS:
            return False
        army = replace(self.army, cards=tuple(sorted(cards, key=lambda one: one.unit or 0)), units=units)
        verdict = self._check(army)
        old, new = ({(one.rule, one.message) for one in some.problems} for some in (self._verdict, verdict))
        if new <= old:
            self.army, self._verdict = army, verdict
        return new <= old

    def _raise(self, *cards: Card) -> bool:
        placed = [replace(one, unit=len(self.army.units)) for one in cards]
        return self._adopt((*self.army.cards, *placed), (*self.army.units, UnitPlan()))

    def _amend(self, number: int, card: Card) -> bool:
        return self._adopt((*self.army.cards[:number], card, *self.army.cards[number + 1 :]), self.army.units)

    def _troops(self, card: Profile, *, led: bool = True) -> Iterator[Card]:
        """The card of a Unit of the usual worth, then that of the least."""
        if needed := servants_needed(card):
            servants = self._shuffled(_is_servant) or self._shuffled(lambda one: _arm(one) == "marksmen")
            for servant in servants[:1]:
                for count in (needed, min(max(ceil((LEAST_TROOPS - card.cost) / servant.cost), needed), 10)):
                    yield Card(card, crew=(servant,) * count)
            return
        least, worth = ceil(LEAST_TROOPS / card.cost), min(self._limit // _UNITS, _DEAREST_UNIT, self._left)
        usual = min(max((worth - LEADERS_PRICE) // card.cost, least), _LARGEST_UNIT)
        yield Card(card, least if card.machine else usual, leaders=int(led and may_lead(card) and not card.machine))
        yield Card(card, least)

    def _command(self) -> None:
        for chief in sorted(self._shuffled(lambda one: one.character), key=lambda one: not one.prints("leadership")):
            staff = [Card(chief, leaders=int(not chief.prints("leadership")), chief=True)]
            peers = [one for one in self._shuffled(bool) if RANK_CATEGORY[one.rank] == RANK_CATEGORY[chief.rank]]
            aides = [Card(aide) for role in Role for aide in [one for one in peers if one.role is role][:1]]
            guards = [one for one in self._shuffled(bool) if _arm(one) == "foot" and may_accompany(chief, one)]
            escorts = [[next(self._troops(guard, led=False))] for guard in guards[:1]]
            tries = [[*escort, *staff, *more] for escort in (*escorts, []) for more in (aides, [])]
            if any(self._raise(*cards) for cards in tries):
                return

    def _mystic(self, card: Profile) -> bool:
        """He joins the first Unit that will have him, and learns a few powers."""
        hosts = [one.unit for one in self.army.cards if _arm(one.fighter) in ("foot", "marksmen")]
        host = hosts[int(self._rng.random() * len(hosts))] if hosts else None
        new = Card(card, unit=host)
        if not (self._adopt((*self.army.cards, new), self.army.units) if hosts else self._raise(new)):
            return False
        number = max(n for n, one in enumerate(self.army.cards) if one.fighter == card and host in (None, one.unit))
        powers = [one for one in self._offers(self.army, number) if one.kind.value in ("spell", "miracle")]
        for offer in sorted(powers, key=lambda _: self._rng.random())[:_POWERS]:
            self._amend(number, offer.given_to(self.army.cards[number]))
        return True

    def _enlist(self, arm: str) -> bool:
        for card in self._shuffled(lambda one: _arm(one) == arm and one.cost <= self._left)[:3]:
            if self._mystic(card) if arm == "mystic" else any(map(self._raise, self._troops(card))):
                return True
        return False

    def _affordable(self, prices: Iterable[tuple[int, int, int]]) -> list[int]:
        """Of these numbers, each with its A.P. and its count of fighters, those that there is room for."""
        left, room, found = self._left, MOST_IN_UNITS - len(self.army.profiles), []
        for number, cost, count in prices:
            if 0 < cost <= left and count <= room:
                left, room = left - cost, room - count
                found.append(number)
        return found

    def _repeat(self) -> None:
        """More Units like its own, in turn: their troops, and those of their mystics who are no Characters."""
        cards, costs = self.army.cards, self._verdict.costs
        models = [
            [one for one in some if _arm(cards[one].fighter) and not cards[one].fighter.character]
            for _, some in self.army.by_unit()
        ]
        prices = [
            (number, sum(costs[one] for one in model), sum(len(cards[one].profiles) for one in model))
            for number, model in enumerate(models)
            if any(_arm(cards[one].fighter) != "mystic" and costs[one] >= LEAST_TROOPS for one in model)
        ]

        def adopt(numbers: Sequence[int]) -> bool:
            copies = enumerate(numbers, len(self.army.units))
            more = [replace(cards[one], unit=unit) for unit, number in copies for one in models[number]]
            return self._adopt((*self.army.cards, *more), self.army.units + (UnitPlan(),) * len(numbers))

        _as_many_as_pass(adopt, self._affordable(islice(cycle(prices), MOST_UNITS - len(self.army.units))))

    def _swell(self, numbers: Sequence[int]) -> bool:
        """One more fighter on each of these cards."""
        cards = list(self.army.cards)
        for number in numbers:
            cards[number] = replace(cards[number], count=cards[number].count + 1)
        return self._adopt(cards, self.army.units)

    def _fill_the_ranks(self) -> None:
        cards = enumerate(self.army.cards)
        prices = [
            (n, one.fighter.cost, 1) for n, one in cards if _arm(one.fighter) in _RANKED and one.count < _LARGEST_UNIT
        ]
        if len(self.army.units) >= _MANY_UNITS:
            _as_many_as_pass(self._swell, self._affordable(prices))
            return
        for number, cost, _ in prices:
            if 0 < cost <= self._left:
                self._swell([number])

    def fill(self) -> Army:
        if any(one.rule == "chief" for one in self._verdict.problems):
            self._command()
        idle, arms, repeated = 0, cycle(_ARMS), False
        while idle < len(_ARMS) and self._left >= LEAST_TROOPS and len(self.army.units) < MOST_UNITS:
            if len(self.army.units) >= _MANY_UNITS and not repeated:
                self._repeat()
                repeated = True
                continue
            arm = next(arms)
            idle = 0 if self._enlist(arm) and arm != "mystic" else idle + 1
        for _ in range(3):
            self._fill_the_ranks()
        return self.army
