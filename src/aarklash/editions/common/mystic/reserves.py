"""Gems and temporary faith: what a mystic holds, and paying from it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from aarklash.cards.profiles import slug
from aarklash.editions.common.arena import Arena
from aarklash.editions.common.hooks import MASTERED, Stat
from aarklash.editions.common.mystic.powers import Cast, Price, figure_of
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.requests import Rule

ELEMENTS = ("light", "darkness", "air", "fire", "earth", "water", "neutral")
LIGHT, DARKNESS, AIR, FIRE, EARTH, WATER, NEUTRAL = range(7)
OPPOSED = {AIR: EARTH, EARTH: AIR, FIRE: WATER, WATER: FIRE}
# In a price: gems of any element, and T.F.
ANY, FAITH = "any", "faith"
NO_GEMS = (0,) * len(ELEMENTS)
# A figure: the most gems that he may hold, which starts at twice his POW.
MOST_GEMS = "most-gems"
# Past so many ways to pick gems, they are picked one at a time.
_MOST_WAYS = 20

Gems = tuple[int, ...]


def in_words(templates: Mapping[str, str], gems: Sequence[int]) -> str:
    held = [f"{count} {templates[f'element.{name}']}" for name, count in zip(ELEMENTS, gems, strict=True) if count]
    return " + ".join(held) or templates["element.none"]


def gems_of(table: Arena, fighter: int) -> Gems:
    return table[fighter].gems or NO_GEMS


def only(element: int, count: int) -> Gems:
    return tuple(count * (other == element) for other in range(len(ELEMENTS)))


def plus(gems: Gems, more: Gems, times: int = 1) -> Gems:
    return tuple([own + times * other for own, other in zip(gems, more, strict=True)])


def set_gems(table: Arena, fighter: int, gems: Gems) -> None:
    table.update(fighter, gems=gems if any(gems) else ())


def elements_of(table: Arena, fighter: int) -> tuple[int, ...]:
    """The elements that a magician masters. One whose card names none holds neutral gems."""
    printed = {slug(name) for name in table[fighter].profile.elements}
    names = table.modify(MASTERED, fighter, printed)
    return tuple(element for element, name in enumerate(ELEMENTS) if name in names) or (NEUTRAL,)


def room_for_gems(table: Arena, fighter: int) -> int:
    return max(table.modify(MOST_GEMS, fighter, 2 * table.value(fighter, Stat.POW)) - sum(table[fighter].gems), 0)


def add_gems(table: Arena, fighter: int, gems: Gems) -> None:
    set_gems(table, fighter, plus(gems_of(table, fighter), gems))
    table.emit("event.gains-gems", subject=fighter, gems=gems, held=gems_of(table, fighter))


def gain_gems(table: Arena, fighter: int, count: int, element: int | None = None) -> Rule[None]:
    """So many gems as there is room for, of this element or of those that his player picks."""
    if count := min(count, room_for_gems(table, fighter)):
        elements = elements_of(table, fighter) if element is None else (element,)
        pool = tuple(count * (one in elements) for one in range(len(ELEMENTS)))
        add_gems(table, fighter, (yield from pick_gems(table, fighter, "take-gems", pool, count)))


def gain_faith(table: Arena, fighter: int, points: int) -> None:
    table.update(fighter, faith=table[fighter].faith + points)
    table.emit("event.gains-faith", subject=fighter, points=points, held=table[fighter].faith)


def handfuls(pool: Gems, count: int) -> Iterator[Gems]:
    """Every way to take so many gems from a pool."""
    if not pool:
        yield ()
        return
    for taken in range(min(pool[0], count), max(count - sum(pool[1:]), 0) - 1, -1):
        for rest in handfuls(pool[1:], count - taken):
            yield (taken, *rest)


def pick_gems(table: Arena, fighter: int, kind: str, pool: Gems, count: int) -> Rule[Gems]:
    """The first option leaves his reserve the most even."""
    picked, sign = NO_GEMS, 1 if kind == "take-gems" else -1
    while left := count - sum(picked):
        ways = list(islice(handfuls(plus(pool, picked, -1), left), _MOST_WAYS + 1))
        if len(ways) > _MOST_WAYS:
            ways = list(handfuls(plus(pool, picked, -1), 1))
        held = plus(gems_of(table, fighter), picked, sign)
        ways.sort(key=lambda way, held=held: sum(gems * gems for gems in plus(held, way, sign)))  # type: ignore[misc]
        options = [Answer("gems", fighter, values=way) for way in ways]
        answer = yield from choose(table[fighter].seat, kind, options, subject=fighter, count=left)
        picked = plus(picked, answer.values)
    return picked


class Bill(NamedTuple):
    """A price in figures: gems of set elements, gems of any, and T.F."""

    gems: Gems = NO_GEMS
    any: int = 0
    faith: int = 0

    @property
    def total(self) -> int:
        return sum(self.gems) + self.any + self.faith


def bill_for(price: Price, table: Arena, cast: Cast) -> Bill:
    return _bill(*[(currency, figure_of(amount, table, cast)) for currency, amount in price.items()])


@lru_cache(maxsize=256)
def _bill(*amounts: tuple[str, int]) -> Bill:
    due = dict(amounts)
    # Gems of any element stand in for neutral ones.
    gems = map(due.get, ELEMENTS[:NEUTRAL], NO_GEMS)
    return Bill((*gems, 0), due.get(ANY, 0) + due.get(ELEMENTS[NEUTRAL], 0), due.get(FAITH, 0))


def shortfall(table: Arena, fighter: int, bill: Bill) -> Bill:
    """What he lacks to pay a bill."""
    return _lacking(gems_of(table, fighter), table[fighter].faith, bill)


@lru_cache(maxsize=256)
def _lacking(held: Gems, faith: int, bill: Bill) -> Bill:
    left = plus(held, bill.gems, -1)
    spare = sum(max(gems, 0) for gems in left)
    lacking = tuple(max(-gems, 0) for gems in left)
    return Bill(lacking, max(bill.any - spare, 0), max(bill.faith - faith, 0))


def can_pay(table: Arena, fighter: int, bill: Bill) -> bool:
    return shortfall(table, fighter, bill) == Bill()


def pay(table: Arena, fighter: int, bill: Bill) -> Rule[Gems]:
    """Take a bill that he can pay out of his reserves, and say which gems went."""
    set_gems(table, fighter, plus(gems_of(table, fighter), bill.gems, -1))
    picked = yield from pick_gems(table, fighter, "spend-gems", gems_of(table, fighter), bill.any)
    set_gems(table, fighter, plus(gems_of(table, fighter), picked, -1))
    gems = plus(bill.gems, picked)
    if any(gems):
        table.emit("event.spends-gems", subject=fighter, gems=gems, held=gems_of(table, fighter))
    if bill.faith:
        table.update(fighter, faith=table[fighter].faith - bill.faith)
        table.emit("event.spends-faith", subject=fighter, points=bill.faith, held=table[fighter].faith)
    return gems
