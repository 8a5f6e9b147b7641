"""Legal armies from a collection. The edition's builder fills them, and what is not owned is taken out again."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from aarklash.cards.armies import Army, Card
from aarklash.cards.profiles import Profile
from aarklash.editions.building import Builder
from aarklash.lab.designing import without
from aarklash.lab.study import Hunt

_REFILLS = 6


def _miniature(profile: Profile) -> tuple[str, str]:
    """It stays the same when an edition converts the card."""
    return profile.people, profile.name


class Drafter:
    def __init__(self, builder: Builder, edition: str, hunt: Hunt, rng: Random) -> None:
        self._builder, self._rng = builder, rng
        self._fighters = {str(number): one for number, (one, _) in enumerate(hunt.stock)}
        self._owned: Counter[tuple[str, str]] = Counter()
        for one, count in hunt.stock:
            self._owned[_miniature(one)] += 10**6 if count is None else count
        self._empty = Army(
            name="Draft", edition=edition, people=hunt.people, points=hunt.points, format=hunt.format, cards=()
        )

    def fresh(self) -> Army | None:
        return self._filled(self._empty)

    def varied(self, army: Army) -> Army | None:
        """The army with a few cards replaced."""
        numbers = sorted(range(len(army.cards)), key=lambda _: self._rng.random())
        return self._filled(without(army, numbers[: 1 + int(self._rng.random() * max(len(numbers) / 3, 2))]))

    def _filled(self, army: Army) -> Army | None:
        best, dearest = None, 0
        for _ in range(_REFILLS):
            used = Counter(map(_miniature, army.profiles))
            spare = {
                key: one for key, one in self._fighters.items() if used[_miniature(one)] < self._owned[_miniature(one)]
            }
            filled = self._builder.complete(army, spare, self._rng)
            army = self._owned_part(filled)
            verdict = self._builder.check(army)
            if army.cards and verdict.legal and verdict.cost > dearest:
                best, dearest = army, verdict.cost
            if army == filled and verdict.legal:
                break
            army = without(army, [one.card for one in verdict.problems if one.card is not None])
        return best and _tidied(best)

    def _owned_part(self, army: Army) -> Army:
        left, cards = self._owned.copy(), list[Card]()
        for card in army.cards:
            others = Counter(map(_miniature, card.staff + card.crew))
            count = min(card.count, (left - others)[_miniature(card.fighter)])
            if count > 0 and others <= left:
                cards.append(replace(card, count=count, leaders=min(card.leaders, count)))
                left -= Counter(map(_miniature, cards[-1].profiles))
        return replace(army, cards=tuple(cards))


def _tidied(army: Army) -> Army:
    """Without the Units that have lost all their cards."""
    kept = sorted({card.unit for card in army.cards if card.unit is not None})
    cards = tuple(card if card.unit is None else replace(card, unit=kept.index(card.unit)) for card in army.cards)
    return replace(army, cards=cards, units=tuple(army.units[number] for number in kept))
